"""Training on a user's collection, with what they should know before trusting the model."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.datelines import holds_own_date
from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.corpus.duplicates import find_copies
from docdater.corpus.split import group_numbers, hold_out
from docdater.dating.admission import (
    check_enough,
    dated_documents,
    list_far_dates,
    on_timeline,
    span_of_collection,
    with_teaching_dates,
)
from docdater.dating.dating_model import DatingModel
from docdater.dating.featuriser import Featuriser
from docdater.dating.known import in_order
from docdater.dating.learning import Fitted, LabelledDocuments, Undated, fit_evidence
from docdater.dating.recipe import Recipe
from docdater.dating.validation import (
    FOLDS,
    Accuracy,
    Difference,
    accuracy_with_years,
    class_accuracy,
    cross_validate,
    measure_difference,
    median_guess,
)
from docdater.errors import TooLittleError
from docdater.evidence.case import Case
from docdater.evidence.columns import usual_columns
from docdater.evidence.fitting import Contribution, Trial
from docdater.features.language import main_language
from docdater.features.pieces import cut_pieces
from docdater.models.base import CrossValidates, StopsEarly
from docdater.options import parse_settings

logger = logging.getLogger(__name__)

NONE = "none"
"""In place of the columns to use."""
_MANY_OWN_DATES = 0.05
_NO_UNDATED = Undated()


@dataclass(frozen=True)
class Choices:
    """The arguments of ``api.train``. What is ``None`` is found in the collection."""

    language: str | None = None
    model: str = "dater"
    years: tuple[int, int] | None = None
    periods: Sequence[int] = ()
    spans_from: int | None = None
    mask_dates: bool = False
    seed: int = 0
    settings: Mapping[str, Any] | None = None
    use: Sequence[str] | None = None
    clues: Sequence[str] | None = None
    calendar: Calendar = "gregorian"
    fields: Sequence[str] = ()
    from_datelines: bool = True
    whole: bool = True
    """Whether the undated documents are indexed too, and any number of dated ones will do."""

    def completed(self, documents: Sequence[Document]) -> "Choices":
        """With the language and the columns, each as a tuple."""
        cases, given = list(map(Case, documents)), (self.settings or {}).get("evidence", {})
        named = {"use": self.use, "clues": self.clues}
        found: dict[str, Any] = {}
        for kind, columns in named.items():
            if columns is None and kind not in given and self.model == "dater":
                columns = usual_columns(cases, kind == "clues")
            columns = [columns] if isinstance(columns, str) else list(columns or ())
            is_none = [name.lower() for name in columns] == [NONE]
            found[kind] = () if is_none and not any(c.cell(NONE) for c in cases) else tuple(columns)
        for kind, other in (("use", "clues"), ("clues", "use")):
            if named[kind] is None:
                taken = {name.lower() for name in found[other]}
                found[kind] = tuple(name for name in found[kind] if name.lower() not in taken)
        language = self.language or main_language([document.text for document in documents])
        return replace(self, language=language, **found)

    def timeline(self, span: tuple[int, int]) -> Timeline:
        spans_from = (
            self.periods[0] if self.spans_from is None and self.periods else self.spans_from
        )
        return Timeline(*span, tuple(self.periods), spans_from)

    def recipe(self, timeline: Timeline) -> Recipe:
        further = dict(self.settings or {})
        columns = {
            kind: names for kind, names in (("use", self.use), ("clues", self.clues)) if names
        }
        choices = {
            "language": self.language,
            "timeline": timeline,
            "limited": self.years is not None,
            "models": [self.model],
            "mask_dates": self.mask_dates,
            "seed": self.seed,
            "options": {self.model: further["options"]} if "options" in further else {},
            "evidence": {**further.get("evidence", {}), **columns},
            "calendar": self.calendar,
            "fields": self.fields,
        }
        return parse_settings(Recipe, further | choices)


class Suspect(NamedTuple):
    """A catalogue date that the evidence contradicts.

    Args:
        id: The document's.
        catalogue: Its date in the catalogue.
        year: What the rest of the collection says.
    """

    id: str
    catalogue: Interval
    year: int


@dataclass(frozen=True)
class Training:
    """A trained model, and how far it can be trusted.

    Args:
        model: The model, fitted to all the dated documents.
        documents: How many those are.
        accuracy: Of cross-validation. ``dater`` withholds the year of each dateline for it.
            ``None`` if ``date`` had too few dated documents to measure it.
        median_guess: The same for always answering with the median year.
        own_dates: How many texts contain their own date.
        other_masking: Where those are many: ``dater``'s accuracy with the datelines' years, or
            another model's with the opposite choice of ``mask_dates``.
        suspects: The dates that the evidence contradicts, the most contradicted first.
        objections: By a suspect's id, what speaks against its date.
        copies: The ids of each set of documents whose texts are the same or nearly so.
        worths: What each source of evidence adds.
        difference: How the collection's undated documents differ, if it has enough of them.
        from_datelines: How many of the dated documents have only their own dateline for it.
        trial: The held-out answers from which ``accuracy`` is worked out.
    """

    model: DatingModel
    documents: int
    accuracy: Accuracy | None
    median_guess: Accuracy | None
    own_dates: int
    other_masking: Accuracy | None
    suspects: list[Suspect]
    objections: dict[str, str] = field(default_factory=dict)
    copies: list[list[str]] = field(default_factory=list)
    worths: list[Contribution] = field(default_factory=list)
    difference: Difference | None = None
    from_datelines: int = 0
    trial: Trial | None = field(default=None, repr=False, compare=False)


def train_collection(documents: Sequence[Document], choices: Choices) -> Training:
    documents = in_order(documents) if choices.whole else documents
    choices = choices.completed(documents)
    every = with_teaching_dates(documents, choices.from_datelines, choices.years, choices.calendar)
    dated = dated_documents(every, quietly=choices.whole)
    if not choices.whole:
        check_enough(dated)
    list_far_dates(dated)
    span = choices.years or span_of_collection(dated, every, choices.clues or (), choices.whole)
    timeline = choices.timeline(span) if span else None
    # Without a timeline, nothing reads the recipe's.
    recipe = choices.recipe(timeline or Timeline(1, 2))
    dated = on_timeline(dated, timeline) if timeline else []
    recipe.check_evidence(documents if choices.whole else dated, documents)
    taught = {id(document) for document in dated}
    rest = [one for one in every if id(one) not in taught and one.text.strip()]
    ordered = [*dated, *rest * choices.whole]
    masking = Featuriser(recipe.language, recipe.mask_dates)
    copies = find_copies([masking.prepare(document.text) for document in ordered])
    groups = group_numbers(copies, [document.group for document in ordered])
    undated = Undated(rest, choices.whole, groups[len(dated) :])
    try:
        check_enough(dated)
        logger.info("Learning %s from %d documents.", timeline, len(dated))
        training = _with_wording(dated, groups[: len(dated)], undated, recipe)
    except TooLittleError:
        if not choices.whole:
            raise
        fitted = fit_evidence(
            "dater", None, masking, dated, groups[: len(dated)], undated, recipe, timeline
        )
        training = _weighed(fitted, recipe)
    return replace(training, copies=_copies(dated, copies))


def _with_wording(
    dated: Sequence[Document], groups: NDArray[np.int64], undated: Undated, recipe: Recipe
) -> Training:
    if (count := len(np.unique(groups))) < FOLDS:
        raise TooLittleError(
            f"Cross-validation takes at least {FOLDS} groups, and there are {count}. "
            "Choose a --group-column with more values."
        )
    labelled, fitted = _train(dated, groups, recipe, undated)
    if isinstance(fitted.model.model, CrossValidates):
        return _weighed(fitted, recipe)
    # Only a distribution can say how unlikely a date is, so dater lists every model's suspects.
    checked = _train(dated, groups, recipe.model_copy(update={"models": ("dater",)}))[1]
    training = _weighed(checked, recipe)
    held_out, accuracy = _validated(labelled, fitted, recipe)
    known = replace(checked.model.known, held_out=held_out)
    flipped, other = recipe.model_copy(update={"mask_dates": not recipe.mask_dates}), None
    if training.other_masking:
        other = _validated(*_train(dated, groups, flipped), flipped)[1]
    every, labels = np.arange(len(dated)), labelled.examples.labels
    return replace(
        training,
        model=replace(fitted.model, known=known),
        accuracy=accuracy,
        median_guess=median_guess(labels, groups, every, recipe.timeline, recipe.seed),
        other_masking=other,
        worths=[],
        trial=None,
    )


def _train(
    dated: Sequence[Document], groups: NDArray, recipe: Recipe, undated: Undated = _NO_UNDATED
) -> tuple[LabelledDocuments, Fitted]:
    name, texts = recipe.models[0], [document.text for document in dated]
    featuriser = Featuriser.fit(texts, recipe)
    inputs = featuriser.inputs(texts)
    pieces = cut_pieces(inputs.sentence_counts(), recipe.augmentation)
    labelled, earlier = (
        LabelledDocuments.of(dated, inputs, featuriser, recipe, pieces, groups),
        None,
    )
    if isinstance(recipe.build(name), StopsEarly):
        held = hold_out(labelled.examples.labels, groups, 0.2, recipe.seed)
        earlier = labelled.fit(name, recipe, np.flatnonzero(~held), np.flatnonzero(held)).model
    return labelled, labelled.fit(name, recipe, np.arange(len(texts)), None, earlier, undated)


def _validated(
    labelled: LabelledDocuments, fitted: Fitted, recipe: Recipe
) -> tuple[dict, Accuracy]:
    """The held-out classes of a model that gives no distribution, and their accuracy."""
    held_out = cross_validate(fitted.model, labelled, recipe)
    return held_out.classes, class_accuracy(held_out, labelled.examples.labels, recipe.timeline)


def _weighed(fitted: Fitted, recipe: Recipe) -> Training:
    model, trial = fitted.model, fitted.trial
    dated = [case.document for case in fitted.cases[: model.known.trained]]
    own_dates = sum(map(_holds_own_date, fitted.cases[: len(dated)]))
    accuracy = guess = with_years = None
    if trial:
        labels = model.timeline.clip([[one.date.earliest, one.date.latest] for one in dated])
        groups = model.evidence.index.groups[: len(dated)]
        accuracy = Accuracy.of_distributions(trial.labels, trial.by_year, model.timeline)
        guess = median_guess(labels, groups, trial.rows, model.timeline, recipe.seed)
        if own_dates >= _MANY_OWN_DATES * len(dated):
            with_years = accuracy_with_years(fitted)
    objected = [(fitted.cases[one.row].document, one) for one in fitted.objections]
    return Training(
        model,
        len(dated),
        accuracy,
        guess,
        own_dates,
        with_years,
        [Suspect(document.id, document.date, one.year) for document, one in objected],
        {document.id: one.text for document, one in objected},
        worths=trial.contributions if trial else [],
        difference=measure_difference(fitted),
        from_datelines=sum(document.dated_by_text for document in dated),
        trial=trial,
    )


def _holds_own_date(case: Case) -> bool:
    """Most datelines settle it, and spare a search of the whole text."""
    date, written = case.document.date, case.dateline
    year = date.earliest if date.earliest == date.latest else None
    if year and written and written.year == year % 10**written.year_digits:
        return True
    return holds_own_date(case.document.text, date)


def _copies(dated: Sequence[Document], copies: NDArray[np.int64]) -> list[list[str]]:
    families: dict[int, list[str]] = {}
    for number, document in zip(copies.tolist(), dated, strict=False):
        families.setdefault(number, []).append(document.id)
    return [ids for ids in families.values() if len(ids) > 1]
