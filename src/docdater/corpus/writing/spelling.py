"""An interval in the forms of ISO 8601 and XML Schema."""

from collections.abc import Callable
from typing import NamedTuple

from docdater.chronology.days import Calendar, Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.years import iso_year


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


def ends(
    date: Interval, calendar: Calendar, year: Callable[[int], str] = iso_year, convert: bool = False
) -> Ends:
    """``convert`` gives Gregorian days. Whole months and years are the same in each calendar."""
    parts = 1 if date.in_whole_years else 2 if _in_whole_months(date, calendar) else 3

    def spelled(day: Day | None) -> str:
        if day is None:
            return ""
        if convert and parts == 3:
            day = Day.from_number(day.number(calendar), "gregorian")
        return "-".join([year(day.year), f"{day.month:02}", f"{day.day:02}"][:parts])

    return Ends(*map(spelled, date.days))


def tei_year(year: int) -> str:
    """TEI has no year 0, so 44 BCE is ``-0044``."""
    return f"{year:05}" if year < 0 else f"{year:04}"


def date_cell(date: Interval, calendar: Calendar = "gregorian") -> str:
    """A written date that reads back as ``date``, whatever the other cells of its column.

    >>> date_cell(Interval(1859, 1861)), date_cell(Interval(None, -44))
    ('1859/1861', '../-0043')
    """
    if date.undated:
        return ""
    # 1901-12 may be a span of years, -1887 an open start, and 0001-01-01 a placeholder.
    years = filter(None, (date.earliest, date.latest))
    if date.in_whole_years and all(year > -1500 for year in years):
        return ends(date, calendar).joined
    days = (f"+{day}" if day and 0 < day.year < 10 else str(day or "") for day in date.days)
    return Ends(*days).joined


def _in_whole_months(date: Interval, calendar: Calendar) -> bool:
    first, last = date.days
    starts = first is None or first.day == 1
    return starts and (last is None or last.day == month_length(last.year, last.month, calendar))
