"""All that is stated of one document, taken together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.distribution import normalised
from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES
from docdater.chronology.timeline import Timeline
from docdater.chronology.years import to_astronomical
from docdater.evidence.axis import Axis
from docdater.evidence.statements import Limit, Mentioned, Statement, Written, shared_spans
from docdater.lazy import cached_property
from docdater.models.loglinear import Matrix

YEARS = "years"
"""The source of the limit that the user's timeline sets."""


@dataclass(frozen=True)
class Stated:
    days: Almanac | None
    """Its axis. ``None`` if nothing bounds the years."""
    written: list[Written]
    limits: list[Limit]
    """Those that contradict no other, and those that outrank what they contradict."""
    contradicted: list[tuple[Limit, Limit]]
    """Each limit that is left out, with one that it contradicts."""
    mentioned: Sequence[Mentioned] = ()

    @classmethod
    def of(cls, statements: Iterable[Statement], axis: Axis) -> Self:
        every = list(statements)
        written = [one for one in every if isinstance(one, Written)]
        mentioned = [one for one in every if isinstance(one, Mentioned)]
        ranks = [[one for one in every if isinstance(one, Limit) and one.source != "fact"]]
        ranks.append([one for one in every if isinstance(one, Limit) and one.source == "fact"])
        if axis.limited and (timeline := axis.timeline):
            name = f"the model's timeline, {timeline}"
            ranks.insert(0, [Limit(YEARS, Interval(timeline.first, timeline.last), name)])
        limits, contradicted = _reconciled(ranks)
        binding = [one for one in limits if one.binds and one.source != YEARS]
        return cls(axis.years_for(written, binding), written, limits, contradicted, mentioned)

    @cached_property
    def binding(self) -> list[Limit]:
        """Of many, the two that decide the ends say as much as all."""
        binding = [one for one in self.limits if one.binds]
        if not binding:
            return []
        ends = max(binding, key=lambda one: one.first), min(binding, key=lambda one: one.last)
        return [one for one in binding if not one.is_even or any(one is end for end in ends)]

    @property
    def compared(self) -> list[Limit]:
        """The limits with which the other sources are compared."""
        return [one for one in self.limits if not one.binds] + self.binding

    @cached_property
    def likelihood(self) -> Matrix | None:
        """Years × places, of the written dates.

        A postmark that repeats the dateline is no second witness, since whoever noted one may have
        copied the other. So only the strongest counts for a day of the year, though each counts
        against it; and only the strongest counts for or against a year. The two are taken apart,
        since each date may give only one of them.
        """
        if not ((self.written or self.mentioned) and self.days):
            return None
        each = [one.likelihood(self.days) for one in self.written]
        if len(each) > 1:
            of_days = [one.mean(axis=0) for one in each]
            of_years = [one / days for one, days in zip(each, of_days, strict=True)]
            against = np.minimum(of_days, 1).prod(axis=0) * np.min(of_years, axis=0).clip(0, 1)
            each = [against * np.max(of_days, axis=0).clip(1) * np.max(of_years, axis=0).clip(1)]
        mentioned = (one.likelihood(self.days) for one in self.mentioned)
        return reduce(np.multiply, [*each, *mentioned]) * self.days.exists

    @cached_property
    def by_year(self) -> NDArray[np.floating]:
        """The mean of ``likelihood`` in each year."""
        assert self.days is not None
        if self.likelihood is None:
            return np.ones(self.days.count)
        return (self.likelihood @ np.ones(PLACES, np.float32)).astype(float) / (PLACES - 1)

    def on(self, timeline: Timeline) -> NDArray[np.floating]:
        """``by_year`` for the years of a timeline, which the axis holds."""
        assert self.days is not None
        return self.by_year[
            self.days.position(timeline.first) : self.days.position(timeline.last) + 1
        ]

    @cached_property
    def by_place(self) -> Matrix:
        """Where in the year the written dates put it."""
        if self.likelihood is None:
            return np.full(PLACES, 1 / PLACES, np.float32)
        return normalised(np.ones(len(self.likelihood), np.float32) @ self.likelihood)

    @property
    def names_a_day(self) -> bool:
        """Whether the written dates put over half of the chance on a week of the year."""
        return self.likelihood is not None and np.partition(self.by_place, -7)[-7:].sum() > 0.5

    def within(self, positions: NDArray[np.integer]) -> NDArray[np.floating]:
        """Those years × places: the likelihood of the written dates, within the limits."""
        weights = self._unlimited(positions)
        assert self.days is not None
        for limit in self.binding:
            weights = weights * limit.likelihood(self.days.years[positions])
        return weights

    def allowed(self) -> tuple[NDArray[np.floating], NDArray[np.int64]]:
        """The part of each year that the limits leave, and the years that they cut into."""
        assert self.days is not None
        starts = to_astronomical(self.days.years) * PLACES
        touched, whole = np.ones((2, self.days.count), bool)
        for limit in self.binding:
            touched &= (limit.first < starts + PLACES) & (starts <= limit.last)
            whole &= (limit.first <= starts) & (starts + PLACES - 1 <= limit.last)
            whole &= limit.is_even
        parts, cut = whole.astype(float), np.flatnonzero(touched & ~whole)
        parts[cut] = self.within(cut).sum(axis=1) / self._unlimited(cut).sum(axis=1)
        return parts, cut

    def _unlimited(self, positions: NDArray[np.integer]) -> NDArray[np.floating]:
        assert self.days is not None
        weights = self.days.exists if self.likelihood is None else self.likelihood
        # A limit to 29 February of a common year still leaves that year a chance.
        return np.maximum(weights[positions], 1e-30, dtype=float)


def _reconciled(ranks: Sequence[list[Limit]]) -> tuple[list[Limit], list[tuple[Limit, Limit]]]:
    """A limit is left out if it contradicts one of a higher rank, or another of its own.

    Intervals that all meet the one that starts last and the one that ends first share a day.
    """
    kept: list[Limit] = []
    contradicted: list[tuple[Limit, Limit]] = []
    for rank in ranks:
        for among_peers in (False, True):
            rivals = rank if among_peers else kept
            if rivals:
                ends = max(rivals, key=lambda one: one.first), min(rivals, key=lambda one: one.last)
                contradicted += [(one, end) for one in rank for end in ends if not one.meets(end)]
                rank = [one for one in rank if all(map(one.meets, ends))]
        kept += rank
    while misfit := _between_alternatives(kept):
        contradicted.append(misfit)
        kept = [one for one in kept if one is not misfit[0]]
    return kept, contradicted


def _between_alternatives(limits: list[Limit]) -> tuple[Limit, Limit] | None:
    """The first that leaves no day together with those before it, and one that has alternatives."""
    if (split := next((one for one in limits if one.date.parts), None)) is None:
        return None
    left = limits[0].spans
    for limit in limits[1:]:
        if not (left := shared_spans(left, limit.spans)):
            return limit, limits[0] if limit is split else split
    return None
