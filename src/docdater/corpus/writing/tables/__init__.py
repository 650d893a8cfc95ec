"""Copies of tables with the decisions in new columns.

Each module is named after the reader of its format, and has ``write(changes, target)``.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from docdater.corpus.marks import DECIDED_COLUMNS
from docdater.corpus.reading.records import Table
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.spelling import date_cell


@dataclass
class Changes:
    """The decisions that go into one table."""

    table: Table
    by_row: dict[int, Decided] = field(default_factory=dict)
    added: dict[str, Decided] = field(default_factory=dict)
    """By name, the documents that have no row yet."""

    @cached_property
    def places(self) -> list[int]:
        """Those of ``DECIDED_COLUMNS``. A table that is itself a copy has them already."""
        free = count(len(self.table.columns.names))
        return [next(free) if place is None else place for place in self.table.columns.decided]

    @cached_property
    def new_names(self) -> dict[int, str]:
        named = zip(self.places, DECIDED_COLUMNS, strict=True)
        return {place: name for place, name in named if place >= len(self.table.columns.names)}

    @cached_property
    def names(self) -> list[str]:
        return [*self.table.header.cells, *self.new_names.values()]

    @cached_property
    def cells(self) -> dict[int, dict[int, str]]:
        """By row and place."""
        return {number: self._placed(decided) for number, decided in self.by_row.items()}

    @cached_property
    def new_rows(self) -> list[dict[int, str]]:
        columns = self.table.columns
        naming = [place for place in (columns.id, columns.file) if place is not None]
        return [dict.fromkeys(naming, name) | self._placed(one) for name, one in self.added.items()]

    def _placed(self, decided: Decided) -> dict[int, str]:
        return dict(zip(self.places, decided_cells(decided), strict=True))


def decided_cells(decided: Decided) -> list[str]:
    return [date_cell(decided.date, decided.calendar), decided.cert, decided.resp, decided.note]
