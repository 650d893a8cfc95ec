"""CSV and TSV, whichever separator the file really uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from docdater.corpus.reading import limits
from docdater.corpus.reading.decoding import open_text
from docdater.corpus.reading.formats import Row, TableContext
from docdater.errors import InputError

_SAMPLE_CHARACTERS = 1 << 20
_SAMPLE_ROWS = 50


class Dialect(NamedTuple):
    separator: str
    is_quoted: bool
    declaration: str
    """Excel's line ``sep=;``, which is no row."""


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    with open_text(path, context.encoding, context.notify) as text:
        yield from rows_of(text, dialect_of(text, path.suffix, context))


def dialect_of(text: TextIO, suffix: str, context: TableContext) -> Dialect:
    """It leaves ``text`` at the first row."""
    # The room above the limit lets an overlong text be one bad row, not the end of the table.
    csv.field_size_limit(max(csv.field_size_limit(), 5 * limits.DOCUMENT))
    sample = text.read(_SAMPLE_CHARACTERS)
    declared = re.match(r'"?sep=([^\r\n"])"?[\r\n]', sample)
    separator = declared[1] if declared else _separator(sample, suffix, context)
    is_quoted = separator != "\t" or _quotes_enclose_cells(text)
    text.seek(0)
    return Dialect(separator, is_quoted, text.readline() if declared else "")


def rows_of(lines: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    # Without ``strict``, a quotation mark left open would swallow the rows after it.
    reader = csv.reader(
        lines,
        delimiter=dialect.separator,
        quoting=csv.QUOTE_MINIMAL if dialect.is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield Row(number, cells)
    except csv.Error as error:
        problem = (
            f"a cell is past the limit of {limits.DOCUMENT // limits.MB} MB; split the document"
            if "limit" in str(error)
            else 'a quotation mark is out of place; enclose the cell in " and double each " in it'
        )
        raise InputError(f"row {number + 1}: {problem}") from None


def _separator(sample: str, suffix: str, context: TableContext) -> str:
    """The separator that shows a header or, failing that, cuts the rows most evenly.

    ``csv.Sniffer`` is misled by title rows and by the commas of running text.
    """

    def merit(separator: str) -> tuple[int, float]:
        lines = io.StringIO(sample, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        head = list(islice(filter(any, reader), _SAMPLE_ROWS))
        if names := max(map(context.known_names, head), default=0):
            return names, 0
        widths = Counter(len(cells) for cells in head if len(cells) > 1)
        return 0, max(widths.values(), default=0) / max(len(head), 1)

    return max(",;\t|" if suffix.lower() == ".csv" else "\t;,|", key=merit)


def _quotes_enclose_cells(text: TextIO) -> bool:
    """Spreadsheets quote a TSV's cells. Scripts do not, and a text may open with a quotation."""
    text.seek(0)
    tabs = Counter(line.count("\t") for line in text if line.strip())
    if len(tabs) > 1:
        return True
    text.seek(0)
    try:
        reader = csv.reader(text, delimiter="\t", skipinitialspace=True, strict=True)
        count = sum(len(cells) > 1 for cells in reader)
    except csv.Error:
        return False
    # Where every line is a whole row, a quotation that ran over lines would swallow rows.
    return 0 in tabs or count >= tabs.total()
