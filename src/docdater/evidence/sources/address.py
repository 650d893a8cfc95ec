"""The address above a dateline, and the dates of the other documents headed with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from docdater.chronology.day_distribution import DayDistribution
from docdater.evidence.case import Case
from docdater.evidence.index import count_terms, plain
from docdater.evidence.source import (
    Batch,
    EvidenceSettings,
    RelatedSource,
    Weighting,
    attestation,
    shared_values,
)
from docdater.evidence.statements import Remark
from docdater.features.ngrams import Counts

USUAL_WEIGHT = 0.1


@dataclass(frozen=True)
class AddressSource(RelatedSource):
    longest: int = 200
    """In characters."""

    name: ClassVar[str] = "address"

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        source = cls()
        if any(plain(source._address(case)) for case in cases):
            yield source

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        """An address is seldom written twice alike, so its words count too."""
        held = [plain(self._address(case)) for case in cases]
        return {
            "whole address": count_terms([address] * bool(address) for address in held),
            "address words": count_terms(map(str.split, held)),
        }

    def weightings(self, batch: Batch) -> dict[str, Weighting]:
        cases, index = batch.cases, batch.index
        kinds = self.terms(cases).items()
        return {kind: shared_values(kind, terms, index, USUAL_WEIGHT) for kind, terms in kinds}

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        question, index = batch.questions[number], batch.index
        case = question.case
        address = " ".join(self._address(case).split()).strip(" ,")
        if len(rows := index.holders("whole address", plain(address), case.row)):
            text, details, against = attestation(rows, case, answer, index)
            details["quotation"] = address
            yield Remark(self.name, f"The address “{address}” heads {text}.", details, against)

    def _address(self, case: Case) -> str:
        start = case.dateline.start if case.dateline else 0
        return case.document.text[:start] if start <= self.longest else ""
