"""The rows of a table in any format, as text."""

from collections.abc import Iterator
from pathlib import Path

from docdater.corpus.problems import located
from docdater.corpus.reading import formats
from docdater.corpus.reading.formats import Row, TableContext
from docdater.errors import InputError


def read_rows(path: Path, context: TableContext | None = None) -> Iterator[Row]:
    """Each row that is not blank, header included, as ``(number, cells)``."""
    with located(str(path)):
        module = formats.TABLES.get(path.suffix.lower())
        if module is None:
            raise InputError(f"it is not a table; save it as {formats.TABLE_KINDS}")
        for number, padded in formats.load(module).rows(path, context or TableContext()):
            # Fixed-width exports pad their cells with NUL.
            cells = [cell.replace("\0", "") for cell in padded]
            if any(map(str.strip, cells)):
                yield Row(number, cells)
