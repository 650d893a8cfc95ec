"""The letters that are related to a document, with what is needed to show and to cite them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.dating.captions import Caption
from docdater.dating.dating_model import DatingModel
from docdater.evidence.case import WORD, Case, Question
from docdater.evidence.index import Origin, Rows
from docdater.evidence.likeness import WORDS, Likeness
from docdater.evidence.passages import Passage, shared_passages
from docdater.evidence.related import MOST_RELATED, Proposal
from docdater.evidence.relations import ANSWERED, ANSWERS, NEAR, SAME_DAY

_BELONGING = (ANSWERS, ANSWERED, NEAR, SAME_DAY)
_MOST_TRIED = 8
_HEAD = 200


class Link(NamedTuple):
    """A document that belongs with the one that is being dated.

    Args:
        id: The other document's.
        direction: What this one is to it: ``answers`` or ``answered by``, if the two passed
            opposite ways between the same people; else ``after`` or ``before``; or ``near``, if it
            is in doubt which came first. A fact may also say ``same day as``.
        passages: What the two texts share, the rarest first.
        is_stated: Whether a fact says so. Otherwise it is the model's proposal.
        likeness: Of a proposal: the chance, by the texts alone, that the two are as near in time
            as a letter and its answer.
    """

    id: str
    direction: str
    passages: tuple[Passage, ...] = ()
    is_stated: bool = False
    likeness: float = 0


class Citable(NamedTuple):
    case: Case
    """Its text may be only the opening that the model keeps, or empty."""
    caption: Caption
    date: Interval
    is_conjectured: bool


@dataclass(frozen=True)
class Shelf:
    """The documents of a model's index. One that is not at hand is known as the model keeps it."""

    model: DatingModel
    at_hand: Callable[[str], Document | None]
    """By its id."""
    _taken: dict[int, Citable] = field(default_factory=dict)

    def links(self, question: Question, proposals: Sequence[Proposal]) -> list[Link]:
        """Those that facts state come first."""
        ids, case = self.model.evidence.index.ids, question.case
        stated = [
            Link(id_, kind, self._passages(case, self.by_id(id_).case), True)
            for id_, kind in question.ties.relations.items()
            if kind in _BELONGING
        ][:MOST_RELATED]
        return stated + [
            Link(
                ids[one.row],
                one.direction,
                self._passages(case, self.at(one.row).case, one.words),
                likeness=round(one.alike, 3),
            )
            for one in proposals[: MOST_RELATED - len(stated)]
        ]

    def by_id(self, id_: str) -> Citable:
        case = self.model.case(self.at_hand(id_) or Document(id_, ""))
        row = (
            self.model.evidence.index.rows.get(id_)
            if case.row is None and not case.document.text
            else case.row
        )
        date = case.document.date
        return Citable(case, Caption.of(case), date, date.inferred) if row is None else self.at(row)

    def at(self, row: int) -> Citable:
        if row not in self._taken:
            self._taken[row] = self._take(row)
        return self._taken[row]

    def _take(self, row: int) -> Citable:
        index, captions = self.model.evidence.index, self.model.known.captions or []
        id_ = index.ids[row]
        if (document := self.at_hand(id_)) and (case := self.model.case(document)).row == row:
            caption = Caption.of(case)
        else:
            case = Case(Document(id_, self._opening(id_)), row)
            caption = Caption(*captions[row]) if row < len(captions) else Caption()
        return Citable(
            case, caption, index.dates.of_row(row), index.dates.origins[row] == Origin.EDITOR
        )

    @property
    def principal(self) -> str:
        return self.model.known.principal

    def _passages(self, case: Case, other: Case, shared: Rows | None = None) -> tuple[Passage, ...]:
        """A correspondent's name and an address are no subjects."""
        words, parallels = self.model.evidence.index.postings[WORDS], self.model.evidence.parallels
        if parallels is None or words.words is None or other.row is None:
            return ()
        if shared is None:
            shared = Likeness([case], self.model.evidence.index).shared_words(0, other.row)
        rare = shared[words.counts[shared] <= parallels.commonest][:_MOST_TRIED].tolist()
        head = (
            case.document.text[: case.dateline.end]
            if case.dateline and case.dateline.end < _HEAD
            else ""
        )
        barred = set(WORD.findall(" ".join([head, *Caption.of(case)]).casefold()))
        counted = ((words.words[term], int(words.counts[term])) for term in rare)
        return tuple(shared_passages(case.document.text, other.document.text, counted, barred))

    def _opening(self, id_: str) -> str:
        return self.model.references.openings.get(id_, "")
