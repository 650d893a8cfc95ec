"""Why a text is not a date, and what to write instead."""

import re

from docdater.chronology import vocabulary as words
from docdater.errors import DateError

_SHORT_YEAR = (
    rf"^\d{{1,3}}$|^\d+[-/.]\w+[-/.]\d{{2,3}}$|'\d\d|anni|\d0(?:s|er)|{words.MONTH}\W.*\d\d$"
)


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
        "cannot be read; write it like 1923, 12.3.1923, 1914-1918, ca. 1930, ante 1918 or 44 BCE, "
        "or leave it empty"
    )
