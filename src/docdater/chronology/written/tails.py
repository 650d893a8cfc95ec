"""The digits after a year: the end of a range, a month, a season or a dual year."""

import re

from docdater.chronology.days import Day
from docdater.chronology.reckonings import is_dual_year
from docdater.chronology.written.context import BACKWARDS, Context, Span, whole_years
from docdater.chronology.written.parts import part_of
from docdater.chronology.written.seasons import EDTF_SEASONS, edtf_season
from docdater.errors import DateError

_LAST_YEAR = 2099
_CONVENTIONS = {"-": "tail", "/": "slash_tail"}


def year_with_tail(match: re.Match[str], context: Context) -> Span:
    """``1914-18`` is a range and ``1923-03`` a month. ``1911-12`` may be either."""
    year, tail = context.year(match["year"]), match.groupdict().get("tail")
    if tail is None:
        return whole_years(year, year)
    if _is_season(match) and context.conventions.tail == "month":
        return edtf_season(int(tail), year)
    readings = {}
    if (last := last_year(match, year)) > year:
        readings["year"] = whole_years(year, last)
        if _is_season(match):
            context.shows.add(("season", "range"))
    if 1 <= int(tail) <= 12 and len(tail) < 3:
        readings["month"] = context.known(year, int(tail))
    convention = _CONVENTIONS[match["tail_mark"]]
    if len(readings) == 2:
        return context.choose(convention, readings)
    for meaning, span in readings.items():
        context.shows.add((convention, meaning))
        return span
    is_season = _is_season(match) and not match["year"].endswith(tail)
    return edtf_season(int(tail), year) if is_season else whole_years(year, year)


def _is_season(match: re.Match[str]) -> bool:
    return (
        match["tail_mark"] == "-" and len(match["tail"]) == 2 and int(match["tail"]) in EDTF_SEASONS
    )


def part_of_year(match: re.Match[str], context: Context) -> Span:
    if match["year"].endswith("00") and re.search("iniz|prim|princ|meta|fine", match["part"]):
        raise DateError("may be a year or a century; write a month, or a century as 'sec. XIX'")
    year = context.year(match["year"])
    return to_last_year(context.months(year, *part_of(1, 12, match["part"])), match, year)


def last_year(match: re.Match[str], year: int) -> int:
    """The year that the tail abbreviates, or ``year`` itself if it is no later one."""
    tail = match.groupdict().get("tail")
    if tail is None:
        return year
    last = int(match["year"][: -len(tail)] + tail)
    if last > _LAST_YEAR >= year:
        raise DateError(f"would end in {last}; write both years in full")
    if last >= year:
        return last
    if int(tail) == 0 and str(year + 1).endswith(tail):
        return year + 1
    if int(tail) <= 12 or _is_season(match):
        return year
    raise DateError(BACKWARDS)


def to_last_year(span: Span, match: re.Match[str], year: int) -> Span:
    last = last_year(match, year)
    return (span[0], Day(last, 12, 31)) if last > year else span


def is_dual(match: re.Match[str], month: int | None, day: int | None) -> bool:
    """``Feb 1710-11`` may be a range, so with a hyphen it takes a day to make a dual year."""
    mark = match.groupdict().get("tail_mark")
    if month is None or not (mark == "/" or (mark and day)):
        return False
    return is_dual_year(int(match["year"]), match["tail"], month, day)
