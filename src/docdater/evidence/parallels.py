"""Other documents that share rare words with a text: the letter it answers, a diary's entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name, iso_ends, listed
from docdater.corpus.problems import counted
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.column import correspondents
from docdater.evidence.values import ValueIndex, plain

SHORTEST_WORD = 4
RARE_SHARE = 0.02
RARE_LIMITS = (10, 200)
TELLING_COSINE = 0.05
POWER = 3
_CITED_WORDS = 2
_CLOSER = 1.5


@dataclass(frozen=True)
class ParallelSource:
    words: ValueIndex
    """The rare ones, folded."""
    columns: list[str]
    """The two that name correspondents, or none."""
    people: list[str]
    parties: NDArray[np.int64]
    """Documents × columns: the place in ``people`` of each one's correspondents, or -1."""
    shortest_word: int
    telling_cosine: float
    """The likeness at which a parallel counts as one document."""
    power: float

    name: ClassVar[str] = "other documents"

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        if not training.settings.parallels:
            return
        cases, columns = training.cases, correspondents(training)
        held = (_words(case, SHORTEST_WORD) for case in cases)
        words = ValueIndex.of(
            held, training.archive, np.clip(RARE_SHARE * len(cases), *RARE_LIMITS)
        )
        people = sorted({_party(case, column) for case in cases for column in columns} - {""})
        parties = _parties(cases, columns, _numbered(people))
        yield cls(words, columns, people, parties, SHORTEST_WORD, TELLING_COSINE, POWER)

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        """Of all parallels, then of those between the same two people, then of their answers."""
        alike = self._cosines(cases, archive)
        alike.data = (alike.data / self.telling_cosine) ** self.power
        kinds = [alike]
        if self.columns:
            same, answers = self._relations(cases, alike)
            kinds += [_masked(alike, same | answers), _masked(alike, answers)]
        return [(kind @ archive.shares).toarray() for kind in kinds]

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        """The closest document of the answer's year, and a much closer one that lies years away."""
        alike = self._cosines([case], archive)
        year, ends = answer.best_day.year, archive.dates[alike.indices, :, 0]
        apart = np.maximum(ends[:, 0] - year, year - ends[:, 1]).clip(0)
        answers = self._relations([case], alike)[1] if self.columns else np.zeros(len(apart), bool)
        least = self.telling_cosine
        for against, eligible in ((False, apart == 0), (True, apart > 1)):
            if (chosen := alike.data * eligible).max(initial=0) > least:
                best = chosen.argmax()
                yield self._cite(case, alike.indices[best], bool(answers[best]), against, archive)
            least = _CLOSER * max(chosen.max(initial=0), 2 * least)

    def _cite(self, case: Case, row: int, answers: bool, against: bool, archive: Archive) -> Remark:
        spellings = {word.casefold(): word for word in _spellings(case, self.shortest_word)}
        theirs = (self.words.values[number] for number in self._by_document[[row]].indices)
        common = spellings.keys() & theirs
        holders = {word: archive.others(self.words.holders(word), case.own) for word in common}
        shared = sorted((len(rows), word) for word, rows in holders.items())
        date, terms, names = archive.date_of([row]), list[dict[str, Any]](), []
        for count, word in shared[:_CITED_WORDS]:
            span = archive.date_of(holders[word])
            terms.append({"quotation": spellings[word], "documents": count, **iso_ends(span)})
            where = f"{counted(count, 'dated document')}, {Interval(span.earliest, span.latest)}"
            names.append(f"“{spellings[word]}” (in {where if count > 1 else 'no other'})")
        text = f"It shares {listed(names)} with {archive.ids[row]} of {date_name(date)}"
        text += ", which passed the other way between the same two people" * answers
        details = {"id": archive.ids[row], **iso_ends(date), "terms": terms}
        return Remark(self.name, f"{text}.", details, against)

    def _cosines(self, cases: Sequence[Case], archive: Archive) -> csr_array:
        """Cases × documents, in the rare words that each has, weighted by their rarity."""
        rows = self._rare_words(cases, archive)
        squares, postings, lengths = self._weighted
        rows.data *= squares[rows.indices]
        own_lengths = np.sqrt(rows.sum(axis=1) + squares.max(initial=1))
        alike = rows @ postings
        alike.data /= np.repeat(own_lengths, np.diff(alike.indptr)) * lengths[alike.indices]
        groups = np.array([-1 if case.own is None else archive.groups[case.own] for case in cases])
        return _masked(
            alike, np.repeat(groups, np.diff(alike.indptr)) != archive.groups[alike.indices]
        )

    def _rare_words(self, cases: Sequence[Case], archive: Archive) -> csr_array:
        """Cases × words. Those of training documents are in the index already."""
        own = [case.own for case in cases if case.own is not None and archive.closed[case.own]]
        if len(own) == len(cases):
            return self._by_document[own]
        return self.words.rows([_words(case, self.shortest_word) for case in cases])

    def _relations(self, cases: Sequence[Case], alike: csr_array) -> tuple[NDArray, NDArray]:
        """For each pair in ``alike``: whether it has the same correspondents, and the reverse."""
        parties = _parties(cases, self.columns, self._numbers)
        ours = np.repeat(parties, np.diff(alike.indptr), axis=0)
        theirs, named = self.parties[alike.indices], (ours >= 0).all(axis=1)
        return named & (ours == theirs).all(axis=1), named & (ours == theirs[:, ::-1]).all(axis=1)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return _numbered(self.people)

    @cached_property
    def _by_document(self) -> csr_array:
        return self._weighted[1].T.tocsr()

    @cached_property
    def _weighted(self) -> tuple[NDArray[np.float32], csr_array, NDArray[np.float32]]:
        """The squared rarity of each word, words × documents, and each document's length."""
        documents = len(self.parties)
        squares = (np.log(documents / self.words.counts) ** 2).astype(np.float32)
        postings = self.words.postings(documents)
        return squares, postings, np.sqrt(squares @ postings + squares.max(initial=1))


def _spellings(case: Case, shortest: int) -> list[str]:
    return re.findall(rf"[^\W\d_]{{{shortest},}}", case.document.text)


def _words(case: Case, shortest: int) -> list[str]:
    return " ".join(_spellings(case, shortest)).casefold().split()


def _party(case: Case, column: str) -> str:
    return ";".join(sorted(map(plain, case.values(column))))


def _numbered(people: list[str]) -> dict[str, int]:
    return {person: number for number, person in enumerate(people)}


def _parties(cases: Sequence[Case], columns: list[str], numbers: dict[str, int]) -> NDArray:
    rows = [[numbers.get(_party(case, column), -1) for column in columns] for case in cases]
    return np.array(rows, np.int64).reshape(len(cases), len(columns))


def _masked(matrix: csr_array, kept: NDArray[np.bool_]) -> csr_array:
    return csr_array((matrix.data * kept, matrix.indices, matrix.indptr), matrix.shape)
