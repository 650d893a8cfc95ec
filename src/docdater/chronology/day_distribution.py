"""Reading one document's probability distribution over days."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.days import Day
from docdater.chronology.distribution import normalised, shortest_run
from docdater.chronology.places import PLACES
from docdater.lazy import cached_property

_WITHIN_A_WEEK = 6


class Candidate(NamedTuple):
    """A day, or a run of days, on which a document may well have been written.

    Args:
        not_before: The first day.
        not_after: The last day.
        chance: The probability that the date lies between them.
    """

    not_before: Day
    not_after: Day
    chance: float

    def __str__(self) -> str:
        days = "/".join(map(str, dict.fromkeys(self[:2])))
        return f"{days} ({self.chance:.0%})"


@dataclass(frozen=True)
class DayDistribution:
    """It is read in pieces of equally likely days, so that no range ends on an arbitrary one."""

    almanac: Almanac
    by_year: NDArray[np.floating]
    within: Mapping[int, NDArray[np.floating]]
    """By a year's position, the weight of each of its places. Other years' days are alike."""
    chosen: Day | None = None
    """The best day, where it had to be chosen together with those of other documents."""

    def by_place(self) -> NDArray[np.floating]:
        """Years × places."""
        weights = self.almanac.exists.astype(float)
        for position, own in self.within.items():
            weights[position] *= own
        return normalised(weights) * self.by_year[:, None]

    def in_any_year(self) -> NDArray[np.floating]:
        """The chance of each place, whatever the year."""
        detailed = self.by_year[list(self.within)]
        shares = normalised(np.reshape(list(self.within.values()), (-1, PLACES)))
        return detailed @ shares + max(1 - detailed.sum(), 0) / PLACES

    @cached_property
    def likeliest_year(self) -> int:
        """Its position."""
        return self.almanac.position(self.chosen.year) if self.chosen else likeliest(self.by_year)

    @cached_property
    def median(self) -> int:
        """The position of the first year by which half of the probability has gathered."""
        return int((self.by_year.cumsum()[:-1] < 0.5 - 1e-9).sum())

    def year_range(self, level: float, with_ties: bool = False) -> tuple[int, int, float]:
        """The shortest run of years that holds the median and ``level`` of the probability.

        ``with_ties`` takes in the years that are as likely as the least of its ends. The third
        value is then the probability that they add.
        """
        mass = self.by_year
        first, last = shortest_run(mass, np.arange(len(mass) + 1), (self.median,) * 2, level)
        if not with_ties:
            return first, last, 0
        tied = np.flatnonzero(np.isclose(mass, min(mass[first], mass[last]), 0.01, 0))
        low, high = min(first, int(tied[0])), max(last, int(tied[-1]))
        return low, high, float(mass[low : high + 1].sum() - level) * ((low, high) != (first, last))

    @cached_property
    def best_day(self) -> Day:
        """The median day of the likeliest year."""
        return self.almanac.days_of([self._best_number])[0]

    def range(self, level: float, years: tuple[int, int]) -> tuple[Day, Day]:
        """The shortest run with ``level`` of the probability that holds the best day.

        ``years`` are the positions of the range in years, which it leaves only for the best day.
        """
        edges, mass = self._pieces
        first, last = min(years[0], self.likeliest_year), max(years[1], self.likeliest_year)
        start, stop = np.searchsorted(edges, self.almanac.starts[[first, last + 1]])
        edges, mass = edges[start : stop + 1], mass[start:stop]
        piece = int(np.searchsorted(edges, self._best_number, side="right")) - 1
        low, high = shortest_run(mass, edges, (piece, piece), level)
        not_before, not_after = self.almanac.days_of([edges[low], edges[high + 1] - 1])
        return not_before, not_after

    def candidates(self, level: float) -> list[Candidate]:
        """The likeliest days up to ``level``, in separate runs, the likeliest run first."""
        edges, mass = self._pieces
        density = mass / np.diff(edges)
        order = np.argsort(-density, kind="stable")
        least = density[order[np.searchsorted(mass[order].cumsum()[:-1], level - 1e-6)]]
        turns = np.diff(density >= least * (1 - 1e-9), prepend=False, append=False)
        starts, stops = _joined(np.flatnonzero(turns).reshape(-1, 2), edges).T
        total = np.concatenate([[0], mass.cumsum()])
        chances = total[stops] - total[starts]
        # Of equally likely runs, the best day's leads.
        is_best = (edges[starts] <= self._best_number) & (self._best_number < edges[stops])
        ranked = np.lexsort((~is_best, -chances.round(6)))
        reached = np.searchsorted(chances[ranked].cumsum(), level - 1e-6)
        ranked = ranked[: reached + 1]
        firsts, lasts = map(self.almanac.days_of, (edges[starts[ranked]], edges[stops[ranked]] - 1))
        return list(map(Candidate, firsts, lasts, chances[ranked].tolist()))

    @cached_property
    def _best_number(self) -> int:
        if self.chosen:
            return self.chosen.number(self.almanac.calendar)
        position = self.likeliest_year
        passed = np.searchsorted(self._days_of(position).cumsum(), 0.5 - 1e-9)
        return int(self.almanac.starts[position] + passed)

    @cached_property
    def _pieces(self) -> tuple[NDArray[np.int64], NDArray[np.floating]]:
        """The number of each piece's first day and then of the day after the last, and the mass."""
        starts, whole = self.almanac.starts, np.ones(len(self.by_year), bool)
        detailed = np.array(list(self.within), np.int64)
        whole[detailed] = False
        exists = self.almanac.exists[detailed]
        shares = normalised(np.reshape(list(self.within.values()), exists.shape) * exists)
        days = (shares * self.by_year[detailed, None])[exists]
        numbers = self.almanac.numbers[detailed][exists]
        changes = np.abs(np.diff(days, prepend=-1)) > 1e-6 * days
        lengths = np.diff(starts)[detailed]
        changes[lengths.cumsum() - lengths] = True
        cuts = np.flatnonzero(changes)
        edges = np.concatenate([starts[:-1][whole], numbers[cuts]])
        masses = np.concatenate([self.by_year[whole], np.add.reduceat(days, cuts)])
        order = np.argsort(edges, kind="stable")
        return np.append(edges[order], starts[-1]), masses[order]

    def _days_of(self, position: int) -> NDArray[np.floating]:
        exists = self.almanac.exists[position]
        return normalised(self.within.get(position, np.ones(len(exists)))[exists].astype(float))


def likeliest(by_year: NDArray[np.floating]) -> int:
    """Of equally likely years, as those of one period, the position of the middle one."""
    best = np.flatnonzero(by_year >= by_year.max() * (1 - 1e-6))
    return int(best[(len(best) - 1) // 2])


def _joined(runs: NDArray[np.int64], edges: NDArray[np.int64]) -> NDArray[np.int64]:
    """Two runs are one date if the gap between them is within their geometric mean length.

    So are runs less than a week apart, or a weekday would make a date of every week.
    """
    kept: list[tuple[int, int]] = []
    starts, stops = edges[runs].T
    apart = starts[1:] - stops[:-1] > _WITHIN_A_WEEK
    merged = starts[np.append(True, apart)].tolist(), stops[np.append(apart, True)].tolist()
    for start, stop in zip(*merged, strict=True):
        while kept:
            first, last = kept[-1]
            if (start - last) ** 2 > (last - first) * (stop - start):
                break
            start = kept.pop()[0]
        kept.append((start, stop))
    return np.searchsorted(edges, kept)
