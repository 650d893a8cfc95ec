"""The workbooks of Excel and OpenDocument."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Row, TableContext, damaged_as_error, load
from docdater.corpus.reading.formats.cells import Merged, cell_text

_SAMPLE_ROWS = 50
_DAY_ZERO = date(1899, 12, 30).toordinal()
_YEARS = range(1400, 2100)


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    is_open = path.suffix.lower() == ".ods"
    kind = "an OpenDocument spreadsheet" if is_open else "an Excel workbook"
    with path.open("rb") as file, damaged_as_error(kind):
        members = _members(path)
        with CalamineWorkbook.from_filelike(file) as workbook:
            sheet = main_sheet(workbook, context)
        _look_for_typed_years(sheet, context)
        values, merged = _values(sheet), sheet.merged_cell_ranges or []
        if "xl/workbook.xml" in members:
            values = load("excel_cells").as_shown(path, sheet, values, context)
        elif "content.xml" in members:
            merged = load("ods_cells").merged_cells(path, sheet.name)
        yield from _spread(_rows(values), merged)


def _members(path: Path) -> list[str]:
    if not is_zipfile(path):
        return []
    with ZipFile(path) as archive:
        limits.check_unpacked(archive, limits.UNPACKED)
        return archive.namelist()


def main_sheet(workbook: CalamineWorkbook, context: TableContext) -> CalamineSheet:
    """The first visible sheet among those whose header names most columns."""

    def merit(sheet: CalamineSheet) -> int:
        head = islice(_rows(_values(sheet)), _SAMPLE_ROWS)
        return max((context.known_names(row.cells) for row in head), default=0)

    visible = [
        workbook.get_sheet_by_name(sheet.name)
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    filled = [sheet for sheet in visible if sheet.end] or [workbook.get_sheet_by_index(0)]
    main = max(filled, key=merit)
    if others := [repr(sheet.name) for sheet in filled if sheet is not main]:
        context.notify(f"read the sheet {main.name!r} and passed over {', '.join(others)}")
    return main


def _values(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """Every row from the first, each from the first column."""
    if sheet.start:
        margin = [""] * sheet.start[1]
        yield from (margin + row for row in sheet.iter_rows())


def _rows(values: Iterator[list[Any]]) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        if row.count("") < len(row):
            yield Row(number, [cell_text(value) for value in row])


def _spread(rows: Iterator[Row], merged: list[Merged]) -> Iterator[Row]:
    """A date merged over several rows belongs to each, though only the first stores it."""
    ends = {(top + 1, column): bottom + 1 for (top, column), (bottom, _) in merged if bottom > top}
    above: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        for column, (text, last) in above.items():
            if number <= last:
                cells[column] = text
        if ends:
            starting = (column for column in range(len(cells)) if (number, column) in ends)
            above |= {column: (cells[column], ends[number, column]) for column in starting}
        yield Row(number, cells)


def _look_for_typed_years(sheet: CalamineSheet, context: TableContext) -> None:
    """1887 in a cell formatted as a date is day number 1887, in 1905. Such days cluster."""
    days = [
        (value.toordinal() - _DAY_ZERO, number)
        for number, row in enumerate(_values(sheet), 1)
        for value in row
        if isinstance(value, date) and 1901 <= value.year <= 1907
    ]
    suspects = [(day, number) for day, number in days if day in _YEARS]
    if 2 * len(suspects) > len(days):
        year, number = suspects[0]
        context.notify(
            f"row {number} has the date {date.fromordinal(_DAY_ZERO + year)}, which may be the "
            f"year {year} typed into a cell formatted as a date, as may {len(suspects) - 1} more; "
            "if so, format these cells as numbers"
        )
