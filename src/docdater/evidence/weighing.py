"""Learning, on held-out documents, which sources to keep and how much each weighs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import median_year, normalised
from docdater.chronology.places import PLACES
from docdater.chronology.timeline import Timeline
from docdater.evidence.base import Case, Training
from docdater.evidence.combination import Array, Combination, Weights, gates_of
from docdater.evidence.registry import SOURCES
from docdater.models.loglinear import MISLABELLED, Layers
from docdater.scoring.years import year_errors

WIDTHS = (12, 75, 600)
SHRINKAGE = 2.0
# An editor had to work out the date of such a document, as will be so of those to come.
LIKE_UNDATED = 20
MOST_DOCUMENTS = 3000
MOST_ENTRIES = 1_500_000
DAY_DOCUMENTS = 600
LEAST_DAY_DOCUMENTS = 50
BATCH = 200
# A source is kept if its held-out gain is this many standard errors above nothing.
LEAST_GAIN = 1.0


class Worth(NamedTuple):
    """How well held-out documents are dated once a source has joined those before it.

    Args:
        source: Its name.
        gain: What it adds to the mean log-probability of the right years.
        exact: The share of documents whose likeliest year is right.
        mean_error: In years.
        kept: Whether it has any weight.
    """

    source: str
    gain: float
    exact: float
    mean_error: float
    kept: bool


@dataclass(frozen=True)
class HeldOutText:
    """What the wording says of training documents, each without its fold."""

    by_year: Callable[[NDArray[np.int64]], NDArray[np.floating]]
    within_years: Callable[[NDArray[np.int64], NDArray[np.int64]], Array]
    """Given rows and a year's position for each: the probability of each place."""


def weigh_sources(
    training: Training, text: HeldOutText, timeline: Timeline
) -> tuple[Combination, list[Worth]]:
    """The dateline's year is withheld throughout, as an undated document would lack it."""
    sources = [source for kind in SOURCES.values() for source in kind.propose(training)]
    unweighted = Weights(np.array(WIDTHS, float), SHRINKAGE, np.empty(0), np.empty(0))
    everything = Combination(training.archive, sources, unweighted)
    importance = np.where(list(map(_is_like_the_undated, training.cases)), LIKE_UNDATED, 1.0)
    most = min(MOST_DOCUMENTS, MOST_ENTRIES // training.archive.years + 1000)
    draws = np.random.default_rng(0).exponential(size=len(importance)) / importance
    rows = np.sort(np.argsort(draws)[:most])
    # A document that was sure to be drawn keeps its importance, and the others stand for many.
    weights = importance[rows] / -np.expm1(-importance[rows] * draws[rows].max())
    trial = _Trial(everything, training.cases, rows, weights / weights.max(), text, timeline)
    worths = list(trial.run())
    kept = [source for source, worth in zip(sources, worths[1:], strict=True) if worth.kept]
    combination = Combination(training.archive, kept, replace(unweighted, years=trial.weights()))
    days = _weigh_days(combination, training.cases, text)
    return replace(combination, weights=replace(combination.weights, days=days)), worths


def _is_like_the_undated(case: Case) -> bool:
    return case.document.date.inferred or not case.bears_year


def in_batches(rows: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
    return (rows[start : start + BATCH] for start in range(0, len(rows), BATCH))


class _Trial:
    """Adds one source after another, scoring each half of the documents by the other's weights."""

    def __init__(
        self,
        combination: Combination,
        cases: Sequence[Case],
        rows: NDArray[np.int64],
        importance: NDArray[np.floating],
        text: HeldOutText,
        timeline: Timeline,
    ) -> None:
        self.combination, self.importance, self.timeline = combination, importance, timeline
        self.text = text.by_year(rows)
        self.labels = timeline.years[combination.archive.spans[rows] // PLACES]
        self.inside = timeline.partitions["year"].touched(self.labels).astype(np.float32)
        self.halves = np.array([combination.half(row) for row in rows])
        parts = [self._measure([cases[row] for row in some]) for some in in_batches(rows)]
        written, related, gates = zip(*parts, strict=True)
        self.written, self.related = (
            [np.concatenate(own) for own in zip(*batches, strict=True)]
            for batches in (written, related)
        )
        self.gates = np.concatenate(gates)
        self.kept: list[Array] = []
        self.fitted: NDArray[np.floating] = np.zeros((2, self.gates.shape[1], 0))

    def run(self) -> Iterator[Worth]:
        best = self.text
        yield self._worth("wording", best, best)._replace(kept=True)
        for written, likelihood in zip(self.combination.written, self.written, strict=True):
            before, best = best, normalised(self.text * likelihood)
            # Its own rates say how far to trust it, and no year may be left to gain on.
            yield self._worth(written.name, best, before)._replace(kept=True)
        if self.related:
            # What the wording's own weight gains is no source's merit.
            best, self.fitted = self._cross_fit([])
        for source, layers in zip(self.combination.related, self.related, strict=True):
            distribution, fitted = self._cross_fit([*self.kept, layers])
            yield (worth := self._worth(source.name, distribution, best))
            if worth.kept:
                best, self.kept, self.fitted = distribution, [*self.kept, layers], fitted

    def weights(self) -> NDArray[np.floating]:
        if not self.kept:
            return np.empty(0)
        whole = self._layers(self.kept).fit(self.inside, self.importance, self.fitted.mean(axis=0))
        return np.array([*self.fitted, whole])

    def _measure(self, cases: list[Case]) -> tuple[list[NDArray], list[Array], Array]:
        combination = self.combination
        measured = combination.measure(cases, with_year=False)
        firsts = range(1, len(combination.written))
        written = [[combination.read(case, False, first) for case in cases] for first in firsts]
        by_year = [combination.written_years(own) for own in (*written, measured.written)]
        return by_year, measured.year_layers(), gates_of(measured.written)

    def _layers(self, related: list[Array]) -> Layers:
        layers = self.combination.year_layers(related, self.gates, self.text)
        return replace(layers, offset=layers.offset + np.log(self.written[-1], dtype=np.float32))

    def _cross_fit(self, related: list[Array]) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        layers, distribution = self._layers(related), np.empty(self.text.shape)
        fitted = np.zeros((*self.fitted.shape[:2], layers.values.shape[1]))
        fitted[:, :, : self.fitted.shape[2]] = self.fitted
        for half, start in enumerate(fitted):
            if (seen := self.halves != half).any():
                fitted[half] = layers.take(seen).fit(
                    self.inside[seen], self.importance[seen], start
                )
            distribution[~seen] = layers.take(~seen).distribution(fitted[half])
        return distribution, fitted

    def _worth(self, name: str, after: NDArray[np.floating], before: NDArray[np.floating]) -> Worth:
        weights, chance = normalised(self.importance), MISLABELLED * self.inside.mean(axis=1)
        gains = np.subtract(
            *(np.log((own * self.inside).sum(1) + chance) for own in (after, before))
        )
        gain = float(weights @ gains)
        error = np.sqrt(weights**2 @ (gains - gain) ** 2)
        exact = self.inside[np.arange(len(after)), after.argmax(axis=1)]
        errors = year_errors(self.labels, median_year(after, self.timeline))
        kept = bool(gain > LEAST_GAIN * error)
        return Worth(name, gain, float(weights @ exact), float(weights @ errors), kept)


def _weigh_days(combination: Combination, cases: Sequence[Case], text: HeldOutText) -> NDArray:
    """On documents in their own year. Written dates are left out, so that each of them teaches."""
    spans = combination.archive.spans
    fine = np.flatnonzero((spans[:, 1] - spans[:, 0] < PLACES - 1) & combination.archive.closed)
    if not combination.related or len(fine) < LEAST_DAY_DOCUMENTS:
        return np.empty(0)
    rows = np.sort(np.random.default_rng(0).permutation(fine)[:DAY_DOCUMENTS])
    years = spans[rows].sum(axis=1) // 2 // PLACES
    wording, parts = text.within_years(rows, years), list[Layers]()
    for some in in_batches(np.arange(len(rows))):
        measured = combination.measure([cases[row] for row in rows[some]], with_year=False)
        parts += [measured.day_layers(n, years[[at]], wording[[at]]) for n, at in enumerate(some)]
    layers = Layers(*map(np.concatenate, zip(*(vars(own).values() for own in parts), strict=True)))
    days = years[:, None] * PLACES + np.arange(PLACES)
    inside = (spans[rows, :1] <= days) & (days <= spans[rows, 1:])
    return layers.fit(inside.astype(np.float32), np.ones(len(rows)))
