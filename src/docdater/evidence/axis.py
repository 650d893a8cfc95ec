"""The years in which an answer can fall, and the share of those that no dated document is from.

A text from such years can only be placed at the nearest years that the model knows. What gives it
away is that it points to their rim, and that its wording is new.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac, almanac_of
from docdater.chronology.days import Calendar
from docdater.chronology.distribution import normalised
from docdater.chronology.extent import notable_gaps
from docdater.chronology.timeline import Timeline
from docdater.chronology.years import to_astronomical, to_historical
from docdater.evidence.index import Index
from docdater.evidence.statements import Limit, Written
from docdater.lazy import cached_property

LIFETIME = 50
"""In years: how far the other documents of a collection may lie from one that is dated."""
REACHES = 4
"""How many times its reach a text may lie beyond the timeline."""
LONGEST_REACH = 8
"""In parts of the timeline. Beyond it, a text of unseen years points nowhere in particular."""
GAP_SHARE = 0.3
"""How much of its even share a gap is expected to hold."""
END_SHARE = 0.03
"""The same for the years within reach of an end of the timeline."""
END_DOUBT = 0.6
"""Undated documents also crowd at an end of the timeline because few dated ones are there."""
PRIOR_DOCUMENTS = 20
_STEP = 10


@dataclass(frozen=True)
class Axis:
    """The timeline with a margin on either side, and whatever a document's statements name."""

    timeline: Timeline | None
    calendar: Calendar
    limited: bool
    """Whether the user has set the timeline, which no answer then leaves."""
    spread: float = 0
    """In years: how far beyond the dated documents another may well lie, whatever its text."""
    reach: float = 0
    """In years: how far from its own era a text of unseen years is placed."""
    gaps: tuple[tuple[int, int], ...] = ()
    shares: tuple[float, ...] = ()
    """Of the undated documents: those before the timeline, after it, and in each gap."""

    @classmethod
    def of(cls, index: Index, calendar: Calendar, limited: bool, reach: float) -> Self:
        """Without a ``reach``, nothing tells a text of unseen years from another."""
        if (timeline := index.timeline) is None:
            return cls(None, calendar, limited)
        labels = index.dates.ends[index.closed, :, 0]
        axis = cls(
            timeline, calendar, limited, max(index.years, LIFETIME) / max(len(labels), 1) ** 0.5
        )
        if not (reach and len(labels)):
            return axis
        reach = min(reach, max(index.years / LONGEST_REACH, 1))
        gaps = notable_gaps(timeline.clip(labels).astype(float), timeline.first, timeline.last)
        years = [np.ptp(timeline.position(np.array(gap))) + 1 for gap in gaps]
        shares = np.array([*[END_SHARE * reach] * 2, *(GAP_SHARE * length for length in years)])
        shares /= max(index.years, 2 * shares.sum())
        return replace(axis, reach=reach, gaps=tuple(gaps), shares=tuple(shares.tolist()))

    @cached_property
    def margin(self) -> int:
        return math.ceil(self.spread + REACHES * self.reach)

    @cached_property
    def usual(self) -> Almanac | None:
        if self.timeline is None:
            return None
        first = to_historical(to_astronomical(self.timeline.first) - self.margin)
        return almanac_of(first, len(self.timeline.years) + 2 * self.margin, self.calendar)

    @cached_property
    def runs(self) -> list[slice]:
        """The unseen years among the usual ones, in the order of ``shares``."""
        assert self.usual is not None
        count, position = self.usual.count, self.usual.position
        ends = [slice(0, self.margin), slice(count - self.margin, count)]
        return ends + [slice(position(first), position(last) + 1) for first, last in self.gaps]

    def years_for(self, written: Sequence[Written], limits: Sequence[Limit]) -> Almanac | None:
        """The usual years, and those that are named. ``None`` if nothing bounds them."""
        usual = [] if self.usual is None else to_astronomical(self.usual.years[[0, -1]]).tolist()
        named = [year for one in written for year in self._named(one, usual)]
        named += [to_astronomical(one.around) for one in limits if one.around]
        first = max((one.date.earliest for one in limits if one.date.earliest), default=None)
        last = min((one.date.latest for one in limits if one.date.latest), default=None)
        ends = [to_astronomical(year) for year in (first, last) if year]
        if not (usual or named or len(ends) == 2):
            return None
        if usual and len(ends) == 1:
            # An open limit that leaves the usual years behind gets a lifetime of its own.
            side = 1 if first else -1
            beyond = side * ends[0] > side * usual[::side][-1] - self.margin
            ends = [ends[0], ends[0] + side * LIFETIME] * beyond
        low, high = min(usual + named + ends), max(usual + named + ends)
        if usual:
            # In steps, so that documents share their tables of days.
            step = max(_STEP, (usual[1] - usual[0]) // _STEP)
            low, high = low - (low - usual[0]) % step, high + (usual[1] - high) % step
        return almanac_of(to_historical(low), high - low + 1, self.calendar)

    def background(self, days: Almanac) -> NDArray[np.floating]:
        """Of a document about which nothing is known: even on the timeline, and falling beyond."""
        assert self.timeline is not None
        years, positions = (
            len(self.timeline.years),
            np.arange(days.count) - days.position(self.timeline.first),
        )
        beyond = np.abs(positions - positions.clip(0, years - 1)).clip(0, self.margin)
        return (1 + beyond / self.spread) ** -2 / (years + 2 * self.spread)

    def widened(self, inferred: NDArray, novelty: NDArray, prior: NDArray) -> NDArray[np.floating]:
        """Cases × the usual years, from distributions over the timeline."""
        seen = np.pad(inferred, [(0, 0), (self.margin, self.margin)])
        if not self.shares:
            return seen
        unseen = self._unseen(inferred, novelty, prior)
        for run, share in zip(self.runs, self.shares, strict=True):
            unseen[:, run] *= share
        return normalised(seen * (1 - sum(self.shares)) + unseen)

    def fitted(self, inferred: NDArray, novelty: NDArray, prior: NDArray) -> Self:
        """With the shares that make these undated documents likeliest."""
        if not (self.shares and len(inferred)):
            return self
        unseen = self._unseen(inferred, novelty, prior)
        ratios = np.column_stack(
            [*(unseen[:, run].sum(1) for run in self.runs), np.ones(len(unseen))]
        )
        ratios[:, :2] *= END_DOUBT
        shares = usual = np.array([*self.shares, 1 - sum(self.shares)])
        for _ in range(50):
            counts = normalised(ratios * shares).sum(axis=0)
            shares = normalised(counts + PRIOR_DOCUMENTS * usual)
        return replace(self, shares=tuple(shares[:-1].tolist()))

    def _unseen(self, inferred: NDArray, novelty: NDArray, prior: NDArray) -> NDArray[np.floating]:
        """Each run's likelihood beside that of the seen years, shared among the run's years."""
        nearness, within = self._nearness
        # Where the dated documents thin out, so may the undated ones, but need not as much.
        is_seen = within[self.margin : len(within) - self.margin] == 0
        usual = np.maximum(prior @ nearness, nearness[is_seen].mean(axis=0))
        ratios = inferred @ nearness / usual * within
        return ratios * np.exp(novelty)[:, None]

    @cached_property
    def _nearness(self) -> tuple[NDArray[np.float32], NDArray[np.floating]]:
        """Timeline × the usual years; and each unseen year's part in its run."""
        assert self.usual is not None
        years = np.arange(self.usual.count)
        distances = np.abs(years[self.margin : len(years) - self.margin, None] - years)
        nearness = np.exp(-np.minimum(distances / self.reach, 30), dtype=np.float32)
        within = np.zeros(len(years))
        for run in self.runs:
            within[run] = normalised(nearness[:, run].max(axis=0) ** (1 / REACHES))
        return nearness, within

    def _named(self, written: Written, usual: list[int]) -> list[int]:
        """With the years beside it, for a slip. A short year takes the nearest century."""
        year, digits = written.date.year, written.date.year_digits
        if year is None or (digits < 4 and not usual):
            return []
        if digits < 4:
            year = completed_year(year, digits, usual[0], usual[1])
        # A number that stands alone is no year if it is far from all others.
        is_far = bool(usual) and not usual[0] - LIFETIME <= year <= usual[1] + LIFETIME
        is_alone = not written.date.month_days and written.date.after_easter is None
        return [] if year < 2 or (is_far and is_alone) else [year - 1, year + 1]


def completed_year(year: int, digits: int, first: int, last: int) -> int:
    """Of the years that end in those digits, the nearest to the middle of a span."""
    step = 10**digits
    return year + step * round(((first + last) / 2 - year) / step)
