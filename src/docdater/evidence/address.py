"""The address above a dateline, and the dates of the other documents headed with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.values import ValueIndex, attestation, plain, rarest_first

LONGEST = 200


@dataclass(frozen=True)
class AddressSource:
    whole: ValueIndex
    words: ValueIndex
    """An address is seldom written twice alike, so its words count too."""
    longest: int
    """In characters."""

    name: ClassVar[str] = "address"

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        held = [plain(_address(case, LONGEST)) for case in training.cases]
        if any(held):
            whole = ValueIndex.of(([address] for address in held), training.archive)
            yield cls(whole, ValueIndex.of(map(str.split, held), training.archive), LONGEST)

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        held = [plain(_address(case, self.longest)) for case in cases]
        whole = self.whole.rows([[address] for address in held])
        words = rarest_first(self.words.rows([one.split() for one in held]), self.words.counts)
        return [
            self.whole.histogram(whole, cases, archive),
            self.words.histogram(words, cases, archive),
        ]

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        address = " ".join(_address(case, self.longest).split()).strip(" ,")
        if len(rows := archive.others(self.whole.holders(plain(address)), case.own)):
            text, details, against = attestation(rows, case, answer, archive)
            details["quotation"] = address
            yield Remark(self.name, f"The address “{address}” heads {text}.", details, against)


def _address(case: Case, longest: int) -> str:
    start = case.dateline.start if case.dateline else 0
    return case.document.text[:start] if start <= longest else ""
