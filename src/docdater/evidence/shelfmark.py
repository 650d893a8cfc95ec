"""Shelfmarks and other ordered values, which lend evidence to their neighbours."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import date_name, iso_ends, listed
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.values import ValueIndex, plain

NEIGHBOURS = 4
"""On each side."""

_NUMBER = re.compile(r"([0-9]{1,18})")


@dataclass(frozen=True)
class ShelfmarkSource:
    column: str
    index: ValueIndex
    neighbours: int

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        """For each column in which most values hold a number."""
        for column in training.settings.use:
            held = [[plain(value) for value in case.values(column)] for case in training.cases]
            numbered = [bool(_NUMBER.search(value)) for own in held for value in own]
            if 2 * sum(numbered) > len(numbered):
                yield cls(column, ValueIndex.of(held, training.archive), NEIGHBOURS)

    @property
    def name(self) -> str:
        return f"order of {self.column}"

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        near = [(row, *found) for row, case in enumerate(cases) for found in self._near(case)]
        rows, numbers, steps = np.array(near, np.int64).reshape(-1, 3).T
        weights = (1 / steps**2 / self.index.counts[numbers]).astype(np.float32)
        matrix = coo_array((weights, (rows, numbers)), (len(cases), len(self.index.values)))
        return [self.index.histogram(matrix.tocsr(), cases, archive)]

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        values = [self.index.values[number] for number, steps in self._near(case) if steps == 1]
        held = (archive.others(self.index.holders(value), case.own) for value in values)
        dates = {archive.ids[rows[0]]: archive.date_of(rows[:1]) for rows in held if len(rows)}
        if dates:
            names = listed([f"{id_} ({date_name(date)})" for id_, date in dates.items()])
            details = {"documents": [{"id": id_, **iso_ends(date)} for id_, date in dates.items()]}
            yield Remark(self.name, f"By its {self.column} it stands next to {names}.", details)

    def _near(self, case: Case) -> Iterator[tuple[int, int]]:
        """The number of each value near one of the case's in its series, and the steps to it."""
        keys, numbers = self._order
        for key in (_natural(plain(value)) for value in case.values(self.column)):
            at = bisect_left(keys, key)
            after = at + (keys[at : at + 1] == [key])
            for steps in range(1, self.neighbours + 1):
                for place in (at - steps, after + steps - 1):
                    if 0 <= place < len(keys) and len(key) > 1 and keys[place][0] == key[0]:
                        yield numbers[place], steps

    @cached_property
    def _order(self) -> tuple[list[tuple], list[int]]:
        ranked = sorted((_natural(value), number) for value, number in self.index.numbers.items())
        return [key for key, _ in ranked], [number for _, number in ranked]


def _natural(value: str) -> tuple:
    """A key by which ``ms 9`` comes before ``ms 10``. Its first part names the series."""
    parts = _NUMBER.split(value)
    return tuple(int(part) if n % 2 else part.strip() for n, part in enumerate(parts))
