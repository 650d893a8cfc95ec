"""Reading one document's probability distribution over days."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.days import Day
from docdater.chronology.distribution import normalised, shortest_run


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

    def by_place(self) -> NDArray[np.floating]:
        """Years × places."""
        weights = self.almanac.exists.astype(float)
        for position, own in self.within.items():
            weights[position] *= own
        return normalised(weights) * self.by_year[:, None]

    @cached_property
    def likeliest_year(self) -> int:
        """Its position. Of equally likely years, as those of one period, the middle one."""
        best = np.flatnonzero(self.by_year >= self.by_year.max() * (1 - 1e-9))
        return int(best[(len(best) - 1) // 2])

    @cached_property
    def best_day(self) -> Day:
        """The median day of the likeliest year."""
        position = self.likeliest_year
        passed = np.searchsorted(self._days_of(position).cumsum(), 0.5 - 1e-9)
        return self._day(self.almanac.starts[position] + passed)

    def range(self, level: float, years: tuple[int, int]) -> tuple[Day, Day]:
        """The shortest run with ``level`` of the probability that holds the best day.

        ``years`` are the positions of the range in years, which it leaves only for the best day.
        """
        edges, mass = self._pieces
        first, last = min(years[0], self.likeliest_year), max(years[1], self.likeliest_year)
        start, stop = np.searchsorted(edges, self.almanac.starts[[first, last + 1]])
        edges, mass = edges[start : stop + 1], mass[start:stop]
        best = self.best_day.number(self.almanac.calendar)
        piece = int(np.searchsorted(edges, best, side="right")) - 1
        low, high = shortest_run(mass, edges, (piece, piece), level)
        return self._day(edges[low]), self._day(edges[high + 1] - 1)

    def candidates(self, level: float) -> list[Candidate]:
        """The likeliest days up to ``level``, in separate runs, the likeliest run first."""
        edges, mass = self._pieces
        density = mass / np.diff(edges)
        order = np.argsort(-density, kind="stable")
        least = density[order[np.searchsorted(mass[order].cumsum()[:-1], level - 1e-6)]]
        turns = np.diff(density >= least * (1 - 1e-9), prepend=False, append=False)
        total = np.concatenate([[0], mass.cumsum()])
        found = [
            Candidate(self._day(edges[a]), self._day(edges[b] - 1), float(total[b] - total[a]))
            for a, b in _joined(np.flatnonzero(turns).reshape(-1, 2).tolist(), edges)
        ]
        found.sort(key=lambda candidate: -candidate.chance)
        reached = np.searchsorted(np.cumsum([one.chance for one in found]), level - 1e-6)
        return found[: reached + 1]

    @cached_property
    def _pieces(self) -> tuple[NDArray[np.int64], NDArray[np.floating]]:
        """The number of each piece's first day and then of the day after the last, and the mass."""
        starts, whole = self.almanac.starts, np.ones(len(self.by_year), bool)
        whole[list(self.within)] = False
        firsts, masses = [starts[:-1][whole]], [self.by_year[whole]]
        for position in self.within:
            days = self._days_of(position)
            cuts = np.flatnonzero(np.abs(np.diff(days, prepend=-1)) > 1e-6 * days)
            firsts.append(starts[position] + cuts)
            masses.append(np.add.reduceat(days, cuts) * self.by_year[position])
        order = np.argsort(edges := np.concatenate(firsts))
        return np.append(edges[order], starts[-1]), np.concatenate(masses)[order]

    def _days_of(self, position: int) -> NDArray[np.floating]:
        exists = self.almanac.exists[position]
        return normalised(self.within.get(position, np.ones(len(exists)))[exists].astype(float))

    def _day(self, number: int) -> Day:
        return Day.from_number(int(number), self.almanac.calendar)


def _joined(runs: list[list[int]], edges: NDArray[np.int64]) -> list[list[int]]:
    """Two runs are one date if the gap between them is within their geometric mean length."""
    kept: list[list[int]] = []
    for start, stop in runs:
        while kept:
            before, gap, own = np.diff(edges[[*kept[-1], start, stop]])
            if gap**2 > before * own:
                break
            start = kept.pop()[0]
        kept.append([start, stop])
    return kept
