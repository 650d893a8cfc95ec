"""Choosing the class of each task that does most for macro-F1."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.chronology.timeline import Labels, Timeline
from docdater.models.tasks import taught_classes


@dataclass(frozen=True)
class ClassRule:
    """A class gains from a document whose chance exceeds half its F1, and a rare class more."""

    prior: NDArray[np.floating]
    """Over the years."""
    confidence: dict[str, float]
    """For each task that the labels teach, the mean chance of the likeliest class: about its F1."""
    balance: float
    rarest: float

    @classmethod
    def fit(
        cls,
        held_out: NDArray[np.floating],
        labels: Labels,
        prior: NDArray[np.floating],
        timeline: Timeline,
        favour: tuple[float, float],
    ) -> Self:
        """``favour`` is the rule's ``balance`` and ``rarest``."""
        confidence = {
            task: float(timeline.partitions[task].pool(held_out).max(axis=1).mean())
            for task in taught_classes(labels, timeline)
        }
        return cls(prior, confidence, *favour)

    def choose(
        self, distribution: NDArray[np.floating], caution: NDArray[np.floating], timeline: Timeline
    ) -> dict[str, NDArray[np.int64]]:
        """Under caution, the training proportions are divided out first."""
        classes = {}
        for task, partition in timeline.partitions.items():
            if task in self.confidence:
                prior = np.maximum(partition.pool(self.prior), self.rarest / len(partition))
                chances = normalised(partition.pool(distribution) / prior ** caution[:, None])
                gains = (chances - self.confidence[task] / 2) / prior**self.balance
                gaining = gains.max(axis=1) > 0
                classes[task] = np.where(gaining, gains.argmax(axis=1), chances.argmax(axis=1))
        return classes
