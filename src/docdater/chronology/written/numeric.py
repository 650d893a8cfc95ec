"""Days and months written in figures."""

import re
from itertools import pairwise

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.context import (
    OTHER_YEAR,
    Context,
    Span,
    hull,
    whole_years,
)
from docdater.chronology.written.patterns import MINUS
from docdater.chronology.written.tails import is_dual, to_last_year
from docdater.chronology.years import to_historical
from docdater.errors import DateError

_RANGE_MARK = re.compile(rf"[-/]|(?<![a-z]){words.UNTIL} ")
OR = re.compile(rf"(?<![a-z]){words.OR} ")


def iso(match: re.Match[str], context: Context) -> Span:
    year = to_historical(int(match["year"].replace(MINUS, "-")))
    return context.known(year, _month(match["month"]), _number(match["day"]))


def year_first(match: re.Match[str], context: Context) -> Span:
    groups = match.groupdict()
    month = None if groups.get("unsure") else _month(match["month"])
    day = _number(groups.get("day"))
    if day and groups.get("mark") in ("-", "/") and match["month"].isdigit():
        context.shows.add(("tail" if match["mark"] == "-" else "slash_tail", "month"))
    return context.known(int(match["year"]), month, day)


def month_and_year(match: re.Match[str], context: Context) -> Span:
    return context.known(int(match["year"]), _month(match["month"]))


def month_first(match: re.Match[str], context: Context) -> Span:
    """The month is a Roman numeral, or the number after it is too high to be one."""
    if match["month"].isdigit():
        context.shows.add(("dotted" if match["mark"] == "." else "order", "mdy"))
    return context.known(context.year(match["year"]), _month(match["month"]), _number(match["day"]))


def day_first(match: re.Match[str], context: Context) -> Span:
    year, month, day = context.year(match["year"]), _month(match["month"]), _number(match["day"])
    if is_dual(match, month, day):
        context.written_in = "julian"
        return _days(match, context, year + 1)
    if match["mark"] == "." or match["first_day"] or match["month"].isalpha():
        return to_last_year(_days(match, context, year), match, year)
    return to_last_year(_in_either_order(match, context, year), match, year)


def _in_either_order(match: re.Match[str], context: Context, year: int) -> Span:
    first, second = _number(match["day"]), _number(match["month"])
    as_written = _days(match, context, year)
    if first and first > 12:
        context.shows.add(("order", "dmy"))
        return as_written
    # Who knows one of the two knows the month, unless the column says otherwise.
    if first == second or not (first or context.conventions.order):
        return as_written
    swapped = context.known(
        year, None if match["unsure_day"] else first, None if match["unsure_month"] else second
    )
    return context.choose("order", {"dmy": as_written, "mdy": swapped})


def _days(match: re.Match[str], context: Context, year: int) -> Span:
    """``5.11.1887``, ``4./5.11.1887`` or ``4.10.-5.11.1887``."""
    month = _month(match["month"])
    first_month = _month(match["first_month"]) or month
    if match["unsure_month"] or match["unsure_first_month"] or not month:
        return whole_years(year, year)
    days = match["day"] + (match["unsure_day"] or "")
    if first_month != month:
        first_day = None if match["unsure_first"] else _number(match["first_day"])
        if match["join"] == "/" and first_month and first_day and days.isdigit():
            days_given = (first_month, first_day), (month, int(days))
            if day := context.in_both_styles(*days_given, year):
                return day
        if first_month and first_month > month:
            raise DateError(OTHER_YEAR)
        ends = (
            context.known(year, first_month, first_day),
            days_of_month(days, year, month, context),
        )
        return context.either(*ends) if OR.search(match["join"]) else hull(*ends)
    earlier = "".join(match[name] or "" for name in ("first_day", "unsure_first", "join"))
    return days_of_month(earlier + days, year, month, context)


def days_of_month(text: str, year: int, month: int, context: Context) -> Span:
    """The span of one or more days, or the whole month if one is unknown or in doubt."""
    text = re.sub(r"\b([12])(\d)-(\d)\b", _with_its_ten, text)
    found = list(re.finditer(r"\d+", text))
    days = [int(number[0]) for number in found]
    if not days or 0 in days or re.search(r"[?_]|xx|uu", text):
        return context.months(year, month, month)
    pair = [(month, day) for day in days] if "/" in text and len(days) == 2 else []
    if pair and (one_day := context.in_both_styles(pair[0], pair[1], year)):
        return one_day
    for a, b in pairwise(found):
        if int(a[0]) > int(b[0]) and _RANGE_MARK.search(text, a.end(), b.start()):
            return context.backwards(year)
    if not OR.search(text):
        return hull(*(context.day(year, month, day) for day in days))
    listed = filter(None, OR.sub(",", text).split(","))
    return context.either(*(days_of_month(one, year, month, context) for one in listed))


def _with_its_ten(days: re.Match[str]) -> str:
    """``21-2 May`` ends on the 22nd."""
    ten, first, last = days.groups()
    return f"{ten}{first}-{ten}{last}" if last > first else days[0]


def _number(text: str | None) -> int | None:
    return int(text) or None if text and text.isdigit() else None


def _month(text: str | None) -> int | None:
    # XX is a gap, not twenty.
    return words.ROMAN[text] if text in words.ROMAN and text != "xx" else _number(text)
