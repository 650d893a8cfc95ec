"""Other documents that share rare words with a text: the letter it answers, a diary's entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import iso_ends, listed
from docdater.chronology.years import span_name
from docdater.corpus.problems import counted
from docdater.evidence.index import Index, count_terms
from docdater.evidence.likeness import PAIRS, WORD, WORDS, likeness, text_terms
from docdater.evidence.source import (
    Case,
    EvidenceSettings,
    Question,
    RelatedSource,
    Relation,
    citation,
)
from docdater.evidence.sources.column import correspondents, plain_values
from docdater.evidence.statements import Remark
from docdater.features.ngrams import Counts

USUAL_WEIGHT = 0.25
RARE_SHARE = 0.02
RARE_LIMITS = (10, 200)
_PARTIES = "parties"
_SHORTEST_CITED = 4
_CITED_WORDS = 2
_CLOSER = 1.5


@dataclass(frozen=True)
class ParallelSource(RelatedSource):
    columns: list[str]
    """The two that name correspondents, or none."""
    commonest: int
    """The most documents that may hold a rare word. A rare pair has a quarter as many."""
    telling_cosine: float = 0.05
    """The likeness in words at which a parallel counts as one document. In pairs it is half."""
    power: float = 4
    faint_weight: float = 5
    """Of a likeness that counts as it is, however slight."""

    name: ClassVar[str] = "other documents"

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        if settings.parallels:
            commonest = int(np.clip(RARE_SHARE * len(cases), *RARE_LIMITS))
            yield cls(correspondents(cases, settings), commonest)

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        parties = count_terms([own] * bool(own) for own in map(self._parties, cases))
        return text_terms(cases) | {_PARTIES: parties}

    def relations(self, cases: Sequence[Case], index: Index) -> dict[str, Relation]:
        """All parallels, then those between the same two people, then their answers."""
        rarest = {WORDS: self.commonest, PAIRS: max(self.commonest // 4, RARE_LIMITS[0])}
        alike = likeness(cases, index, rarest)
        faint = (alike[WORDS] + alike[PAIRS]) * np.float32(self.faint_weight)
        relations = {"faint": Relation(faint, None, USUAL_WEIGHT / 2, are_faint=True)}
        for kind, telling in ((WORDS, self.telling_cosine), (PAIRS, self.telling_cosine / 2)):
            close = _only(alike[kind], alike[kind].data > telling / self.power)
            close.data = (close.data / np.float32(telling)) ** np.float32(self.power)
            relations[kind] = Relation(close, None, USUAL_WEIGHT)
            if self.columns:
                same, answers = self._between(cases, close, index)
                for name, kept in (("the same people", same | answers), ("answers", answers)):
                    relations[f"{kind} of {name}"] = Relation(
                        _only(close, kept), None, USUAL_WEIGHT / 2
                    )
        return relations

    def remarks(
        self, question: Question, answer: DayDistribution, index: Index
    ) -> Iterator[Remark]:
        """The closest document of the answer's year, and a much closer one that lies years away."""
        case, words = question.case, index.postings[WORDS]
        written = set(WORD.findall(case.dateline.written if case.dateline else ""))
        found = (word for word in WORD.findall(case.document.text) if len(word) >= _SHORTEST_CITED)
        spellings = list({word.casefold(): word for word in found if word not in written}.items())
        numbers = words.numbers([folded for folded, _ in spellings])
        rare = np.flatnonzero(numbers >= 0)
        rare = rare[words.counts[numbers[rare]] <= self.commonest]
        if not len(rare):
            return
        held, rarity = words.by_term[numbers[rare]], words.rarity[numbers[rare]]
        terms = np.repeat(np.arange(len(rare)), np.diff(held.indptr))
        kept = index.are_witnesses(held.indices, case.row)
        documents, terms = held.indices[kept], terms[kept]
        rows, back = np.unique(documents, return_inverse=True)
        own_length = np.sqrt(rarity.sum() + words.greatest_rarity * (1 + np.sum(numbers < 0)))
        cosines = (
            np.bincount(back, rarity[terms]) / own_length / words.lengths(self.commonest)[rows]
        )
        year, ends = answer.best_day.year, index.dates.ends[rows, :, 0]
        apart = np.maximum(ends[:, 0] - year, year - ends[:, 1]).clip(0)
        least = self.telling_cosine
        for against, eligible in ((False, apart == 0), (True, apart > 1)):
            if (chosen := cosines * eligible).max(initial=0) > least:
                row = rows[chosen.argmax()]
                shared = {
                    spellings[rare[n]][1]: documents[terms == n] for n in terms[documents == row]
                }
                yield self._cite(case, row, shared, against, index)
            least = _CLOSER * max(chosen.max(initial=0), 2 * least)

    def _cite(
        self, case: Case, row: int, shared: dict[str, NDArray], against: bool, index: Index
    ) -> Remark:
        """``shared`` has the dated documents that hold each of the words."""
        terms, names = list[dict[str, Any]](), []
        for word in sorted(shared, key=lambda word: (len(shared[word]), word))[:_CITED_WORDS]:
            count, span = len(shared[word]), index.dates.span_of(shared[word])
            terms.append({"quotation": word, "documents": count, **iso_ends(span)})
            where = f"{counted(count, 'dated document')}, {span_name(span.earliest, span.latest)}"
            names.append(f"“{word}” (in {where if count > 1 else 'no other dated document'})")
        cited, details = citation(row, index)
        text = f"It shares {listed(names)} with {cited}"
        reversed_ = index.postings[_PARTIES].numbers([self._parties(case, -1)])[0]
        if row in index.postings[_PARTIES].holders(reversed_):
            text += ", which passed the other way between the same two people"
        return Remark(self.name, f"{text}.", details | {"terms": terms}, against)

    def _between(self, cases: Sequence[Case], alike: csr_array, index: Index) -> list[NDArray]:
        """For each pair in ``alike``: whether it has the same correspondents, and the reverse."""
        postings, theirs = index.postings[_PARTIES], np.full(len(index.ids), -2)
        theirs[postings.documents] = np.repeat(np.arange(len(postings.keys)), postings.counts)
        ours = (postings.numbers([self._parties(case, step) for case in cases]) for step in (1, -1))
        return [np.repeat(own, np.diff(alike.indptr)) == theirs[alike.indices] for own in ours]

    def _parties(self, case: Case, step: int = 1) -> str:
        """Who wrote to whom, or with ``step`` -1 the other way; or nothing if either is unnamed."""
        sides = [";".join(sorted(plain_values(case, [column]))) for column in self.columns[::step]]
        return " to ".join(sides) * all(sides)


def _only(matrix: csr_array, kept: NDArray[np.bool_]) -> csr_array:
    starts = np.concatenate([[0], kept.cumsum()])[matrix.indptr].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)
