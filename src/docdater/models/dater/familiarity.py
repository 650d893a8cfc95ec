"""How much a text is like the training documents, whatever its date."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.features.ngrams import Counts, Keys, locate
from docdater.models.dater.features import Vocabulary

COMMON_WORDS = 200
LEAST_SCATTER = 0.02


@dataclass(frozen=True)
class Style:
    """A genre shows in its commonest words and punctuation, so those are compared."""

    keys: Keys
    centre: NDArray[np.floating]
    """The mean profile of the training documents."""
    trend: NDArray[np.floating]
    """The usual cosine to the centre, as a polynomial in the logarithm of the length."""
    scatter: NDArray[np.floating]
    """The usual distance from that trend, as a polynomial likewise."""
    lengths: NDArray[np.floating]
    """The least and greatest length on which the two were fitted."""
    least_scatter: float

    @classmethod
    def fit(cls, counts: Counts, documents: int, words: Vocabulary) -> Self:
        """The first rows are the ``documents``, and the rest passages."""
        keys = np.sort(words.keys[np.argsort(-words.frequency, kind="stable")[:COMMON_WORDS]])
        profiles = _profiles(counts, keys)
        centre = _unit(profiles[:documents].sum(axis=0))
        sizes = lengths(counts)
        limits = np.quantile(sizes, [0.01, 0.99])
        powers = np.vander(np.log1p(sizes.clip(*limits)), 3)
        trend = np.linalg.lstsq(powers, profiles @ centre)[0]
        errors = np.abs(profiles @ centre - powers @ trend) * np.sqrt(np.pi / 2)
        scatter = np.linalg.lstsq(powers[:, 1:], errors)[0]
        return cls(keys, centre, trend, scatter, limits, LEAST_SCATTER)

    def oddness(self, counts: Counts) -> NDArray[np.floating]:
        """By how many standard deviations each text is less typical than others of its length."""
        size = np.log1p(lengths(counts).clip(*self.lengths))
        shortfall = np.polyval(self.trend, size) - _profiles(counts, self.keys) @ self.centre
        return shortfall / np.maximum(np.polyval(self.scatter, size), self.least_scatter)


def lengths(words: Counts) -> NDArray[np.floating]:
    return words.matrix.sum(axis=1).astype(float)


def known_share(counts: Counts, known: NDArray[np.bool_]) -> NDArray[np.floating]:
    """The share of each text's distinct terms that are among the ``known`` columns."""
    held = counts.matrix.sign()
    return (held @ known) / np.maximum(held.sum(axis=1), 1)


def _profiles(counts: Counts, keys: Keys) -> NDArray[np.floating]:
    places = locate(keys, counts.keys)
    profiles = np.zeros((counts.matrix.shape[0], len(keys)))
    profiles[:, places >= 0] = counts.matrix[:, places[places >= 0]].toarray()
    return _unit(np.sqrt(profiles))


def _unit(rows: NDArray[np.floating]) -> NDArray[np.floating]:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
