"""Decades and centuries."""

import re

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.context import Context, Span, whole_years
from docdater.chronology.written.parts import ordinal, part_of
from docdater.chronology.written.patterns import ORDINAL
from docdater.chronology.years import to_historical

_LATIN_THIRDS = {"in": "early", "med": "mid", "ex": "late"}


def unknown_digits(match: re.Match[str], context: Context) -> Span:
    lowest, highest = (int(re.sub(r"\D", digit, match["known"])) for digit in "09")
    return whole_years(max(lowest, 1), highest)


def unknown_digits_bce(match: re.Match[str], context: Context) -> Span:
    first, last = (to_historical(-int(match["known"].replace("x", digit))) for digit in "90")
    return whole_years(first, last)


def decade(match: re.Match[str], context: Context) -> Span:
    start = abs(context.year(match["year"]))
    # "The 1800s" is said of a decade and of a century, so the interval holds both. The century of
    # "the 2000s" has not ended.
    lengths = (10, 100) if start % 100 == 0 and (start < 2000 or context.bce) else (10,)
    readings = [_years(start, length, match["part"], context) for length in lengths]
    if context.bce:
        readings.reverse()
    return readings[0][0], readings[-1][1]


def decade_of_century(match: re.Match[str], context: Context) -> Span:
    tens = match["tens"] or match["german"]
    start = _century_start(match["century"]) - 1 + (words.TENS.get(tens) or int(tens[0])) * 10
    return _years(start, 10, match["part"], context)


def century(match: re.Match[str], context: Context) -> Span:
    part = _LATIN_THIRDS.get(match["part"], match["part"])
    return _years(_century_start(match["century"]), 100, part, context)


def _century_start(text: str) -> int:
    if text in words.HUNDREDS:
        return 1001 + 100 * words.HUNDREDS[text]
    named = re.fullmatch(rf"{words.CENTURY} ?({ORDINAL})|({ORDINAL})[ -]?{words.CENTURY}", text)
    return 100 * ordinal(named[1] or named[2] if named else text) - 99


def _years(lowest: int, length: int, part: str | None, context: Context) -> Span:
    """Before the era, the year with the lowest number is the last."""
    first = -(lowest + length - 1) if context.bce else lowest
    return whole_years(*part_of(first, first + length - 1, part))
