"""Which day of a year a text belongs to, given the year.

A ridge regression on the documents of about that year gives the text a weight on each of them.
The weights are put at those documents' dates, smoothed, and combined by a log-linear model.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.distribution import level_out, normalised
from docdater.chronology.places import PLACES, place_pieces
from docdater.models.base import WithinYear
from docdater.models.dater.cells import Spans, gaussian
from docdater.models.dater.hyperparameters import Hyperparameters
from docdater.models.dater.regression.ridge import PairInverse, likeness
from docdater.models.dater.regression.weights import Compact
from docdater.models.loglinear import Layers, Matrix

MIN_DOCUMENTS = 20
CALIBRATED_ON = 1000
PARALLELS = 3
NO_FOLD = -1


@dataclass(frozen=True)
class DayRegression:
    """The training documents that are dated more finely than to a year."""

    documents: NDArray[np.int64]
    """Their rows in the training set."""
    spans: Spans
    """Their first and last day, counted in places from the timeline's start."""
    folds: NDArray[np.int64]
    penalties: Matrix
    rows: Compact
    """The TF-IDF of their heaviest terms."""
    weights: NDArray[np.floating]
    """Of the layers."""


def is_within_a_year(spans: Spans) -> NDArray[np.bool_]:
    return spans[:, 1] - spans[:, 0] < PLACES - 1


def heaviest(rows: csr_array, count: int) -> csr_array:
    """Keep only about ``count`` terms of each row. ``rows`` is changed."""
    for row in np.flatnonzero(np.diff(rows.indptr) > count):
        values = rows.data[rows.indptr[row] : rows.indptr[row + 1]]
        values[values < np.partition(values, -count)[-count]] = 0
    rows.eliminate_zeros()
    return rows


class DayModel:
    def __init__(self, regression: DayRegression, hyper: Hyperparameters) -> None:
        self.regression, self.hyper = regression, hyper
        self._windows: dict[int, _Window] = {}

    @classmethod
    def fit(cls, unweighted: DayRegression, hyper: Hyperparameters) -> Self:
        """Learn the weights from documents in their own year, each without its fold."""
        model, spans = cls(unweighted, hyper), unweighted.spans
        sample = np.random.default_rng(0).permutation(len(spans))[:CALIBRATED_ON]
        years = spans.sum(axis=1) // 2 // PLACES
        values, inside = [], []
        for year in np.unique(years[sample]):
            own = sample[years[sample] == year]
            window = model._window(int(year))
            values.append(window.layers(unweighted.rows.matrix[own], unweighted.folds[own])[0])
            inside.append(_inside(spans[own], year * PLACES + np.arange(PLACES)))
        weights = _layers(np.concatenate(values)).fit(np.vstack(inside), np.ones(len(sample)))
        model.regression = replace(unweighted, weights=weights)
        return model

    def within_year(self, rows: csr_array, folds: NDArray, year: int) -> Iterator[WithinYear]:
        """``year`` is a position on the timeline. Nothing is given if no document is near it."""
        window = self._window(year)
        if len(window.members):
            values, weights = window.layers(rows, folds)
            distribution = _layers(values).distribution(self.regression.weights).astype(float)
            documents = self.regression.documents[window.members]
            for shares, own in zip(level_out(distribution, self._pieces), weights, strict=True):
                best = np.argsort(-own)[:PARALLELS]
                yield WithinYear(shares, documents[best[own[best] > 0]].tolist())

    def _window(self, year: int) -> "_Window":
        if year not in self._windows:
            self._windows[year] = _Window(self.regression, year, self.hyper)
        return self._windows[year]

    @cached_property
    def _pieces(self) -> NDArray[np.int64]:
        """Days that no label of any year tells apart stay equally likely, as those of a month."""
        return place_pieces(self.regression.spans)


class _Window:
    """The regression on the documents of one year, and of half a year on either side."""

    def __init__(self, regression: DayRegression, year: int, hyper: Hyperparameters) -> None:
        middles = regression.spans.mean(axis=1) / PLACES - year
        self.members = members = np.flatnonzero(np.abs(middles - 0.5) < 1)
        self.folds, self.floor = regression.folds[members], hyper.day_floor
        rows = regression.rows.matrix[members]
        self.terms, columns = np.unique(rows.indices, return_inverse=True)
        rows = csr_array((rows.data, columns, rows.indptr), (len(members), len(self.terms)))
        self.postings = rows.T.tocsr()
        # The terms that were dropped still count in a document's likeness to itself.
        penalties = regression.penalties[members] + 1 - (rows**2).sum(axis=1)
        count = -(-len(members) // hyper.day_documents)
        self.parts = [slice(start, None, count) for start in range(count)]
        self.inverses = [
            PairInverse(likeness(rows[part], len(penalties[part])), penalties[part])
            for part in self.parts
        ]
        around = (year - 1) * PLACES + np.arange(3 * PLACES)
        shares = csr_array(normalised(_inside(regression.spans[members], around)))
        self.smoothed = shares @ _smoothing(hyper.day_widths)

    def layers(self, rows: csr_array, folds: NDArray) -> tuple[Matrix, Matrix]:
        """Texts × layers × days, and the weight of each member for each text."""
        alike = (rows[:, self.terms] @ self.postings).toarray()
        weights, crowds = np.zeros_like(alike), np.empty((len(alike), self.smoothed.shape[1]), "f4")
        for fold in np.unique(folds):
            own, out = folds == fold, self.folds == fold
            crowds[own] = _shares(~out[None]) @ self.smoothed
            for part, inverse in zip(self.parts, self.inverses, strict=True):
                weights[own, part] = inverse.solve(alike[own, part].T, out[part]).T
        fitted = weights @ self.smoothed / len(self.parts)
        nearest = _shares(np.maximum(weights, 0) ** 2) @ self.smoothed
        logarithms = np.log(np.hstack([np.maximum(fitted, 0), nearest, crowds]) + self.floor)
        return np.hstack([fitted, logarithms]).reshape(len(alike), -1, PLACES), weights


@cache
def _smoothing(widths: tuple[float, ...]) -> Matrix:
    """From shares of three years' days to the middle year's, in parts of an even spread."""
    distances = np.arange(3 * PLACES)[:, None] - np.arange(PLACES, 2 * PLACES)
    kernels = [gaussian(distances, width) for width in widths]
    return np.hstack([PLACES * kernel / kernel.sum(axis=0) for kernel in kernels]).astype("f4")


def _inside(spans: Spans, days: NDArray[np.integer]) -> Matrix:
    return ((spans[:, :1] <= days) & (days <= spans[:, 1:])).astype(np.float32)


def _shares(weights: NDArray) -> Matrix:
    return (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-20)).astype(np.float32)


def _layers(values: Matrix) -> Layers:
    return Layers(values, np.ones((len(values), 1), np.float32), np.zeros((1, PLACES), np.float32))
