"""Shelfmarks and other ordered values, which lend evidence to their neighbours."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import listed
from docdater.evidence.case import Case, plain_values
from docdater.evidence.index import Index, count_terms
from docdater.evidence.source import Batch, EvidenceSettings, RelatedSource, Weighting, citation
from docdater.evidence.sources.column import kind_of
from docdater.evidence.statements import Remark
from docdater.features.ngrams import Counts, word_keys
from docdater.lazy import cached_property

USUAL_WEIGHT = 0.4
_NUMBER = re.compile(r"([0-9]{1,18})")


@dataclass(frozen=True)
class ShelfmarkSource(RelatedSource):
    column: str
    values: list[str]
    """All that the collection has, in their natural order."""
    neighbours: int = 4
    """The dated ones that count on each side."""

    is_optional = True

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        """For each column in which most values hold a number."""
        for column in settings.use:
            held = [value for case in cases for value in plain_values(case, [column])]
            if 2 * sum(bool(_NUMBER.search(value)) for value in held) > len(held):
                yield cls(column, sorted(sorted(set(held)), key=_natural))

    @property
    def name(self) -> str:
        return f"order of {self.column}"

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        return {self._kind: count_terms(plain_values(case, [self.column]) for case in cases)}

    def weightings(self, batch: Batch) -> dict[str, Weighting]:
        cases, index = batch.cases, batch.index
        postings = index.postings[self._kind]
        rows, numbers, steps = self._near(cases, index).T
        weights = (1 / steps**2 / (postings.by_term @ index.closed)[numbers]).astype(np.float32)
        matrix = coo_array((weights, (rows, numbers)), (len(cases), len(postings.keys)))
        return {"near": Weighting(matrix.tocsr(), postings.by_term, USUAL_WEIGHT)}

    def reach(self, batch: Batch) -> NDArray[np.floating]:
        """Every value between a case's furthest dated neighbours has it for a neighbour."""
        cases, index = batch.cases, batch.index
        postings = index.postings[self._kind]
        places = np.argsort(self._numbers(index))
        near, reached = self._near(cases, index), np.zeros(len(self.values))
        for row in np.unique(near[:, 0]):
            ends = places[near[near[:, 0] == row, 1]]
            reached[max(ends.min() - self.neighbours, 0) : ends.max() + self.neighbours] = 1
        return reached[places] @ postings.by_term

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        question, index = batch.questions[number], batch.index
        case, postings = question.case, index.postings[self._kind]
        beside = (number for _, number, steps in self._near([case], index) if steps == 1)
        held = (index.witnesses(postings.holders(number), case.row) for number in beside)
        if cited := dict(citation(rows[0], index) for rows in held if len(rows)):
            text = f"By its {self.column} it stands next to {listed(list(cited))}."
            yield Remark(self.name, text, {"documents": list(cited.values())})

    def _near(self, cases: Sequence[Case], index: Index) -> NDArray[np.int64]:
        """Rows of a case, the number of a dated value near its own, and the steps to it."""
        postings = index.postings[self._kind]
        numbers = self._numbers(index)
        dated, near = np.flatnonzero((postings.by_term @ index.closed)[numbers]), []
        for row, case in enumerate(cases):
            for key in map(_natural, plain_values(case, [self.column])):
                ends = bisect_left(self._keys, key), bisect_right(self._keys, key)
                before, after = np.searchsorted(dated, ends)
                for side in (dated[:before][::-1], dated[after:]):
                    near += [
                        (row, numbers[place], steps)
                        for steps, place in enumerate(side[: self.neighbours].tolist(), 1)
                        if len(key) > 1 and self._keys[place][0] == key[0]
                    ]
        return np.array(near, np.int64).reshape(-1, 3)

    def _numbers(self, index: Index) -> NDArray[np.int64]:
        return np.searchsorted(index.postings[self._kind].keys, self._hashes)

    @property
    def _kind(self) -> str:
        return kind_of([self.column])

    @cached_property
    def _keys(self) -> list[tuple]:
        return list(map(_natural, self.values))

    @cached_property
    def _hashes(self) -> NDArray[np.uint64]:
        return word_keys(self.values)


def _natural(value: str) -> tuple:
    """A key by which ``ms 9`` comes before ``ms 10``. Its first part names the series."""
    parts = _NUMBER.split(value)
    return tuple(int(part) if n % 2 else part.strip() for n, part in enumerate(parts))
