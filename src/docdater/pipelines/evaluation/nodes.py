"""Dating the held-out documents, and scoring the answers."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import SUBMISSION_ORDER, Timeline
from docdater.corpus.documents import DEVELOPMENT_SETS, SCORED_SETS, TEST_SETS, is_dated
from docdater.datasets.artefact import Absent, Artefact, require
from docdater.dating.answers import Answer, answer_questions
from docdater.dating.dating_model import DatingModel
from docdater.dating.recipe import Recipe
from docdater.errors import InputError
from docdater.evidence.case import Case, questions_of
from docdater.pipelines.parameters import EvaluationParameters
from docdater.pipelines.shared.nodes import JoinedCorpus
from docdater.reporting import score_plots
from docdater.reporting.summary import lacking_classes, summarise
from docdater.scoring import tables

logger = logging.getLogger(__name__)

ADAPTED = "_adapted"


def predict(
    corpus: JoinedCorpus,
    recipe: Recipe,
    fitted: DatingModel | Absent,
    refitted: DatingModel | Absent,
    parameters: EvaluationParameters,
    *,
    name: str,
) -> pd.DataFrame | Absent:
    """Development sets get the fit on the training part, test sets the refit."""
    base, adapt = name.removesuffix(ADAPTED), name.endswith(ADAPTED)
    if not corpus.takes(base, recipe) or (adapt and not parameters.adapt):
        return Absent()
    made_from = corpus.made_from(base, recipe, fitted)
    first = require(fitted, f"{base}.validation_model", "final_training", made_from)
    models = dict.fromkeys(DEVELOPMENT_SETS, first)
    if not parameters.development_only:
        made_from = corpus.made_from(base, recipe, refitted)
        final = require(refitted, f"{base}.model", "final_training", made_from)
        models |= dict.fromkeys(TEST_SETS, final)
    logger.info("Dating with %s.", name)
    parts = [
        _predict_set(corpus, test_set, model, adapt, parameters.level)
        for test_set, model in models.items()
        if len(corpus.rows(test_set))
    ]
    return pd.concat(parts).assign(model=name, seed=first.seed) if parts else Absent()


def write_submissions(predictions: pd.DataFrame | Absent, recipe: Recipe) -> list[str | Absent]:
    """One text in DaDoEval's format for each set."""
    texts = {}
    if isinstance(predictions, pd.DataFrame):
        for name, run in predictions.groupby("test_set"):
            labels = {
                task: np.take(recipe.timeline.partitions[task].names, run[task])
                for task in SUBMISSION_ORDER
                if (run[task] >= 0).all()
            }
            texts[name] = run[["id"]].assign(**labels).to_csv(sep="\t", header=False, index=False)
    return [texts.get(name, Absent()) for name in SCORED_SETS]


def count_submissions(*submissions: str | Absent, name: str) -> None:
    saved = zip(SCORED_SETS, submissions, strict=True)
    if counts := [
        f"{len(text.splitlines()):,} {set_}" for set_, text in saved if isinstance(text, str)
    ]:
        logger.info("Submissions of %s: %s.", name, ", ".join(counts))


def plot_confusions(predictions: pd.DataFrame | Absent, recipe: Recipe) -> Figure | Absent:
    if isinstance(predictions, Absent):
        return Absent()
    return score_plots.plot_confusions(predictions, recipe.timeline) or Absent()


def gather_predictions(
    corpus: JoinedCorpus, recipe: Recipe, *by_model: pd.DataFrame | Absent
) -> Artefact:
    made = [table for table in by_model if isinstance(table, pd.DataFrame)]
    if not made:
        raise InputError(
            "There is nothing to evaluate: no chosen model fits this corpus, or it has too few "
            "documents to hold any out. Choose the model dater, or add documents."
        )
    table = pd.concat(made, ignore_index=True)
    classes = {
        task: list(partition.names) for task, partition in recipe.timeline.partitions.items()
    }
    return Artefact(table, corpus.fingerprints, {"classes": classes})


def score(
    predictions: Artefact, recipe: Recipe, parameters: EvaluationParameters
) -> tuple[pd.DataFrame, pd.DataFrame]:
    return (
        tables.score_table(predictions.table, recipe.timeline, parameters.bootstrap_samples),
        tables.class_table(predictions.table, recipe.timeline),
    )


def plot_errors(predictions: Artefact, recipe: Recipe) -> tuple[Figure | Absent, Figure | Absent]:
    return (
        score_plots.plot_calibration(predictions.table, recipe.timeline) or Absent(),
        score_plots.plot_error_by_length(predictions.table) or Absent(),
    )


def write_summary(
    scores: pd.DataFrame, predictions: Artefact, recipe: Recipe, parameters: EvaluationParameters
) -> str:
    table = predictions.table
    notes = [
        f"No score for {task}: the training documents are not dated finely enough for it."
        for task in recipe.timeline.partitions
        if (table[task] < 0).all()
    ]
    notes += [
        f"{name} has no gold labels, so it gets predictions only."
        for name, run in table.groupby("test_set")
        if run["earliest"].isna().all()
    ]
    notes += [
        f"{name} is left out: the corpus is larger than final_training.{name}.max_documents."
        for name in recipe.models
        if name not in set(table["model"])
    ]
    notes += lacking_classes(table, recipe.timeline)
    return summarise(scores, parameters.published, notes)


def _predict_set(
    corpus: JoinedCorpus, test_set: str, model: DatingModel, adapt: bool, level: float
) -> pd.DataFrame:
    rows = corpus.rows(test_set)
    examples, documents = corpus.labelled.examples.take(rows), corpus.documents.iloc[rows]
    # The gold dates would act as bounds.
    cases = [Case(replace(corpus.labelled.documents[row], date=Interval())) for row in rows]
    prediction = model.predict_inputs(examples.inputs, adapt)
    asked = answer_questions(model, questions_of(cases, prediction), prediction, level)
    answers = [answer for answer, _ in asked]
    earliest, latest = np.where(is_dated(documents), examples.labels.T, np.nan)
    return _answer_columns(answers, model.timeline).assign(
        test_set=test_set,
        id=documents["id"].to_numpy(),
        words=[len(text.split()) for text in examples.inputs.texts],
        earliest=earliest,
        latest=latest,
        warning=[one.warning for one in answers],
    )


def _answer_columns(answers: Sequence[Answer], timeline: Timeline) -> pd.DataFrame:
    """The year, the range and the classes are those that ``predict`` gives."""
    classes = {
        task: [timeline.partitions[task].names.index(one.classes[task]) for one in answers]
        for task in answers[0].classes
    }
    table = tables.class_columns(classes, timeline)
    if answers[0].distribution is None:
        return table
    return table.assign(
        estimate=[one.year for one in answers],
        low=[one.earliest for one in answers],
        high=[one.latest for one in answers],
        distribution=[np.asarray(one.distribution, np.float32) for one in answers],
    )
