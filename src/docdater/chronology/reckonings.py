"""The ways of naming a day that take working out: feasts, Kalends, and the two styles."""

from typing import NamedTuple, TypeAlias

from docdater.chronology.days import Calendar, Day, month_length

MonthDay: TypeAlias = tuple[int, int]

FEASTS: dict[str, MonthDay | int] = {
    **{"new_year": (1, 1), "epiphany": (1, 6), "candlemas": (2, 2), "valentine": (2, 14)},
    **{"lady_day": (3, 25), "may_day": (5, 1), "midsummer": (6, 24), "lammas": (8, 1)},
    **{"assumption": (8, 15), "michaelmas": (9, 29), "all_saints": (11, 1), "all_souls": (11, 2)},
    **{"martinmas": (11, 11), "christmas_eve": (12, 24), "christmas": (12, 25)},
    **{"christmas_day": (12, 25), "stephen": (12, 26), "new_years_eve": (12, 31)},
    **{"shrove_tuesday": -47, "ash_wednesday": -46, "palm_sunday": -7, "maundy_thursday": -3},
    **{"good_friday": -2, "holy_saturday": -1, "easter": 0, "easter_monday": 1},
    **{"easter_tuesday": 2, "ascension": 39, "pentecost": 49, "whit_monday": 50},
    **{"whit_tuesday": 51, "trinity": 56, "corpus_christi": 60},
    **{"invocavit": -42, "reminiscere": -35, "oculi": -28, "laetare": -21, "judica": -14},
    **{"quasimodo": 7, "jubilate": 21, "cantate": 28, "exaudi": 42},
}
"""Each has its month and day, or else moves, and lies that many days after Easter Sunday."""

FIRST_GREGORIAN_EASTER = 1583
LAST_DUAL_YEAR = 1752
"""Until then, the English year began on 25 March."""
LEAP_YEAR = 2000

_REFORM = 1582
# One for each distance between the styles, from ten days to thirteen.
_ANY_YEAR = (1650, 1750, 1850, 1950)


class OldStyle(NamedTuple):
    month_day: MonthDay
    years_back: int
    """1 where the year that is written had only begun in the new style."""


def easter(year: int, calendar: Calendar) -> int:
    """The number of Easter Sunday. Before the reform, everybody kept the Julian one."""
    from dateutil import easter as computus

    is_western = calendar == "gregorian" and year >= FIRST_GREGORIAN_EASTER
    day = computus.easter(year, computus.EASTER_WESTERN if is_western else computus.EASTER_JULIAN)
    return Day(year, day.month, day.day).number("gregorian" if is_western else "julian")


def roman_day(month: int, fixed: int, count: int, leap: bool) -> MonthDay | None:
    """The day that is counted back from the Kalends (1), Nones (2) or Ides (3), with both ends.

    >>> roman_day(3, 3, 1, False), roman_day(6, 1, 3, False)
    ((3, 15), (5, 30))
    """
    nones = 7 if month in (3, 5, 7, 10) else 5
    day = (1, nones, nones + 8)[fixed - 1] - count + 1
    if day >= 1:
        return month, day
    if fixed > 1:
        return None
    month = month - 1 or 12
    # The leap day doubled the sixth before the Kalends of March, and moved only those after it.
    year = LEAP_YEAR if leap and count < 6 else LEAP_YEAR + 1
    return month, day + month_length(year, month, "gregorian")


def counted_month(number: int) -> int:
    """The month that had this number while the year began in March: 8bre is October."""
    return (number + 1) % 12 + 1


def numbered_month(number: int, year: int | None) -> tuple[int, int]:
    """The month, and 1 if it lies in the year after the written one.

    The Quakers' first month was March for as long as the English year began in it.
    """
    if year and year < LAST_DUAL_YEAR:
        return counted_month(number), int(number > 10)
    return number, 0


def is_dual_year(year: int, tail: str, month: int, day: int | None) -> bool:
    """Whether it is written as in ``3 Feb 1720/21``, which is Julian and of 1721."""
    follows = year < LAST_DUAL_YEAR and str(year + 1).endswith(tail)
    return follows and (month, day or 1) < (3, 25)


def old_style(
    first: MonthDay, second: MonthDay, year: int | None, marked: Calendar | None = None
) -> OldStyle | None:
    """Of two days that are one, given in both styles and in either order, as in 3/14 Feb 1721.

    Over New Year, ``year`` is that of the style which is ``marked``, or else of the second day.
    """
    for old, new in ((first, second), (second, first)):
        turns = int((old[0], new[0]) == (12, 1))
        back = turns * (marked == "gregorian" if marked else new == second)
        for own in [year - back] if year else _ANY_YEAR:
            exists = own >= _REFORM and 1 <= old[1] <= month_length(own, old[0], "julian")
            if exists and Day(own, *old).converted("julian", "gregorian") == (own + turns, *new):
                return OldStyle(old, back)
    return None
