"""Years that a text mentions: ``1923``, ``'23``, ``1914-18``, ``5.12.903``, ``27.XII.26``."""

import re
from typing import NamedTuple

from docdater.chronology.timeline import Timeline

# Opening with a digit lets the search skip quickly over the rest of the text.
_NUMBER = re.compile(r"[0-9](?<!\w[0-9])[0-9]{1,3}(?![0-9]|[.,][0-9]{3})")
_THOUSANDS = re.compile(r"[0-9][.,]$")
_DAY_AND_MONTH = re.compile(r"\b[0-3]?[0-9] ?[./-] ?(?:[01]?[0-9]|[IVX]{1,4}) ?[./-] ?$")
_CENTURY_LEFT_OUT = re.compile(r"(?:['’‘]|\b[0-9]{4}[-–/])$")
_MONTH_FOLLOWS = re.compile(r"[-/][0-9]")
_CONTEXT = 14


class Mention(NamedTuple):
    start: int
    end: int
    year: int


def find_years(text: str, timeline: Timeline) -> list[Mention]:
    """The mentions of years on the timeline. A short form counts if it fits one year alone."""
    mentions = []
    for number in _NUMBER.finditer(text):
        years = _readings(number, timeline)
        if len(years) == 1 and years[0] != 0:
            mentions.append(Mention(number.start(), number.end(), years[0]))
    return mentions


def _readings(number: re.Match[str], timeline: Timeline) -> range:
    digits = number.group()
    before = number.string[max(number.start() - _CONTEXT, 0) : number.start()]
    if len(digits) < 4 and _is_shortened(number, before):
        step = 10 ** len(digits)
        first = max(timeline.first, 1)
        return range(first + (int(digits) - first) % step, timeline.last + 1, step)
    if len(digits) < 4 and _THOUSANDS.search(before):
        return range(0)
    return range(max(int(digits), timeline.first), min(int(digits), timeline.last) + 1)


def _is_shortened(number: re.Match[str], before: str) -> bool:
    if _DAY_AND_MONTH.search(before):
        return True
    return (
        len(number.group()) == 2
        and _CENTURY_LEFT_OUT.search(before) is not None
        and not _MONTH_FOLLOWS.match(number.string, number.end())
    )
