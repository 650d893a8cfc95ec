"""Training on a user's collection, with what they should know before trusting the model."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from docdater.chronology.datelines import holds_own_date
from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.corpus.split import hold_out
from docdater.dating.admission import on_timeline
from docdater.dating.dating_model import DatingModel
from docdater.dating.difference import Difference, measure_difference
from docdater.dating.featured import Featured, Fitted
from docdater.dating.featuriser import Featuriser
from docdater.dating.held_out import held_out_years
from docdater.dating.recipe import Recipe
from docdater.dating.validation import FOLDS, Accuracy, class_accuracy, cross_validate, median_guess
from docdater.errors import InputError
from docdater.evidence.base import Case
from docdater.evidence.suspects import objections
from docdater.evidence.weighing import Worth
from docdater.features.pieces import cut_pieces
from docdater.models.base import CrossValidates, StopsEarly

logger = logging.getLogger(__name__)

_MANY_OWN_DATES = 0.05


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
        median_guess: The same for always answering with the median year.
        own_dates: How many texts contain their own date.
        other_masking: Where those are many: ``dater``'s accuracy with the datelines' years, or
            another model's with the opposite choice of ``mask_dates``.
        suspects: The dates that the evidence contradicts, the most contradicted first.
        objections: By a suspect's id, what speaks against its date.
        copies: The ids of each set of documents whose texts are the same or nearly so.
        worths: What each source of evidence adds.
        difference: How the collection's undated documents differ, if it has enough of them.
    """

    model: DatingModel
    documents: int
    accuracy: Accuracy
    median_guess: Accuracy
    own_dates: int
    other_masking: Accuracy | None
    suspects: list[Suspect]
    objections: dict[str, str] = field(default_factory=dict)
    copies: list[list[str]] = field(default_factory=list)
    worths: list[Worth] = field(default_factory=list)
    difference: Difference | None = None


def train_collection(
    documents: Sequence[Document], recipe: Recipe, undated: Sequence[Document] = ()
) -> Training:
    """``documents`` are dated and have text; ``recipe`` names one model."""
    documents, timeline = on_timeline(documents, recipe.timeline), recipe.timeline
    recipe.check_evidence(documents)
    logger.info("Learning %s from %d documents.", timeline, len(documents))
    featured, fitted = _train(documents, recipe)
    own_dates = sum(holds_own_date(document.text, document.date) for document in documents)
    many, labels = own_dates >= _MANY_OWN_DATES * len(documents), featured.examples.labels
    if fitted.review:
        model, judge = fitted.model, fitted
        accuracy = Accuracy.of(labels, fitted.review.withheld)
        other = Accuracy.of(labels, fitted.review.shown) if many else None
    else:
        # Only a distribution can say how unlikely a date is, so dater judges for every model.
        judge = _train(documents, recipe.model_copy(update={"models": ("dater",)}))[1]
        model, accuracy = _validated(featured, fitted, judge, recipe)
        flipped = recipe.model_copy(update={"mask_dates": not recipe.mask_dates})
        other = _validated(*_train(documents, flipped), judge, flipped)[1] if many else None
    return Training(
        model,
        len(documents),
        accuracy,
        median_guess(featured.examples, timeline, recipe.seed),
        own_dates,
        other,
        *_suspects(documents, judge),
        _copies(featured),
        fitted.worths,
        measure_difference(model, documents, undated, fitted.review) if fitted.review else None,
    )


def _train(documents: Sequence[Document], recipe: Recipe) -> tuple[Featured, Fitted]:
    name, texts = recipe.models[0], [document.text for document in documents]
    featuriser = Featuriser.fit(texts, recipe)
    inputs = featuriser.inputs(texts)
    pieces = cut_pieces(inputs.sentence_counts(), recipe.augmentation)
    featured = Featured.of(documents, inputs, featuriser, recipe, pieces)
    labels, groups = featured.examples.labels, np.asarray(featured.examples.groups)
    if groups.max() + 1 < FOLDS:
        raise InputError(
            f"Cross-validation takes at least {FOLDS} groups, and there are {groups.max() + 1}. "
            "Choose a --group-column with more values."
        )
    earlier = None
    if isinstance(recipe.build(name), StopsEarly):
        held = hold_out(labels, groups, 0.2, recipe.seed)
        earlier = featured.fit(name, recipe, np.flatnonzero(~held), np.flatnonzero(held)).model
    return featured, featured.fit(name, recipe, np.arange(len(texts)), earlier=earlier)


def _validated(
    featured: Featured, fitted: Fitted, judge: Fitted, recipe: Recipe
) -> tuple[DatingModel, Accuracy]:
    """The model with its held-out answers and the judge's suspects, and its accuracy."""
    held_out = cross_validate(fitted.model, featured, recipe)
    assert judge.model.known is not None
    model = replace(fitted.model, known=replace(judge.model.known, classes=held_out.classes))
    return model, class_accuracy(held_out, featured.examples.labels, recipe.timeline)


def _suspects(documents: Sequence[Document], judge: Fitted) -> tuple[list[Suspect], dict[str, str]]:
    model, evidence, review = judge.model.model, judge.model.evidence, judge.review
    assert isinstance(model, CrossValidates)
    assert evidence is not None
    assert review is not None
    suspects, against = [], {}
    texts = held_out_years(model, review.suspects)
    for row, text in zip(review.suspects.tolist(), texts, strict=True):
        document = documents[row]
        suspects.append(Suspect(document.id, document.date, int(review.shown[row, 0])))
        against[document.id] = " ".join(objections(Case(document, row), text, evidence))
    return suspects, against


def _copies(featured: Featured) -> list[list[str]]:
    families: dict[int, list[str]] = {}
    for number, document in zip(featured.copies.tolist(), featured.documents, strict=True):
        families.setdefault(number, []).append(document.id)
    return [ids for ids in families.values() if len(ids) > 1]
