"""The days of seasons, quarters and feasts."""

from dateutil.easter import EASTER_JULIAN, EASTER_WESTERN, easter

from docdater.chronology import vocabulary as words
from docdater.chronology.days import Calendar, Day
from docdater.chronology.written.context import Context, Span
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

_AFTER_EASTER = {
    **{"palmsunday": -7, "goodfriday": -2, "easter": 0, "eastermonday": 1},
    **{"ascension": 39, "pentecost": 49, "whitmonday": 50},
}
_FIRST_RECKONED, _FIRST_GREGORIAN = 326, 1583


def edtf_season(code: int, year: int) -> Span:
    first, last = EDTF_SEASONS[code]
    return Day(year, *first), Day(year, *last)


def season_or_feast(name: str, year: int, context: Context) -> Span:
    if name in words.SEASONS:
        return edtf_season(20 + words.SEASONS[name], year)
    if name == "christmas":
        return Day(year, 12, 24), Day(year, 12, 26)
    if year < _FIRST_RECKONED:
        raise DateError(f"names a movable feast before {_FIRST_RECKONED}; write its month instead")
    calendar: Calendar = context.written_in if year >= _FIRST_GREGORIAN else "julian"
    sunday = easter(year, EASTER_JULIAN if calendar == "julian" else EASTER_WESTERN)
    number = Day(year, sunday.month, sunday.day).number(calendar) + _AFTER_EASTER[name]
    return context.day(*Day.from_number(number, calendar))
