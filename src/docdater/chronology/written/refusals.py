"""Why a text is not a date, and what to write instead."""

import re

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.patterns import OTHER_ERA
from docdater.chronology.written.vocabulary import any_of
from docdater.errors import DateError

_SHORT_YEAR = (
    r"^\d{1,3}$|^\d+[-/.]\w+[-/.]\d{2,3}$|'\d\d"
    rf"|{words.YEARS}|\d0(?:s|er)|{words.MONTH}\W.*\d\d$"
)
_WORDS = (
    *(words.BEFORE, words.AFTER, words.ABOUT, words.BETWEEN, words.UNTIL, words.AND, words.MONTH),
    *(words.SEASON, words.CENTURY, words.BCE, words.CE, words.UNDATED, words.ORDINAL_ENDING),
    *(words.LAST, words.YEARS, words.OR_LATER, words.OR_EARLIER, words.DECADE_ENDING),
    *map(any_of, (words.THIRDS, words.FRACTIONS, words.ORDINALS, words.HUNDREDS)),
    "julian|gregorian|x+",
)
_KNOWN = rf"(?<![a-z])(?:{'|'.join(_WORDS)})(?![a-z])"


def unreadable(text: str) -> DateError:
    if re.fullmatch(r"\d{5}(?:\.\d+)?|[3-9]\d{3}", text):
        return DateError("may be a spreadsheet's day number; format the column as dates")
    if re.fullmatch(r"-\d{4}", text):
        return DateError(
            "cannot be read with certainty, since the dash may be a minus sign or an open start; "
            "write it like 1888 BCE or ante 1887"
        )
    if not re.search(r"\d{4}", text) and re.search(_SHORT_YEAR, text):
        return DateError(
            "does not give the century; write the year with four digits, or an early one like "
            "AD 79, or give --short-years"
        )
    return DateError(
        f"cannot be read, since {_cause(text)}; write it like 1923, 12.3.1923, 1914-1918, "
        "ca. 1930, ante 1918 or 44 BCE, or leave it empty"
    )


def _cause(text: str) -> str:
    if re.search(OTHER_ERA, text):
        return "it seems to count the years of another era"
    if unknown := re.search(r"[^\W\d_]+", re.sub(_KNOWN, " ", text)):
        return f"the word {unknown[0][:30]!r} is unknown (a place needs a capital and a comma)"
    if not re.search(r"[0-9]{3}", text):
        return "it gives no year in full"
    if re.search(r"(?<!\d)(?:2[1-9]|[3-9]\d)\d\d", text):
        return "it holds a number that is no year up to 2099"
    if re.fullmatch(r"\d+([-/.])\d+\1\d+", text):
        return "its numbers make no day and month"
    return "its parts make no date, range or list"
