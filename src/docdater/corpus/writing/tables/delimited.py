"""CSV and TSV. Each row keeps its own characters, and gains cells at its end."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TextIO

from docdater.corpus.formulas import guarded
from docdater.corpus.reading.formats import Row
from docdater.corpus.reading.formats.delimited import Dialect, dialect_of, rows_of
from docdater.corpus.writing.tables import Changes
from docdater.corpus.writing.tables.text import line_end, rewritten, warn_of_lost_letters


def write(changes: Changes, target: Path) -> None:
    table = changes.table
    with rewritten(table, target) as (source, copy):
        dialect = dialect_of(source, table.path.suffix, table.context)
        copy.write(dialect.declaration)
        style, typed = _Style(changes, dialect, ""), ""
        for row, typed in _typed_rows(source, dialect):
            if row.number == table.header.number:
                style = _Style(changes, dialect, typed)
            copy.write(style.changed(row, typed))
        if changes.new_rows:
            copy.write("" if line_end(typed) else style.end)
            copy.writelines(style.filled("", cells) + style.end for cells in changes.new_rows)
        new = chain(changes.cells.values(), changes.new_rows)
        text = "".join(cell for cells in new for cell in cells.values())
        warn_of_lost_letters(text, copy.encoding, table.context.notify)


def _typed_rows(source: TextIO, dialect: Dialect) -> Iterator[tuple[Row, str]]:
    """Each row with the characters that it was read from."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in source:
            taken.append(line)
            yield line

    for row in rows_of(lines(), dialect):
        yield row, "".join(taken)
        taken.clear()


class _Style:
    """Writes cells as the header is written."""

    def __init__(self, changes: Changes, dialect: Dialect, header: str) -> None:
        self._changes, self._dialect = changes, dialect
        separator = re.escape(dialect.separator)
        enclosed = r' *"[^"]*(?:""[^"]*)*"|' if dialect.is_quoted else ""
        self._cell = re.compile(f"({enclosed}[^{separator}]*){separator}")
        self.end = line_end(header) or "\n"
        names = self._split(header.rstrip("\r\n"))
        self._quotes_all = dialect.is_quoted and all(name.startswith('"') for name in names)

    def changed(self, row: Row, typed: str) -> str:
        changes, header = self._changes, self._changes.table.header
        if row.cells == header.cells:
            cells = changes.new_names
        elif row.number in changes.cells:
            cells = changes.cells[row.number]
        elif row.number < header.number or len(row.cells) < min(2, len(header.cells)):
            return typed
        else:
            cells = {}
        end = line_end(typed)
        return self.filled(typed.removesuffix(end), cells) + end

    def filled(self, typed: str, cells: Mapping[int, str]) -> str:
        """Cells past the header stay past it, so that a bad row does not become a decision."""
        changes = self._changes
        width, row = len(changes.table.header.cells), self._split(typed)
        if not (cells or changes.new_names):
            return typed
        row[width:width] = [""] * (max(width - len(row), 0) + len(changes.new_names))
        for place, cell in cells.items():
            row[place] = self._spelled(cell)
        return self._dialect.separator.join(row)

    def _split(self, typed: str) -> list[str]:
        return self._cell.findall(typed + self._dialect.separator)

    def _spelled(self, cell: str) -> str:
        cell = guarded(cell)
        if not self._dialect.is_quoted:
            return " ".join(cell.split())
        # Any separator is enclosed, since a spreadsheet may cut at another than the file's.
        if self._quotes_all or re.search(rf'[",;|\t\n{re.escape(self._dialect.separator)}]', cell):
            return '"{}"'.format(cell.replace('"', '""').replace("\n", self.end))
        return cell
