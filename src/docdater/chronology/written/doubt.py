"""Doubt has the size of what is doubted."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from docdater.chronology.days import Calendar, Day, month_length
from docdater.chronology.interval import Ends
from docdater.chronology.written.context import Context, Conventions, Span, whole_years
from docdater.chronology.years import shift_year

Size: TypeAlias = Literal["day", "month", "year"]

_WEEK, _SHORTEST_MONTH = 7, 28


class End(NamedTuple):
    """One end of a date as it is stated, before its doubt is added."""

    day: Day | None
    doubt: str = ""
    """As EDTF marks it: ``~`` is approximate, ``?`` an uncertain year, and ``%`` both."""
    size: Size = "day"


Alternative: TypeAlias = tuple[End, End]


def both_doubts(one: str, other: str) -> str:
    return "%" if one and other and one != other else one or other


def doubts_in(stated: Iterable[Alternative]) -> str:
    """``?``, ``~``, both or neither."""
    marks = "".join(end.doubt for one in stated for end in one).replace("%", "?~")
    return "".join(sorted(set(marks)))


def size_of(span: Span, context: Context) -> Size:
    first, last = span
    if span == whole_years(first.year, last.year):
        return "year"
    calendar = context.conventions.calendar
    is_short = last.number(calendar) - first.number(calendar) + 1 < _SHORTEST_MONTH
    return "day" if context.days or is_short else "month"


def widened(alternative: Alternative, conventions: Conventions) -> list[Ends]:
    """Where only the year is uncertain, the days stay, and recur in each year that may be meant."""
    start, end = alternative
    first, last = _moved(start, -1, conventions), _moved(end, 1, conventions)
    asked = [one.doubt in ("?", "%") and one.size != "year" for one in alternative]
    margin = conventions.margin
    if not (margin and any(asked)):
        return [(first, last)]
    if first and last and all(asked) and start.day and end.day and start.day.year == end.day.year:
        years = range(-margin, margin + 1)
        return list(filter(None, (_in_year(first, last, by, conventions.calendar) for by in years)))
    first, last = (
        _moved(one._replace(size="year") if is_asked else one, side, conventions)
        for one, side, is_asked in zip(alternative, (-1, 1), asked, strict=True)
    )
    return [(first, last)]


def _moved(end: End, side: int, conventions: Conventions) -> Day | None:
    day, calendar = end.day, conventions.calendar
    if day is None or not end.doubt:
        return day
    if end.size == "year":
        year = shift_year(day.year, side * conventions.margin)
        return whole_years(year, year)[side > 0]
    if end.doubt == "?":
        return day
    if end.size == "day":
        return day.shifted(side * _WEEK, calendar)
    years, month = divmod(day.month - 1 + side, 12)
    return _same_day(day, shift_year(day.year, years), month + 1, side > 0, calendar)


def _in_year(first: Day, last: Day, by: int, calendar: Calendar) -> Span | None:
    """``None`` for 29 February of a common year."""
    start = first._replace(year=shift_year(first.year, by))
    if start.day > month_length(start.year, start.month, calendar):
        start = Day(start.year, start.month + 1, 1)
    end = _same_day(last, shift_year(last.year, by), last.month, first.day == 1, calendar)
    return (start, end) if start <= end else None


def _same_day(day: Day, year: int, month: int, keeps_end: bool, calendar: Calendar) -> Day:
    """In another month. With ``keeps_end``, a month's last day stays the last."""
    length = month_length(year, month, calendar)
    is_last = keeps_end and day.day == month_length(day.year, day.month, calendar)
    return Day(year, month, length if is_last else min(day.day, length))
