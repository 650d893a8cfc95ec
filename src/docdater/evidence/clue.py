"""A date that somebody else put on the document a little later: a postmark, a recipient's note."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.datelines import PartialDate, read_clue
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import day_name
from docdater.chronology.places import place_of
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.mistakes import Ways, learn_rates, mixture, places_named, years_named

DELAYS = ((0, 0), (1, 1), (2, 3), (4, 10), (11, 60), (-3, -1), (-180, 180))
"""In days after the writing. Two more ways follow: the year is wrong, or all of it."""
USUAL_RATES = (0.4, 0.22, 0.12, 0.08, 0.04, 0.03, 0.05, 0.02, 0.04)


@dataclass(frozen=True)
class ClueSource:
    name: str
    delays: NDArray[np.int64]
    rates: NDArray[np.floating]

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        archive, delays = training.archive, np.array(DELAYS)
        ways = partial(_ways, delays=delays, years=archive.years)
        for column in training.settings.clues:
            rows = enumerate(training.cases)
            written = [(row, date) for row, case in rows for date in _dates(case, column)]
            yield cls(column, delays, learn_rates(written, ways, USUAL_RATES, archive))

    def likelihood(self, case: Case, days: Almanac, with_year: bool) -> NDArray[np.float32] | None:
        """Of several dates in a cell, such as two postmarks, any may be the telling one."""
        each = [self._likelihood(date, days) for date in _dates(case, self.name)]
        return np.mean(each, axis=0) if each else None

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        best = answer.likeliest_year, place_of(answer.best_day)
        for date in _dates(case, self.name):
            against = bool(self._likelihood(date, archive.almanac)[best] < 1)
            text = f"The {self.name} reads “{date.written}”"
            text += f", which does not fit {day_name(answer.best_day)}" * against
            yield Remark(self.name, f"{text}.", {"quotation": date.written}, against)

    def _likelihood(self, date: PartialDate, days: Almanac) -> NDArray[np.float32]:
        ways = _ways(date, days, self.delays, days.count)
        return np.broadcast_to(mixture(ways, self.rates), days.exists.shape)


def _dates(case: Case, column: str) -> list[PartialDate]:
    dates = filter(None, map(read_clue, case.values(column)))
    return [date for date in dates if date.year_digits or date.month_days]


def _ways(date: PartialDate, days: Almanac, delays: NDArray[np.int64], years: int) -> Ways:
    named = places_named(date.month_days)
    in_any_year = np.broadcast_to(np.float32(1) if named is None else named, days.exists.shape)
    fits = in_any_year * years_named(date, days, 0, years) if date.year_digits else in_any_year
    margin, total = np.abs(delays).max(), days.exists.sum()
    running = np.pad(fits[days.exists], (margin + 1, margin)).cumsum(dtype=float)
    at, ways = days.numbers - days.starts[0], []
    for first, last in (delays + margin).tolist():
        sums = running[last + 1 : last + 1 + total] - running[first : first + total]
        ways.append((sums / (last - first + 1)).astype(np.float32)[at])
    return [*ways, in_any_year, 1]
