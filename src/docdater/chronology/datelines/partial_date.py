"""A date as it is written, whole or in part."""

from dataclasses import dataclass
from typing import TypeAlias

from docdater.chronology.days import Calendar, Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.reckonings import easter

MonthDays: TypeAlias = tuple[tuple[int | None, int | None], ...]

_PARTS = ("year", "month", "day", "weekday")


@dataclass(frozen=True)
class PartialDate:
    """What a writer put down of a date. Nothing is completed or checked against a calendar.

    Args:
        start: The offset of its first character in the text.
        end: The offset after its last character.
        written: ``text[start:end]`` with white space collapsed, to be quoted to an editor.
        year: The number as written: 1874, 874 or 74. Of a dual year such as 1720/21, the one
            counted from 1 January.
        year_digits: 4, 3 or 2, and 0 without a year. An early year written in full counts as 4.
        month_days: Each reading as ``(month, day)``: two for ``4/3`` or ``3 or 4 June``,
            ``(None, 17)`` for ``Friday 17th``, and none if neither is given.
        weekday: Monday is 0.
        after_easter: A movable feast, in days after Easter Sunday.
        calendar: Only where the writer marks it.
        year_span: The offsets of the year.
    """

    start: int
    end: int
    written: str
    year: int | None = None
    year_digits: int = 0
    month_days: MonthDays = ()
    weekday: int | None = None
    after_easter: int | None = None
    calendar: Calendar | None = None
    year_span: tuple[int, int] | None = None


def parts(date: PartialDate) -> set[str]:
    """Which of year, month, day and weekday are given. A movable feast gives a month and a day."""
    month, day = date.month_days[0] if date.month_days else (date.after_easter,) * 2
    values = date.year, month, day, date.weekday
    return {name for name, value in zip(_PARTS, values, strict=True) if value is not None}


def is_full(date: PartialDate) -> bool:
    return parts(date) >= {"year", "month", "day"}


def joined(text: str, one: PartialDate, other: PartialDate) -> PartialDate:
    """The date of which ``one`` and ``other`` give different parts."""
    start, end = min(one.start, other.start), max(one.end, other.end)
    with_year = other if one.year is None else one
    month_days = tuple(
        (month or other_month, day or other_day)
        for month, day in one.month_days
        for other_month, other_day in other.month_days
    )
    return PartialDate(
        start,
        end,
        " ".join(text[start:end].split()),
        with_year.year,
        with_year.year_digits,
        month_days or one.month_days or other.month_days,
        other.weekday if one.weekday is None else one.weekday,
        other.after_easter if one.after_easter is None else one.after_easter,
        one.calendar or other.calendar,
        with_year.year_span,
    )


def days_of(date: PartialDate, year: int, calendar: Calendar) -> Interval | None:
    """Those that it names in ``year``. Its weekday, the likeliest slip, is not counted."""
    if year < 1:
        return None
    own = date.calendar or calendar
    days = [
        Day(year, month, end)
        for month, day in date.month_days
        if month and (day or 1) <= (length := month_length(year, month, own))
        for end in (day or 1, day or length)
    ]
    if date.after_easter is not None:
        days = [Day.from_number(easter(year, own) + date.after_easter, own)]
    days = [day.converted(own, calendar) for day in days]
    return Interval.of_days(min(days), max(days)) if days else None


def years_off(date: PartialDate, interval: Interval) -> int:
    """How far its year lies from ``interval``, in the nearest century. A lone number is no year."""
    first, last = interval.earliest, interval.latest
    if date.year is None or "month" not in parts(date) or not (first and last):
        return 0
    if date.year_digits == 4:
        return max(first - date.year, date.year - last, 0)
    step = 10**date.year_digits
    later = (date.year - first) % step
    return max(min(later - (last - first), step - later), 0)


def with_unknown_digits(date: PartialDate, calendar: Calendar) -> str:
    """As ``XX87-06-19``. One that is complete is given in ``calendar``."""
    if date.year and date.year_digits == 4 and is_full(date) and len(date.month_days) < 2:
        days = days_of(date, date.year, calendar)
        if days:
            return str(days.not_before)
    year = "" if date.year is None else f"{date.year:0{date.year_digits}}"
    readings = date.month_days or ((None, None),)
    parted = ([year.rjust(4, "X"), *(f"{n:02}" if n else "XX" for n in one)] for one in readings)
    return " or ".join(map("-".join, parted))
