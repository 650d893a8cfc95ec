"""The dated documents, as sources count and cite them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.almanac import Almanac, almanac_of
from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES, day_at, place_of, spans_of
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document

# The slots into which a year is cut, finest first. Each divides the year's places.
SLOTS = (61, 6, 1)
MAX_SLOTS = 10_000


@dataclass(frozen=True)
class Archive:
    ids: list[str]
    dates: NDArray[np.int64]
    """The year and place of the first and of the last day. A date with an open end has year 0."""
    spans: NDArray[np.int64]
    """The same on the timeline, in places from its start."""
    groups: NDArray[np.int64]
    first: int
    years: int
    calendar: str
    slots: int
    """In a year."""

    @classmethod
    def of(
        cls, documents: Sequence[Document], groups: NDArray, timeline: Timeline, calendar: Calendar
    ) -> Self:
        dates = [document.date for document in documents]
        ends = [
            [(day.year, place_of(day)) if day and all(date.days) else (0, 0) for day in date.days]
            for date in dates
        ]
        years, fine = len(timeline.years), not all(date.in_whole_years for date in dates)
        slots = next(
            count for count in SLOTS if count == 1 or (fine and count * years <= MAX_SLOTS)
        )
        ids, spans = [document.id for document in documents], spans_of(dates, timeline)
        return cls(ids, np.array(ends), spans, groups, timeline.first, years, calendar, slots)

    @property
    def almanac(self) -> Almanac:
        return almanac_of(self.first, self.years, self.calendar)

    @cached_property
    def closed(self) -> NDArray[np.bool_]:
        """Only a date with both ends is counted or cited."""
        return self.dates[:, 0, 0] != 0

    @cached_property
    def shares(self) -> csr_array:
        """Documents × slots: each closed date, spread evenly."""
        first, last = (self.spans // (PLACES // self.slots)).T
        widths = (last - first + 1) * self.closed
        starts = np.concatenate([[0], widths.cumsum()])
        columns = np.arange(starts[-1]) + np.repeat(first - starts[:-1], widths)
        values = np.repeat(1 / np.maximum(widths, 1), widths).astype(np.float32)
        return csr_array((values, columns, starts), (len(widths), self.years * self.slots))

    def kindred(self, own: Sequence[int | None]) -> csr_array:
        """Cases × documents: 1 for those in the group of a case that was trained on."""
        rows = [row for row, document in enumerate(own) if document is not None]
        groups = self.groups[[document for document in own if document is not None]]
        shape = len(own), self._members.shape[0]
        return csr_array((np.ones(len(rows), np.float32), (rows, groups)), shape) @ self._members

    def others(self, rows: NDArray[np.integer], own: int | None) -> NDArray[np.integer]:
        """Those of ``rows`` that are evidence for the case whose row is ``own``."""
        return rows if own is None else rows[self.groups[rows] != self.groups[own]]

    def date_of(self, rows: Sequence[int] | NDArray[np.integer]) -> Interval:
        """From the first day of any of those documents to the last."""
        days = self.dates[rows] @ np.array([PLACES, 1])
        first, last = (divmod(int(day), PLACES) for day in (days[:, 0].min(), days[:, 1].max()))
        return Interval.of_days(day_at(*first), day_at(*last))

    def count_in(self, rows: NDArray[np.integer], year: int) -> int:
        """How many of those documents are dated within that year."""
        return int((self.dates[rows, :, 0] == year).all(axis=1).sum())

    @cached_property
    def _members(self) -> csr_array:
        count = len(self.groups)
        return csr_array((np.ones(count, np.float32), (self.groups, np.arange(count))))
