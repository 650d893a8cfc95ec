"""Other documents that share rare words with a text: the letter it answers, a diary's entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.interval import Interval
from docdater.chronology.naming import iso_ends, listed
from docdater.corpus.problems import counted
from docdater.evidence.case import WORD, Case
from docdater.evidence.index import Index, Rows, count_terms
from docdater.evidence.likeness import PAIRS, WORDS, row_of, text_terms
from docdater.evidence.source import Batch, EvidenceSettings, RelatedSource, Relation, citation
from docdater.evidence.sources.column import correspondents, plain_values
from docdater.evidence.statements import Remark
from docdater.features.ngrams import Counts, locate, word_keys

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
        parties = count_terms([pair] * bool(pair) for pair in map(self._parties, cases))
        return text_terms(cases) | {_PARTIES: parties}

    def relations(self, batch: Batch) -> dict[str, Relation]:
        """All parallels, then those between the same two people, then their answers."""
        cases, index = batch.cases, batch.index
        rarest = {WORDS: self.commonest, PAIRS: max(self.commonest // 4, RARE_LIMITS[0])}
        alike = {kind: batch.likeness.cosines(kind, most) for kind, most in rarest.items()}
        faint = (alike[WORDS] + alike[PAIRS]) * np.float32(self.faint_weight)
        relations = {"faint": Relation(faint, None, USUAL_WEIGHT / 2, are_faint=True)}
        ours, theirs = self._correspondents(cases, index)
        for kind, telling in ((WORDS, self.telling_cosine), (PAIRS, self.telling_cosine / 2)):
            close = _only(alike[kind], alike[kind].data > telling / self.power)
            close.data = (close.data / np.float32(telling)) ** np.float32(self.power)
            relations[kind] = Relation(close, None, USUAL_WEIGHT)
            if self.columns:
                same, answers = (
                    np.repeat(codes, np.diff(close.indptr)) == theirs[close.indices]
                    for codes in ours
                )
                for name, kept in (("the same people", same | answers), ("answers", answers)):
                    relations[f"{kind} of {name}"] = Relation(
                        _only(close, kept), None, USUAL_WEIGHT / 2
                    )
        return relations

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        """The closest document of the answer's year, and a much closer one that lies years away."""
        case, index = batch.cases[number], batch.index
        rows, cosines = row_of(batch.likeness.cosines(WORDS, self.commonest), number)
        close = cosines > self.telling_cosine
        close[close] = index.are_witnesses(rows[close], case.row)
        rows, cosines = rows[close], cosines[close]
        year, ends = answer.best_day.year, index.dates.ends[rows, :, 0]
        apart = np.maximum(ends[:, 0] - year, year - ends[:, 1]).clip(0)
        least = self.telling_cosine
        for against, eligible in ((False, apart == 0), (True, apart > 1)):
            if (chosen := cosines * eligible).max(initial=0) > least:
                row = int(rows[chosen.argmax()])
                if shared := self._shared(batch, number, row):
                    yield self._cite(case, row, shared, against, index)
            least = _CLOSER * max(chosen.max(initial=0), 2 * least)

    def _shared(self, batch: Batch, number: int, row: int) -> dict[str, Rows]:
        """The rarest words that a case shares with a document, each with its dated holders."""
        case, words = batch.cases[number], batch.index.postings[WORDS]
        text, date, shared = case.document.text, case.dateline, dict[str, Rows]()
        text = f"{text[: date.start]} {text[date.end :]}" if date else text
        for term in batch.likeness.shared_words(number, row).tolist():
            if len(shared) == _CITED_WORDS or words.counts[term] > self.commonest:
                break
            word = words.words[term] if words.words else ""
            if len(word) >= _SHORTEST_CITED and (spelt := _as_written(word, text)):
                shared[spelt] = batch.index.witnesses(words.holders(term), case.row)
        return shared

    def _cite(
        self, case: Case, row: int, shared: dict[str, Rows], against: bool, index: Index
    ) -> Remark:
        """``shared`` has the dated documents that hold each of the words."""
        terms, names = list[dict[str, Any]](), []
        for word, rows in shared.items():
            count, span = len(rows), index.dates.span_of(rows)
            terms.append({"quotation": word, "documents": count, **iso_ends(span)})
            where = f"{counted(count, 'dated document')}, {Interval(span.earliest, span.latest)}"
            names.append(f"“{word}” (in {where if count > 1 else 'no other dated document'})")
        cited, details = citation(row, index)
        text = f"It shares {listed(names)} with {cited}"
        reversed_ = index.postings[_PARTIES].numbers([self._parties(case, -1)])[0]
        if row in index.postings[_PARTIES].holders(reversed_):
            text += ", which passed the other way between the same two people"
        return Remark(self.name, f"{text}.", details | {"terms": terms}, against)

    def _correspondents(self, cases: Sequence[Case], index: Index) -> tuple[list[Rows], Rows]:
        """A number for who wrote to whom: in the cases, in their answers, and in the documents."""
        postings, theirs = index.postings[_PARTIES], np.full(len(index.ids), -2)
        theirs[postings.documents] = np.repeat(np.arange(len(postings.keys)), postings.counts)
        named = ([self._parties(case, step) for case in cases] for step in (1, -1))
        return [locate(word_keys(pairs), postings.keys) for pairs in named], theirs

    def _parties(self, case: Case, step: int = 1) -> str:
        """Who wrote to whom, or with ``step`` -1 the other way; or nothing if either is unnamed."""
        sides = [";".join(sorted(plain_values(case, [column]))) for column in self.columns[::step]]
        return " to ".join(sides) * all(sides)


def _as_written(folded: str, text: str) -> str | None:
    """Only the words near a possible place are looked at, where folding keeps the places."""
    lower = text.casefold()
    start = max(lower.find(folded) - 1, 0) if len(lower) == len(text) else 0
    found = (word[0] for word in WORD.finditer(text, start))
    return next((word for word in found if word.casefold() == folded), None)


def _only(matrix: csr_array, kept: NDArray[np.bool_]) -> csr_array:
    places = np.flatnonzero(kept)
    starts = np.searchsorted(places, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[places], matrix.indices[places], starts), matrix.shape)
