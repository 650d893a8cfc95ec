"""Rows as CSV or XLSX, in which users' text never becomes a formula."""

import errno
import io
import logging
import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from docdater.corpus.formulas import write_csv
from docdater.corpus.problems import some_of
from docdater.errors import InputError

__all__ = ["write_csv", "write_xlsx"]

logger = logging.getLogger(__name__)

_SHEET_END = b"</worksheet>"
_MOST_ROWS, _MOST_CHARACTERS = 1_048_576, 32_767
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WITHIN_ESCAPE = re.compile("(?<=_)(?=x[0-9A-Fa-f]{4}_)")
_REPLACED = "A character that no workbook can hold became U+FFFD"
_CUT = f"Text past a cell's {_MOST_CHARACTERS:,} characters was cut off"


def write_xlsx(rows: Iterable[Sequence[Any]], path: Path) -> None:
    """Write ``rows`` to a workbook at ``path``, in which text stays text."""
    from lxml.etree import SerialisationError
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Dates")
    sheet.freeze_panes = "B2"
    for column in "ABCDEFGH":
        sheet.column_dimensions[column].width = 14
    # After a failed write, openpyxl leaves files open that print tracebacks at exit. So its sheet
    # is closed here, and its zip is made in memory.
    packed, cells = io.BytesIO(), _Cells(sheet)
    try:
        for number, row in enumerate(rows, 1):
            if number > _MOST_ROWS:
                raise InputError(
                    f"A workbook holds {_MOST_ROWS:,} rows at most. Write a .csv file."
                )
            sheet.append(
                [cells.typed(value, number, column) for column, value in enumerate(row, 1)]
            )
        sheet.close()
    except SerialisationError as error:
        raise _no_room() from error
    finally:
        with suppress(Exception):
            sheet.close()
    workbook.save(packed)
    with zipfile.ZipFile(packed) as archive, archive.open(sheet.path.lstrip("/")) as written:
        # lxml says nothing when the very last write of the sheet fails.
        written.seek(-len(_SHEET_END), io.SEEK_END)
        if written.read() != _SHEET_END:
            raise _no_room()
    path.write_bytes(packed.getbuffer())
    for loss, places in cells.losses.items():
        logger.warning("%s, in %s. A .csv file would keep it.", loss, some_of(places))


class _Cells:
    """Makes a sheet's cells, and notes where a workbook cannot hold the text as it is."""

    def __init__(self, sheet: Any) -> None:
        self._sheet = sheet
        self.losses: dict[str, list[str]] = {}

    def typed(self, value: Any, row: int, column: int) -> Any:
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.cell.rich_text import CellRichText
        from openpyxl.utils import get_column_letter

        if not isinstance(value, str):
            return value
        if not value:
            return None
        legal = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", value)
        text = legal.encode("utf-16-le")[: 2 * _MOST_CHARACTERS].decode("utf-16-le", "ignore")
        for loss, happened in ((_REPLACED, legal != value), (_CUT, text != legal)):
            if happened:
                self.losses.setdefault(loss, []).append(f"{get_column_letter(column)}{row}")
        # Excel reads _x1923_ as one character. Only some readers know the escape for that,
        # whereas all of them join runs of text, so a run ends within it.
        runs = _WITHIN_ESCAPE.split(text)
        cell = WriteOnlyCell(self._sheet, CellRichText(runs) if len(runs) > 1 else text)
        cell.data_type = "s"
        return cell


def _no_room() -> OSError:
    return OSError(errno.ENOSPC, f"no room for its rows in {gettempdir()} (TMPDIR)")
