"""Copies of tables with the decisions in new columns.

Each module is named after the reader of its format, and has ``write(changes, target)``.
"""

from dataclasses import dataclass, field
from functools import cached_property

from docdater.corpus.marks import DECIDED_COLUMNS
from docdater.corpus.reading.records import Record, Table
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.tables.native import NativeColumns


@dataclass
class Changes:
    """The decisions that go into one table."""

    table: Table
    native: NativeColumns | None = None
    """The date columns of its catalogue system, if they are to be filled too."""
    by_row: dict[int, Decided] = field(default_factory=dict)
    records: dict[int, Record] = field(default_factory=dict)
    added: dict[str, Decided] = field(default_factory=dict)
    """By name, the documents that have no row yet."""

    def decide(self, record: Record, decided: Decided) -> None:
        self.by_row[record.number], self.records[record.number] = decided, record

    @cached_property
    def new_names(self) -> dict[int, str]:
        """A table that is itself a copy has the columns already."""
        columns = self.table.columns
        wanted = [*(self.native.needed if self.native else ()), *DECIDED_COLUMNS]
        missing = (name for name in wanted if columns.named(name) is None)
        return dict(enumerate(missing, len(columns.names)))

    @cached_property
    def names(self) -> list[str]:
        return [*self.table.header.cells, *self.new_names.values()]

    @cached_property
    def cells(self) -> dict[int, dict[int, str]]:
        """By row and place."""
        return {n: self._placed(decided, self.records[n]) for n, decided in self.by_row.items()}

    @cached_property
    def new_rows(self) -> list[dict[int, str]]:
        columns = self.table.columns
        naming = [place for place in (columns.id, columns.file) if place is not None]
        return [dict.fromkeys(naming, name) | self._placed(one) for name, one in self.added.items()]

    def _placed(self, decided: Decided, record: Record | None = None) -> dict[int, str]:
        cells = decided_cells(decided, bool(record and record.dates))
        named = dict(zip(DECIDED_COLUMNS, cells, strict=True))
        if self.native and (not decided.confirms or (record and record.is_decided)):
            named |= self.native.cells(decided, record)
        return {self._place_of(name): cell for name, cell in named.items()}

    def _place_of(self, name: str) -> int:
        place = self.table.columns.named(name)
        return self.names.index(name) if place is None else place


def decided_cells(decided: Decided, has_a_date: bool = False) -> list[str]:
    """In a row without a date, one that is only confirmed would read as a conjecture."""
    date = decided.cell if has_a_date or not decided.confirms else ""
    return [date, decided.cert, decided.resp, decided.note]
