"""Fitting one model twice: for validation, and for the test sets."""

import logging
from dataclasses import replace

from docdater.corpus.documents import TRAINING_SETS
from docdater.datasets.artefact import Absent, require
from docdater.dating.dating_model import DatingModel
from docdater.dating.recipe import Recipe
from docdater.pipelines.parameters import EvaluationParameters
from docdater.pipelines.shared.nodes import JoinedCorpus

logger = logging.getLogger(__name__)


def fit(corpus: JoinedCorpus, recipe: Recipe, *, name: str) -> DatingModel | Absent:
    """Fit on the training part; the validation part only says when to stop."""
    if not corpus.takes(name, recipe):
        return Absent()
    training, validation = corpus.rows("train"), corpus.rows("validation")
    logger.info("Fitting %s on %d documents.", name, len(training))
    fitted = corpus.labelled.fit(name, recipe, training, validation).model
    return replace(fitted, made_from=corpus.made_from(name, recipe))


def refit(
    corpus: JoinedCorpus,
    recipe: Recipe,
    fitted: DatingModel | Absent,
    evaluation: EvaluationParameters,
    *,
    name: str,
) -> DatingModel | Absent:
    """Fit again on all training documents, for as long as validation chose."""
    if evaluation.development_only or not corpus.takes(name, recipe):
        return Absent()
    first = require(
        fitted, f"{name}.validation_model", "final_training", corpus.made_from(name, recipe, fitted)
    )
    training = corpus.rows(*TRAINING_SETS)
    logger.info("Refitting %s on %d documents.", name, len(training))
    refitted = corpus.labelled.fit(name, recipe, training, earlier=first).model
    return replace(refitted, made_from=corpus.made_from(name, recipe))
