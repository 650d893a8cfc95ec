"""Other documents that share rare words with a text: the letter it answers, a diary's entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.naming import iso_ends, listed
from docdater.corpus.problems import counted
from docdater.evidence.case import WORD, Case, Question
from docdater.evidence.gaps import GapModel
from docdater.evidence.index import Index, Rows
from docdater.evidence.likeness import WORDS
from docdater.evidence.links import Linking, Messages
from docdater.evidence.pairs import PARTIES, Pairing, Pairs, pair_terms, parties
from docdater.evidence.source import (
    Batch,
    EvidenceSettings,
    Finding,
    RelatedSource,
    Weighting,
    citation,
)
from docdater.evidence.sources.column import correspondents
from docdater.evidence.statements import Remark
from docdater.features.ngrams import Counts
from docdater.models.loglinear import Matrix

RARE_SHARE = 0.02
RARE_LIMITS = (10, 200)
MOST_TEACHING = 2500
"""The dated documents whose pairs teach the model of gaps."""
USUAL_DATED, USUAL_UNDATED = (0.55, 0.3, 0.35), (0.3, 0.2, 0.35)
"""The weights of ``Messages``."""
WHOLE_YEARS = 0.25
"""The part of those that holds where no date is finer than a year, which the wording tells too."""
ENOUGH_DATED = 100
"""With fewer, the weights shrink: nothing can show whether links only repeat the wording."""
DATED_FADING, UNDATED_FADING = (0.3, 1.5), (0.3, 0.5)
_AT_ONCE = 250
_SHORTEST_CITED = 4
_CITED_WORDS = 2
_AGAINST = 0.5
"""The chance that a pair is near, from which one that lies years apart is cited too."""


@dataclass(frozen=True)
class ParallelSource(RelatedSource):
    columns: list[str]
    """The two that name correspondents, or none."""
    commonest: int
    """The most documents that may hold a rare word."""
    gaps: GapModel | None = None
    faint_weight: float = 5
    """Of a likeness that counts as it is, however slight."""

    name: ClassVar[str] = "other documents"

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        if settings.parallels:
            commonest = int(np.clip(RARE_SHARE * len(cases), *RARE_LIMITS))
            yield cls(correspondents(cases, settings), commonest)

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        return pair_terms(cases, self.columns)

    def fitted(self, cases: Sequence[Case], index: Index, calendar: Calendar) -> Self:
        if index.timeline is None:
            return self
        gaps, rows, found = GapModel.usual(index), np.flatnonzero(index.closed), []
        rows = rows[:: len(rows) // MOST_TEACHING + 1]
        for start in range(0, len(rows), _AT_ONCE):
            batch = Batch([Question(cases[row]) for row in rows[start : start + _AT_ONCE]], index)
            pairs = self._pairing(batch).candidates(index.closed)
            found.append((pairs.cases + start, pairs.rows, pairs.features))
        if found:
            gaps = gaps.fitted(Pairs(*map(np.concatenate, zip(*found, strict=True))), rows, index)
        return replace(self, gaps=gaps)

    def linking(self, batch: Batch) -> Linking:
        if self.name not in batch.kept:
            gaps = self.gaps or GapModel.usual(batch.index)
            batch.kept[self.name] = Linking(batch.questions, self._pairing(batch), gaps)
        return batch.kept[self.name]

    def findings(self, batch: Batch) -> dict[str, Finding]:
        index, linking = batch.index, self.linking(batch)
        dated = linking.messages(
            linking.dated, lambda rows: index.shares[rows].toarray(), DATED_FADING
        )
        if not self.columns:
            # A text of another genre is most like the few dated ones of its kind, of whatever year.
            trust = np.array([1 - one.caution for one in batch.questions], np.float32)
            dated = Messages(*(message * trust[:, None, None] for message in dated))
        found = super().findings(batch) | self._of("", dated, USUAL_DATED, index)
        if index.beliefs:
            dates = partial(index.beliefs.shares, slots=index.slots)
            undated = linking.messages(linking.undated, dates, UNDATED_FADING)
            found |= self._of(
                "undated ", undated, USUAL_UNDATED, index, linking.overlap(linking.undated)
            )
        return found

    def _of(
        self,
        kind: str,
        messages: Messages,
        usual: tuple[float, ...],
        index: Index,
        overlap: Matrix | None = None,
    ) -> dict[str, Finding]:
        share = 1 if index.slots > 1 else WHOLE_YEARS
        share *= min(int(index.closed.sum()) / ENOUGH_DATED, 1)
        return {
            kind + name: Finding(share * weight, by_slot=message, overlap=overlap)
            for name, message, weight in zip(messages._fields, messages, usual, strict=True)
            if self.columns or name != "replies"
        }

    def weightings(self, batch: Batch) -> dict[str, Weighting]:
        faint = self.linking(batch).pairing.faintly_alike * np.float32(self.faint_weight)
        return {"faint": Weighting(faint, None, 0.125, are_faint=True)}

    def reach(self, batch: Batch) -> NDArray[np.floating] | float:
        if batch.index.timeline is None:
            return 0
        linking, documents = self.linking(batch), len(batch.index.ids)
        pairs = linking.pairing.candidates(np.ones(documents, bool))
        in_era = linking.gaps.chances(pairs.features)[:, : GapModel.ERA].sum(axis=1)
        return super().reach(batch) + np.bincount(pairs.rows, in_era / (1.01 - in_era), documents)

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        """The strongest link of the answer's year, and a stronger one that lies years away."""
        case, index = batch.cases[number], batch.index
        if index.timeline is None:
            return
        linking, year, against = self.linking(batch), answer.best_day.year, list[Remark]()
        links, near = linking.dated, slice(GapModel.NEAR)
        for at in range(*np.searchsorted(links.cases, [number, number + 1])):
            row = int(links.rows[at])
            first, last = index.dates.ends[row, :, 0].tolist()
            apart = max(first - year, year - last)
            objects = apart > 1 and links.ratios[at, near] @ linking.gaps.base[near] > _AGAINST
            if (apart <= 0 or objects) and (shared := self._shared(batch, number, row)):
                remark = self._cite(case, row, shared, bool(objects), index)
                if not objects:
                    yield remark
                    break
                against.append(remark)
        yield from against[:1]

    def _pairing(self, batch: Batch) -> Pairing:
        return Pairing(batch.cases, batch.index, batch.likeness, self.columns, self.commonest)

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
        reversed_ = index.postings[PARTIES].numbers([parties(case, self.columns[::-1])])[0]
        if row in index.postings[PARTIES].holders(reversed_):
            text += ", which passed the other way between the same two people"
        return Remark(self.name, f"{text}.", details | {"terms": terms}, against)


def _as_written(folded: str, text: str) -> str | None:
    """Only the words near a possible place are looked at, where folding keeps the places."""
    lower = text.casefold()
    start = max(lower.find(folded) - 1, 0) if len(lower) == len(text) else 0
    found = (word[0] for word in WORD.finditer(text, start))
    return next((word for word in found if word.casefold() == folded), None)
