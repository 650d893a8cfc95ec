"""What a writer could know of each day of a timeline: its weekday, its feasts, its other style."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.days import Calendar, Day
from docdater.chronology.places import LEAP_DAY, PLACES, day_at
from docdater.chronology.reckonings import easter
from docdater.chronology.years import shift_year, to_astronomical
from docdater.lazy import cached_property

MONTHS, DAYS = np.array([day_at(1, place)[1:] for place in range(PLACES)]).T
"""The month of each place, and its day of the month."""


@dataclass(frozen=True)
class Almanac:
    """Of consecutive years. Its tables are years × places."""

    first: int
    count: int
    calendar: Calendar

    @cached_property
    def years(self) -> NDArray[np.int64]:
        return np.array([shift_year(self.first, n) for n in range(self.count)])

    def position(self, year: int) -> int:
        """Where a year stands, or would stand, in ``years``."""
        return to_astronomical(year) - to_astronomical(self.first)

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """The number of each year's first day, and then of the day after the last."""
        years = (shift_year(self.first, n) for n in range(self.count + 1))
        return np.array([Day(year, 1, 1).number(self.calendar) for year in years])

    @cached_property
    def exists(self) -> NDArray[np.bool_]:
        return (np.diff(self.starts)[:, None] == PLACES) | (np.arange(PLACES) != LEAP_DAY)

    @cached_property
    def numbers(self) -> NDArray[np.int64]:
        return self.starts[:-1, None] + self.exists.cumsum(axis=1) - 1

    def days_of(self, numbers: Sequence[int] | NDArray[np.integer]) -> list[Day]:
        """The days that have those numbers."""
        positions = np.searchsorted(self.starts, numbers, side="right") - 1
        places = numbers - self.starts[positions]
        places += (places >= LEAP_DAY) & ~self.exists[positions, LEAP_DAY]
        parts = self.years[positions].tolist(), MONTHS[places].tolist(), DAYS[places].tolist()
        return list(map(Day, *parts))

    @cached_property
    def weekdays(self) -> NDArray[np.int8]:
        """Monday is 0."""
        return (self.numbers % 7).astype(np.int8)

    @cached_property
    def after_easter(self) -> NDArray[np.int64]:
        sundays = [easter(year, self.calendar) if year > 0 else 0 for year in self.years.tolist()]
        return self.numbers - np.array(sundays)[:, None]

    @cached_property
    def other_places(self) -> NDArray[np.int64]:
        """Each day's place in the other calendar."""
        return np.nonzero(self._other.exists)[1][self.numbers - self._other.starts[0]]

    @cached_property
    def other_years(self) -> NDArray[np.int64]:
        """Each day's year in the other calendar."""
        return self._other.years[np.searchsorted(self._other.starts, self.numbers, "right") - 1]

    @cached_property
    def _other(self) -> "Almanac":
        calendar: Calendar = "julian" if self.calendar == "gregorian" else "gregorian"
        return Almanac(shift_year(self.first, -1), self.count + 2, calendar)


@lru_cache(maxsize=512)
def almanac_of(first: int, count: int, calendar: Calendar) -> Almanac:
    return Almanac(first, count, calendar)
