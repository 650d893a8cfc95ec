"""Which day of a year a text belongs to, given the year.

A ridge regression on the documents of about that year gives the text a weight on each of them.
The weights are put at those documents' dates, smoothed, and combined by a log-linear model.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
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
from docdater.models.dater.regression.ridge import PairInverse, likeness, solve_without
from docdater.models.dater.regression.weights import Compact
from docdater.models.loglinear import Layers, Matrix

MIN_DOCUMENTS = 20
CALIBRATED_ON = 1000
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
    inverses: dict[str, NDArray[np.float16]] = field(default_factory=dict)
    """Of the penalised pair matrix, for each part of each year's window."""
    weights: NDArray[np.floating] = field(default_factory=lambda: np.empty(0))
    """Of the layers."""

    def window(self, year: int, most: int) -> tuple[NDArray[np.int64], dict[str, slice]]:
        """The documents of a year and of half a year on either side, and their parts by name."""
        members = np.flatnonzero(np.abs(self.spans.mean(axis=1) / PLACES - year - 0.5) < 1)
        count = -(-len(members) // most)
        return members, {f"{year}/{part}": slice(part, None, count) for part in range(count)}

    def inverted(self, years: int, most: int) -> Self:
        inverses = {}
        for members, parts in (self.window(year, most) for year in range(years)):
            for name, part in parts.items():
                rows = self.rows.matrix[members[part]]
                # The terms that were dropped still count in a document's likeness to itself.
                penalties = self.penalties[members[part]] + 1 - (rows**2).sum(axis=1)
                inverse = PairInverse(likeness(rows, len(penalties)), penalties)
                inverses[name] = inverse.inverse.astype(np.float16)
        return replace(self, inverses=inverses)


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
        unweighted = unweighted.inverted(unweighted.spans.max() // PLACES + 2, hyper.day_documents)
        model, spans = cls(unweighted, hyper), unweighted.spans
        sample = np.random.default_rng(0).permutation(len(spans))[:CALIBRATED_ON]
        years = spans.sum(axis=1) // 2 // PLACES
        values, inside = [], []
        for year in np.unique(years[sample]):
            own = sample[years[sample] == year]
            alike = model.likeness(unweighted.rows.matrix[own])
            values.append(model._window(int(year)).layers(alike, unweighted.folds[own])[0])
            inside.append(_inside(spans[own], year * PLACES + np.arange(PLACES)))
        weights = _layers(np.concatenate(values)).fit(np.vstack(inside), np.ones(len(sample)))
        model.regression = replace(unweighted, weights=weights)
        return model

    def likeness(self, rows: csr_array) -> Matrix:
        """Texts × the regression's documents."""
        return (rows @ self._postings).toarray()

    def within_year(self, alike: Matrix, folds: NDArray, year: int) -> Iterator[WithinYear]:
        """``year`` is a position on the timeline. Nothing is given if no document is near it."""
        window = self._window(year)
        if len(window.members):
            values, weights = window.layers(alike, folds)
            distribution = _layers(values).distribution(self.regression.weights).astype(float)
            closest = self.regression.documents[window.members[weights.argmax(axis=1)]].tolist()
            found = level_out(distribution, self._pieces), closest, weights.max(axis=1) > 0
            for shares, row, is_alike in zip(*found, strict=True):
                yield WithinYear(shares, [row] if is_alike else [])

    def _window(self, year: int) -> "_Window":
        if year not in self._windows:
            self._windows[year] = _Window(self.regression, year, self.hyper)
        return self._windows[year]

    @cached_property
    def _postings(self) -> csr_array:
        return self.regression.rows.matrix.T.tocsr()

    @cached_property
    def _pieces(self) -> NDArray[np.int64]:
        """Days that no label of any year tells apart stay equally likely, as those of a month."""
        return place_pieces(self.regression.spans)


class _Window:
    """The regression on the documents of one year, and of half a year on either side."""

    def __init__(self, regression: DayRegression, year: int, hyper: Hyperparameters) -> None:
        self.members, parts = regression.window(year, hyper.day_documents)
        self.folds, self.floor = regression.folds[self.members], hyper.day_floor
        self.parts = list(parts.values())
        self.inverses = [regression.inverses[name].astype(np.float32) for name in parts]
        around = (year - 1) * PLACES + np.arange(3 * PLACES)
        shares = csr_array(normalised(_inside(regression.spans[self.members], around)))
        self.smoothed = shares @ _smoothing(hyper.day_widths)

    def layers(self, alike: Matrix, folds: NDArray) -> tuple[Matrix, Matrix]:
        """Texts × layers × days, and the weight of each member for each text."""
        alike = alike[:, self.members]
        weights, crowds = np.zeros_like(alike), np.empty((len(alike), self.smoothed.shape[1]), "f4")
        for fold in np.unique(folds):
            own, out = folds == fold, self.folds == fold
            crowds[own] = _shares(~out[None]) @ self.smoothed
            for part, inverse in zip(self.parts, self.inverses, strict=True):
                weights[own, part] = solve_without(inverse, alike[own, part].T, out[part]).T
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
