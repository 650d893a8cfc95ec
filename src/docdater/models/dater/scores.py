"""All that is measured of some documents, before it is turned into probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.models.dater.cells import Cells, gaussian
from docdater.models.loglinear import Matrix

Rows = NDArray[np.integer] | NDArray[np.bool_] | slice


@dataclass(frozen=True)
class Background:
    """What the training labels say of each cell, whatever the text.

    A model has one row. While it is calibrated, each fold has its own, made without that fold.
    """

    mean: Matrix
    """The mean target of the regression."""
    prior: Matrix
    """That mean smoothed, with room for years that the labels lack."""
    flattened_prior: Matrix
    """The prior of a text from another genre."""
    resolution: Matrix
    """How many cells a label usually spans there: 1 for exact years, more for periods."""

    @classmethod
    def of(cls, mean: Matrix, shares: Matrix, cells: Cells, flattening: float) -> Self:
        """``shares`` are the labels', before any coarse one is placed within its interval."""
        years, doubt = cells.edges[-1], 1 / np.sqrt(len(shares))
        spreading = gaussian(cells.middles[:, None] - cells.middles, max(years * doubt, 0.5))
        smooth = mean @ normalised(spreading * cells.widths)
        prior = (smooth + doubt * cells.widths / years) / (1 + doubt)
        touched, usual = (shares > 0).sum(axis=0), np.median((shares > 0).sum(axis=1))
        resolution = (touched + 0.01) / (shares.sum(axis=0) + 0.01 / usual)
        flattened = (prior * resolution) ** flattening / resolution
        return cls(*np.array([mean, prior, flattened, resolution], np.float32)[:, None])

    @classmethod
    def stack(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.vstack, zip(*(vars(part).values() for part in parts), strict=True)))

    @property
    def even(self) -> Matrix:
        """The distribution that favours none of the runs of cells that labels tell apart."""
        return normalised(1 / self.resolution).astype(np.float32)

    def take(self, rows: Rows) -> "Background":
        if len(self.mean) == 1:
            return self
        return Background(*(values[rows] for values in vars(self).values()))


@dataclass(frozen=True)
class Scores:
    background: Background
    full: Matrix
    """Documents × cells: what the text adds to the mean, in the full view."""
    topical: Matrix
    """The same in the topical view."""
    network: Matrix
    """Documents × cells: the network's log-probabilities. Without a network, no columns."""
    mentions: Matrix
    """Documents × cells: how often the text names a year of the cell."""
    lengths: NDArray[np.floating]
    """In tokens."""
    oddness: NDArray[np.floating]
    """How unusual the style is, in standard deviations."""
    known: NDArray[np.floating]
    """The share of known words, as a part of the share that is usual."""

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def strength(self) -> NDArray[np.floating]:
        """How far each text moves the scores from the mean."""
        return np.sqrt((self.full**2 * self.background.resolution).sum(axis=1))

    def take(self, rows: Rows) -> "Scores":
        background, *others = vars(self).values()
        return Scores(background.take(rows), *(values[rows] for values in others))
