"""What the cells of an XLSX sheet show, which their values alone do not tell."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from itertools import chain, repeat, zip_longest
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from python_calamine import CalamineSheet

from docdater.corpus.problems import counted
from docdater.corpus.reading.formats import TableContext
from docdater.corpus.reading.formats.cells import cell_text

# These warnings concern styles and validation rules, which would be lost only on saving.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def as_shown(
    path: Path, sheet: CalamineSheet, values: Iterator[list[Any]], context: TableContext
) -> Iterator[list[Any]]:
    without_value = []
    with path.open("rb") as file, closing(load_workbook(file, read_only=True)) as workbook:
        styled = workbook[sheet.name]
        # Some programs record a wrong extent, which would cut rows off.
        styled.reset_dimensions()
        # The values end with the last filled row, so empty rows below it cost nothing.
        for row, cells in zip(values, chain(styled.iter_rows(), repeat(())), strict=False):
            pairs: list[tuple[Any, Any]] = list(zip_longest(row, cells, fillvalue=""))
            without_value += [
                c.coordinate for v, c in pairs if v == "" and c and c.data_type == "f"
            ]
            yield [_shown(value, cell) if cell else value for value, cell in pairs[: len(row)]]
    if without_value:
        context.notify(
            f"found no value for {counted(len(without_value), 'formula')}, first in "
            f"{without_value[0]}; to compute them, save the workbook again in a spreadsheet"
        )


def _shown(value: Any, cell: Any) -> Any:
    if cell.data_type == "e" and value == "":
        return cell.value
    if isinstance(value, date):
        return _month_or_year(value, cell.number_format or "") or value
    # An id that shows as 007 is stored as the number 7 with the format 000.
    if isinstance(value, float | int) and re.fullmatch("0+", cell.number_format or ""):
        text = cell_text(value)
        return text.zfill(len(cell.number_format) + text.startswith("-"))
    return value


def _month_or_year(value: date, number_format: str) -> str | None:
    """A typed "March 1923" is stored as 1 March, with a format that hides the day."""
    codes = re.sub(r'\[.*?\]|".*?"', "", number_format).lower()
    if value.day > 1 or "d" in codes or "y" not in codes:
        return None
    if "m" in codes:
        return f"{value:%B} {value.year}"
    return str(value.year) if value.month == 1 else None
