"""CSV in which users' text never becomes a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

# Numbers, and dates or spans BCE such as -0043-03-15, can call no function and name no cell.
_FORMULA = re.compile(r"'*(?!-[0-9][0-9-]*\??\Z)\s*(?:[=@]|[+-](?![\d.,\s]*$))")


def guarded(cell: str) -> str:
    """CSV has no cell types, so a leading apostrophe marks text that looks like a formula.

    Text that has such an apostrophe of its own gets another, so that it comes back as it was.
    """
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def write_csv(rows: Iterable[Sequence[Any]], out: TextIO, delimiter: str = ",") -> None:
    """Write ``rows`` to ``out``, parted by ``delimiter``, so that no cell is a formula."""
    plain = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    # The csv module would leave a lone carriage return bare, and so break the row.
    quoted = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = ["" if cell is None else str(cell) for cell in row]
        writer = quoted if any("\r" in cell for cell in cells) else plain
        writer.writerow(map(guarded, cells))
