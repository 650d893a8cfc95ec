"""A date that somebody else put on the document a little later: a postmark, a recipient's note."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.datelines import PartialDate, read_clue
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.naming import day_name
from docdater.chronology.places import place_of
from docdater.evidence.case import Case, Question
from docdater.evidence.index import Index
from docdater.evidence.source import Batch, EvidenceSettings, Source
from docdater.evidence.sources.slips import (
    Ways,
    at_delays,
    learn_rates,
    mixture,
    on_days,
    places_named,
    years_named,
)
from docdater.evidence.statements import Remark, Statement, Written

RECEIPT = "note of receipt"
DELAYS = np.array([(0, 0), (1, 1), (2, 3), (4, 10), (11, 60), (-3, -1), (-180, 180)])
"""In days after the writing. Two more ways follow: the year is wrong, or all of it."""
USUAL_RATES = np.array([0.42, 0.23, 0.12, 0.08, 0.04, 0.03, 0.04, 0.015, 0.025])


@dataclass(frozen=True)
class ClueSource(Source):
    column: str
    delays: NDArray[np.int64] = field(default_factory=DELAYS.copy)
    rates: NDArray[np.floating] = field(default_factory=USUAL_RATES.copy)

    reads_dates = True

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        yield from map(cls, settings.clues)

    @property
    def name(self) -> str:
        return self.column

    def fitted(self, cases: Sequence[Case], index: Index, calendar: Calendar) -> Self:
        written = [(row, date) for row, case in enumerate(cases) for date in self._dates(case)]
        ways = partial(_ways, delays=self.delays, years=index.years)
        return replace(self, rates=learn_rates(written, ways, self.rates, index, calendar))

    def statements(self, question: Question) -> Iterator[Statement]:
        for date in self._dates(question.case):
            likelihood = partial(self._likelihood, date)
            yield Written(self.name, date, likelihood, partial(self._fits, date))

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        question = batch.questions[number]
        best = answer.likeliest_year, place_of(answer.best_day)
        for date in self._dates(question.case):
            against = not self._fits(date, answer.almanac)[best]
            text = f"The {self.name} reads “{date.written}”"
            text += f", which does not fit {day_name(answer.best_day)}" * against
            yield Remark(self.name, f"{text}.", {"quotation": date.written}, against)

    def _dates(self, case: Case) -> list[PartialDate]:
        return clue_dates(case, self.column)

    def _likelihood(self, date: PartialDate, days: Almanac) -> NDArray[np.float32]:
        return on_days(mixture(_ways(date, days, self.delays, days.count), self.rates), days)

    def _fits(self, date: PartialDate, days: Almanac) -> NDArray[np.bool_]:
        """With any delay but the longest."""
        usual = np.array([[self.delays[:-1].min(), self.delays[:-1].max()]])
        return (np.asarray(_ways(date, days, usual, 1)[0]) > 1e-6) & days.exists


@dataclass(frozen=True)
class ReceiptSource(ClueSource):
    """A note of receipt that is transcribed with the text. It needs no column."""

    column: str = RECEIPT

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        if any(case.receipts for case in cases):
            yield cls()

    def _dates(self, case: Case) -> list[PartialDate]:
        return case.receipts


def clue_dates(case: Case, column: str) -> list[PartialDate]:
    dates = filter(None, map(read_clue, case.values(column)))
    return [date for date in dates if date.year_digits or date.month_days]


def _ways(date: PartialDate, days: Almanac, delays: NDArray[np.int64], years: int) -> Ways:
    named = places_named(date.month_days)
    in_any_year = on_days(np.float32(1) if named is None else named, days)
    fits = in_any_year * years_named(date, days, 0, years) if date.year_digits else in_any_year
    return [*at_delays(fits, days, delays), in_any_year, 1]
