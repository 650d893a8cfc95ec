"""Decades and centuries."""

import re

from docdater.chronology import vocabulary as words
from docdater.chronology.written.context import Context, Span, whole_years
from docdater.chronology.written.parts import ordinal, part_of

_LATIN_THIRDS = {"in": "early", "med": "mid", "ex": "late"}


def unknown_digits(match: re.Match[str], context: Context) -> Span:
    known = match["known"].rstrip("xu?_.*-")
    return whole_years(int(known.ljust(4, "0")), int(known.ljust(4, "9")))


def decade(match: re.Match[str], context: Context) -> Span:
    start = abs(context.year(match["year"]))
    # "The 1800s" is said of a decade and of a century, so the interval holds both.
    lengths = (10, 100) if start % 100 == 0 else (10,)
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
    return 100 * ordinal(re.sub(rf"^{words.CENTURY}|{words.CENTURY}$", "", text)) - 99


def _years(lowest: int, length: int, part: str | None, context: Context) -> Span:
    """Before the era, the year with the lowest number is the last."""
    first = -(lowest + length - 1) if context.bce else lowest
    return whole_years(*part_of(first, first + length - 1, part))
