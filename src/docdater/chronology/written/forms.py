"""The forms of one date, each with the function that reads it.

The first form that fits is taken, so longer forms come before those that they begin with.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from docdater.chronology.written import centuries, numeric, reckonings, tails
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.context import Context, Span
from docdater.chronology.written.named import NAMED_RUN, named
from docdater.chronology.written.patterns import (
    CENTURY,
    DAY,
    GAP,
    ISO_YEAR,
    JOIN,
    MINUS,
    MONTH,
    PART,
    SHORT_YEAR,
    TAIL,
    YEAR,
)
from docdater.chronology.written.vocabulary import any_of

Reader: TypeAlias = Callable[[re.Match[str], Context], Span]
Form: TypeAlias = tuple[str, Reader]

_LEADING_PART = rf"(?:(?P<part>{PART})[ -]?)?"
_DAY_FIRST = (
    rf"(?:(?P<first_day>{DAY})(?P<unsure_first>\?)?(?:\.(?P<first_month>{words.NUMBERED_MONTH}))?"
    rf"(?P<unsure_first_month>\?)?\.?(?P<join>{JOIN}))??"
    rf"(?P<day>{DAY})°?(?P<unsure_day>\?)?(?P<mark>[-/. ])"
    rf"(?P<month>{MONTH})(?P<unsure_month>\?)?(?:(?P=mark)|[ .])"
)
_MONTH_FIRST = rf"(?P<month>{MONTH})(?P<mark>[-/.])(?P<day>{DAY})(?P=mark)"
_DECADE = words.DECADE_ENDING
_YEARS = rf"(?:{words.YEARS} )"
_CENTURIES: list[Form] = [
    (
        rf"{_LEADING_PART}(?:{words.YEARS} ?'?(?P<tens>[1-9]0|{any_of(words.TENS)})"
        rf"|(?P<german>[1-9]0)er jahren?)[ ,]?{CENTURY}",
        centuries.decade_of_century,
    ),
    (rf"{CENTURY}[ ,]?(?P<part>{PART}|in|med|ex)\.?", centuries.century),
    (rf"{_LEADING_PART}{CENTURY}", centuries.century),
]

FORMS: list[Form] = [
    (
        rf"{YEAR}(?P<mark>[-/. ])(?P<month>{MONTH})(?P<unsure>[?~%])?(?P=mark)"
        rf"(?P<day>{DAY}|(?<=-\d\d-)\?)\.?",
        numeric.year_first,
    ),
    (rf"{ISO_YEAR}(?:-(?P<month>0[1-9]|1[0-2]|{GAP})(?:-(?P<day>{DAY}))?)?", numeric.iso),
    (rf"{YEAR}(?P<month>0\d|1[0-2])(?P<day>[0-2]\d|3[01])(?:\.0)?", numeric.year_first),
    (rf"{_DAY_FIRST}{YEAR}(?:(?P<tail_mark>/)(?P<tail>\d\d?)(?![-/.\d]))?", numeric.day_first),
    (rf"{_MONTH_FIRST}{YEAR}", numeric.month_first),
    (rf"(?P<month>{MONTH})[-/. ]{YEAR}", numeric.month_and_year),
    (rf"{reckonings.ROMAN_DAY}{YEAR}", reckonings.roman_day),
    (rf"{NAMED_RUN}[ ,/-]?{YEAR}{TAIL}", named),
    (rf"{YEAR}[ ,./-]?{NAMED_RUN}", named),
    (rf"{YEAR}[-/. ](?P<month>{words.ROMAN_MONTH}|xx|uu|\?\?)", numeric.month_and_year),
    # One digit after a point may be a fraction, or 10 without its zero, so it names no month.
    (rf"{YEAR}(?:\.(?P<month>0[1-9]|1[0-2])|\.{MONTH}|[.,]0+)", numeric.month_and_year),
    (rf"{_LEADING_PART}{_YEARS}?(?=\d{{3}}0){YEAR}{_DECADE}", centuries.decade),
    (rf"{_LEADING_PART}{_YEARS}(?=\d{{3}}0(?![-/])){YEAR}", centuries.decade),
    *_CENTURIES,
    (rf"(?P<part>{PART})[ -]?{YEAR}{TAIL}", tails.part_of_year),
    (rf"{_YEARS}?{YEAR}{TAIL}", tails.year_with_tail),
    (
        r"(?P<known>(?:1\d|20)(?:\d[xu?_.*-]|[xu?_.*-]{2})|(?=\d+x)[01][\dx]{3}|20x\d)"
        r"(?:-(?:xx|uu)){0,2}",
        centuries.unknown_digits,
    ),
    (rf"{MINUS}(?P<known>\d{{1,3}}x{{1,3}})(?<={MINUS}....)", centuries.unknown_digits_bce),
    (reckonings.REPUBLICAN, reckonings.republican),
]

EARLY_FORMS: list[Form] = [
    # Without an era, 4/11/87 lacks its century whatever the other dates are.
    (rf"{_DAY_FIRST}(?=00\d\d|.*ce\b){SHORT_YEAR}", numeric.day_first),
    (rf"{_MONTH_FIRST}(?=00\d\d|.*ce\b){SHORT_YEAR}", numeric.month_first),
    (rf"{reckonings.ROMAN_DAY}{SHORT_YEAR}", reckonings.roman_day),
    (rf"{NAMED_RUN}[ ,]?{SHORT_YEAR}", named),
    (rf"{_LEADING_PART}(?=\d+0\D){SHORT_YEAR}{_DECADE}", centuries.decade),
    *_CENTURIES,
    (rf"{_LEADING_PART}(?P<century>{any_of(words.ROMAN)})(?= b?ce)", centuries.century),
    (rf"(?P<part>{PART})[ -]?{SHORT_YEAR}", tails.part_of_year),
    (rf"{_YEARS}?{SHORT_YEAR}(?![-/]\d+[-/]\d+(?!.*ce\b))", tails.year_with_tail),
]
"""For years of any length, where an era or the collection's habit shows that none is cut short."""
