"""A column's value, such as a correspondent or a box, and the dates of the others that have it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from docdater.chronology.day_distribution import DayDistribution
from docdater.evidence.case import Case, plain_values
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

USUAL_WEIGHT = 0.4
# Two columns name correspondents if this share of their cells has a value that the other has too.
MUTUAL = 0.2
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class ColumnSource(RelatedSource):
    columns: list[str]
    """One, or two that name the same people, such as a sender and a recipient."""

    is_optional = True

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        if pair := correspondents(cases, settings):
            yield cls(pair)
        yield from (cls([column]) for column in settings.use if column not in pair)

    @property
    def name(self) -> str:
        return " and ".join(self.columns)

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        """Two columns are read together, and each by itself."""
        return {
            kind_of(columns): count_terms(plain_values(case, columns) for case in cases)
            for columns in (self.columns, *([column] for column in self.columns))
        }

    def weightings(self, batch: Batch) -> dict[str, Weighting]:
        cases, index = batch.cases, batch.index
        kinds = self.terms(cases)
        usual = USUAL_WEIGHT / len(kinds)
        return {kind: shared_values(kind, terms, index, usual) for kind, terms in kinds.items()}

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        question, index = batch.questions[number], batch.index
        case, postings = question.case, index.postings[kind_of(self.columns)]
        held = [
            (postings.holders(postings.numbers([plain(value)])[0]), value)
            for column in self.columns
            for value in case.values(column)
        ]
        rows, value = min(held, key=lambda pair: len(pair[0]), default=(np.empty(0, int), ""))
        rows = index.witnesses(rows, case.row)
        if 0 < len(rows) < _NEARLY_ALL * index.closed.sum():
            text, details, against = attestation(rows, case, answer, index)
            role = " or ".join(self.columns)
            details |= {"columns": self.columns, "value": value}
            yield Remark(self.name, f"“{value}” is the {role} of {text}.", details, against)


def correspondents(cases: Sequence[Case], settings: EvidenceSettings) -> list[str]:
    """The two columns that name the same people, or nothing."""
    held = {
        column: [value for case in cases for value in plain_values(case, [column])]
        for column in settings.use
    }

    def mutual(pair: tuple[str, str]) -> float:
        common = set(held[pair[0]]) & set(held[pair[1]])
        cells = [value in common for column in pair for value in held[column]]
        return sum(cells) / max(len(cells), 1)

    best = max(combinations(held, 2), key=mutual, default=None)
    return list(best) if best and mutual(best) >= MUTUAL else []


def kind_of(columns: Sequence[str]) -> str:
    """The name under which the index holds their values."""
    return f"column {' or '.join(columns)}"
