"""The days of seasons, quarters and feasts."""

import re

from docdater.chronology.days import Day
from docdater.chronology.naming import WEEKDAYS
from docdater.chronology.reckonings import FEASTS, easter
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.context import Context, Span, hull
from docdater.errors import DateError

# A season holds both its weather's and its astronomical limits. The one that lies at both ends of
# a year gives all of it.
_SPRING, _SUMMER, _AUTUMN = ((3, 1), (6, 21)), ((6, 1), (9, 23)), ((9, 1), (12, 21))
_WINTER = (1, 1), (12, 31)
_NORTHERN = (_SPRING, _SUMMER, _AUTUMN, _WINTER)
_SOUTHERN = (_AUTUMN, _WINTER, _SPRING, _SUMMER)
_QUARTERS = ((1, 1), (3, 31)), ((4, 1), (6, 30)), ((7, 1), (9, 30)), ((10, 1), (12, 31))
_THIRDS = ((1, 1), (4, 30)), ((5, 1), (8, 31)), ((9, 1), (12, 31))
_HALVES = ((1, 1), (6, 30)), ((7, 1), (12, 31))
EDTF_SEASONS = dict(enumerate((*_NORTHERN * 2, *_SOUTHERN, *_QUARTERS, *_THIRDS, *_HALVES), 21))

_FEASTS = {word: feast for feast, word in words.FEAST_WORDS.items()}
_FIRST_RECKONED = 326


def edtf_season(code: int, year: int) -> Span:
    first, last = EDTF_SEASONS[code]
    return Day(year, *first), Day(year, *last)


def season_or_feast(name: str, year: int, context: Context) -> Span:
    if name in words.SEASONS:
        return edtf_season(20 + words.SEASONS[name], year)
    named = re.fullmatch(r"(.*?)(?:(after|before)([a-z]*day))?", name)
    if named is None or named[1] not in _FEASTS:
        raise DateError("names no known feast; write its day and month")
    feast, calendar = _FEASTS[named[1]], context.written_in
    if feast == "christmas" and not named[2]:
        return hull(context.day(year, 12, 24), context.day(year, 12, 26))
    if not isinstance(when := FEASTS[feast], int):
        number = Day(year, *when).number(calendar)
    elif year < _FIRST_RECKONED:
        raise DateError(f"names a movable feast before {_FIRST_RECKONED}; write its month instead")
    else:
        number = easter(year, calendar) + when
    if named[2]:
        step = 1 if named[2] == "after" else -1
        week = range(number + step, number + 8 * step, step)
        number = next((one for one in week if WEEKDAYS[one % 7].lower() == named[3]), week[0])
    return context.day(*Day.from_number(number, calendar))
