"""The runs of years that the regression tells apart, and what the labels say of them."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.chronology.timeline import Timeline
from docdater.lazy import cached_property
from docdater.models.loglinear import Matrix

Spans: TypeAlias = NDArray[np.int64]
"""For each document, the positions of its first and last year on the timeline."""


@dataclass(frozen=True)
class Cells:
    """A cell for each year or, on a long timeline, narrow cells where documents are many.

    They are never cut at single labels: calibration would learn that a held-out date lies in a
    narrow cell, which is not true of new documents.
    """

    edges: NDArray[np.int64]
    """The position of each cell's first year, and then the number of years."""

    @classmethod
    def over(cls, timeline: Timeline, spans: Spans, most: int) -> Self:
        from scipy.ndimage import gaussian_filter1d

        years = len(timeline.years)
        if years <= most:
            return cls(np.arange(years + 1))
        density = gaussian_filter1d(_density(spans, years), years / 50 + years / len(spans) ** 0.5)
        total = np.concatenate([[0], np.cumsum(normalised(np.sqrt(density + 0.01 / years)))])
        quantiles = np.interp(np.linspace(0, 1, most + 1), total, np.arange(years + 1)).round()
        periods = timeline.position(np.array(timeline.periods[1:], dtype=np.int64))
        return cls(np.union1d(quantiles.astype(np.int64), periods))

    def __len__(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def widths(self) -> NDArray[np.int64]:
        return np.diff(self.edges)

    @cached_property
    def middles(self) -> NDArray[np.floating]:
        return (self.edges[:-1] + self.edges[1:] - 1) / 2

    def by_year(self, mass: NDArray[np.floating]) -> NDArray[np.floating]:
        """Share each cell's mass evenly among its years."""
        return np.repeat(mass / self.widths, self.widths, axis=-1)

    def shares(self, spans: Spans) -> Matrix:
        """Documents × cells: the part of each label that lies in each cell."""
        return normalised(self._overlap(spans))

    def inside(self, spans: Spans) -> Matrix:
        """Documents × cells: the part of each cell that lies in each label."""
        return np.divide(self._overlap(spans), self.widths, dtype=np.float32)

    def blur(self, width: float) -> Matrix:
        """Multiplies mass by cell, to give each cell a Gaussian average of its neighbours'."""
        weights = gaussian(self.middles[:, None] - self.middles, width)
        return (weights * self.widths / (self.widths @ weights)).astype(np.float32)

    def _overlap(self, spans: Spans) -> Matrix:
        edges, spans = self.edges.astype(np.int16), spans.astype(np.int16)
        ends = np.minimum(spans[:, 1:] + 1, edges[1:])
        return np.maximum(ends - np.maximum(spans[:, :1], edges[:-1]), 0).astype(np.float32)


def gaussian(distances: NDArray[np.number], width: float) -> NDArray[np.floating]:
    weights = np.exp(-0.5 * (distances / width) ** 2)
    # Denormal numbers would slow every product with these.
    weights[weights < 1e-8] = 0
    return weights


def coverage(spans: Spans, length: int, weights: NDArray | None = None) -> NDArray[np.floating]:
    """For each position, the number of spans that hold it, or the sum of their weights."""
    opened, closed = (np.bincount(at, weights, length + 1) for at in (spans[:, 0], spans[:, 1] + 1))
    return np.cumsum(opened - closed)[:-1].clip(0)


def pieces(spans: Spans, years: int) -> NDArray[np.int64]:
    """Where each run of years starts that labels cover but never divide. Others stand alone."""
    ends = np.concatenate([[0], spans[:, 0], spans[:, 1] + 1])
    return np.union1d(ends[ends < years], np.flatnonzero(coverage(spans, years) == 0))


def _density(spans: Spans, years: int) -> NDArray[np.floating]:
    return coverage(spans, years, 1 / (spans[:, 1] - spans[:, 0] + 1)) / len(spans)
