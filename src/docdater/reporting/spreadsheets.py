"""Rows as CSV or XLSX, in which users' text never becomes a formula."""

import errno
import io
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from docdater.corpus.formulas import write_csv

__all__ = ["write_csv", "write_xlsx"]

_SHEET_END = b"</worksheet>"


def write_xlsx(rows: Iterable[Sequence[Any]], path: Path) -> None:
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    def typed(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\N{REPLACEMENT CHARACTER}", value))
        cell.data_type = "s"
        return cell if value else None

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Dates")
    sheet.freeze_panes = "B2"
    for column in "ABCDEFGH":
        sheet.column_dimensions[column].width = 14
    # After a failed write, openpyxl leaves files open that print tracebacks at exit. So its sheet
    # is closed here, and its zip is made in memory.
    packed = io.BytesIO()
    try:
        for row in rows:
            sheet.append([typed(value) for value in row])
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


def _no_room() -> OSError:
    return OSError(errno.ENOSPC, f"no room for its rows in {gettempdir()} (TMPDIR)")
