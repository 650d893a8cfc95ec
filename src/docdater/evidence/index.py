"""Every document of a collection, indexed once, with a vector of dates beside it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES, day_at, place_of
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.features import ngrams
from docdater.features.ngrams import Counts, Keys
from docdater.lazy import cached_property

Rows = NDArray[np.integer]

# The slots into which a year is cut, finest first. Each divides the year's places.
_SLOTS = (61, 6, 1)
_MAX_SLOTS = 10_000
_MARKS = re.compile(r"[\W_]+")


class Origin(IntEnum):
    """Where a document's date comes from."""

    NONE = 0
    CATALOGUE = 1
    EDITOR = 2
    """An editor inferred or decided it."""
    TEXT = 3


def plain(value: str) -> str:
    """A value without its letter case and punctuation."""
    return _MARKS.sub(" ", unicodedata.normalize("NFC", value).casefold()).strip()


@lru_cache(maxsize=2**14)
def _key_of(term: str) -> np.uint64:
    return ngrams.word_keys([term])[0]


def count_terms(held: Iterable[Sequence[str]]) -> Counts:
    """From the words or values that each document holds."""
    terms = ngrams.index_terms(held)
    return ngrams.find_words(terms).count(terms)


@dataclass(frozen=True)
class Postings:
    """Which documents hold each term of one kind. Terms are known by their hashes."""

    keys: Keys
    counts: NDArray[np.int32]
    documents: NDArray[np.int32]
    """Those of each term in turn."""
    size: int
    """How many documents are indexed."""
    words: list[str] | None = None
    """The terms themselves, where they are to be quoted."""

    @classmethod
    def of(cls, terms: Counts) -> Self:
        columns = terms.matrix.tocsc()
        counts = np.diff(columns.indptr).astype(np.int32)
        return cls(terms.keys, counts, columns.indices, columns.shape[0], terms.words)

    def extended(self, terms: Counts) -> "Postings":
        """With further documents, which hold ``terms``."""
        added = Postings.of(terms)
        keys, firsts, numbers = np.unique(np.concatenate([self.keys, added.keys]), True, True)
        held = np.repeat(numbers, np.concatenate([self.counts, added.counts]))
        documents = np.concatenate([self.documents, added.documents + self.size]).astype(np.int32)
        spelt = None if self.words is None else self.words + (added.words or [])
        return Postings(
            keys,
            np.bincount(held, minlength=len(keys)).astype(np.int32),
            documents[np.argsort(held, kind="stable")],
            self.size + added.size,
            spelt and [spelt[first] for first in firsts.tolist()],
        )

    @cached_property
    def by_term(self) -> csr_array:
        """Terms × documents."""
        starts = np.concatenate([[0], self.counts.cumsum()]).astype(np.int32)
        parts = np.ones(len(self.documents), np.float32), self.documents, starts
        return csr_array(parts, (len(self.keys), self.size))

    @cached_property
    def by_document(self) -> csr_array:
        return self.by_term.T.tocsr()

    @cached_property
    def rarity(self) -> NDArray[np.float32]:
        """Of each term: its squared inverse document frequency."""
        return (np.log((self.size + 1) / self.counts) ** 2).astype(np.float32)

    @property
    def greatest_rarity(self) -> np.float32:
        return np.float32(np.log(self.size + 1) ** 2)

    def lengths(self, commonest: int) -> NDArray[np.float32]:
        """Of each document's vector of the terms that few enough hold, with one more of its own."""
        if commonest not in self._lengths:
            squares = (self.rarity * (self.counts <= commonest)) @ self.by_term
            self._lengths[commonest] = np.sqrt(squares + self.greatest_rarity)
        return self._lengths[commonest]

    def rows(self, terms: Counts) -> csr_array:
        """Texts × the indexed terms: 1 for those that each holds."""
        places = ngrams.locate(terms.keys, self.keys)
        matrix, columns = terms.matrix, places.astype(np.int32)[terms.matrix.indices]
        parts = (columns >= 0).astype(np.float32), columns.clip(0), matrix.indptr.copy()
        rows = csr_array(parts, (matrix.shape[0], len(self.keys)))
        rows.eliminate_zeros()
        return rows

    def numbers(self, terms: Sequence[str]) -> NDArray[np.int64]:
        """Each term's place in ``keys``, or -1."""
        return ngrams.locate(np.array(list(map(_key_of, terms)), np.uint64), self.keys)

    def holders(self, number: int) -> Rows:
        starts = self.by_term.indptr
        return (
            self.documents[starts[number] : starts[number + 1]]
            if number >= 0
            else self.documents[:0]
        )

    @cached_property
    def _lengths(self) -> dict[int, NDArray[np.float32]]:
        return {}


@dataclass(frozen=True)
class IndexedDates:
    """One entry for each document of an index."""

    ends: NDArray[np.int64]
    """The year and place of the first and of the last day. An open end has year 0."""
    origins: NDArray[np.int8]
    parts: NDArray[np.int64] | None = None
    """A row for each alternative of a date that has several: the document's, and both ends."""

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        ends = np.array([_ends(one.date) for one in documents], np.int64).reshape(-1, 2, 2)
        origins = np.array(list(map(_origin, documents)), np.int8)
        parts = [
            (row, *_ends(part)) for row, one in enumerate(documents) for part in one.date.parts
        ]
        return cls(ends, origins, np.array(parts, np.int64) if parts else None)

    def changed(self, documents: Mapping[int, Document]) -> "IndexedDates":
        """With the dates of ``documents``, by their rows."""
        new, rows = IndexedDates.of(list(documents.values())), list(documents)
        ends, origins = self.ends.copy(), self.origins.copy()
        ends[rows], origins[rows] = new.ends, new.origins
        parts = [part for part in self._parts if part[0] not in documents]
        parts += [[rows[row], *part] for row, *part in new._parts]
        return IndexedDates(ends, origins, np.array(parts, np.int64) if parts else None)

    def differing(self, other: "IndexedDates") -> Rows:
        differs = (self.ends != other.ends).any(axis=(1, 2))
        parts = set(map(tuple, self._parts)) ^ set(map(tuple, other._parts))
        differs[[part[0] for part in parts]] = True
        return np.flatnonzero(differs)

    def slots(self, timeline: Timeline | None) -> int:
        """Into how many slots these dates let a year of that timeline be cut."""
        fine = (self.ends[(self.ends[:, :, 0] != 0).all(axis=1), :, 1] != [0, PLACES - 1]).any()
        years = len(timeline.years) if timeline and fine else np.inf
        return next((count for count in _SLOTS if count * years <= _MAX_SLOTS), 1)

    def of_row(self, row: int) -> Interval:
        spans = self.alternatives.get(row, self.ends[row : row + 1]).tolist()
        days = [[day_at(*end) if end[0] else None for end in span] for span in spans]
        inferred = bool(self.origins[row] == Origin.EDITOR)
        return Interval.of_parts([(first, last) for first, last in days], inferred)

    @cached_property
    def alternatives(self) -> dict[int, NDArray[np.int64]]:
        """By the row of a date that has several: the ends of each."""
        grouped = groupby(self._parts, lambda part: part[0])
        return {row: np.array(list(parts))[:, 1:].reshape(-1, 2, 2) for row, parts in grouped}

    @cached_property
    def _parts(self) -> list[list[int]]:
        return [] if self.parts is None else self.parts.tolist()

    def span_of(self, rows: Sequence[int] | Rows) -> Interval:
        """From the first day of any of those documents to the last."""
        firsts, lasts = self._counted
        first, last = (
            divmod(int(firsts[rows].min()), PLACES),
            divmod(int(lasts[rows].max()), PLACES),
        )
        return Interval.of_days(day_at(*first), day_at(*last))

    @cached_property
    def single_years(self) -> NDArray[np.int64]:
        """Each date's year, or 0 if it does not lie within one."""
        first, last = self.ends[:, :, 0].T
        return first * (first == last)

    @cached_property
    def _counted(self) -> NDArray[np.int64]:
        return np.ascontiguousarray((self.ends @ np.array([PLACES, 1])).T)


def _ends(date: Interval) -> list[int]:
    return [n for day in date.days for n in ((day.year, place_of(day)) if day else (0, 0))]


def _origin(document: Document) -> Origin:
    if document.date.undated:
        return Origin.NONE
    if document.dated_by_text:
        return Origin.TEXT
    return Origin.EDITOR if document.date.inferred else Origin.CATALOGUE


@dataclass(frozen=True)
class Beliefs:
    """When the documents without a date were written, by all else that is known of each."""

    rows: NDArray[np.int64]
    """In rising order."""
    by_year: NDArray[np.float32]
    by_place: NDArray[np.float32]
    """Whatever the year."""

    def of(self, rows: Rows, slots: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Those documents × years, and × the slots of a year."""
        at = np.searchsorted(self.rows, rows)
        return self.by_year[at], self.by_place[at].reshape(len(at), slots, PLACES // slots).sum(
            axis=2
        )

    def shares(self, rows: Rows, slots: int) -> NDArray[np.float32]:
        """Those documents × the slots of the timeline."""
        by_year, by_slot = self.of(rows, slots)
        return (by_year[:, :, None] * by_slot[:, None]).reshape(len(rows), -1)


@dataclass(frozen=True)
class Index:
    ids: list[str]
    groups: NDArray[np.int64]
    """A document is no evidence for another of its group, such as a copy of it."""
    postings: dict[str, Postings]
    """By the names that the sources give their terms."""
    dates: IndexedDates
    timeline: Timeline | None
    """``None`` where nothing in the collection names a year."""
    slots: int
    beliefs: Beliefs | None = None
    """Only where the documents are dated together."""

    def with_dates(self, documents: Mapping[int, Document]) -> Self:
        """The same postings, with the dates of ``documents`` in their rows."""
        return replace(self, dates=self.dates.changed(documents))

    def extended(
        self, documents: Sequence[Document], groups: Rows, terms: Mapping[str, Counts]
    ) -> Self:
        """With further ``documents``, which hold ``terms``. Their ``groups`` are new ones.

        Terms of any other kind are those of a source that was left out, and go.
        """
        none, known = IndexedDates.of([Document("", "")] * len(documents)), self.dates
        ends, origins = (
            np.concatenate([known.ends, none.ends]),
            np.append(known.origins, none.origins),
        )
        return replace(
            self,
            ids=self.ids + [document.id for document in documents],
            groups=np.append(self.groups, groups + self.groups.max(initial=-1) + 1),
            postings={
                kind: postings.extended(terms[kind])
                for kind, postings in self.postings.items()
                if kind in terms
            },
            dates=IndexedDates(ends, origins, known.parts).changed(
                dict(enumerate(documents, len(self.ids)))
            ),
        )

    @cached_property
    def rows(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.ids)}

    @cached_property
    def years(self) -> int:
        return len(self.timeline.years) if self.timeline else 0

    @cached_property
    def closed(self) -> NDArray[np.bool_]:
        """Only a date that has both ends, and touches the timeline, is counted or cited."""
        years = self.dates.ends[:, :, 0]
        outside = self.timeline.outside(years) if self.timeline else True
        return (years != 0).all(axis=1) & ~np.asarray(outside)

    @cached_property
    def believed(self) -> NDArray[np.bool_]:
        """The documents that speak by their beliefs. One that has since got a date does not."""
        believed = np.zeros(len(self.ids), bool)
        believed[self.beliefs.rows if self.beliefs else []] = True
        return believed & ~self.closed

    @cached_property
    def spans(self) -> NDArray[np.int64]:
        """Each date's first and last day, in places from the timeline's start and cut to it."""
        return self._spans_of(self.dates.ends)

    def _spans_of(self, ends: NDArray[np.int64]) -> NDArray[np.int64]:
        years, places = np.moveaxis(ends, 2, 0)
        last = max(self.years * PLACES - 1, 0)
        counted = (self.timeline.position(years) if self.timeline else years) * PLACES + places
        return np.where(years == 0, [0, last], counted).clip(0, last)

    @cached_property
    def shares(self) -> csr_array:
        """Documents × slots: each closed date, spread evenly over its alternatives."""
        first, last = (self.spans // (PLACES // self.slots)).T
        widths = (last - first + 1) * self.closed
        starts = np.concatenate([[0], widths.cumsum()])
        columns = np.arange(starts[-1]) + np.repeat(first - starts[:-1], widths)
        values = np.repeat(1 / np.maximum(widths, 1), widths).astype(np.float32)
        for row, ends in self.dates.alternatives.items():
            own, spans = (
                slice(*starts[row : row + 2]),
                self._spans_of(ends) // (PLACES // self.slots),
            )
            inside = ((spans[:, :1] <= columns[own]) & (columns[own] <= spans[:, 1:])).any(axis=0)
            values[own] = inside / max(inside.sum(), 1)
        parts = values, columns.astype(np.int32), starts.astype(np.int32)
        return csr_array(parts, (len(widths), self.years * self.slots))

    def kindred(self, rows: Sequence[int | None]) -> csr_array:
        """Cases × documents: 1 for those in the group of a case that has a row."""
        cases = [case for case, row in enumerate(rows) if row is not None]
        groups = self.groups[[row for row in rows if row is not None]]
        shape = len(rows), self._members.shape[0]
        return csr_array((np.ones(len(cases), np.float32), (cases, groups)), shape) @ self._members

    def are_witnesses(self, rows: Rows, row: int | None) -> NDArray[np.bool_]:
        """Whether each of ``rows`` is evidence for the case whose row is ``row``."""
        return self.closed[rows] & (row is None or self.groups[rows] != self.groups[row])

    def witnesses(self, rows: Rows, row: int | None) -> Rows:
        return rows[self.are_witnesses(rows, row)]

    def holders(self, kind: str, term: str, row: int | None = None) -> Rows:
        """The witnesses that hold a term."""
        postings = self.postings[kind]
        return self.witnesses(postings.holders(postings.numbers([term])[0]), row)

    def of_year(self, year: int, kind: str) -> tuple[Rows, csr_array]:
        """The documents that are dated within that year, and their terms of that kind."""
        if (year, kind) not in self._by_year:
            rows = np.flatnonzero(self.dates.single_years == year)
            self._by_year[year, kind] = rows, self.postings[kind].by_document[rows]
        return self._by_year[year, kind]

    @cached_property
    def _by_year(self) -> dict[tuple[int, str], tuple[Rows, csr_array]]:
        return {}

    @cached_property
    def _members(self) -> csr_array:
        count = len(self.groups)
        parts = np.ones(count, np.float32), (self.groups, np.arange(count))
        return csr_array(parts, (self.groups.max(initial=0) + 1, count))
