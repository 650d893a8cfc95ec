"""Dates as a sentence gives them."""

from collections.abc import Sequence

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.years import year_name

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)


def day_name(day: Day) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {year_name(day.year)}"


def date_name(date: Interval) -> str:
    """``17 June 1903``, ``1 June 1903 to 30 June 1903``, ``1903`` or ``ante 4 November 1918``."""
    if date.in_whole_years:
        return str(date)
    names = " to ".join(day_name(day) for day in dict.fromkeys(date.days) if day)
    if date.not_before and date.not_after:
        return names
    return f"post {names}" if date.not_before else f"ante {names}"


def listed(items: Sequence[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def iso_ends(date: Interval) -> dict[str, str | None]:
    """Its ``first`` and ``last`` day, as JSON can hold them."""
    return {name: day and str(day) for name, day in zip(("first", "last"), date.days, strict=True)}
