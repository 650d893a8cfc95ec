"""The numbers that a matched date stands for."""

import re
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from docdater.chronology.datelines.partial_date import MonthDays, PartialDate
from docdater.chronology.datelines.tokens import Line
from docdater.chronology.datelines.words import LAST_DAY, Kind, Token, entries
from docdater.chronology.days import month_length
from docdater.chronology.reckonings import LEAP_YEAR, is_dual_year, old_style, roman_day

Groups: TypeAlias = dict[str, list[Token]]

_ERAS = ("ad", "a d", "anno domini", "our lord")


class Year(NamedTuple):
    number: int | None = None
    digits: int = 0
    span: tuple[int, int] | None = None
    dual: bool = False


def _year(tokens: list[Token], month_days: MonthDays) -> Year | None:
    first, last = tokens[0], tokens[-1]
    span = first.start, last.end
    if first.kind == Kind.ILLEGIBLE:
        return Year()
    if len(tokens) == 1:
        return Year(first.value, 4 if first.kind == Kind.ROMAN_YEAR else len(first.word), span)
    if first.kind != Kind.FULL_YEAR:
        digits = first.word + last.word
        whole = len(digits) == 4 and digits.isdecimal() and 1500 <= int(digits) < 2000
        return Year(int(digits), 4, span) if whole else None
    readings = month_days or ((None, None),)
    dual = all(is_dual_year(first.value, last.word, month or 1, day) for month, day in readings)
    return Year(first.value + dual, 4, span, dual)


def _may_be_leap(groups: Groups) -> set[bool]:
    year = groups["year"][0].value if "year" in groups else None
    return {False, True} if year is None else {year % 4 == 0}


def _roman_day(groups: Groups) -> MonthDays:
    month, fixed = groups["month"][0].value, groups["fixed_day"][0].value
    count = groups["count"][0].value if "count" in groups else 1
    return (roman_day(month, fixed, count, min(_may_be_leap(groups))) or (month, 0),)


def _month_days(groups: Groups, mark: str | None) -> MonthDays:
    if "fixed_day" in groups:
        return _roman_day(groups)
    if "feast" in groups:
        return (groups["feast"][0].value,) if groups["feast"][0].kind == Kind.FEAST else ()
    month = groups["month"][0].value if "month" in groups else None
    days = [groups[name][0].value for name in ("day", "other_day") if name in groups] or [None]
    if month and days == [LAST_DAY]:
        days = [
            month_length(LEAP_YEAR + (not leap), month, "julian") for leap in _may_be_leap(groups)
        ]
    readings = [(month, day) for day in days if month or day]
    # Americans put the month first, but seldom part it from the day with a point.
    if mark and month and len(days) == 1 and (mark in "/-" or (month > 12 and "year" in groups)):
        readings.append((days[0], month))
    return tuple(dict.fromkeys(readings))


def _exists(month: int | None, day: int | None) -> bool:
    longest = month_length(LEAP_YEAR, month or 1, "julian") if (month or 1) <= 12 else 0
    return longest > 0 and (day is None or 1 <= day <= longest)


def _groups(line: Line, match: re.Match[str]) -> Groups:
    return {
        name: line.tokens[match.start(name) // 2 : match.end(name) // 2 + 1]
        for name, shape in match.groupdict().items()
        if shape
    }


def _any_year(groups: Groups, month_days: MonthDays) -> Year | None:
    if "early_year" in groups:
        token = groups["early_year"][0]
        in_full = token.value and any(word.word in _ERAS for word in groups["date"])
        return Year(token.value, 4, (token.start, token.end)) if in_full else None
    if "year" not in groups:
        return Year()
    year = _year(groups["year"], month_days)
    in_full = any(t.word in _ERAS and t.start > groups["date"][0].start for t in groups["date"])
    return year._replace(digits=4) if year and year.number and in_full else year


def _is_next_day(groups: Groups) -> bool:
    """Whether what looks like a year, in ``June 3-4`` or ``June 17/18``, is the following day."""
    if not {"month", "day", "year"} <= groups.keys() or "other_day" in groups:
        return False
    day, year = groups["day"][0], groups["year"][0]
    follows = (
        "first_day" not in groups
        and day.value
        and year.value == day.value + 1
        and year.start - day.end == 1
    )
    return bool(follows) and year.kind != Kind.ELIDED_YEAR


def _is_name(groups: Groups) -> bool:
    """Without a number, only a listed word is a month: Julia and Marti are not."""
    alone = groups.keys() == {"date", "month"}
    return alone and groups["month"][0].word not in entries()


def _in_both_styles(date: PartialDate, groups: Groups, shape: str) -> PartialDate | None:
    """As of the old style, if it gives one day in both. Two months must do so, to be one date."""
    if "first_day" in groups:
        days = [
            (groups.get("first_month", groups["month"])[0].value, groups["first_day"][0].value),
            *date.month_days,
        ]
    elif "other_day" in groups and re.search("[abco]/[abco]", shape):
        days = list(date.month_days)
    else:
        return date
    pair = [(month, day) for month, day in days if month and day]
    year, years = date.year, groups.get("year", [])
    has_both_years = len(years) > 1 and years[0].kind == Kind.FULL_YEAR
    year = years[0].value + 1 if has_both_years else year
    marked = None if has_both_years or "first_year" in groups else date.calendar
    in_full = year if date.year_digits == 4 else None
    if not (old := len(pair) == 2 and old_style(pair[0], pair[1], in_full, marked)):
        return None if "first_day" in groups else date
    year = None if year is None else (year - old.years_back) % 10**date.year_digits
    return replace(date, year=year, month_days=(old.month_day,), calendar="julian")


def read_date(text: str, line: Line, match: re.Match[str]) -> PartialDate | None:
    """The date that a form of ``grammar`` matched, unless there can be no such date."""
    groups = _groups(line, match)
    tokens = groups["date"]
    year_first = tokens[0].kind == Kind.FULL_YEAR
    readings = _month_days(groups, match["mark"] if "mark" in groups and not year_first else None)
    month_days = tuple(reading for reading in readings if _exists(*reading))
    year = _any_year(groups, month_days)
    if year is None or (readings and not month_days) or _is_next_day(groups):
        return None
    if _is_name(groups):
        return None
    values = {token.kind: token.value for token in tokens}
    start, end = tokens[0].start, tokens[-1].end
    date = PartialDate(
        start,
        end,
        " ".join(text[start:end].split()),
        year.number,
        year.digits,
        month_days,
        values.get(Kind.WEEKDAY, values.get(Kind.SHORT_WEEKDAY)),
        values.get(Kind.MOVABLE_FEAST),
        values.get(Kind.CALENDAR, "julian" if year.dual else None),
        year.span,
    )
    return _in_both_styles(date, groups, match["date"])
