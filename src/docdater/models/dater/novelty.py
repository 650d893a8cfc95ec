"""Texts from years that no training document comes from: a gap, or beyond the timeline.

The regression can only place such a text at the nearest years that it knows. What gives it away is
that it points to their rim, with more new words and weaker scores than texts of that length have.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.chronology.extent import notable_gaps
from docdater.chronology.timeline import Labels
from docdater.chronology.years import span_name, year_name
from docdater.models.dater.cells import Spans
from docdater.models.dater.layers import LayerMaker
from docdater.models.dater.scores import Scores

REACH_ERRORS = 2
LARGEST_DEVIATION = 3
# Signs that hardly vary in training would make every new text look extreme.
LEAST_SCATTER = (0.03, 0.1)


@dataclass(frozen=True)
class Novelty:
    unseen: Spans
    """The year before the timeline, the year after it, and then each gap."""
    reach: float
    """In years: how far from unseen years a text of theirs is placed."""
    trend: NDArray[np.floating]
    """What the signs usually are, by the text's length and the height of its peak."""
    scatter: NDArray[np.floating]
    limit: float
    """The most standard deviations that a sign counts for."""
    lengths: NDArray[np.floating]
    """The least and greatest length on which the trend was fitted."""
    usual: NDArray[np.floating]
    """The mean and the deviation of the held-out documents' pull towards each end."""

    @classmethod
    def fit(
        cls, scores: Scores, by_cell: NDArray[np.floating], labels: Labels, maker: LayerMaker
    ) -> Self:
        timeline, years = maker.timeline, int(maker.cells.edges[-1])
        gaps = notable_gaps(labels.astype(float), timeline.first, timeline.last)
        unseen = np.array([[-1, -1], [years, years], *timeline.position(np.array(gaps, np.int64))])
        spans = timeline.position(labels)
        medians = maker.cells.middles[(by_cell.cumsum(axis=1)[:, :-1] < 0.5).sum(axis=1)]
        reach = max(REACH_ERRORS * float(np.abs(medians - medians.clip(*spans.T)).mean()), 1)
        lengths = np.quantile(scores.lengths, [0.01, 0.99])
        predictors, signs = _predictors(scores, by_cell, lengths), _signs(scores)
        trend = np.linalg.lstsq(predictors, signs, rcond=1e-4)[0]
        scatter = np.maximum((signs - predictors @ trend).std(axis=0), LEAST_SCATTER)
        novelty = cls(unseen, reach, trend, scatter, LARGEST_DEVIATION, lengths, np.empty(0))
        ends = _bounded(novelty._pulls(by_cell, scores, maker)[:, :2])
        return replace(novelty, usual=np.array([ends.mean(axis=0), ends.std(axis=0)]))

    def allow_for(
        self, by_cell: NDArray[np.floating], scores: Scores, maker: LayerMaker
    ) -> tuple[NDArray[np.floating], list[str]]:
        """The distributions with the gaps given their share, and a warning for each text.

        One text says little. So where the batch presses against an end of the timeline far more
        than the training documents do, the warning comes sooner. Nothing else depends on the batch.
        """
        hyper, pulls = maker.hyper, self._pulls(by_cell, scores, maker)
        excess = (_bounded(pulls[:, :2]) - self.usual[0]).sum(axis=0)
        crowded = excess > hyper.beyond_crowding * self.usual[1] * np.sqrt(len(pulls))
        odds = pulls * hyper.gap_odds
        odds[:, :2] = pulls[:, :2] * np.where(crowded, hyper.gap_odds, hyper.beyond_odds)
        warnings = np.array(self._warnings(maker))[odds.argmax(axis=1)]
        warned = odds.max(axis=1) > hyper.unseen_warning
        within = (self._distances(maker)[2:] < 1) * maker.cells.widths
        gaps = within / np.maximum(within.sum(axis=1, keepdims=True), 1)
        return normalised(by_cell + odds[:, 2:] @ gaps), np.where(warned, warnings, "").tolist()

    def _pulls(self, by_cell: NDArray, scores: Scores, maker: LayerMaker) -> NDArray[np.floating]:
        """Texts × runs of unseen years: the nearness of the one to the other, times its novelty."""
        nearness = np.exp(-np.maximum(self._distances(maker) - 1, 0) / self.reach)
        expected = _predictors(scores, by_cell, self.lengths) @ self.trend
        novelty = ((expected - _signs(scores)) / self.scatter).clip(-self.limit, self.limit)
        return by_cell @ nearness.T * np.exp(maker.hyper.novelty_weight * novelty.sum(1))[:, None]

    def _distances(self, maker: LayerMaker) -> NDArray[np.floating]:
        middles = maker.cells.middles
        return np.maximum(np.maximum(self.unseen[:, :1] - middles, middles - self.unseen[:, 1:]), 0)

    def _warnings(self, maker: LayerMaker) -> list[str]:
        years = maker.timeline.years.tolist()
        gaps = (span_name(years[first], years[last]) for first, last in self.unseen[2:])
        return [
            f"may be earlier than {year_name(years[0])}, where the model's timeline starts",
            f"may be later than {year_name(years[-1])}, where the model's timeline ends",
            *(f"may be from {gap}, of which the model has seen no document" for gap in gaps),
        ]


def _signs(scores: Scores) -> NDArray[np.floating]:
    return np.column_stack([scores.known, np.log(scores.strength + 1e-3)])


def _predictors(scores: Scores, by_cell: NDArray, lengths: NDArray) -> NDArray[np.floating]:
    size = np.log1p(scores.lengths.clip(*lengths))
    return np.column_stack([np.vander(size, 3), np.log(by_cell.max(axis=1))])


def _bounded(odds: NDArray[np.floating]) -> NDArray[np.floating]:
    return odds / (1 + odds)
