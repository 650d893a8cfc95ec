"""What the meaning of a written date depends on, beyond its own characters."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from docdater.chronology.days import Calendar, Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.reckonings import MonthDay, old_style
from docdater.chronology.years import year_name
from docdater.errors import DateError

Order: TypeAlias = Literal["dmy", "mdy"]
Tail: TypeAlias = Literal["month", "year"]
Span: TypeAlias = tuple[Day, Day]

BACKWARDS = "ends before it starts; write the earlier date first, and both in full"
OTHER_YEAR = "runs into another year; give the year of both ends"


class Conventions(NamedTuple):
    """How a collection writes its dates. ``None`` leaves a question open.

    Args:
        margin: Years that doubt about a year adds on each side.
        calendar: That of unmarked dates, and of the result.
        order: Whether 04/03/1923 starts with the day or the month.
        tail: Whether 1901-12 ends with a month or a year.
        slash_tail: The same for 1901/12, which one catalogue may use otherwise.
        short_years: Whether 79 is the year 79, and not a year without its century.
    """

    margin: int = 2
    calendar: Calendar = "gregorian"
    order: Order | None = None
    tail: Tail | None = None
    slash_tail: Tail | None = None
    short_years: bool = False


@dataclass
class Context:
    """The circumstances of one date in a cell, and what reading it brings to light."""

    conventions: Conventions
    written_in: Calendar
    bce: bool = False
    marked: Calendar | None = None
    """The calendar that the date itself names."""
    shows: set[tuple[str, str]] = field(default_factory=set)
    """Each convention that the date can only be read by, with its value."""
    asks: set[str] = field(default_factory=set)
    """The conventions that its meaning depends on."""
    days: list[Day] = field(default_factory=list)
    """Those that it names."""
    gaps: list[Span] = field(default_factory=list)
    """The last day of each alternative within it, with the first of the next."""

    def year(self, digits: str) -> int:
        if int(digits) == 0:
            raise DateError("names the year 0, which there is not; write 1 BCE or 1 CE")
        return -int(digits) if self.bce else int(digits)

    def day(self, year: int, month: int, day: int) -> Span:
        """One day, converted to the collection's calendar."""
        if day > (length := month_length(year, month, self.written_in)):
            is_julian = day <= month_length(year, month, "julian")
            remedy = "mark it O.S., or give --calendar julian" if is_julian else "correct the day"
            raise DateError(
                f"names a day that does not exist: month {month} of {year_name(year)} has "
                f"{length} days; {remedy}"
            )
        self.days.append(self._converted(Day(year, month, day)))
        return self.days[-1], self.days[-1]

    def months(self, year: int, first: int, last: int) -> Span:
        """Converted as a day is. Only a whole year is the same in both calendars."""
        length = month_length(year, last, self.written_in)
        return self._converted(Day(year, first, 1)), self._converted(Day(year, last, length))

    def in_both_styles(self, first: MonthDay, second: MonthDay, year: int) -> Span | None:
        """The one day that is given in the old style and the new, if these are that."""
        if (old := old_style(first, second, year, self.marked)) is None:
            return None
        self.written_in = "julian"
        return self.day(year - old.years_back, *old.month_day)

    def either(self, *spans: Span) -> Span:
        parts = Interval.either(spans, calendar=self.conventions.calendar).parts
        for one, following in pairwise(parts):
            assert one.not_after is not None
            assert following.not_before is not None
            self.gaps.append((one.not_after, following.not_before))
        return hull(*spans)

    def _converted(self, day: Day) -> Day:
        return day.converted(self.written_in, self.conventions.calendar)

    def known(self, year: int, month: int | None, day: int | None = None) -> Span:
        """The day, or as much of it as is known."""
        if not month:
            return whole_years(year, year)
        return self.day(year, month, day) if day else self.months(year, month, month)

    def backwards(self, year: int) -> Span:
        """Days in the wrong order hold a slip that cannot be located, but agree on the year."""
        self.shows.add(("days", "backwards"))
        return whole_years(year, year)

    def choose(self, convention: str, readings: dict[str, Span]) -> Span:
        """The reading that the convention picks, or the span of all where it is open."""
        self.asks.add(convention)
        chosen = getattr(self.conventions, convention)
        return readings[chosen] if chosen else hull(*readings.values())


def whole_years(first: int, last: int) -> Span:
    return Day(first, 1, 1), Day(last, 12, 31)


def hull(*spans: Span) -> Span:
    return min(first for first, _ in spans), max(last for _, last in spans)
