"""How far apart in time two documents are likely to be, and what one thus tells the other.

A small network learns the class of the gap from the collection's own dated pairs. Its chance for a
class, beside that of any two dated documents, is a likelihood over the gap.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from docdater.chronology.distribution import normalised
from docdater.chronology.places import PLACES
from docdater.evidence.index import Index
from docdater.evidence.pairs import FEATURES, Pairs
from docdater.models.loglinear import Matrix

CLASSES = 8
NARROWEST = 3
"""In days: the first class, where the dates are that fine."""
HIDDEN = 24
EVEN_PAIRS = 300
"""So many pairs that are spread evenly are added to those of the dated documents."""
FEW_DOCUMENTS = 50
"""With as few, the usual odds hardly change. The pull towards them falls with the square."""
STEPS, STEP_PAIRS = 500, 512
_LINKED = 0.8

USUAL_NEARNESS = {
    "rare words": -0.4,
    "rare pairs": 0.5,
    "all words": 3.9,
    "beside the best": 0.2,
    "beside the many": -0.65,
    "rank": -0.75,
    "rank in the exchange": -1.5,
    "other way": 1.3,
    "length": -0.2,
    "other length": -0.25,
    "exchange": 0.55,
    "cites it": 1,
    "is cited by it": 1,
}
"""Before any pair is seen: what each feature adds to the log odds of the narrowest class.

They were fitted to samples of 100 to 2,500 training documents from three editions.
"""
_USUAL_BIAS = -0.3
_USUAL_FALL = np.array([1, 0.8, 0.75, 0.6, 0.45, 0.35, 0.2, 0], np.float32)
USUAL_WIDTHS = np.array([3, 10, 32, 100, 350, 1100, 3700])
USUAL_LINKED = np.array([0.45, 0.28, 0.16, 0.07, 0.025, 0.01, 0.004, 0.001])
USUAL_LINKS = 30
"""Those count as much as this many links."""


@dataclass(frozen=True)
class GapModel:
    widths: NDArray[np.int64]
    """In days: the longest gap of each class but the last, which has all others."""
    base: NDArray[np.floating]
    """How often any two dated documents fall in each class."""
    nearness: Matrix
    """From the features and a constant: the usual log odds of the narrowest class..."""
    fall: Matrix
    """...and how much of them each class gets."""
    hidden: Matrix
    output: Matrix
    """From the hidden units, the features and a constant: what is added to the usual log odds."""
    linked: NDArray[np.floating]
    """How often two documents that belong together fall in each class."""

    NEAR: ClassVar[int] = 3
    """So many classes hold a letter and its answer..."""
    ERA: ClassVar[int] = 5
    """...and so many the documents of one era."""

    @classmethod
    def usual(cls, index: Index) -> Self:
        """With classes from the finest dates that the collection has to a sixth of its span."""
        spans = index.spans[index.closed]
        lengths = np.ptp(spans, axis=1) if len(spans) else np.zeros(1)
        narrowest = max(NARROWEST, PLACES // index.slots // 2, np.quantile(lengths, 0.25) / 2)
        widest = max(index.years * PLACES / 6, 4 * narrowest)
        widths = np.geomspace(narrowest, widest, CLASSES - 1).round().astype(np.int64)
        # Some documents spread evenly, so that no class is empty.
        middles = np.append(spans.mean(axis=1), np.linspace(0, index.years * PLACES, 20))
        ranked = np.sort(middles)
        within = (
            np.searchsorted(ranked, ranked[:, None] + widths, "right")
            - np.arange(1, len(ranked) + 1)[:, None]
        )
        counts = np.diff(within.sum(axis=0), prepend=0, append=len(ranked) * (len(ranked) - 1) / 2)
        even = normalised(
            np.diff(widths, prepend=0, append=max(index.years * PLACES / 2, 2 * widest))
        )
        hidden = np.zeros((len(FEATURES) + 1, HIDDEN), np.float32)
        output = np.zeros((HIDDEN + len(FEATURES) + 1, CLASSES), np.float32)
        nearness = np.array([*(USUAL_NEARNESS.get(name, 0) for name in FEATURES), _USUAL_BIAS], "f")
        base = normalised(counts + EVEN_PAIRS * even)
        return cls(widths, base, nearness, _USUAL_FALL, hidden, output, USUAL_LINKED)

    def fitted(self, pairs: Pairs, own_rows: NDArray[np.integer], index: Index) -> "GapModel":
        """``own_rows`` are those of the pairs' cases. A pair teaches if both dates are fine."""
        ours, theirs = index.spans[own_rows[pairs.cases]], index.spans[pairs.rows]
        fine = np.maximum(np.ptp(ours, axis=1), np.ptp(theirs, axis=1)) <= 2 * self.widths[1]
        if not fine.any():
            return self
        classes = np.searchsorted(self.widths, np.abs(ours - theirs).mean(axis=1))[fine]
        inputs, rng = _with_constant(pairs.features[fine]), np.random.default_rng(0)
        usual, targets = self._usual_logits(inputs), np.eye(CLASSES, dtype=np.float32)[classes]
        weights = [rng.normal(0, 0.3, self.hidden.shape).astype(np.float32), self.output.copy()]
        moments = [np.zeros((2, *one.shape), np.float32) for one in weights]
        shrinkage = (FEW_DOCUMENTS / len(np.unique(pairs.cases[fine]))) ** 2
        for step in range(STEPS):
            some = rng.integers(len(inputs), size=STEP_PAIRS)
            units = _units(inputs[some], weights[0])
            error = (softmax(usual[some] + units @ weights[1], axis=1) - targets[some]) / STEP_PAIRS
            by_unit = error @ weights[1][:HIDDEN].T * (1 - units[:, :HIDDEN] ** 2)
            slopes = (
                inputs[some].T @ by_unit,
                units.T @ error + weights[1] * shrinkage,
            )
            for weight, slope, (mean, square) in zip(weights, slopes, moments, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weight -= (
                    0.03
                    * (1 - step / STEPS)
                    * mean
                    / np.sqrt(square / (1 - 0.99 ** (step + 1)) + 1e-12)
                )
        learnt = replace(self, hidden=weights[0], output=weights[1])
        is_linked = learnt.chances(pairs.features[fine])[:, : self.NEAR].sum(axis=1) > _LINKED
        counts = np.bincount(classes[is_linked], minlength=CLASSES).astype(float)
        return replace(learnt, linked=normalised(counts + USUAL_LINKS * self.linked))

    def chances(self, features: Matrix) -> Matrix:
        """Pairs × classes."""
        inputs = _with_constant(features)
        return softmax(
            self._usual_logits(inputs) + _units(inputs, self.hidden) @ self.output, axis=1
        )

    def ratios(self, features: Matrix) -> Matrix:
        """Pairs × classes: how much likelier such a pair is at each gap than any two documents."""
        return (self.chances(features) / self.base).astype(np.float32)

    def told(self, dates: Matrix, ratios: Matrix, slots: int) -> tuple[Matrix, Matrix]:
        """The log-likelihood that documents at ``dates`` give, as pairs × slots of the timeline.

        It comes in two parts: what the pair says within an era, and what it says of the era.
        """
        era, widths = self.ERA - 1, self.widths_in(slots)
        in_era = ratios[:, : era + 1] @ normalised(self.base[: era + 1]).astype(np.float32)
        wide = -np.diff(np.column_stack([in_era, ratios[:, era + 1 :], np.zeros_like(in_era)]))
        narrow = -np.diff(np.column_stack([ratios[:, : era + 1], in_era]))
        own = Running(dates, widths)
        coarse = np.repeat(wide[:, -1:], dates.shape[1], axis=1)
        for number, step in enumerate(wide[:, :-1].T, era):
            coarse += own.within(number) * step[:, None]
        fine = coarse.copy()
        for number, step in enumerate(narrow.T):
            fine += own.within(number) * step[:, None]
        least = ratios.min(axis=1, keepdims=True)
        fine, coarse = (np.log(np.maximum(one, least)) for one in (fine, coarse))
        return fine - coarse, coarse

    def widths_in(self, slots: int) -> NDArray[np.int64]:
        return (self.widths * slots + PLACES // 2) // PLACES

    def _usual_logits(self, inputs: Matrix) -> Matrix:
        nearness = np.logaddexp(0, inputs @ self.nearness)
        return np.log(self.base, dtype=np.float32) + np.outer(nearness, self.fall)


class Running:
    """Running sums of rows of chances, to read off how much lies within some widths of each."""

    def __init__(self, chances: NDArray[np.floating], widths: NDArray[np.int64]) -> None:
        self._length = chances.shape[1]
        self._widths = np.minimum(widths, self._length).tolist()
        margin = self._margin = max(self._widths) + 1
        sums = self._sums = np.zeros((len(chances), self._length + 2 * margin), chances.dtype)
        np.cumsum(chances, axis=1, out=sums[:, margin:-margin])
        sums[:, -margin:] = sums[:, -margin - 1, None]

    def within(self, number: int) -> NDArray[np.floating]:
        """By the width of that number."""
        last, first = self._margin + self._widths[number], self._margin - self._widths[number] - 1
        return (
            self._sums[:, last : last + self._length] - self._sums[:, first : first + self._length]
        )


def _with_constant(features: Matrix) -> Matrix:
    return np.pad(features, [(0, 0), (0, 1)], constant_values=1)


def _units(inputs: Matrix, hidden: Matrix) -> Matrix:
    return np.hstack([np.tanh(inputs @ hidden), inputs])
