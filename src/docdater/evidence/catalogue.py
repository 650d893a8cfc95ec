"""The catalogue's own date, which bounds the answer where it is vaguer than the answer."""

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import median_year
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name, iso_ends
from docdater.chronology.timeline import Timeline
from docdater.chronology.years import year_name
from docdater.evidence.base import Remark
from docdater.evidence.limits import Limit, is_outside


def catalogue_limit(date: Interval) -> Limit:
    remark = Remark("catalogue", f"The catalogue confines it to {date_name(date)}.", iso_ends(date))
    return Limit(date, remark, f"the catalogue's {date_name(date)}")


def is_bound(date: Interval, by_day: bool) -> bool:
    """A date as fine as the answer is none: to repeat it would pass it off as the model's."""
    return date.not_before != date.not_after if by_day else date.earliest != date.latest


def off_the_timeline(date: Interval, timeline: Timeline) -> str:
    return is_outside(date, timeline) * (
        f"the catalogue's date, {date}, is outside the model's timeline, {timeline}, so this "
        "answer cannot be right"
    )


def against_catalogue(
    date: Interval, by_year: NDArray[np.floating], timeline: Timeline, unlikely: float
) -> str:
    """How a warning ends, if the date lies in a tail of less than ``unlikely``; or nothing."""
    if date.undated or is_outside(date, timeline):
        return ""
    earliest, latest = timeline.position(timeline.clip([date.earliest, date.latest])[0])
    if min(by_year[earliest:].sum(), by_year[: latest + 1].sum()) >= unlikely:
        return ""
    alone = int(median_year(by_year[None], timeline)[0])
    return f"points to {year_name(alone)}, against the catalogue's {date}"
