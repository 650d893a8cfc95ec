"""A column's value, such as a correspondent or a box, and the dates of the others that have it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.values import ValueIndex, attestation, plain, rarest_first

# Two columns name correspondents if this share of their cells has a value that the other has too.
MUTUAL = 0.2
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class ColumnSource:
    columns: list[str]
    """One, or two that name the same people, such as a sender and a recipient."""
    either: ValueIndex
    each: dict[str, ValueIndex]
    """Of two columns, each by itself, under its place in ``columns``."""

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        def index(columns: Sequence[str]) -> ValueIndex:
            return ValueIndex.of((_values(case, columns) for case in cases), training.archive)

        cases, pair = training.cases, correspondents(training)
        if pair:
            yield cls(pair, index(pair), {str(n): index([name]) for n, name in enumerate(pair)})
        for column in training.settings.use:
            if column not in pair:
                yield cls([column], index([column]), {})

    @property
    def name(self) -> str:
        return " and ".join(self.columns)

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        def histogram(index: ValueIndex, columns: Sequence[str]) -> NDArray[np.float32]:
            rows = index.rows([_values(case, columns) for case in cases])
            return index.histogram(rarest_first(rows, index.counts), cases, archive)

        alone = [histogram(self.each[n], [self.columns[int(n)]]) for n in sorted(self.each)]
        return [histogram(self.either, self.columns), *alone]

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        held = [
            (archive.others(self.either.holders(plain(value)), case.own), value)
            for column in self.columns
            for value in case.values(column)
        ]
        rows, value = min(held, key=lambda pair: len(pair[0]), default=(np.empty(0, int), ""))
        if 0 < len(rows) < _NEARLY_ALL * len(archive.ids):
            text, details, against = attestation(rows, case, answer, archive)
            role = " or ".join(self.columns)
            details |= {"columns": self.columns, "value": value}
            yield Remark(self.name, f"“{value}” is the {role} of {text}.", details, against)


def correspondents(training: Training) -> list[str]:
    """The two columns that name the same people, or nothing."""
    held = {
        column: [value for case in training.cases for value in _values(case, [column])]
        for column in training.settings.use
    }

    def mutual(pair: tuple[str, str]) -> float:
        common = set(held[pair[0]]) & set(held[pair[1]])
        cells = [value in common for column in pair for value in held[column]]
        return sum(cells) / max(len(cells), 1)

    best = max(combinations(held, 2), key=mutual, default=None)
    return list(best) if best and mutual(best) >= MUTUAL else []


def _values(case: Case, columns: Sequence[str]) -> list[str]:
    return [plain(value) for column in columns for value in case.values(column)]
