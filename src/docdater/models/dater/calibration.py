"""From scores to a distribution over the cells, with the weights that held-out documents teach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from docdater.chronology.distribution import normalised
from docdater.chronology.timeline import Timeline
from docdater.lazy import cached_property
from docdater.models.dater.cells import Cells, Spans
from docdater.models.dater.mentions import mention_layers
from docdater.models.dater.scores import Scores
from docdater.models.dater.settings import Hyperparameters
from docdater.models.loglinear import Layers, Matrix, length_gates


@dataclass(frozen=True)
class LayerMaker:
    timeline: Timeline
    cells: Cells
    hyper: Hyperparameters

    def usual(self, scores: Scores) -> Layers:
        """For texts like the training set, whose proportions are then worth knowing."""
        background = scores.background
        fitted, mean, even = (
            [mass * background.resolution, *self._smoothed(mass, mass)]
            for mass in (background.mean + scores.full, background.mean, background.even)
        )
        standardised = [
            (fit - usual) / np.sqrt(usual + floor / 10)
            for fit, usual, floor in zip(fitted, mean, even, strict=True)
        ]
        prior = np.log(background.prior)
        fineness: Matrix = -np.log(background.resolution)
        layers = [*_with_logarithms(fitted, even), prior, -prior, fineness]
        return self._stack(layers, standardised, scores, np.zeros_like(prior))

    def cautious(self, scores: Scores, added: Matrix) -> Layers:
        """For other texts: scores that say nothing favour no cell, and the prior counts less.

        A score is taken for a whole run of cells that labels do not tell apart, since a score for
        each year would favour short periods.
        """
        background = scores.background

        def smoothings(mass: Matrix) -> list[Matrix]:
            whole = mass * background.resolution
            return [whole, *self._smoothed(whole, mass)]

        fitted, even = smoothings(background.even + added), smoothings(background.even)
        offset = np.log(background.flattened_prior)
        return self._stack(_with_logarithms(fitted, even), [], scores, offset)

    def _smoothed(self, by_cell: Matrix, by_period: Matrix) -> list[Matrix]:
        return [by_cell @ blur for blur in self._blurs] + [by_period @ s for s in self._periods]

    def _stack(
        self, first: list[Matrix], last: list[NDArray], scores: Scores, offset: Matrix
    ) -> Layers:
        layers = [*first, *mention_layers(scores.mentions, self.hyper), *last]
        if scores.network.size:
            layers += [scores.network, scores.network - np.log(scores.background.prior)]
        values = np.stack(np.broadcast_arrays(*layers), axis=1)
        return Layers(values, length_gates(scores.lengths, self.hyper.length_knots), offset)

    @cached_property
    def _blurs(self) -> list[Matrix]:
        years = self.cells.edges[-1]
        return [self.cells.blur(width) for width in self.hyper.year_widths if width < years / 4]

    @cached_property
    def _periods(self) -> list[Matrix]:
        """What gives each cell the sum of its period, if the timeline has periods."""
        if not self.timeline.periods:
            return []
        first_years = self.timeline.years[self.cells.edges[:-1]]
        period = self.timeline.partitions["period"].class_of(first_years)
        return [(period[:, None] == period).astype(np.float32)]


def _with_logarithms(smoothed: Sequence[Matrix], floors: Sequence[Matrix]) -> list[Matrix]:
    """Scores as they are, which can pick a year, and in logarithms, which can rule one out."""
    pairs = zip(smoothed, floors, strict=True)
    return [
        layer
        for scores, floor in pairs
        for layer in (scores, np.log(np.maximum(scores, 0) + floor))
    ]


PASSAGE_IMPORTANCE = 0.3
# A few dozen weights need no more than this many rows × cells.
MAX_ENTRIES = 400_000
# The weights that date a training document are fitted without it: without its fold where that is
# quick, and at least without its half.
REFITTED_ENTRIES = 200_000
BATCH = 500


@dataclass(frozen=True)
class HeldOut:
    """The training documents in their order, and then their passages, scored without their fold."""

    scores: Scores
    spans: Spans
    folds: NDArray[np.int64]
    documents: int


@dataclass(frozen=True)
class Calibration:
    usual: NDArray[np.floating]
    """Gates × layers: the weights of the usual layers."""
    cautious: NDArray[np.floating]
    lengths: NDArray[np.floating]
    """The percentiles of the training documents' lengths."""
    strengths: NDArray[np.floating]
    """The percentiles of the strength of their scores."""
    documents: int

    @classmethod
    def fit(cls, held: HeldOut, maker: LayerMaker) -> tuple[Self, NDArray[np.floating]]:
        """The calibration, and each document's distribution by one that did not see its label."""
        most = MAX_ENTRIES // len(maker.cells)
        rows = np.random.default_rng(0).permutation(len(held.folds))[:most]
        sample, inside = held.scores.take(rows), maker.cells.inside(held.spans[rows])
        importance = np.where(rows < held.documents, 1, PASSAGE_IMPORTANCE)
        usual, cautious = maker.usual(sample), maker.cautious(sample, sample.topical)
        documents = held.scores.take(slice(held.documents))
        whole = cls(
            usual.fit(inside, importance),
            cautious.fit(inside, importance),
            np.percentile(documents.lengths, range(101)),
            np.percentile(documents.strength, range(101)),
            held.documents,
        )
        parts = held.folds % max(REFITTED_ENTRIES // inside.size, 2)
        distribution = np.empty(documents.full.shape)
        for part in np.unique(parts):
            kept, left_out = parts[rows] != part, parts[: held.documents] == part
            without = replace(
                whole,
                usual=usual.take(kept).fit(inside[kept], importance[kept], whole.usual),
                cautious=cautious.take(kept).fit(inside[kept], importance[kept], whole.cautious),
            )
            distribution[left_out] = Calibrated(without, maker).distribution(
                documents.take(left_out)
            )
        return whole, distribution


@dataclass(frozen=True)
class Calibrated:
    """A calibration with the layers that it weighs. Distributions are documents × cells."""

    weights: Calibration
    maker: LayerMaker

    def distribution(self, scores: Scores) -> NDArray[np.floating]:
        # The layers of a document take far more room than its scores, so few are held at once.
        batches = (slice(row, row + BATCH) for row in range(0, len(scores) or 1, BATCH))
        return np.vstack([self._distribution(scores.take(rows)) for rows in batches])

    def caution(self, scores: Scores) -> NDArray[np.floating]:
        """From 0 to 1: how likely it is that the text is of a genre that training lacked.

        That shows in an odd style, or else in a text that is short and says little about its date.
        """
        weights, hyper = self.weights, self.maker.hyper
        short = np.interp(np.searchsorted(weights.lengths, scores.lengths), hyper.short, [1, 0])
        weak = np.interp(np.searchsorted(weights.strengths, scores.strength), hyper.weak, [1, 0])
        return np.maximum(odd(scores, hyper), short * weak)

    def cautious(self, scores: Scores, added: Matrix) -> NDArray[np.floating]:
        hyper = self.maker.hyper
        distribution = self.maker.cautious(scores, added).distribution(self.weights.cautious)
        sharpness = 1 - (1 - hyper.odd_sharpness) * odd(scores, hyper)
        return self.tempered(distribution, sharpness[:, None])

    def tempered(self, distribution: NDArray[np.floating], power: NDArray | float) -> NDArray:
        widths = self.maker.cells.widths
        return normalised((distribution / widths) ** power * widths)

    def hedged(self, distribution: NDArray[np.floating], scores: Scores) -> NDArray[np.floating]:
        """Fall back on the square root of the prior as far as the text's words are new."""
        hyper = self.maker.hyper
        ignorance = np.interp(scores.known, hyper.foreign, [1, 0])
        least = hyper.unseen_documents / (self.weights.documents + hyper.unseen_documents)
        vague = self.tempered(scores.background.prior, 0.5)
        return normalised(mix(distribution, vague, np.maximum(ignorance, least)))

    def _distribution(self, scores: Scores) -> NDArray[np.floating]:
        usual = self.maker.usual(scores).distribution(self.weights.usual)
        cautious = self.cautious(scores, steady_scores(scores, self.maker.hyper))
        return self.hedged(mix(usual, cautious, self.caution(scores)), scores)


def odd(scores: Scores, hyper: Hyperparameters) -> NDArray[np.floating]:
    """From 0 to 1: how clearly the style differs from the training set's."""
    return expit(hyper.odd_slope * (scores.oddness - hyper.odd))


def steady_scores(scores: Scores, hyper: Hyperparameters) -> Matrix:
    """The topical view's scores where the style is odd, and the full view's elsewhere."""
    return mix(scores.full, scores.topical, odd(scores, hyper)).astype(np.float32)


def mix(
    first: NDArray[np.floating], second: NDArray[np.floating], share: NDArray[np.floating]
) -> NDArray[np.floating]:
    return first * (1 - share[:, None]) + second * share[:, None]
