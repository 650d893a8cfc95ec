"""From related documents at their dates to a log-likelihood over time."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ive

from docdater.chronology.distribution import normalised
from docdater.chronology.places import PLACES
from docdater.evidence.index import Index
from docdater.lazy import cached_property
from docdater.models.loglinear import Matrix

NARROW = (5, 18, 75)
WIDE = (150, 600)
SHRINKAGE = 2
LARGEST_SURPLUS = 20


class Related(NamedTuple):
    """The documents that are related to each of some cases."""

    histograms: Matrix
    """Cases × years × slots: those documents at their dates, each with its weight."""
    are_faint: bool = False
    """Whether nearly all are related a little, so that only a surplus within a year tells."""


@dataclass(frozen=True)
class Density:
    """How dense all the dated documents were when the weights were fitted.

    A later decision leaves it as it is, and so moves only the answers that are related to it.
    """

    counts: Matrix
    """Years × slots."""
    narrow: NDArray[np.int64]
    """The widths of the Gaussians that tell the parts of a year apart, in days."""
    wide: NDArray[np.int64]
    """Those that smooth whole years."""
    shrinkage: float
    """The related documents that count as much as the prior."""
    largest_surplus: float
    """Beyond it, a surplus counts only by its logarithm."""

    @classmethod
    def of(cls, index: Index) -> Self:
        counts = index.shares.sum(axis=0).reshape(index.years, index.slots).astype(np.float32)
        narrow = np.array(NARROW if index.slots > 1 else (), np.int64)
        return cls(counts, narrow, np.array(WIDE), SHRINKAGE, LARGEST_SURPLUS)

    @property
    def prior(self) -> Matrix:
        """Over the years. Unsmoothed counts would tell a document that its year has one more."""
        return normalised(self._all_by_year[-1])

    def by_year(self, related: Related, focus: "Focus") -> dict[int, Matrix]:
        """By width, cases × years: the year as a whole, and the written day beside its year."""
        by_year = self._by_year(related.histograms)
        on_the_day = _on_the_day(related.histograms, focus.kernels)
        days = self._within(
            related, on_the_day, focus.of_all, by_year[0][:, None], self._all_by_year[0]
        )
        layers = dict(zip(self.narrow.tolist(), days.swapaxes(0, 1), strict=True))
        if not related.are_faint:
            total = related.histograms.sum(axis=(1, 2))[:, None]
            for width, smoothed, every in zip(
                self.wide.tolist(), by_year, self._all_by_year, strict=True
            ):
                layers[width] = self._log_ratio(smoothed / normalised(every), total)
        return layers

    def focus(self, by_slot: Matrix) -> "Focus":
        """``by_slot`` is cases × slots: where in the year each case's written dates put it."""
        kernels = np.tensordot(by_slot, self._narrow, (1, 2))
        return Focus(kernels, _on_the_day(self.counts[None], kernels))

    def by_slot(self, related: Related, cases: NDArray, years: NDArray) -> dict[int, Matrix]:
        """By narrow width, and for each pair of a case and a year: each slot beside its year."""
        in_year = self._by_year(related.histograms)[0][cases, years, None, None]
        of_year = self._all_by_year[0][years, None, None]
        smoothed, of_all = (
            self._in_slots(related.histograms, cases, years),
            self._all_by_slot[years],
        )
        layers = self._within(related, smoothed, of_all, in_year, of_year, cases)
        return dict(zip(self.narrow.tolist(), layers.swapaxes(0, 1), strict=True))

    def all_by_slot(self, years: NDArray) -> Matrix:
        """For each of those years, the log density of all dated documents in each slot."""
        return np.log(self._all_by_slot[years, -1] + self._one_more[-1])

    def _within(
        self,
        related: Related,
        near: Matrix,
        all_near: Matrix,
        in_year: Matrix,
        all_in_year: Matrix,
        cases: NDArray | slice = slice(None),
    ) -> Matrix:
        """How much denser the related documents are near a day than in its year, beside all."""
        slots, documents = self.counts.shape[1], self._all_by_year[0].sum()
        if related.are_faint:
            surplus = slots * (near - all_near * in_year / all_in_year)
            return np.arcsinh(surplus / self.largest_surplus) * np.float32(self.largest_surplus)
        total = related.histograms.sum(axis=(1, 2))[cases, None, None]
        denser = near / (all_near + self._one_more[:, None]) * documents
        contrast = self._log_ratio(denser, total)
        return contrast - self._log_ratio(in_year / all_in_year * documents, total)

    def _log_ratio(self, denser: Matrix, total: Matrix) -> Matrix:
        shrinkage = np.float32(self.shrinkage)
        return np.log((denser + shrinkage) / (total + shrinkage))

    def _by_year(self, histograms: Matrix) -> list[Matrix]:
        """For each wide width, cases × years."""
        totals = histograms @ np.ones(histograms.shape[2], np.float32)
        return [totals @ smoothing for smoothing in self._wide]

    def _in_slots(self, histograms: Matrix, cases: NDArray, years: NDArray) -> Matrix:
        """Pairs × narrow widths × slots."""
        near = years[:, None] + np.arange(-1, 2)
        inside = ((near >= 0) & (near < len(self.counts)))[:, :, None]
        around = histograms[cases[:, None], near.clip(0, len(self.counts) - 1)] * inside
        return np.tensordot(around.reshape(len(years), -1), self._narrow, (1, 1))

    @cached_property
    def _all_by_year(self) -> list[Matrix]:
        """With one more document nearby, so that no year is empty."""
        smoothed = zip(self._by_year(self.counts[None]), self._wide, strict=True)
        return [counts[0] + smoothing[0, 0] for counts, smoothing in smoothed]

    @cached_property
    def _all_by_slot(self) -> Matrix:
        years = np.arange(len(self.counts))
        return self._in_slots(self.counts[None], np.zeros_like(years), years)

    @cached_property
    def _one_more(self) -> Matrix:
        """For each narrow width, the density of one further document nearby."""
        return self._narrow.max(axis=(1, 2))

    @cached_property
    def _narrow(self) -> Matrix:
        """Widths × the slots of three years × the slots of the middle one."""
        slots = self.counts.shape[1]
        distances = np.arange(3 * slots)[:, None] - np.arange(slots, 2 * slots)
        kernels = [_gaussian(distances, width * slots / PLACES) for width in self.narrow]
        return np.array(kernels, np.float32).reshape(-1, 3 * slots, slots)

    @cached_property
    def _wide(self) -> list[Matrix]:
        years = np.arange(len(self.counts))
        return [_gaussian(years[:, None] - years, width / PLACES) for width in self.wide]


class Focus(NamedTuple):
    """How to read each year on the day that a case's written dates name."""

    kernels: Matrix
    """Cases × narrow widths × the slots of three years."""
    of_all: Matrix
    """Cases × narrow widths × years: the density of all dated documents there."""


def _on_the_day(histograms: Matrix, kernels: Matrix) -> Matrix:
    (cases, widths, _), (_, years, slots) = kernels.shape, histograms.shape
    parts = kernels.reshape(cases, 3 * widths, slots) @ histograms.swapaxes(1, 2)
    before, smoothed, after = np.moveaxis(parts.reshape(cases, widths, 3, years), 2, 0)
    smoothed[:, :, 1:] += before[:, :, :-1]
    smoothed[:, :, :-1] += after[:, :, 1:]
    return smoothed


def _gaussian(distances: NDArray[np.integer], width: float) -> Matrix:
    """The discrete Gaussian, which unlike a sampled one sums to one at any width."""
    weights = ive(np.arange(np.abs(distances).max(initial=0) + 1), width**2)
    # Denormal numbers would slow every product with these.
    return np.where(weights < 1e-8, 0, weights).astype(np.float32)[np.abs(distances)]
