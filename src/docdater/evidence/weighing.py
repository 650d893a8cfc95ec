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
from docdater.evidence.combination import Array, Combination, Weights, Wording, gates_of, shares_in
from docdater.evidence.registry import SOURCES
from docdater.models.loglinear import MISLABELLED, Layers
from docdater.scoring.years import year_errors

WIDTHS = (12, 75, 600)
SHRINKAGE = 2.0
# An editor had to work out the date of such a document, as will be so of those to come.
LIKE_UNDATED = 20
ENOUGH_LIKE_UNDATED = 1000
DOUBT = 0.2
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
    within_years: Callable[[NDArray[np.int64], NDArray[np.floating]], list[Wording]]
    """Given rows and the distribution of each over the years."""


def weigh_sources(
    training: Training, text: HeldOutText, timeline: Timeline, written_day: float | None = None
) -> tuple[Combination, list[Worth]]:
    """The dateline's year is withheld throughout, as an undated document would lack it.

    ``written_day`` is that weight, where it is known and need not be learnt again.
    """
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
    written_day, worth = trial.written_day(text) if written_day is None else (written_day, [])
    learnt = replace(unweighted, years=trial.weights(), written_day=written_day)
    combination = Combination(training.archive, kept, learnt)
    days = _weigh_days(combination, training.cases, text)
    learnt = replace(learnt, days=days, doubt=_doubt(training.cases))
    return replace(combination, weights=learnt), worths + worth


def _doubt(cases: Sequence[Case]) -> float:
    """Weights learnt on documents that bear their year are too sure of those that do not."""
    alike = sum(map(_is_like_the_undated, cases))
    return DOUBT * (1 - alike / len(cases)) * max(1 - alike / ENOUGH_LIKE_UNDATED, 0)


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
        self.cases, self.rows = cases, rows
        self.best = self.text = text.by_year(rows)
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
        yield self._worth("wording", self.best)._replace(kept=True)
        for written, likelihood in zip(self.combination.written, self.written, strict=True):
            distribution = normalised(self.text * likelihood)
            # Its own rates say how far to trust it, and no year may be left to gain on.
            yield self._worth(written.name, distribution)._replace(kept=True)
            self.best = distribution
        if self.related:
            # What the wording's own weight gains is no source's merit.
            self.best, self.fitted = self._cross_fit([])
        for source, layers in zip(self.combination.related, self.related, strict=True):
            distribution, fitted = self._cross_fit([*self.kept, layers])
            yield (worth := self._worth(source.name, distribution))
            if worth.kept:
                self.best, self.kept, self.fitted = distribution, [*self.kept, layers], fitted

    def written_day(self, text: HeldOutText) -> tuple[float, list[Worth]]:
        """The weight of what the wording says of each year's written day, and its worth."""
        pointed, ratios = np.flatnonzero(self.gates[:, 1]), np.zeros(self.best.shape, np.float32)
        for some in in_batches(pointed):
            written = [self.combination.read(self.cases[row], False) for row in self.rows[some]]
            wording = text.within_years(self.rows[some], self.best[some])
            ratios[some] = self.combination.on_written_day(written, wording)
        if ratios.any(axis=1).sum() < LEAST_DAY_DOCUMENTS:
            return 0, []
        offset = np.log(np.maximum(self.best, 1e-20), dtype=np.float32)
        layers = Layers(ratios[:, None], self.gates[:, 1:], offset)
        weight = layers.fit(self.inside, self.importance)
        worth = self._worth("wording on the written day", layers.distribution(weight))
        return weight.item() * worth.kept, [worth]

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

    def _worth(self, name: str, after: NDArray[np.floating]) -> Worth:
        weights, chance = normalised(self.importance), MISLABELLED * self.inside.mean(axis=1)
        gains = np.subtract(
            *(np.log((own * self.inside).sum(1) + chance) for own in (after, self.best))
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
    certain, parts = years[:, None] == np.arange(combination.archive.years), list[Layers]()
    for some in in_batches(np.arange(len(rows))):
        measured = combination.measure([cases[row] for row in rows[some]], with_year=False)
        for n, within in enumerate(text.within_years(rows[some], certain[some] * 1.0)):
            year = years[some[[n]]]
            parts.append(measured.day_layers(n, year, shares_in(year, within)))
    layers = Layers(*map(np.concatenate, zip(*(vars(own).values() for own in parts), strict=True)))
    days = years[:, None] * PLACES + np.arange(PLACES)
    inside = (spans[rows, :1] <= days) & (days <= spans[rows, 1:])
    return layers.fit(inside.astype(np.float32), np.ones(len(rows)))
