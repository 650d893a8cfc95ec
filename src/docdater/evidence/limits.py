"""What is known, and not learnt, of when a document can have been written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES, spans_of
from docdater.chronology.timeline import Timeline
from docdater.evidence.base import Remark


@dataclass(frozen=True)
class Limit:
    """A likelihood that is zero outside ``date``."""

    date: Interval
    remark: Remark
    name: str
    """For a warning."""
    graded: NDArray[np.floating] | None = None
    """Years × places, where the days within ``date`` are not all alike."""

    def by_year(self, timeline: Timeline) -> NDArray[np.floating]:
        """In whole years."""
        if self.graded is not None:
            return self.graded.mean(axis=1)
        years = timeline.clip([self.date.earliest, self.date.latest])
        return timeline.partitions["year"].touched(years)[0].astype(float)

    def by_place(self, timeline: Timeline) -> NDArray[np.floating]:
        """Years × places."""
        if self.graded is not None:
            return self.graded
        [[first, last]] = spans_of([self.date], timeline)
        allowed = np.zeros(len(timeline.years) * PLACES)
        allowed[first : last + 1] = 1
        return allowed.reshape(-1, PLACES)


def is_outside(date: Interval, timeline: Timeline) -> bool:
    return bool(timeline.outside([date.earliest, date.latest])[0])


def contradictions(limits: Sequence[Limit]) -> list[tuple[Limit, Limit]]:
    """The pairs that share no day. Intervals of which every two meet all share one."""

    def ends_before(one: Limit, other: Limit) -> bool:
        end, start = one.date.not_after, other.date.not_before
        return bool(end and start and end < start)

    return [(a, b) for a, b in combinations(limits, 2) if ends_before(a, b) or ends_before(b, a)]
