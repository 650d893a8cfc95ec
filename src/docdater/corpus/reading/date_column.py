"""The dates of one table, read by the conventions that its rows show together."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any

from docdater.chronology.interval import Interval
from docdater.chronology.written import Conventions, Reading, read_date
from docdater.chronology.years import read_year
from docdater.corpus.problems import MAX_LISTED, quoted
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import DateError

_EARLY_BEFORE, _MODERN_FROM = 1000, 1500
_FULL_YEAR = re.compile(r"\d{4}(?:[.,]0+)?")
# A spreadsheet shows a year that it takes for an amount as 1,850. But 1.000 may be the year 1.
_GROUPED_YEAR = re.compile(r"([-−][1-9]|1|2(?=.0))[,.'’\s](?!000)(\d{3})")
_SIGNED_SHORT_YEAR = re.compile(r"[-−][1-9]\d{0,2}(?:\.0)?")
_TAIL = "may end with a month or with a year", "--date-tail month or --date-tail year"
_DOUBTS = {
    "order": ("may have the day or the month first", "--date-order dmy or --date-order mdy"),
    "tail": _TAIL,
    "slash_tail": _TAIL,
}
_MEANINGS = {
    "dmy": "with the day first",
    "mdy": "with the month first",
    "month": "as a year and a month",
    "year": "as a range of years",
}
_DOTTED = (
    "{} has the month first, but dotted dates that allow it are read with the day first; "
    "write them with slashes if that is wrong"
)
_BACKWARDS = (
    "{} ends before it starts, so only its year is kept, as with any other such date; "
    "correct its days"
)
_MISFIT = "{} {}; the date was kept, so check its day, its year and its calendar"
_SEASON = "read {} and its like as a range of years; for a season in EDTF, give --date-tail month"
_PLACE = "took {} in {} for a place, and passed over it and any like it"
_SIGNED = "read {} as {}; if a spreadsheet dropped the zeros of an ISO year, put them back"
_EARLY = "read short years as they stand, since {} is early and no date is modern"


class DateColumn:
    """Show it each row with ``observe``, and then ``read`` the row.

    A row has one date cell, or pairs of a first and a last date, of which the finest comes first.
    ``numbered`` says that a lone cell is under a name such as ``year``.
    """

    def __init__(
        self, options: ReadOptions, notify: Callable[[str], None], numbered: bool = False
    ) -> None:
        self._given = self._conventions = options.conventions
        self._notify = notify
        self._numbered = numbered
        self._shown: dict[str, dict[str, str]] = defaultdict(dict)
        """For each convention and each value of it, the first cell that shows it."""
        self._told: set[str] = set()

    def observe(self, cells: Sequence[str], row: int) -> bool:
        """Note what a row shows. Returns whether it cannot be read until all rows are seen."""
        waits = False
        for cell in filter(None, cells):
            try:
                reading = self._reading(cell, len(cells) > 1, self._given)
            except DateError:
                waits |= self._observe_short_year(cell, row)
                continue
            for convention, value in (*reading.shows, *_age(reading.interval)):
                if convention != "place" and value not in self._shown[convention]:
                    self._shown[convention][value] = f"{quoted(cell)} in row {row}"
            waits |= any(getattr(self._given, asked) is None for asked in reading.asks)
        return waits

    def settle(self) -> None:
        """Take up each convention that no option gives and no two rows disagree on."""
        for convention in _DOUBTS:
            if getattr(self._given, convention) is None and len(self._shown[convention]) == 1:
                agreed: dict[str, Any] = {convention: next(iter(self._shown[convention]))}
                self._conventions = self._conventions._replace(**agreed)
        if list(self._shown["age"]) == ["early"]:
            self._conventions = self._conventions._replace(short_years=True)

    def read(self, cells: Sequence[str], source: str) -> Interval:
        dates = [self._cell(cell, len(cells) > 1, source) for cell in cells]
        if len(dates) < 2:
            return dates[0] if dates else Interval()
        pairs = [
            self._between(dates[n : n + 2], cells[n : n + 2], source)
            for n in range(0, len(dates), 2)
        ]
        return pairs[0] if len(pairs) == 1 else _days_within_years(*pairs)

    def peek(self, cells: Sequence[str]) -> Interval:
        """The years of cells that are not used, without any message about them."""
        dates = [self._reading(cell, len(cells) > 1, self._conventions).interval for cell in cells]
        return Interval(dates[0].earliest, dates[-1].latest)

    def whole(self, cell: str) -> Reading:
        """All that a cell says, without any message about it."""
        return self._reading(cell, False, self._conventions)

    def _observe_short_year(self, cell: str, row: int) -> bool:
        with suppress(DateError):
            self._reading(cell, False, self._given._replace(short_years=True))
            if re.fullmatch(r"\d{3}(?:[.,]0)?", cell):
                self._shown["age"].setdefault("early", f"{quoted(cell)} in row {row}")
            return True
        return False

    def _reading(self, cell: str, is_end: bool, conventions: Conventions) -> Reading:
        if grouped := _GROUPED_YEAR.fullmatch(cell):
            cell = grouped[1] + grouped[2]
        is_number = (is_end or self._numbered) and not _FULL_YEAR.fullmatch(cell)
        year = read_year(cell) if is_number else None
        if year is not None and (is_end or year < 0 or conventions.short_years):
            return _whole_year(year)
        return read_date(cell, conventions)

    def _cell(self, cell: str, is_end: bool, source: str) -> Interval:
        reading = self._reading(cell, is_end, self._conventions)
        if reading.asks or reading.shows:
            self._explain(reading, quoted(cell), source)
        if reading.warning and len(self._told) < MAX_LISTED:
            self.tell(f"{source} {cell}", source, _MISFIT.format(quoted(cell), reading.warning))
        if not (is_end or self._numbered) and _SIGNED_SHORT_YEAR.fullmatch(cell):
            self.tell("signed", source, _SIGNED.format(quoted(cell), reading.interval))
        if self._conventions.short_years > self._given.short_years:
            self.tell("age", source, _EARLY.format(self._shown["age"]["early"]))
        return reading.interval

    def _explain(self, reading: Reading, cell: str, source: str) -> None:
        for convention in sorted(reading.asks):
            if getattr(self._given, convention) is None and convention not in self._told:
                self.tell(convention, source, self._how_read(convention, cell))
        if ("dotted", "mdy") in reading.shows:
            self.tell("dotted", source, _DOTTED.format(cell))
        if ("season", "range") in reading.shows and self._given.tail is None:
            self.tell("season", source, _SEASON.format(cell))
        if place := dict(reading.shows).get("place"):
            self.tell("place", source, _PLACE.format(quoted(place), cell))
        if ("days", "backwards") in reading.shows:
            self.tell("days", source, _BACKWARDS.format(cell))

    def _between(self, ends: list[Interval], cells: Sequence[str], source: str) -> Interval:
        if cells[0] == cells[1]:
            return ends[0]
        first, last = ends[0].not_before, ends[1].not_after
        inferred = ends[0].inferred or ends[1].inferred
        if not (first and last and first > last):
            if first or last or all(end.undated for end in ends):
                return Interval.of_days(first, last, inferred)
            raise DateError(f"{_named(cells)} leaves both ends open; give a first or a last date")
        if first.year > last.year:
            raise DateError(
                f"{_named(cells)} ends before it starts; put the earlier date first, and a minus "
                "before a year BCE"
            )
        self.tell("days", source, _BACKWARDS.format(_named(cells)))
        return Interval(first.year, last.year, inferred=inferred)

    def _how_read(self, convention: str, cell: str) -> str:
        shown = self._shown[convention]
        if value := getattr(self._conventions, convention):
            return f"read {cell} and its like {_MEANINGS[value]}, as {shown[value]} shows"
        doubt, options = _DOUBTS[convention]
        why = f"{' and '.join(shown.values())} disagree" if shown else "no other date settles it"
        return (
            f"{cell} {doubt}, and {why}. Each such date gets an interval that holds both "
            f"readings; give {options} to choose"
        )

    def tell(self, subject: str, source: str, message: str) -> None:
        """Say a thing once for the whole column."""
        if subject not in self._told:
            self._told.add(subject)
            self._notify(f"{source}: {message}")


@cache
def _whole_year(year: int) -> Reading:
    return Reading(Interval(year, year))


def _age(date: Interval) -> list[tuple[str, str]]:
    """Beside modern dates, a short year is likelier to have lost its century."""
    year = date.latest or date.earliest
    if year is None or _EARLY_BEFORE <= year < _MODERN_FROM:
        return []
    return [("age", "early" if year < _EARLY_BEFORE else "modern")]


def _named(ends: Sequence[str]) -> str:
    return f"the date from {quoted(ends[0])} to {quoted(ends[1])}"


def _days_within_years(days: Interval, years: Interval) -> Interval:
    """The years stand in for a day that is missing."""
    first, last = days.not_before or years.not_before, days.not_after or years.not_after
    starts, ends = (filter(None, pair) for pair in zip(days.days, years.days, strict=True))
    if any(start > end for start, end in product(starts, ends)):
        raise DateError(
            f"its days ({days}) lie outside its years ({years}); correct or empty one of the pairs"
        )
    return Interval.of_days(first, last, days.inferred or years.inferred)
