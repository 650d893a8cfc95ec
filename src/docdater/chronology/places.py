"""A day's place in its year: from 0 to 365, as in a leap year.

A place names the same month and day in every year and calendar, so models need no calendar.
"""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline

PLACES = 366
LEAP_DAY = 59

_LEAP_YEAR = 2000


def place_of(day: Day) -> int:
    return (date(_LEAP_YEAR, day.month, day.day) - date(_LEAP_YEAR, 1, 1)).days


def places_of(dates: Iterable[Interval], timeline: Timeline) -> NDArray[np.int64]:
    """Of each date's first and last day. An end that is open or off the timeline takes its edge."""

    def place(day: Day | None, otherwise: int) -> int:
        return place_of(day) if day and timeline.first <= day.year <= timeline.last else otherwise

    rows = [(place(one.not_before, 0), place(one.not_after, PLACES - 1)) for one in dates]
    return np.array(rows, dtype=np.int64).reshape(-1, 2)


def day_at(year: int, place: int) -> Day:
    day = date(_LEAP_YEAR, 1, 1) + timedelta(place)
    return Day(year, day.month, day.day)


def spans_of(dates: Sequence[Interval], timeline: Timeline) -> NDArray[np.int64]:
    """Each date's first and last day on the timeline, counted in places from its start."""
    years = timeline.clip([[one.earliest, one.latest] for one in dates])
    return timeline.position(years) * PLACES + places_of(dates, timeline)


def place_pieces(spans: NDArray[np.integer]) -> NDArray[np.int64]:
    """Where each run of days starts that no span of any year divides, such as a month."""
    return np.union1d(0, (spans + np.array([0, 1])) % PLACES)
