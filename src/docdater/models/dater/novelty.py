"""How much a text is like those of years that no training document comes from.

The regression can only place such a text at the nearest years that it knows. What gives it away is
that it has more new words and weaker scores than texts of its length and sharpness. How far that
goes is learnt by holding out whole eras.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from docdater.models.dater.cells import Cells, Spans
from docdater.models.dater.scores import Scores

LARGEST_DEVIATION = 3
# Signs that hardly vary in training would make every new text look extreme.
LEAST_SCATTER = (0.03, 0.1)
PRIOR_DOCUMENTS = 20
"""As if so many more documents of held-out eras had shown nothing."""


@dataclass(frozen=True)
class Eras:
    """Training documents, each scored without its whole era."""

    scores: Scores
    spans: Spans
    """Of each one's era."""


@dataclass(frozen=True)
class Novelty:
    reach: float
    """In years: how far from its own era a text of unseen years is placed."""
    trend: NDArray[np.floating]
    """What the signs usually are, by the text's length and the height of its peak."""
    scatter: NDArray[np.floating]
    limit: float
    """The most standard deviations that a sign counts for."""
    lengths: NDArray[np.floating]
    """The least and greatest length on which the trend was fitted."""
    weights: NDArray[np.floating]
    """Of each sign's shortfall, and then of a constant."""
    unremarkable: float = 0.15
    """The share of an unseen era's texts that show no sign of it, as those near its rim."""

    @classmethod
    def fit(
        cls, scores: Scores, by_cell: NDArray, eras: Eras, era_by_cell: NDArray, cells: Cells
    ) -> Self:
        """A linear discriminant between documents held out with their fold and with their era."""
        lengths = np.quantile(scores.lengths, [0.01, 0.99])
        predictors, signs = _predictors(scores, by_cell, lengths), _signs(scores)
        trend = np.linalg.lstsq(predictors, signs, rcond=1e-4)[0]
        scatter = np.maximum((signs - predictors @ trend).std(axis=0), LEAST_SCATTER)
        unweighted = cls(1, trend, scatter, LARGEST_DEVIATION, lengths, np.empty(0))
        seen = unweighted._shortfalls(scores, by_cell)
        unseen = unweighted._shortfalls(eras.scores, era_by_cell)
        shift = (unseen - seen.mean(axis=0)).sum(axis=0) / (len(unseen) + PRIOR_DOCUMENTS)
        weights = np.linalg.solve((np.cov(seen.T) + np.eye(2)) / 2, shift).clip(0)
        constant = np.log(len(seen)) - logsumexp(seen @ weights)
        medians = cells.middles[(era_by_cell.cumsum(axis=1)[:, :-1] < 0.5).sum(axis=1)]
        distances = np.abs(medians - medians.clip(*eras.spans.T))
        # The scale of an exponential, from the median: some texts point nowhere in particular.
        reach = np.median(distances) / np.log(2) if len(distances) else 0
        return cls(
            max(float(reach), 1),
            trend,
            scatter,
            LARGEST_DEVIATION,
            lengths,
            np.append(weights, constant),
        )

    def log_ratio(self, scores: Scores, by_cell: NDArray[np.floating]) -> NDArray[np.floating]:
        """For each text, how much likelier its signs are in an unseen era than in a seen one."""
        said = self._shortfalls(scores, by_cell) @ self.weights[:-1] + self.weights[-1]
        return np.log(self.unremarkable + (1 - self.unremarkable) * np.exp(said))

    def _shortfalls(self, scores: Scores, by_cell: NDArray[np.floating]) -> NDArray[np.floating]:
        expected = _predictors(scores, by_cell, self.lengths) @ self.trend
        return ((expected - _signs(scores)) / self.scatter).clip(-self.limit, self.limit)


def _signs(scores: Scores) -> NDArray[np.floating]:
    return np.column_stack([scores.known, np.log(scores.strength + 1e-3)])


def _predictors(scores: Scores, by_cell: NDArray, lengths: NDArray) -> NDArray[np.floating]:
    size = np.log1p(scores.lengths.clip(*lengths))
    return np.column_stack([np.vander(size, 3), np.log(by_cell.max(axis=1))])
