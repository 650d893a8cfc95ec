"""A row's date, from all the columns that bear on it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import TypeAlias

from docdater.chronology.interval import Interval
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.spelling import fold, prepare
from docdater.chronology.written.undated import lacks_only_its_year, marks_a_conjecture
from docdater.corpus.problems import quoted
from docdater.corpus.reading.date_column import DateColumn
from docdater.corpus.reading.date_sources import DateSource
from docdater.corpus.reading.events import of_the_writing
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import DateError

Cells: TypeAlias = list[tuple[str, ...]]
"""For each source, what a row has in it."""

_NO_END = {
    "open": "has no end, so it is left open, as any like it; for a single date, repeat the start",
    "closed": "has no end, so it is a single date, as any like it; for an open end, write 9999",
}
_ENDLESS = rf"9999(?:-\d\d-\d\d)?|31.12.9999|\.\.|{words.PRESENT}"
_DISAGREE = "its date columns give {} and {}; wherever they disagree, the first is taken"
_NO_VALUE = r"(?:0000(?:-00)*|null)?"


class RowDates:
    """Show it each row's ``cells`` with ``observe``, and then ``read`` them."""

    def __init__(
        self, sources: Sequence[DateSource], options: ReadOptions, notify: Callable[[str], None]
    ) -> None:
        self._sources = sources
        self._columns = [DateColumn(options, notify, source.kind == "year") for source in sources]
        self.main = self._columns[0] if sources else DateColumn(options, notify)

    def cells(self, row: list[str]) -> Cells:
        found = [_cells(row, source) for source in self._sources]
        if found and self._sources[-1].kind == "year":
            year = found[-1][0]
            found[-1] = (_assembled(*found[-1]),)
            for number, source in enumerate(self._sources):
                if source.kind == "date":
                    found[number] = (_completed(found[number][0], year.removesuffix(".0")),)
        return found

    def observe(self, cells: Cells, row: int) -> bool:
        waits = False
        for column, own in zip(self._columns, cells, strict=True):
            waits |= column.observe(own, row)
        return waits

    def settle(self) -> None:
        for column in self._columns:
            column.settle()

    def read(self, cells: Cells, where: str) -> Interval:
        """A decision that only repeats the row's own date confirms it, and is no conjecture."""
        if not (cells and self._sources[0].kind == "decided"):
            return self._first(cells, 0, where)
        if (decided := self._read(0, cells[0], where)).undated:
            return self._first(cells, 1, where)
        with suppress(DateError):
            if (own := self._first(cells, 1, where)).same_days(decided):
                return own
        return replace(decided, inferred=True)

    def _first(self, cells: Cells, start: int, where: str) -> Interval:
        """The first source that gives a date wins."""
        for number in range(start, len(cells)):
            date = self._read(number, cells[number], where)
            if len(cells) == 1:
                return date
            if not date.undated:
                date = self._as_worded(self._left_open(date, number, cells), cells)
                self._compare(date, number, cells, where)
                return replace(date, inferred=True) if self._is_supplied(number, cells) else date
        return Interval()

    def _as_worded(self, date: Interval, cells: Cells) -> Interval:
        """A start and an end cannot hold the alternatives that the wording beside them gives."""
        for source, column, own in zip(self._sources, self._columns, cells, strict=True):
            with suppress(DateError):
                worded = column.whole(own[0]).interval if source.kind == "expression" else None
                if worded and worded.days == date.days:
                    return replace(date, parts=worded.parts)
        return date

    def _read(self, number: int, cells: tuple[str, ...], where: str) -> Interval:
        kind, column = self._sources[number].kind, self._columns[number]
        if len(cells) != 2:
            return column.read(cells, where)
        start, end = cells
        if end and not end.isdigit() and re.fullmatch(_ENDLESS, end.lower()):
            return column.read((start, ""), where)
        date = column.read(cells, where)
        if kind == "bounds" or date.undated or not re.fullmatch(_NO_VALUE, end.lower()):
            return _with_every_start(date, column, start, where)
        single = column.read((start, start), where) if kind == "closed" else date
        if kind == "open" or single.latest:
            column.tell("end", where, f"{quoted(start)} {_NO_END[kind]}")
        return single

    def _left_open(self, date: Interval, number: int, cells: Cells) -> Interval:
        """A start without an end is no single date if the wording beside it is "after 1850"."""
        if self._sources[number].kind != "closed" or not re.fullmatch(
            _NO_VALUE, cells[number][1].lower()
        ):
            return date
        for source, column, own in zip(self._sources, self._columns, cells, strict=True):
            with suppress(DateError):
                worded = column.peek(own) if source.kind == "expression" else date
                if worded.earliest and not worded.latest:
                    return Interval.of_days(date.not_before, None, date.inferred)
        return date

    def _is_supplied(self, number: int, cells: Cells) -> bool:
        wordings = (
            cells[n][0]
            for n, source in enumerate(self._sources)
            if n != number
            and (source.kind == "expression" or (source.kind == "date" and n < number))
        )
        return any(map(marks_a_conjecture, wordings))

    def _compare(self, date: Interval, number: int, cells: Cells, where: str) -> None:
        for later in range(number + 1, len(cells)):
            with suppress(DateError):
                other = self._columns[later].peek(cells[later])
                ends = ((date.earliest, other.latest), (other.earliest, date.latest))
                if any(first and last and first > last for first, last in ends):
                    self.main.tell("disagree", where, _DISAGREE.format(date, other))


def _cells(row: list[str], source: DateSource) -> tuple[str, ...]:
    """Where the table names each date's event, only those of the writing."""
    cells = tuple([row[p].strip() if p < len(row) else "" for p in source.positions])
    if source.events is None or source.events >= len(row):
        return cells
    counted = of_the_writing(row[source.events].split("|"))
    if all(counted):
        return cells
    return tuple("|".join(compress(cell.split("|"), counted)) for cell in cells)


def _with_every_start(date: Interval, column: DateColumn, start: str, where: str) -> Interval:
    """AtoM lists the starts of several events, of which a late one may have no end."""
    if "|" not in start or date.not_after is None:
        return date
    last = column.read((start,), where).not_after or date.not_after
    return Interval.of_days(date.not_before, max(last, date.not_after), date.inferred)


def _assembled(year: str, month: str = "", day: str = "") -> str:
    """One date from the cells of a year, a month and a day."""
    if not (month and re.fullmatch(r"\[?\d{4}(?:\.0)?\]?\??", year)):
        return year
    year, month, day = (cell.removesuffix(".0").rstrip(".") for cell in (year, month, day))
    return (
        f"{day or '00'}.{month}.{year}"
        if re.search(r"\d", month)
        else f"{day} {month} {year}".strip()
    )


def _completed(date: str, year: str) -> str:
    """``22.06.`` and ``22.06.20`` beside the year 1820."""
    if not date or re.search(r"\d{4}", date) or not re.fullmatch(r"\[?\d{4}\]?\??", year):
        return date
    if lacks_only_its_year(prepare(fold(date))):
        return f"{date} {year}"
    short = re.fullmatch(r"(\w+\W+\w+\W+?)'?(\d\d)", date)
    return short[1] + year if short and year.strip("[]?").endswith(short[2]) else date
