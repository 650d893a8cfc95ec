"""What is known of each document and cell, as the layers of a log-linear model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Timeline
from docdater.models.dater.cells import Cells
from docdater.models.dater.hyperparameters import Hyperparameters
from docdater.models.dater.mentions import mention_layers
from docdater.models.dater.scores import Scores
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
            (own - usual) / np.sqrt(usual + floor / 10)
            for own, usual, floor in zip(fitted, mean, even, strict=True)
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
    return [layer for own, floor in pairs for layer in (own, np.log(np.maximum(own, 0) + floor))]
