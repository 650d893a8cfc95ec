"""Days counted in the Roman way, and in the calendar of the French Republic."""

import re

from docdater.chronology import reckonings
from docdater.chronology.days import Day, month_length
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.context import Context, Span, whole_years
from docdater.chronology.written.parts import ordinal
from docdater.chronology.written.patterns import TH
from docdater.chronology.written.vocabulary import any_of
from docdater.errors import DateError

_COUNT = rf"(?:1\d|[1-9]|{any_of(words.ROMAN)})"
ROMAN_DAY = (
    rf"(?:(?:{words.DAYS_BEFORE}?(?P<count>{_COUNT})|(?P<eve>{words.EVE})"
    rf"|(?P<morrow>{words.MORROW}))[ .])?"
    rf"(?P<fixed>{any_of(words.FIXED_DAYS)})[ .](?P<name>{words.MONTH})\.?[ ,]?"
)
REPUBLICAN = (
    rf"(?:(?:(?P<day>30|[12]\d|0?[1-9]){TH} ?)?(?P<name>{any_of(words.REPUBLICAN_MONTHS)})[ ,])?"
    rf"an (?P<count>1[0-4]|[1-9]|xiv|xi{{0,3}}|ix|vi{{0,3}}|iv|i{{1,3}})"
    rf"(?: (?:(?:{words.DAY}{TH} ?)?{words.MONTH}[ .])?"
    r"(?P<given>1[78]\d\d)(?P<more>[-/](?:1[78]|)\d\d)?)?"
)
_REPUBLIC = Day(1792, 9, 22).number("gregorian")


def roman_day(match: re.Match[str], context: Context) -> Span:
    """The day is taken to lie in the year that is written."""
    year, month = context.year(match["year"]), words.MONTHS[match["name"]]
    count = 2 if match["eve"] else 0 if match["morrow"] else ordinal(match["count"] or "1")
    leap = month_length(year, 2, context.written_in) > 28
    day = reckonings.roman_day(month, words.FIXED_DAYS[match["fixed"]], count, leap)
    if day is None:
        raise DateError("counts back past the Kalends; correct the numeral")
    return context.day(year, *day)


def republican(match: re.Match[str], context: Context) -> Span:
    """Its years III, VII and XI had 366 days. A common year in brackets narrows the date."""
    count = ordinal(match["count"])
    first, following = (_REPUBLIC + 365 * (n - 1) + n // 4 for n in (count, count + 1))
    last = following - 1
    if match["name"]:
        first += 30 * (words.REPUBLICAN_MONTHS[match["name"]] - 1)
        last = first + 29
    if match["day"]:
        first = last = first + int(match["day"]) - 1
    start, end = (Day.from_number(day, context.conventions.calendar) for day in (first, last))
    if not match["given"]:
        return start, end
    given = int(match["given"])
    if not start.year <= given <= end.year or not str(end.year).endswith((match["more"] or "")[1:]):
        raise DateError(f"gives {given} for days from {start} to {end}; correct one of the years")
    lowest, highest = whole_years(given, end.year if match["more"] else given)
    return max(start, lowest), min(end, highest)
