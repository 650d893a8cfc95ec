"""Switching sources off. The others keep the weights that they were given beside them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.corpus.document import Document
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, RelatedSource, Remark, Source, Training
from docdater.evidence.combination import Combination

_BLANK = Case(Document("", ""))


@dataclass(frozen=True)
class Silent:
    """Stands in for a related source, and finds no document."""

    name: str
    relations: int

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        yield from ()

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        return [np.zeros((len(cases), archive.years * archive.slots), np.float32)] * self.relations

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        yield from ()


def silenced(combination: Combination, names: Collection[str]) -> Combination:
    """Without the sources of those names."""
    sources: list[Source] = []
    for source in combination.sources:
        if source.name not in names:
            sources.append(source)
        elif isinstance(source, RelatedSource):
            relations = len(source.histograms([_BLANK], combination.archive))
            sources.append(Silent(source.name, relations))
    return replace(combination, sources=sources)
