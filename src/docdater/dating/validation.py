"""How well the dated documents are dated when held out, and how the undated ones differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import median_year, year_range
from docdater.chronology.timeline import Labels, Timeline
from docdater.chronology.years import to_astronomical, to_historical
from docdater.corpus.split import deal_folds
from docdater.dating.answers import answer_questions
from docdater.dating.dating_model import DatingModel
from docdater.dating.learning import Fitted, LabelledDocuments
from docdater.dating.recipe import Recipe
from docdater.evidence.case import Question
from docdater.models.base import Prediction
from docdater.progress import progress
from docdater.scoring.bootstrap import bootstrap
from docdater.scoring.years import widths, year_errors, year_figures

LEVEL = 0.9
FOLDS = 5
FEWEST_UNDATED = 30
MOST_COMPARED = 500
# Two samples differ if a Kolmogorov-Smirnov test says so at this level, and by this much.
SIGNIFICANCE = 0.01
LEAST_DISTANCE = 0.1
_NORMAL_QUANTILE = 1.96


@dataclass(frozen=True)
class Accuracy:
    """How well documents are dated without their fold.

    Args:
        mean_error: In years, from the answer to the catalogue's interval.
        median_error: Likewise.
        coverage: How often the 90% range meets that interval. ``None`` without a range.
        width: The mean years in the range.
        documents: How many were dated so.
        exact: The share whose likeliest year lies in that interval.
        exact_interval: Its 95% interval, by Wilson's method.
        error_interval: That of the mean error, by the bootstrap.
    """

    mean_error: float
    median_error: float
    coverage: float | None = None
    width: float | None = None
    documents: int = 0
    exact: float = 0
    exact_interval: tuple[float, float] = (0, 1)
    error_interval: tuple[float, float] = (0, 0)

    @classmethod
    def of(cls, labels: Labels, answers: NDArray[np.int64], best: NDArray | None = None) -> Self:
        """Each row of ``answers`` is a year, and perhaps the two ends of a range."""
        ranges = answers[:, 1:] if answers.shape[1] > 1 else None
        figures = year_figures(labels, answers[:, 0], ranges)
        right = year_errors(labels, answers[:, 0] if best is None else best) == 0
        return cls(
            **{name: float(summary(each)) for name, (summary, each) in figures.items()},
            documents=len(labels),
            exact=float(right.mean()),
            exact_interval=_wilson(float(right.mean()), len(right)),
            error_interval=bootstrap(*figures["mean_error"])[1:],
        )

    @classmethod
    def of_distributions(cls, labels: Labels, by_year: NDArray, timeline: Timeline) -> Self:
        return cls.of(labels, _read(by_year, timeline), timeline.years[by_year.argmax(axis=1)])


def _wilson(share: float, count: int) -> tuple[float, float]:
    added = _NORMAL_QUANTILE**2 / count
    reach = np.sqrt(added * share * (1 - share) + added**2 / 4)
    low, high = ((share + added / 2 + side * reach) / (1 + added) for side in (-1, 1))
    return float(max(low, 0)), float(min(high, 1))


def _read(by_year: NDArray, timeline: Timeline) -> NDArray[np.int64]:
    return np.column_stack([median_year(by_year, timeline), year_range(by_year, timeline, LEVEL)])


def accuracy_with_years(fitted: Fitted) -> Accuracy:
    """Of held-out documents whose datelines keep their year."""
    dated = np.flatnonzero(fitted.model.evidence.index.closed)
    rows = dated[:: -(-len(dated) // MOST_COMPARED)]
    labels = fitted.model.evidence.index.dates.ends[rows, :, 0]
    return Accuracy.of(labels, _answers(fitted.model, fitted.ask(rows)))


def _answers(model: DatingModel, questions: Sequence[Question]) -> NDArray[np.int64]:
    """Without the catalogue's dates."""
    blind = replace(model, evidence=model.evidence.without(["catalogue"]))
    answers = (answer for answer, _ in answer_questions(blind, questions, Prediction({}), LEVEL))
    return np.array([[one.year, one.earliest, one.latest] for one in answers])


def cross_validate(trained: DatingModel, labelled: LabelledDocuments, recipe: Recipe) -> Prediction:
    """For a model that must be fitted again for each fold."""
    examples, parts = labelled.examples, []
    folds = _folds(examples.labels, np.asarray(examples.groups), recipe.seed)
    with progress("Cross-validation", len(folds), "folds") as bar:
        for held in folds:
            model = labelled.fit(trained.name, recipe, np.flatnonzero(~held), earlier=trained).model
            parts.append(model.predict_inputs(examples.inputs.take(np.flatnonzero(held))))
            bar.update()
    # A rare class may be all in one fold, whose model then has not learnt that task.
    tasks = [task for task in parts[0].classes if all(task in part.classes for part in parts)]
    parts = [Prediction({task: part.classes[task] for task in tasks}) for part in parts]
    return Prediction.gather(parts, np.concatenate([np.flatnonzero(held) for held in folds]))


def class_accuracy(prediction: Prediction, labels: Labels, timeline: Timeline) -> Accuracy:
    """Of the middle of each document's finest class."""
    task = [task for task in timeline.partitions if task in prediction.classes][-1]
    bounds = to_astronomical(timeline.partitions[task].bounds[prediction.classes[task]])
    return Accuracy.of(labels, to_historical(bounds.sum(axis=1, keepdims=True) // 2))


def median_guess(
    labels: Labels, groups: NDArray, judged: NDArray[np.integer], timeline: Timeline, seed: int
) -> Accuracy:
    """Of answering the ``judged`` rows with the spread of the other folds' dates."""
    guesses = np.empty((len(labels), 3), np.int64)
    for held in _folds(labels, groups, seed):
        others, counts = np.unique(labels[~held | held.all()], axis=0, return_counts=True)
        spread = counts / counts.sum() @ timeline.partitions["year"].shares(others)
        guesses[held] = _read(spread[None], timeline)
    return Accuracy.of(labels[judged], guesses[judged])


def _folds(labels: Labels, groups: NDArray, seed: int) -> list[NDArray[np.bool_]]:
    folds = deal_folds(labels, groups, FOLDS, seed)
    return [folds == fold for fold in np.unique(folds)]


@dataclass(frozen=True)
class Difference:
    """Each pair gives the median of the dated documents, held out, and then of the undated.

    Args:
        undated: How many undated documents were compared.
        years: The year that the model gives them.
        words: Their length.
        widths: The years in their 90% range.
        marked: Whether any of the three differs by more than chance would make it.
    """

    undated: int
    years: tuple[int, int]
    words: tuple[int, int]
    widths: tuple[int, int]
    marked: bool


def measure_difference(fitted: Fitted) -> Difference | None:
    if fitted.trial is None or len(fitted.undated) < FEWEST_UNDATED:
        return None
    from scipy.stats import ks_2samp

    sample = fitted.undated[:: -(-len(fitted.undated) // MOST_COMPARED)]
    answers = _read(fitted.trial.by_year, fitted.model.timeline), _answers(fitted.model, sample)
    cases = [fitted.cases[row] for row in fitted.trial.rows], [one.case for one in sample]
    pairs: list[list[Any]] = [
        [group[:, 0] for group in answers],
        [[len(case.document.text.split()) for case in group] for group in cases],
        [widths(group[:, 1:]) for group in answers],
    ]
    tests = [ks_2samp(*pair, method="asymp") for pair in pairs]
    marked = any(test.pvalue < SIGNIFICANCE and test.statistic > LEAST_DISTANCE for test in tests)
    years, words, spans = ((_median(ours), _median(theirs)) for ours, theirs in pairs)
    return Difference(len(sample), years, words, spans, marked)


def _median(values: Sequence[int]) -> int:
    return int(np.quantile(values, 0.5, method="lower"))
