"""Cross-validation within the dated documents."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import median_year, year_range
from docdater.chronology.timeline import Labels, Timeline
from docdater.chronology.years import to_astronomical, to_historical
from docdater.corpus.split import deal_folds
from docdater.dating.dating_model import DatingModel
from docdater.dating.featured import Featured
from docdater.dating.held_out import LEVEL
from docdater.dating.recipe import Recipe
from docdater.models.base import Examples, Prediction
from docdater.progress import progress
from docdater.scoring.years import year_figures

FOLDS = 5


@dataclass(frozen=True)
class Accuracy:
    """How well documents are dated without their fold.

    Args:
        mean_error: In years, from the answer to the catalogue's interval.
        median_error: Likewise.
        coverage: How often the 90% range meets that interval. ``None`` without a range.
        width: The mean years in the range.
    """

    mean_error: float
    median_error: float
    coverage: float | None = None
    width: float | None = None

    @classmethod
    def of(cls, labels: Labels, answers: NDArray[np.int64]) -> Self:
        """Each row of ``answers`` is a year, and perhaps the two ends of a range."""
        ranges = answers[:, 1:] if answers.shape[1] > 1 else None
        figures = year_figures(labels, answers[:, 0], ranges)
        return cls(**{name: float(summary(each)) for name, (summary, each) in figures.items()})


def cross_validate(trained: DatingModel, featured: Featured, recipe: Recipe) -> Prediction:
    """For a model that must be fitted again for each fold."""
    examples, parts = featured.examples, []
    folds = _folds(examples, recipe.seed)
    with progress("Cross-validation", len(folds), "folds") as bar:
        for held in folds:
            model = featured.fit(trained.name, recipe, np.flatnonzero(~held), earlier=trained).model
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


def median_guess(examples: Examples, timeline: Timeline, seed: int) -> Accuracy:
    """Of answering every text with the spread of the other folds' dates, and so their median."""
    guesses = np.empty((len(examples.labels), 3), np.int64)
    for held in _folds(examples, seed):
        labels, counts = np.unique(examples.labels[~held], axis=0, return_counts=True)
        spread = (counts / counts.sum() @ timeline.partitions["year"].shares(labels))[None]
        guesses[held] = *median_year(spread, timeline), *year_range(spread, timeline, LEVEL)[0]
    return Accuracy.of(examples.labels, guesses)


def _folds(examples: Examples, seed: int) -> list[NDArray[np.bool_]]:
    assert examples.groups is not None
    folds = deal_folds(examples.labels, examples.groups, FOLDS, seed)
    return [folds == fold for fold in np.unique(folds)]
