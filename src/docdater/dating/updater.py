"""Teaching a trained model an editor's decisions, in a fraction of the time that training takes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES
from docdater.corpus.document import Document
from docdater.corpus.duplicates import find_copies
from docdater.dating.correction import corrected, wording_rows
from docdater.dating.dating_model import DatingModel
from docdater.dating.day_memory import DayMemory
from docdater.dating.held_out import held_out_text
from docdater.dating.known import keys_of
from docdater.dating.update import Decided, Update, UpdatedDater, Wordings, text_key
from docdater.errors import StaleError
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, EvidenceSettings, Training
from docdater.evidence.combination import Combination
from docdater.evidence.limits import is_outside
from docdater.evidence.registry import SOURCES
from docdater.evidence.weighing import weigh_sources
from docdater.models.dater import Dater

# Weighing takes most of an update's time, and a few more decisions hardly move the weights.
FIRST_WEIGHING = 100
GROWTH = 1.5


class Updater:
    """It keeps what does not depend on the decisions, so that each further update is quick.

    Args:
        model: A trained ``dater``.
        settings: The columns that it was trained with.
        documents: The whole collection, with the documents that it was trained on.
    """

    def __init__(
        self, model: DatingModel, settings: EvidenceSettings, documents: Sequence[Document]
    ) -> None:
        assert model.evidence is not None
        assert isinstance(model.model, Dater)
        self.model, self.settings, self._evidence = model, settings, model.evidence
        self._memory = DayMemory(model.model)
        cases = [model.case(document) for document in documents if document.text.strip()]
        self.others = [case.document for case in cases if case.own is None]
        trained = {case.own: case for case in cases if case.own is not None}
        if len(trained) < len(model.evidence.archive.ids):
            raise StaleError("Texts that the model learnt from have changed. Train it again.")
        self._trained = [trained[row] for row in range(len(trained))]
        self._places = {document.id: row for row, document in enumerate(self.others)}

    def update(self, dates: Mapping[str, Interval], earlier: Update | None = None) -> Update:
        """``dates`` are a person's, by id, the oldest first. ``earlier`` lends its weights."""
        timeline = self.model.timeline
        dates = {id_: date for id_, date in dates.items() if not is_outside(date, timeline)}
        rows = np.array([self._places[id_] for id_ in dates if id_ in self._places], np.int64)
        new = [self.others[row] for row in rows]
        keys = keys_of([one.id for one in new], [one.text for one in new])
        if not dates:
            return Update(self._wordings, Decided(keys, rows, 0), self._evidence, self._memory)
        training = self._training(dates, new)
        wordings = self._corrected(training.archive, rows)
        weighed = earlier.decided.weighed if earlier else 0
        weights = earlier.evidence if earlier else self._evidence
        evidence = None if _is_due(len(dates), weighed) else _with_weights_of(weights, training)
        if evidence is None:
            evidence, weighed = self._weighed(training, wordings, rows), len(dates)
        return Update(wordings, Decided(keys, rows, weighed), evidence, self._memory)

    @cached_property
    def rows(self) -> csr_array:
        """``others`` × terms."""
        return wording_rows(self._texts)

    @cached_property
    def _texts(self) -> list[str]:
        return [self.model.featuriser.prepare(document.text) for document in self.others]

    @cached_property
    def _wordings(self) -> Wordings:
        keys = np.array(list(map(text_key, self._texts)), np.uint64)
        if not self.others:
            return Wordings(keys, np.empty((0, 0), np.float32), np.empty(0), [])
        found = self.model.predict([document.text for document in self.others])
        by_year = np.asarray(found.distribution, np.float32)
        return Wordings(keys, by_year, np.asarray(found.caution), list(found.warnings or ()))

    def _training(self, dates: Mapping[str, Interval], new: list[Document]) -> Training:
        """The training documents with any decided dates, and then the ``new`` decided ones."""
        cases = [
            self._case(case.document, dates, case.own) if case.document.id in dates else case
            for case in self._trained
        ]
        cases += [self._case(one, dates, row) for row, one in enumerate(new, len(cases))]
        groups = self._evidence.archive.groups
        if new:
            groups = np.append(groups, groups.max() + 1 + find_copies([one.text for one in new]))
        documents, model = [case.document for case in cases], self.model
        archive = Archive.of(documents, groups, model.timeline, model.reading.calendar)
        return Training(cases, archive, self.settings)

    def _case(self, document: Document, dates: Mapping[str, Interval], row: int | None) -> Case:
        return Case(replace(document, date=replace(dates[document.id], inferred=True)), row)

    def _corrected(self, archive: Archive, rows: NDArray[np.int64]) -> Wordings:
        if not len(rows):
            return self._wordings
        first, last = (archive.spans[-len(rows) :] // PLACES).T[:, :, None]
        years = np.arange(archive.years)
        inside = ((first <= years) & (years <= last)).astype(np.float32)
        groups = archive.groups[-len(rows) :]
        by_year = corrected(self._wordings.by_year, self.rows, rows, inside, groups)
        return replace(self._wordings, by_year=by_year)

    def _weighed(self, training: Training, wordings: Wordings, rows: NDArray) -> Combination:
        texts = [self.model.featuriser.prepare(case.document.text) for case in training.cases]
        text = held_out_text(UpdatedDater(self.model, wordings, rows, self._memory), texts)
        # Decisions do not change what the wording says of days, so its weight stays.
        written_day = self._evidence.weights.written_day
        return weigh_sources(training, text, self.model.timeline, written_day)[0]


def _is_due(decisions: int, weighed: int) -> bool:
    """Whether the decisions have become many more, or many fewer, since the last weighing."""
    fewer, more = sorted([decisions, weighed])
    return more >= max(FIRST_WEIGHING, GROWTH * fewer)


def _with_weights_of(weighed: Combination, training: Training) -> Combination | None:
    """The same sources on a longer archive; ``None`` if that no longer allows the same."""
    kept = [(type(source), source.name) for source in weighed.sources]
    kinds = (kind for kind in SOURCES.values() if kind in dict(kept))
    proposed = (source for kind in kinds for source in kind.propose(training))
    sources = [source for source in proposed if (type(source), source.name) in kept]
    if len(sources) != len(kept):
        return None
    combination = replace(weighed, archive=training.archive, sources=sources)
    layers = (
        [own.shape[1] for own in one.measure(training.cases[:1]).ratios]
        for one in (weighed, combination)
    )
    return combination if next(layers) == next(layers) else None
