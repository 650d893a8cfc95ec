"""Whether a text bears its year.

Writers take to writing the year, or give it up, so undated documents are no random sample of the
dated ones. Those dated documents that bear no year show where in time the undated ones lie.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.values import ValueIndex

_YEARLESS = "no year"
_FEWEST = 20


@dataclass(frozen=True)
class HabitSource:
    index: ValueIndex

    name: ClassVar[str] = "lack of a year"

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        held = [_habit(case) for case in training.cases]
        if _FEWEST <= sum(map(len, held)) <= len(held) - _FEWEST:
            yield cls(ValueIndex.of(held, training.archive))

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        return [self.index.histogram(self.index.rows(list(map(_habit, cases))), cases, archive)]

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        """It corrects the prior, and says nothing of one document."""
        yield from ()


def _habit(case: Case) -> list[str]:
    return [] if case.bears_year else [_YEARLESS]
