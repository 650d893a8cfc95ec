"""A day's place in its year: from 0 to 365, as in a leap year.

A place names the same month and day in every year and calendar, so models need no calendar.
"""

from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.days import Day

PLACES = 366
LEAP_DAY = 59

_LEAP_YEAR = 2000
_MONTH_DAYS = [(date(_LEAP_YEAR, 1, 1) + timedelta(n)).timetuple()[1:3] for n in range(PLACES)]


def place_of(day: Day) -> int:
    return (date(_LEAP_YEAR, day.month, day.day) - date(_LEAP_YEAR, 1, 1)).days


def day_at(year: int, place: int) -> Day:
    return Day(year, *_MONTH_DAYS[place])


def place_pieces(spans: NDArray[np.integer]) -> NDArray[np.int64]:
    """Where each run of days starts that no span of any year divides, such as a month."""
    cuts = (spans + np.array([0, 1])) % PLACES
    # February ends where March starts, in a common year too.
    return np.union1d(0, cuts + (cuts == LEAP_DAY))
