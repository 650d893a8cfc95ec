"""Which tasks a set of labels can teach."""

import warnings

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels, Timeline
from docdater.errors import InputError

# Years with one or two documents each are usual, and scikit-learn takes them for a mistake.
warnings.filterwarnings("ignore", "The number of unique classes is greater than 50%")


def taught_classes(labels: Labels, timeline: Timeline) -> dict[str, NDArray[np.int64]]:
    """Each document's class (-1 where its label is too coarse), for tasks with two or more."""
    classes = {task: part.classes(labels) for task, part in timeline.partitions.items()}
    return {task: of for task, of in classes.items() if len(np.unique(of[of >= 0])) > 1}


def teachable_tasks(labels: Labels, timeline: Timeline) -> dict[str, NDArray[np.int64]]:
    """The same for a model that only gives classes, and so needs at least one task."""
    tasks = taught_classes(labels, timeline)
    if not tasks:
        raise InputError(
            "The training dates do not tell any two periods, five-year spans or years apart. "
            "Add documents with finer or more varied dates."
        )
    return tasks
