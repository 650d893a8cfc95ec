"""The one way in which a model is fitted: its wording, the index, and the sources' weights."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Labels, Timeline
from docdater.corpus.document import Document
from docdater.corpus.duplicates import find_copies
from docdater.corpus.split import group_numbers
from docdater.dating.captions import Caption
from docdater.dating.dating_model import DatingModel
from docdater.dating.featuriser import Featuriser
from docdater.dating.known import KnownDocuments, References, key_of
from docdater.dating.recipe import Recipe
from docdater.evidence.case import Case, Question, questions_of
from docdater.evidence.fitting import (
    Trial,
    fit_joint_weights,
    fit_unseen_years,
    fit_weights,
    indexed,
    unweighed,
)
from docdater.evidence.suspects import Objection, find_suspects
from docdater.models.base import (
    CrossValidates,
    Examples,
    Inputs,
    Model,
    SeesNovelty,
    StopsEarly,
)
from docdater.progress import announce

Rows = NDArray[np.int64]

MOST_UNDATED = 1000
"""Those that show how the undated documents lie, and how they differ from the dated ones."""


@dataclass(frozen=True)
class Undated:
    """The rest of a collection."""

    documents: Sequence[Document] = ()
    are_indexed: bool = False
    """Whether the model is to hold them too, so that any of them can be given a date later."""
    groups: NDArray[np.int64] | None = None
    """Of those that are indexed, numbered along with the dated documents' groups."""


@dataclass(frozen=True)
class Fitted:
    model: DatingModel
    cases: list[Case]
    """Of its index."""
    trial: Trial | None = None
    objections: Sequence[Objection] = ()
    undated: Sequence[Question] = ()
    """A sample."""

    def ask(self, rows: NDArray[np.integer]) -> list[Question]:
        cases = [self.cases[row] for row in rows]
        return questions_of(cases, self.model.prediction(cases))


@dataclass(frozen=True)
class LabelledDocuments:
    """Documents with their dates as labels, joined with their features."""

    documents: Sequence[Document]
    examples: Examples
    featuriser: Featuriser
    pieces: NDArray[np.int64] | None = None
    """``(document, start, stop)`` rows, for models that learn from pieces."""

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        inputs: Inputs,
        featuriser: Featuriser,
        recipe: Recipe,
        pieces: NDArray[np.int64] | None = None,
        groups: NDArray[np.int64] | None = None,
    ) -> Self:
        """Copies are found in the texts as the model reads them, since that is where they leak."""
        if groups is None:
            groups = group_numbers(find_copies(inputs.texts), [one.group for one in documents])
        labels = recipe.timeline.clip([[one.date.earliest, one.date.latest] for one in documents])
        parts = {
            row: _alternatives(one.date, recipe.timeline)
            for row, one in enumerate(documents)
            if one.date.parts
        }
        parts = {row: years for row, years in parts.items() if len(years)}
        examples = Examples(inputs, labels, groups, copies_grouped=True, alternatives=parts)
        return cls(documents, examples, featuriser, pieces)

    def fit(
        self,
        name: str,
        recipe: Recipe,
        rows: Rows,
        validation: Rows | None = None,
        earlier: DatingModel | None = None,
        undated: Undated = Undated(),
    ) -> Fitted:
        """Fit to ``rows``. ``validation`` chooses a stopping point, or ``earlier`` has done so."""
        model: Model = recipe.build(name)
        if earlier and isinstance(earlier.model, StopsEarly):
            model = copy(earlier.model)
        whole = examples = self.examples.take(rows)
        if "pieces" in model.needs and self.pieces is not None:
            examples = self.examples.pieces(self.pieces[np.isin(self.pieces[:, 0], rows)])
        held_out = self.examples.take(validation) if validation is not None else None
        model.learn(examples, held_out if held_out and len(held_out.labels) else None)

        assert whole.groups is not None
        documents, featuriser = [self.documents[row] for row in rows], self._featuriser_for(model)
        return fit_evidence(
            name, model, featuriser, documents, whole.groups, undated, recipe, recipe.timeline
        )

    def _featuriser_for(self, model: Model) -> Featuriser:
        unneeded: dict[str, Any] = {}
        if "embeddings" not in model.needs:
            unneeded["encoder"] = None
        if "entities" not in model.needs:
            unneeded |= {"entities": None, "entities_revision": None}
        if not model.needs:
            unneeded["splitter"] = None
        return replace(self.featuriser, **unneeded)


def _alternatives(date: Interval, timeline: Timeline) -> Labels:
    """The years of those that touch the timeline."""
    years = np.array([[part.earliest, part.latest] for part in date.parts], float)
    return timeline.clip(years[~timeline.outside(years)])


def fit_evidence(
    name: str,
    model: Model | None,
    featuriser: Featuriser,
    dated: Sequence[Document],
    groups: NDArray[np.integer],
    undated: Undated,
    recipe: Recipe,
    timeline: Timeline | None,
) -> Fitted:
    """Index the collection around a ``model`` of its wording, if it has one, and weigh the sources.

    A model that gives no distribution gets only the catalogue and the facts beside it.
    """
    weighs, documents = isinstance(model, CrossValidates | None), list(dated)
    if weighs and undated.are_indexed and undated.groups is not None:
        documents, groups = [*dated, *undated.documents], np.concatenate([groups, undated.groups])
    cases = [Case(document, row) for row, document in enumerate(documents)]
    announce("Weighing the sources of evidence")
    if weighs:
        reach = model.reach if isinstance(model, SeesNovelty) else 0
        evidence = indexed(
            cases, groups, timeline, recipe.evidence, recipe.calendar, recipe.limited, reach
        )
    else:
        evidence = unweighed(cases, groups, timeline, recipe.calendar)
    years = [[one.date.earliest, one.date.latest] for one in dated]
    labels = timeline.clip(years) if timeline else np.zeros((len(dated), 2), np.int64)
    texts = [featuriser.prepare(document.text) for document in dated]
    keys = np.array([key_of(one.id, one.text) for one in documents], np.uint64)
    captions = [list(Caption.of(case)) for case in cases] if weighs else None
    trained = DatingModel(
        name,
        model,
        recipe.seed,
        featuriser,
        References.of([document.id for document in dated], labels, texts),
        {},
        recipe.reading.model_copy(update={} if weighs else {"columns": ()}),
        evidence,
        KnownDocuments(keys, len(dated), np.empty(0, np.int64), {}, None, captions),
    )
    return _weighed(Fitted(trained, cases), undated) if weighs else Fitted(trained, cases)


def _weighed(fitted: Fitted, undated: Undated) -> Fitted:
    model, known = fitted.model, fitted.model.known
    if model.model and (others := fitted.cases[known.trained :]):
        known = replace(known, others=model.predict([case.document.text for case in others]))
        fitted = replace(fitted, model=(model := replace(model, known=known)))
    evidence, trial = fit_weights(model.evidence, fitted.cases, fitted.ask)
    if isinstance(model.model, CrossValidates):
        evidence = fit_joint_weights(evidence, model.model.first_fold(), fitted.ask)
    rest = fitted.cases[known.trained :] if undated.are_indexed else map(Case, undated.documents)
    rest = [case for case in rest if case.document.date.undated]
    sample = rest[:: -(-len(rest) // MOST_UNDATED) or 1]
    questions = questions_of(sample, model.prediction(sample))
    evidence = fit_unseen_years(evidence, questions)
    announce("Checking the catalogue's dates")
    objections = find_suspects(evidence, fitted.ask)
    known = replace(known, suspects=np.array([one.row for one in objections], np.int64))
    model = replace(model, evidence=evidence, known=known)
    return Fitted(model, fitted.cases, trial, objections, questions)
