"""Workbooks. New cells are text, so that none becomes a formula or a day number."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from docdater.corpus.reading.formats import TableContext
from docdater.corpus.reading.formats.workbook import main_sheet
from docdater.corpus.writing.tables import Changes
from docdater.corpus.writing.tables.ods import write_ods_cells
from docdater.corpus.writing.tables.xlsx import write_xlsx_cells
from docdater.corpus.writing.xml_copy import legal


def write(changes: Changes, target: Path) -> None:
    table = changes.table
    with table.path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
        sheet = main_sheet(workbook, TableContext(table.context.known_names))
        below = enumerate(changes.new_rows, (sheet.end or (0, 0))[0] + 2)
        cells = {table.header.number: changes.new_names, **changes.cells, **dict(below)}
        if not is_zipfile(table.path):
            with TemporaryDirectory() as folder:
                _as_xlsx(workbook, converted := Path(folder, "values.xlsx"))
                write_xlsx_cells(converted, target, sheet.name, cells, table.header.number)
            table.context.notify("its copy is XLSX, with the cells' values but not their formats")
        elif _is_open_document(table.path):
            write_ods_cells(table.path, target, sheet.name, cells)
        else:
            write_xlsx_cells(table.path, target, sheet.name, cells, table.header.number)


def _is_open_document(path: Path) -> bool:
    with ZipFile(path) as archive:
        return "content.xml" in archive.namelist()


def _as_xlsx(old: CalamineWorkbook, target: Path) -> None:
    """No library that is kept up writes the XLS of Excel 97."""
    from openpyxl import Workbook

    new = Workbook()
    new.remove(new.active)
    for about in old.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet, copy = old.get_sheet_by_name(about.name), new.create_sheet(about.name)
        copy.sheet_state = "visible" if about.visible == SheetVisibleEnum.Visible else "hidden"
        for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
            for place, value in enumerate(row, 1):
                if not isinstance(value, str):
                    copy.cell(number, place, value)
                elif value:
                    copy.cell(number, place, legal(value)).data_type = "s"
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
            copy.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    new.save(target)
