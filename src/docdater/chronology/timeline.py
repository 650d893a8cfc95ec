"""One timeline of years, and its partitions into periods, five-year spans and years."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from docdater.chronology.years import Years, shift_year, span_name, to_astronomical, to_historical
from docdater.errors import SettingsError
from docdater.lazy import cached_property

TASKS = ("period", "five_years", "year")
SUBMISSION_ORDER = ("year", "period", "five_years")
MAX_YEARS = 5000

Labels: TypeAlias = NDArray[np.int64]
"""One ``[earliest, latest]`` row for each document."""
Ends: TypeAlias = ArrayLike | Sequence[int | None] | Sequence[Sequence[int | None]]
"""The same, or one such row, in which ``None`` or NaN leaves an end open."""


def five_year_span(year: int, origin: int) -> tuple[int, int]:
    """The first and last year of the span that holds ``year``, if one starts in ``origin``."""
    start = shift_year(year, -((to_astronomical(year) - to_astronomical(origin)) % 5))
    return start, shift_year(start, 4)


@dataclass(frozen=True)
class Partition:
    """Consecutive classes that together cover the timeline."""

    names: tuple[str, ...]
    bounds: Labels

    def __len__(self) -> int:
        return len(self.names)

    def class_of(self, years: ArrayLike) -> NDArray[np.int64]:
        return np.searchsorted(self.bounds[:, 0], years, side="right") - 1

    def touched(self, labels: Labels) -> NDArray[np.bool_]:
        """Documents × classes: whether the label shares a year with the class."""
        return (labels[:, :1] <= self.bounds[:, 1]) & (labels[:, 1:] >= self.bounds[:, 0])

    def shares(self, labels: Labels) -> NDArray[np.float64]:
        """Documents × classes: each label spread evenly over the classes that it touches."""
        touched = self.touched(labels)
        return touched / touched.sum(axis=1, keepdims=True)

    def classes(self, labels: Labels) -> NDArray[np.int64]:
        """The class that holds each label, or -1 where the label is too coarse for one."""
        touched = self.touched(labels)
        return np.where(touched.sum(axis=1) == 1, touched.argmax(axis=1), -1)

    def pool(self, by_year: NDArray[np.floating]) -> NDArray[np.floating]:
        """Sum the last axis, which runs over the timeline's years, within each class."""
        return np.add.reduceat(by_year, self._starts, axis=-1)

    @cached_property
    def _starts(self) -> NDArray[np.int64]:
        starts = to_astronomical(self.bounds[:, 0])
        return starts - starts[0]


@dataclass(frozen=True)
class Timeline:
    """The years a model can answer with.

    Args:
        first: The first year. Negative is BCE, with no year 0.
        last: The last year. A timeline has 2 to 5,000 years.
        periods: Each period's first year; without them there is no period task.
        spans_from: A year in which a five-year span starts; by default the first.
    """

    first: int
    last: int
    periods: tuple[int, ...] = ()
    spans_from: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "periods", tuple(self.periods))
        if 0 in (self.first, self.last, self.spans_from, *self.periods):
            raise SettingsError("There is no year 0. Write -1 for 1 BCE, or 1 for 1 CE.")
        if not 0 < self.position(self.last) < MAX_YEARS:
            raise SettingsError(
                f"The timeline {self} must run forward, over 2 to {MAX_YEARS} years."
            )
        if self.periods and (
            any(a >= b for a, b in pairwise(self.periods))
            or self.periods[0] > self.first
            or self.periods[-1] > self.last
            or (len(self.periods) > 1 and self.periods[1] <= self.first)
        ):
            raise SettingsError(
                f"The periods {list(self.periods)} do not fit the timeline {self}. "
                f"Give each period's first year in rising order, starting with "
                f"{self.first} and ending by {self.last}."
            )

    def __str__(self) -> str:
        return span_name(self.first, self.last)

    @cached_property
    def years(self) -> NDArray[np.int64]:
        return to_historical(np.arange(to_astronomical(self.first), to_astronomical(self.last) + 1))

    def position(self, years: Years) -> Years:
        """Where a year, or each of an array, stands in ``years``."""
        return to_astronomical(years) - to_astronomical(self.first)

    @cached_property
    def partitions(self) -> dict[str, Partition]:
        """The partition of each task, coarsest first, with DaDoEval's class names."""
        origin = self.first if self.spans_from is None else self.spans_from
        spans = dict.fromkeys(five_year_span(year, origin) for year in self.years.tolist())
        named = {
            "period": {start: f"Class{n}" for n, start in enumerate(self.periods, 1)},
            "five_years": {start: f"{start}-{end}" for start, end in spans},
            "year": {int(year): str(year) for year in self.years},
        }
        return {task: self._partition(classes) for task, classes in named.items() if classes}

    def clip(self, labels: Ends) -> Labels:
        """Cut ``[earliest, latest]`` rows to the timeline."""
        rows = np.asarray(labels, dtype=float).reshape(-1, 2)
        closed = np.where(np.isnan(rows), [self.first, self.last], rows)
        return closed.clip(self.first, self.last).astype(np.int64)

    def outside(self, labels: Ends) -> NDArray[np.bool_]:
        """Whether each row shares no year with the timeline."""
        rows = np.asarray(labels, dtype=float).reshape(-1, 2)
        return (rows[:, 0] > self.last) | (rows[:, 1] < self.first)

    def _partition(self, names: dict[int, str]) -> Partition:
        starts = [self.first, *list(names)[1:]]
        ends = [shift_year(start, -1) for start in starts[1:]] + [self.last]
        return Partition(tuple(names.values()), np.column_stack([starts, ends]))
