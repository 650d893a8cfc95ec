"""A date in the forms of EDTF and XML Schema."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from docdater.chronology.days import Calendar, Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.written import Conventions, Reading, read_date
from docdater.chronology.written.doubt import End
from docdater.chronology.years import iso_year
from docdater.errors import DateError


class Ends(NamedTuple):
    """Both ends at one precision: years, months or days. An open end is empty."""

    first: str
    last: str

    @property
    def joined(self) -> str:
        """As an interval of EDTF."""
        if self.first == self.last:
            return self.first
        return f"{self.first or '..'}/{self.last or '..'}"


def ends(date: Interval, calendar: Calendar, year: Callable[[int], str] = iso_year) -> Ends:
    parts = 1 if _outer(date).in_whole_years else 2 if _in_whole_months(date, calendar) else 3
    return Ends(*(_spelled(day, parts, year) if day else "" for day in date.days))


def converted(date: Interval, source: Calendar, target: Calendar) -> Interval:
    """Its outer ends. Only whole years are the same in each calendar."""
    if _outer(date).in_whole_years:
        return _outer(date)
    first, last = (day and day.converted(source, target) for day in date.days)
    return Interval.of_days(first, last)


def tei_year(year: int) -> str:
    """TEI has no year 0, so 44 BCE is ``-0044``."""
    return f"{year:05}" if year < 0 else f"{year:04}"


def date_cell(date: Interval, calendar: Calendar = "gregorian") -> str:
    """A written date that reads back as ``date``, whatever the other cells of its column.

    Its days are those of ``calendar``.

    >>> date_cell(Interval(1859, 1861)), date_cell(Interval(None, -44))
    ('1859/1861', '../-0043')
    """
    if date.undated:
        return ""
    if date.parts:
        return _one_of([date_cell(part, calendar) for part in date.parts])
    # 1901-12 may be a span of years, -1887 an open start, and 0000 or 0001-01-01 a placeholder.
    years = filter(None, (date.earliest, date.latest))
    if date.in_whole_years and all(year > -1500 and year != -1 for year in years):
        return ends(date, calendar).joined
    days = (f"+{day}" if day and 0 < day.year < 10 else str(day or "") for day in date.days)
    return Ends(*days).joined


def typed_cell(reading: Reading, conventions: Conventions) -> str:
    """As ``date_cell``, but with the doubt that was typed, where EDTF can say it.

    >>> typed_cell(read_date("17 Apr [1858?]", Conventions()), Conventions())
    '1858-04-17?'
    """
    stated = [Ends(*map(_qualified, alternative)).joined for alternative in reading.stated]
    with suppress(DateError):
        typed = _one_of(stated) if len(stated) > 1 else "".join(stated)
        again = read_date(typed, Conventions(conventions.margin, conventions.calendar))
        if stated and not again.asks and again.interval.same_days(reading.interval):
            return typed
    return date_cell(reading.interval, conventions.calendar)


def _qualified(end: End) -> str:
    if end.day is None:
        return ""
    # "1901-12?" may be a span of years.
    if (end.size, end.doubt) == ("month", "?"):
        return f"{iso_year(end.day.year)}?-{end.day.month:02}"
    return _spelled(end.day, {"year": 1, "month": 2, "day": 3}[end.size], iso_year) + end.doubt


def _one_of(cells: list[str]) -> str:
    return "[" + ",".join(cells).replace("../", "..").replace("/..", "..").replace("/", "..") + "]"


def _spelled(day: Day, parts: int, year: Callable[[int], str]) -> str:
    return "-".join([year(day.year), f"{day.month:02}", f"{day.day:02}"][:parts])


def _outer(date: Interval) -> Interval:
    return Interval.of_days(*date.days)


def _in_whole_months(date: Interval, calendar: Calendar) -> bool:
    first, last = date.days
    starts = first is None or first.day == 1
    return starts and (last is None or last.day == month_length(last.year, last.month, calendar))
