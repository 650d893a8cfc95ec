"""Which dated documents share a value with a case."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import date_name, iso_ends
from docdater.chronology.years import year_name
from docdater.corpus.problems import counted
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case

_FEWEST_AGAINST = 3
_MARKS = re.compile(r"[\W_]+")


def plain(value: str) -> str:
    """A value without its letter case and punctuation."""
    return _MARKS.sub(" ", unicodedata.normalize("NFC", value).casefold()).strip()


@dataclass(frozen=True)
class ValueIndex:
    values: list[str]
    documents: NDArray[np.int32]
    """The dated documents of each value in turn."""
    starts: NDArray[np.int64]

    @classmethod
    def of(cls, held: Iterable[Iterable[str]], archive: Archive, most: float = np.inf) -> Self:
        """``held`` has each training document's values. Those of over ``most`` are left out."""
        rows: dict[str, list[int]] = {}
        for row, values in enumerate(held):
            for value in set(values) if archive.closed[row] else ():
                rows.setdefault(value, []).append(row)
        values = sorted(value for value, own in rows.items() if value and len(own) <= most)
        documents = np.array([row for value in values for row in rows[value]], np.int32)
        return cls(values, documents, np.cumsum([0, *(len(rows[value]) for value in values)]))

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def holders(self, value: str) -> NDArray[np.int32]:
        number = self.numbers.get(value)
        return self.documents[
            slice(0) if number is None else slice(*self.starts[number : number + 2])
        ]

    def postings(self, documents: int) -> csr_array:
        """Values × documents."""
        parts = np.ones(len(self.documents), np.float32), self.documents, self.starts
        return csr_array(parts, (len(self.values), documents))

    def rows(self, held: Sequence[Iterable[str]]) -> csr_array:
        """Cases × values: 1 for those that each has."""
        numbers = self.numbers
        known = [sorted({numbers[value] for value in own if value in numbers}) for own in held]
        columns = np.array([number for own in known for number in own], np.int32)
        parts = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, known)])
        return csr_array(parts, (len(held), len(self.values)))

    def histogram(
        self, weights: csr_array, cases: Sequence[Case], archive: Archive
    ) -> NDArray[np.float32]:
        """Cases × slots: the other documents with each case's values, by ``weights`` of those."""
        used = np.unique(weights.indices)
        weights, postings = weights[:, used], self.postings(len(archive.ids))[used]
        histogram = (weights @ (postings @ archive.shares)).toarray()
        kindred = archive.kindred([case.own for case in cases])
        if len(members := np.unique(kindred.indices)):
            own = (weights @ postings[:, members]) * kindred[:, members]
            histogram -= (own @ archive.shares[members]).toarray()
        return np.maximum(histogram, 0)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {value: number for number, value in enumerate(self.values)}


def rarest_first(rows: csr_array, counts: NDArray[np.int64]) -> csr_array:
    """Weigh a case's values, so that one which nearly every document has drowns no other."""
    for start, end in zip(rows.indptr[:-1], rows.indptr[1:], strict=True):
        if end - start > 1:
            own = counts[rows.indices[start:end]]
            rows.data[start:end] = (own.min() / own) ** 2
    return rows


def attestation(
    rows: NDArray[np.integer], case: Case, answer: DayDistribution, archive: Archive
) -> tuple[str, dict[str, Any], bool]:
    """How many and when those documents are, in words and as data, and if the answer is off."""
    span, year = archive.date_of(rows), answer.best_day.year
    in_year = archive.count_in(rows, year)
    other = "other " * (case.own is not None)
    text = f"{counted(len(rows), f'{other}dated document')} ({date_name(span)})"
    if span.earliest != span.latest and in_year:
        text += f", {in_year:,} of them from {year_name(year)}"
    details = {"documents": len(rows), "in_year": in_year, **iso_ends(span)}
    outside = not (span.earliest or year) <= year <= (span.latest or year)
    return text, details, outside and len(rows) >= _FEWEST_AGAINST
