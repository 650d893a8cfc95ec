"""Whether a text bears its year.

Writers take to writing the year, or give it up, so undated documents are no random sample of the
dated ones. Those dated documents that bear no year show where in time the undated ones lie.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from docdater.evidence.case import Case
from docdater.evidence.index import count_terms
from docdater.evidence.source import (
    Batch,
    EvidenceSettings,
    RelatedSource,
    Weighting,
    shared_values,
)
from docdater.features.ngrams import Counts

_FEWEST = 20


@dataclass(frozen=True)
class YearlessSource(RelatedSource):
    name: ClassVar[str] = "lack of a year"

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        bearing = [case.bears_year for case in cases if not case.document.date.undated]
        if _FEWEST <= sum(bearing) <= len(bearing) - _FEWEST:
            yield cls()

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        return {self.name: count_terms([self.name] * (not case.bears_year) for case in cases)}

    def weightings(self, batch: Batch) -> dict[str, Weighting]:
        cases, index = batch.cases, batch.index
        return {"alike": shared_values(self.name, self.terms(cases)[self.name], index, 0)}

    def reach(self, batch: Batch) -> float:
        """It corrects the prior, which one date hardly moves."""
        return 0
