"""Dates as a sentence gives them."""

from collections.abc import Sequence

from docdater.chronology.days import Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.years import year_name

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
OLD_STYLE, NEW_STYLE = " O.S.", " N.S."
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def day_name(day: Day) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {year_name(day.year)}"


def date_name(date: Interval) -> str:
    """``17 June 1903``, ``1 June 1903 to 30 June 1903``, ``1903`` or ``ante 4 November 1918``."""
    if date.parts:
        return _alternatives(list(map(_part_name, date.parts)))
    if date.in_whole_years:
        return str(date)
    names = " to ".join(day_name(day) for day in dict.fromkeys(date.days) if day)
    if date.not_before and date.not_after:
        return names
    return f"post {names}" if date.not_before else f"ante {names}"


def _part_name(part: Interval) -> str:
    first, last = part.days
    is_in_a_month = first and last and first[:2] == last[:2] and first.day == 1
    if first and last and is_in_a_month and last.day >= month_length(*last[:2], "gregorian"):
        return day_name(first).removeprefix("1 ")
    return date_name(part)


def _alternatives(names: list[str]) -> str:
    """One day or month in several years is named once: ``17 April 1857, 1858 or 1859``."""
    days, _, years = zip(*(name.rpartition(" ") for name in names), strict=True)
    if len(set(days)) == 1 and days[0].rpartition(" ")[2] in MONTHS and len(days[0].split()) < 3:
        return f"{days[0]} {listed(years, 'or')}"
    return listed(names, "or")


def listed(items: Sequence[str], word: str = "and") -> str:
    """``a, b and c``."""
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def iso_ends(date: Interval) -> dict[str, str | None]:
    """Its ``first`` and ``last`` day, as JSON can hold them."""
    return {name: day and str(day) for name, day in zip(("first", "last"), date.days, strict=True)}
