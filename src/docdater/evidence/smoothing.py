"""From related documents at their dates to a likelihood ratio over time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from docdater.chronology.places import PLACES
from docdater.evidence.archive import Archive


@dataclass(frozen=True)
class Smoother:
    archive: Archive
    widths: NDArray[np.floating]
    """Of the Gaussians, in days."""
    shrinkage: float
    """The related documents that count as much as the prior."""

    def ratios(self, histogram: NDArray[np.float32]) -> NDArray[np.float32]:
        """Cases × widths × years × slots: how much denser the related documents are than all."""
        archive, totals = self.archive, histogram.sum(axis=1)
        ratios = np.ones((len(histogram), len(self.widths), histogram.shape[1]), np.float32)
        if len(rows := np.flatnonzero(totals > 1e-4)):
            dense = self._smoothed(histogram[rows])
            dense *= self._rarity
            dense += self.shrinkage
            ratios[rows] = dense / (totals[rows, None, None] + np.float32(self.shrinkage))
        return ratios.reshape(len(histogram), -1, archive.years, archive.slots)

    @property
    def prior(self) -> NDArray[np.float32]:
        """Over the years, at the greatest width."""
        return (1 / self._rarity[-1]).reshape(self.archive.years, -1).sum(axis=1)

    def _smoothed(self, histogram: NDArray[np.float32]) -> NDArray[np.float32]:
        """One cosine transform serves all widths."""
        spectrum = fft.dct(histogram, n=self._filters.shape[1], norm="ortho")
        smoothed = fft.idct(spectrum[:, None] * self._filters, norm="ortho", overwrite_x=True)
        return np.maximum(smoothed[:, :, : histogram.shape[1]], 0)

    @cached_property
    def _filters(self) -> NDArray[np.float32]:
        size = fft.next_fast_len(self.archive.years * self.archive.slots, real=True)
        in_slots = self.widths[:, None] * self.archive.slots / PLACES
        # This is the discrete Gaussian, which unlike a sampled one never goes below zero.
        exponents = in_slots**2 * (np.cos(np.pi * np.arange(size) / size) - 1)
        return np.where(exponents > -20, np.exp(exponents.clip(-20)), 0).astype(np.float32)

    @cached_property
    def _rarity(self) -> NDArray[np.float32]:
        """Widths × slots: one over the share of all documents there, with one more nearby."""
        counts = self.archive.shares.sum(axis=0)[None]
        spread = np.sqrt(2 * np.pi) * np.maximum(self.widths * self.archive.slots / PLACES, 0.4)
        smoothed = self._smoothed(counts)[0] + 1 / spread[:, None]
        return (smoothed.sum(axis=1, keepdims=True) / smoothed).astype(np.float32)
