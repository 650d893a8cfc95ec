"""A day that the running text mentions: "your letter of the 12th", "on Thursday the 19th"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.datelines import PartialDate
from docdater.chronology.datelines.mentions import Cue, Mention
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.places import PLACES, place_of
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
from docdater.evidence.statements import Mentioned, Remark, Statement

DELAYS = np.array(
    [(-90, -31), (-30, -11), (-10, -4), (-3, -1), (0, 0), (1, 3), (4, 10), (11, 30), (31, 90)]
)
"""In days after the writing. One more way follows: the day has nothing to do with it."""
USUAL_RATES = np.array(
    [
        [0.08, 0.15, 0.27, 0.3, 0.02, 0.01, 0.01, 0.01, 0.01, 0.14],
        [0.01, 0.01, 0.01, 0.03, 0.6, 0.1, 0.03, 0.01, 0.01, 0.19],
        [0.02, 0.04, 0.08, 0.06, 0.03, 0.15, 0.3, 0.15, 0.04, 0.13],
        [0.1, 0.08, 0.06, 0.04, 0.03, 0.03, 0.05, 0.08, 0.08, 0.45],
        [0.02, 0.05, 0.1, 0.06, 0.02, 0.05, 0.12, 0.08, 0.02, 0.48],
    ]
)
"""For each ``Cue``."""
_TELLING = 2
"""How much likelier a mention must make the answer to be cited."""


@dataclass(frozen=True)
class MentionSource(Source):
    delays: NDArray[np.int64] = field(default_factory=DELAYS.copy)
    rates: NDArray[np.floating] = field(default_factory=USUAL_RATES.copy)

    name: ClassVar[str] = "dates in the text"
    reads_dates = True

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        """Where no date is finer than a year, a day of the month has nothing to say."""
        dates = [case.document.date for case in cases]
        if not all(date.in_whole_years and not date.undated for date in dates):
            yield cls()

    def fitted(self, cases: Sequence[Case], index: Index, calendar: Calendar) -> Self:
        ways, rates = partial(self._ways, years=index.years), []
        for cue, usual in zip(Cue, self.rates, strict=True):
            written = [
                (row, one.date)
                for row, case in enumerate(cases)
                if index.closed[row]
                for one in case.mentions
                if one.cue == cue
            ]
            rates.append(learn_rates(written, ways, usual, index, calendar))
        return replace(self, rates=np.array(rates))

    def statements(self, question: Question) -> Iterator[Statement]:
        dateline = question.case.dateline
        has_day = dateline and len(dateline.month_days) == 1 and all(dateline.month_days[0])
        for mention in question.case.mentions:
            # Beside a written day, only a weekday or a year has more to tell.
            if not has_day or mention.date.weekday is not None or mention.date.year:
                yield Mentioned(self.name, partial(self._likelihood, mention))

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        best = answer.likeliest_year, place_of(answer.best_day)
        for mention in batch.cases[number].mentions:
            likelihood = self._likelihood(mention, answer.almanac)
            rival = np.average(likelihood[:, best[1]], weights=np.full(answer.almanac.count, 1.0))
            has_day = (dateline := batch.cases[number].dateline) and dateline.month_days
            if likelihood[best] > _TELLING * (rival if has_day else 1):
                details = {
                    "quotation": mention.quotation,
                    "weekday": mention.date.weekday is not None,
                }
                yield Remark(self.name, f"It mentions “{mention.quotation}”.", details)
                return

    def _likelihood(self, mention: Mention, days: Almanac) -> NDArray[np.float32]:
        ways = self._ways(mention.date, days, days.count)
        return on_days(mixture(ways, self.rates[mention.cue]), days)

    def _ways(self, date: PartialDate, days: Almanac, years: int) -> Ways:
        if date.weekday is None and date.year is None:
            return _in_any_year(date.month_days, tuple(map(tuple, self.delays.tolist())))
        named = places_named(date.month_days)
        fits = on_days(np.float32(1) if named is None else named, days)
        if date.weekday is not None:
            fits = fits * (days.weekdays == date.weekday) * np.float32(7)
        if date.year is not None:
            fits = fits * years_named(date, days, 0, years)
        return [*at_delays(fits, days, self.delays), 1]


@lru_cache(maxsize=1024)
def _in_any_year(month_days: tuple, delays: tuple[tuple[int, int], ...]) -> Ways:
    named, places = places_named(month_days), np.arange(PLACES)[:, None]
    assert named is not None
    later = (named.take(places + np.arange(first, last + 1), mode="wrap") for first, last in delays)
    return [*(each.mean(axis=1) for each in later), 1]
