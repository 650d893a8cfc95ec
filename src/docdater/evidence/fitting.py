"""Learning, on held-out documents, how much each source weighs and how far all can be trusted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.days import Calendar
from docdater.chronology.distribution import median_year, normalised
from docdater.chronology.places import PLACES
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.evidence.axis import Axis
from docdater.evidence.beliefs import with_beliefs
from docdater.evidence.case import Case, Question
from docdater.evidence.combination import Cap, Combination, Layer, Measured, Weights
from docdater.evidence.density import Density
from docdater.evidence.index import Index, IndexedDates, Origin, Postings, Rows
from docdater.evidence.likeness import WORDS, text_terms
from docdater.evidence.posterior import PosteriorSettings
from docdater.evidence.source import EvidenceSettings, Source
from docdater.evidence.sources import SOURCES
from docdater.evidence.stated import Stated
from docdater.models.loglinear import MISLABELLED, Layers, Matrix
from docdater.scoring.years import year_errors

FEWEST_DOCUMENTS = 20
MOST_DOCUMENTS = 3000
MOST_ENTRIES = 1_500_000
ENOUGH_LIKE_UNDATED = 100
FEWEST_HIDDEN, MOST_HIDDEN = 50, 700
STRAYING = 0.15
"""How far a weight may be expected to lie from its usual value."""
WORTHLESS = 0.01
"""A source is left out if its gain, plus one standard error, is less than this."""
USUAL_POWER = 0.8
USUAL_FLATTENING = 0.2
UNSEEN_DOCUMENTS = 3
"""However many documents agree, this many more might have been dated anywhere."""
LEAST_FLOOR = 0.01
CAP_DOCUMENTS = 100
"""The usual power and floor count as much as this many documents."""

Asking = Callable[[Rows], list[Question]]
"""From rows of the index, the questions of those documents, each with its held-out wording."""


class Contribution(NamedTuple):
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
class Trial:
    """How dated documents fare as if they were undated, by weights fitted without them."""

    rows: Rows
    labels: NDArray[np.int64]
    by_year: NDArray[np.floating]
    contributions: list[Contribution]


def indexed(
    cases: Sequence[Case],
    groups: NDArray[np.integer],
    timeline: Timeline | None,
    settings: EvidenceSettings,
    calendar: Calendar,
    limited: bool,
    reach: float,
) -> Combination:
    """Every source that the collection allows, each with its usual weight."""
    sources = [source for kind in SOURCES.values() for source in kind.propose(cases, settings)]
    index = _index(cases, groups, timeline, sources)
    sources = [source.fitted(cases, index, calendar) for source in sources]
    density = Density.of(index) if timeline else None
    return Combination(index, sources, Axis.of(index, calendar, limited, reach), density)


def unweighed(
    cases: Sequence[Case],
    groups: NDArray[np.integer],
    timeline: Timeline | None,
    calendar: Calendar,
) -> Combination:
    """For a model that takes no evidence but the catalogue and the facts."""
    sources = [SOURCES[key]() for key in ("wording", "catalogue", "fact")]
    return Combination(
        _index(cases, groups, timeline, sources), sources, Axis(timeline, calendar, True)
    )


def _index(
    cases: Sequence[Case], groups: NDArray, timeline: Timeline | None, sources: Sequence[Source]
) -> Index:
    postings = {
        kind: Postings.of(terms)
        for source in sources
        for kind, terms in source.terms(cases).items()
    }
    # The report and the queue read the words too.
    postings[WORDS] = postings.get(WORDS) or Postings.of(text_terms(cases)[WORDS])
    dates, ids = (
        IndexedDates.of([case.document for case in cases]),
        [case.document.id for case in cases],
    )
    numbers = np.unique(groups, return_inverse=True)[1]
    return Index(ids, numbers, postings, dates, timeline, dates.slots(timeline))


def fit_weights(
    unweighted: Combination, cases: Sequence[Case], ask: Asking
) -> tuple[Combination, Trial | None]:
    """The dateline's year is withheld throughout, as an undated document would lack it.

    With few documents there is no trial, and every source keeps its usual weight.
    """
    index = unweighted.index
    dated = np.flatnonzero(index.closed)
    floor = max(UNSEEN_DOCUMENTS / (len(dated) + UNSEEN_DOCUMENTS), LEAST_FLOOR)
    usual = Cap(USUAL_POWER, USUAL_FLATTENING, floor)
    if len(dated) < FEWEST_DOCUMENTS:
        return replace(unweighted, weights=Weights(cap=usual._replace(flattening=0))), None
    # An editor had to work out the date of such a document, as will be so of those to come.
    like_undated = np.array([not case.bears_year for case in cases])
    like_undated |= index.dates.origins == Origin.EDITOR
    shuffled = np.random.default_rng(0).permutation(dated)
    most = min(MOST_DOCUMENTS, MOST_ENTRIES // index.years + 1000)
    rows = np.sort(shuffled[np.argsort(~like_undated[shuffled], kind="stable")[:most]])
    sample = _Sample(unweighted, rows, ask)
    steps = list(sample.add_sources())
    kept = {step.source for step in steps if step.kept}
    last = [step for step in steps if step.kept][-1]
    cap = sample.cap(last, like_undated[rows], usual)
    weights = Weights(years=sample.year_weights(kept), days=sample.day_weights(kept), cap=cap)
    judged = like_undated[rows] | (like_undated[rows].sum() < ENOUGH_LIKE_UNDATED)
    contributions = [sample.contribution(step, cap, judged) for step in steps]
    trial = Trial(
        rows[judged], sample.labels[judged], sample.answers(last, cap)[judged], contributions
    )
    fitted = unweighted.without({step.source for step in steps} - kept)
    return replace(fitted, weights=weights), trial


def fit_joint_weights(evidence: Combination, fold: Rows, ask: Asking) -> Combination:
    """How far undated documents may be believed, from a ``fold`` whose dates are all hidden.

    No wording of that fold was scored with its labels, so its documents know nothing of each other.
    """
    index = evidence.index
    rows = fold[index.closed[fold]]
    rows = rows[:: len(rows) // MOST_HIDDEN + 1]
    if len(rows) < FEWEST_HIDDEN or not (evidence.parallels and index.timeline):
        return evidence
    hidden = index.with_dates({row: Document("", "") for row in rows.tolist()})
    questions = [one._replace(with_year=False) for one in ask(rows)]
    joint = with_beliefs(
        replace(evidence.without(["catalogue"]), index=hidden), questions, PosteriorSettings()
    )
    layers, offsets, gates = [], [], []
    for some in joint.batches(len(rows)):
        measured = joint.measure(questions[some])
        alone = joint.inferred_alone(measured)
        layers.append(measured.joint_layers(alone))
        offsets.append(np.log(alone * [stated.on(index.timeline) for stated in measured.stated]))
        gates.append(measured.gates)
    every, labels = _joined(layers), index.timeline.years[index.spans[rows] // PLACES]
    values = np.stack([layer.values for layer in every.values()], axis=1)
    usual = np.tile([layer.usual for layer in every.values()], (2, 1))
    inside = index.timeline.partitions["year"].touched(labels).astype(np.float32)
    fitted = Layers(values, np.concatenate(gates), np.concatenate(offsets, dtype=np.float32)).fit(
        inside, np.ones(len(inside)), usual, (usual, STRAYING)
    )
    years = evidence.weights.years | dict(zip(every, map(tuple, fitted.T.tolist()), strict=True))
    return replace(evidence, weights=evidence.weights.model_copy(update={"years": years}))


def fit_unseen_years(evidence: Combination, undated: Sequence[Question]) -> Combination:
    """With the share of the ``undated`` documents that seem to come from each run of them."""
    if not (undated and evidence.axis.shares and evidence.density):
        return evidence
    batches = (evidence.measure(undated[rows]) for rows in evidence.batches(len(undated)))
    inferred = np.vstack(list(map(evidence.inferred, batches)))
    novelty = np.array([question.novelty for question in undated])
    return replace(evidence, axis=evidence.axis.fitted(inferred, novelty, evidence.density.prior))


class _Step(NamedTuple):
    source: str
    inferred: NDArray[np.floating]
    written: NDArray[np.floating]
    gains: NDArray[np.floating]
    kept: bool


class _Sample:
    """Some dated documents. Each half of them is scored by the other half's weights."""

    def __init__(self, evidence: Combination, rows: Rows, ask: Asking) -> None:
        index = evidence.index
        assert index.timeline is not None
        self.evidence, self.timeline, self.spans = evidence, index.timeline, index.spans[rows]
        self.labels = self.timeline.years[self.spans // PLACES]
        self.inside = self.timeline.partitions["year"].touched(self.labels).astype(np.float32)
        self.halves = np.unique(index.groups[rows], return_inverse=True)[1] % 2
        assert evidence.density is not None
        self.prior = evidence.density.prior
        self.fine = (self.spans[:, 1] - self.spans[:, 0] < PLACES - 1) & (index.slots > 1)
        years, days, written, gates = [], [], [], []
        for some in evidence.batches(len(rows)):
            measured = evidence.measure([one._replace(with_year=False) for one in ask(rows[some])])
            fine = np.flatnonzero(self.fine[some])
            years.append(measured.year_layers)
            if len(fine):
                days.append(measured.day_layers(fine, self.spans[some][fine].sum(1) // 2 // PLACES))
            written.append(self._written(measured))
            gates.append(measured.gates)
        self.years, self.days, self.written = map(_joined, (years, days, written))
        self.gates = np.concatenate(gates)
        self.fitted: dict[str, NDArray[np.floating]] = {}

    def add_sources(self) -> Iterator[_Step]:
        """One after another, each scored by what it adds to those before it."""
        names = list[str]()
        written: NDArray[np.floating] = np.ones(self.inside.shape)
        inferred, chances = normalised(written), self._chances(normalised(written))
        for source in self.evidence.sources:
            added = [name for name, layer in self.years.items() if layer.source == source.name]
            if not (added or source.name in self.written):
                continue
            reading = self.written[source.name].values if source.name in self.written else written
            after, fitted = self._cross_fit(names + added, reading) if added else (inferred, {})
            gains = self._chances(normalised(after * reading)) - chances
            at_best = gains.mean() + gains.std() / np.sqrt(len(gains))
            # Where no year is left to gain on, a source may still tell the days of one.
            kept = not source.is_optional or at_best >= WORTHLESS or chances.mean() > -0.1
            yield _Step(source.name, after, reading, gains, kept)
            if kept:
                names, inferred, written, chances = names + added, after, reading, chances + gains
                self.fitted |= fitted

    def year_weights(self, sources: set[str]) -> dict[str, tuple[float, float]]:
        names = [name for name, layer in self.years.items() if layer.source in sources]
        written = next(reversed(self.written.values())).values
        layers, usual = self._year_layers(names, written)
        start = np.stack([self.fitted[name].mean(axis=0) for name in names], axis=1)
        weights = layers.fit(self.inside, np.ones(len(self.inside)), start, (usual, STRAYING))
        return dict(zip(names, map(tuple, weights.T.tolist()), strict=True))

    def day_weights(self, sources: set[str]) -> dict[str, float]:
        """On documents in their own year. Written dates are left out, so that each teaches."""
        left_out = {source.name for source in self.evidence.sources} - sources
        days = {name: layer for name, layer in self.days.items() if layer.source not in left_out}
        if not days:
            return {}
        layers, inside, usual = self._day_layers(list(days.values()))
        weights = layers.fit(inside, np.ones(len(inside)), usual, (usual, STRAYING))
        return dict(zip(days, weights[0].tolist(), strict=True))

    def cap(self, step: _Step, chosen: NDArray[np.bool_], usual: Cap) -> Cap:
        """What the ``chosen`` documents bear out, as far as they are enough to show it."""
        rows = np.flatnonzero(chosen)[: MOST_ENTRIES // 3 // self.inside.shape[1]]
        inferred, written = step.inferred[rows], step.written[rows]
        held, floors = written * self.inside[rows], np.geomspace(LEAST_FLOOR, 0.9, 24)
        scores: dict[tuple[float, ...], float] = {}
        for powers in product(np.linspace(0.5, 1.15, 14), (0, 0.15, 0.3, 0.45)):
            tempered = Cap(*powers).tempered(inferred, self.prior)
            right, total = (
                np.outer((tempered * likelihood).sum(axis=1), 1 - floors)
                + np.outer(likelihood.mean(1), floors)
                for likelihood in (held, written)
            )
            each = zip(floors, np.log(right / total).sum(axis=0), strict=True)
            scores |= {(*powers, floor): score for floor, score in each}
        best, trust = max(scores, key=scores.__getitem__), len(rows) / (len(rows) + CAP_DOCUMENTS)
        return Cap(*(trust * np.array(best) + (1 - trust) * np.array(usual)).tolist())

    def answers(self, step: _Step, cap: Cap) -> NDArray[np.floating]:
        return normalised(cap.floored(cap.tempered(step.inferred, self.prior)) * step.written)

    def contribution(self, step: _Step, cap: Cap, judged: NDArray) -> Contribution:
        by_year = self.answers(step, cap)[judged]
        exact = self.inside[judged][np.arange(len(by_year)), by_year.argmax(axis=1)]
        errors = year_errors(self.labels[judged], median_year(by_year, self.timeline))
        gain, kept = float(step.gains.mean()), bool(step.kept)
        return Contribution(step.source, gain, float(exact.mean()), float(errors.mean()), kept)

    def _written(self, measured: Measured) -> dict[str, Layer]:
        """For each source that reads dates, the likelihood of its own and of the earlier ones'."""
        names = [source.name for source in self.evidence.sources if source.reads_dates]

        def on_timeline(stated: Stated, sources: list[str]) -> NDArray[np.floating]:
            written = [one for one in stated.written if one.source in sources]
            mentioned = [one for one in stated.mentioned if one.source in sources]
            if len(written) + len(mentioned) < len(stated.written) + len(stated.mentioned):
                stated = replace(stated, written=written, mentioned=mentioned)
            return stated.on(self.timeline)

        return {
            name: Layer(
                name,
                1,
                np.array([on_timeline(stated, names[:count]) for stated in measured.stated]),
            )
            for count, name in enumerate(names, 1)
        }

    def _year_layers(self, names: list[str], written: NDArray) -> tuple[Layers, NDArray]:
        values = np.stack([self.years[name].values for name in names], axis=1)
        usual = np.tile([self.years[name].usual for name in names], (2, 1))
        return Layers(values, self.gates, np.log(written, dtype=np.float32)), usual

    def _day_layers(self, layers: list[Layer]) -> tuple[Layers, Matrix, NDArray]:
        slots, spans = self.evidence.index.slots, self.spans[self.fine]
        in_year = (spans.sum(axis=1) // 2 // PLACES)[:, None] * slots + np.arange(slots)
        first, last = (spans // (PLACES // slots)).T[:, :, None]
        values = np.stack([layer.values for layer in layers], axis=1)
        gates, offset = np.ones((len(spans), 1), np.float32), np.zeros((1, slots), np.float32)
        inside = ((first <= in_year) & (in_year <= last)).astype(np.float32)
        return Layers(values, gates, offset), inside, np.array([[one.usual for one in layers]])

    def _cross_fit(
        self, names: list[str], written: NDArray
    ) -> tuple[NDArray[np.floating], dict[str, NDArray[np.floating]]]:
        """Each document's inferred distribution, and by name the weights of halves × gates."""
        layers, usual = self._year_layers(names, written)
        before = [self.fitted.get(name, np.full((2, 2), self.years[name].usual)) for name in names]
        fitted, inferred = np.stack(before, axis=2).astype(float), np.empty(self.inside.shape)
        silent = replace(layers, offset=np.zeros((1, self.inside.shape[1]), np.float32))
        for half, start in enumerate(fitted):
            if (seen := self.halves != half).any():
                fitted[half] = layers.take(seen).fit(
                    self.inside[seen], np.ones(seen.sum()), start, (usual, STRAYING)
                )
            inferred[~seen] = silent.take(~seen).distribution(fitted[half])
        return inferred, dict(zip(names, np.moveaxis(fitted, 2, 0), strict=True))

    def _chances(self, by_year: NDArray[np.floating]) -> NDArray[np.floating]:
        return np.log((by_year * self.inside).sum(axis=1) + MISLABELLED * self.inside.mean(axis=1))


def _joined(batches: list[dict[str, Layer]]) -> dict[str, Layer]:
    return {
        name: replace(layer, values=np.concatenate([batch[name].values for batch in batches]))
        for name, layer in (batches[0].items() if batches else ())
    }
