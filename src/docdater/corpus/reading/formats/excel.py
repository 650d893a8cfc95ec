"""Excel workbooks."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Row, TableContext, damaged_as_error
from docdater.corpus.reading.formats.cells import cell_text

_SAMPLE_ROWS = 50

# These warnings concern styles and validation rules, which would be lost only on saving.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    with path.open("rb") as file, damaged_as_error("an Excel workbook"):
        limits.check_unpacked(ZipFile(file), limits.UNPACKED)
        with closing(load_workbook(file, read_only=True, data_only=True)) as workbook:
            sheet = _main_sheet(workbook, context)
            yield from _spread(_rows(sheet), _merged_downwards(sheet))


def _main_sheet(workbook: Any, context: TableContext) -> Any:
    """The first visible sheet among those whose header names most columns."""
    heads = {
        sheet: list(islice(_rows(sheet), _SAMPLE_ROWS))
        for sheet in workbook.worksheets
        if sheet.sheet_state == "visible"
    }
    filled = [sheet for sheet, head in heads.items() if head] or workbook.worksheets[:1]
    main = max(
        filled,
        key=lambda sheet: max((context.known_names(row.cells) for row in heads[sheet]), default=0),
    )
    if others := [repr(sheet.title) for sheet in filled if sheet is not main]:
        context.notify(f"read the sheet {main.title!r} and passed over {', '.join(others)}")
    return main


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs record a wrong extent, which would cut rows off.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = [_shown(cell) for cell in cells]
        if any(texts):
            yield Row(number, texts)


def _merged_downwards(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """For each row, the column and the last row of the merged cells that start in it."""
    merged = defaultdict(list)
    # A read-only sheet does not list them, and loading it whole would hold every text.
    with sheet._get_source() as xml:
        for _, element in etree.iterparse(xml, tag=("{*}row", "{*}mergeCell")):
            if cells := element.get("ref"):
                column, first, _, last = range_boundaries(cells)
                merged[first].append((column - 1, last))
            element.clear()
    return merged


def _spread(rows: Iterator[Row], merged: dict[int, list[tuple[int, int]]]) -> Iterator[Row]:
    """A date merged over several rows belongs to each, though only the first stores it."""
    above: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        for column, (text, last) in above.items():
            if number <= last:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        above |= {c: (cells[c], last) for c, last in merged.get(number, []) if c < len(cells)}
        yield Row(number, cells)


def _shown(cell: Any) -> str:
    if isinstance(cell.value, date) and (coarse := _month_or_year(cell.value, cell.number_format)):
        return coarse
    text = unescape(cell_text(cell.value))
    # An id that shows as 007 is stored as the number 7 with the format 000.
    is_whole = text.removeprefix("-").isdigit() and cell.data_type == "n"
    if is_whole and re.fullmatch("0+", cell.number_format):
        return text.zfill(len(cell.number_format) + text.startswith("-"))
    return text


def _month_or_year(value: date, number_format: str) -> str | None:
    """A typed "March 1923" is stored as 1 March, with a format that hides the day."""
    codes = re.sub(r'\[.*?\]|".*?"', "", number_format).lower()
    if value.day > 1 or "d" in codes or "y" not in codes:
        return None
    if "m" in codes:
        return f"{value:%B} {value.year}"
    return str(value.year) if value.month == 1 else None
