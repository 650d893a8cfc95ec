"""A document as the sources read it, and the question that is put about it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.datelines import PartialDate, find_dateline, find_receipts
from docdater.chronology.datelines.mentions import Mention, find_mentions
from docdater.corpus.document import Document
from docdater.corpus.reading.columns import fold
from docdater.evidence.index import plain
from docdater.evidence.statements import Known, Ties
from docdater.lazy import cached_property
from docdater.models.base import Prediction

WORD = re.compile(r"[^\W\d_]+")
_UNTIED = Ties()


@dataclass(frozen=True)
class Case:
    document: Document
    row: int | None = None
    """In the index, if it has one."""

    @cached_property
    def dateline(self) -> PartialDate | None:
        return find_dateline(self.document.text, self.document.datelines)

    @cached_property
    def receipts(self) -> list[PartialDate]:
        return find_receipts(self.document.text)

    @cached_property
    def mentions(self) -> list[Mention]:
        """A note of receipt is a clue, and none of these."""
        found = find_mentions(self.document.text, self.dateline)
        noted = {date.start for date in self.receipts} if found else ()
        return [mention for mention in found if mention.date.start not in noted]

    @property
    def bears_year(self) -> bool:
        return bool(self.dateline and self.dateline.year_digits)

    def cell(self, column: str) -> str | None:
        """``None`` if it has no such column, in any letter case."""
        extra = self.document.extra
        return extra[column] if column in extra else self._folded.get(fold(column))

    def values(self, column: str) -> list[str]:
        values = (" ".join(value.split()) for value in (self.cell(column) or "").split(";"))
        return [value for value in values if value]

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(name): cell for name, cell in self.document.extra.items()}


class Question(NamedTuple):
    """When was this case written?"""

    case: Case
    wording: NDArray[np.floating] | None = None
    """What the model of the wording gives each year of the timeline."""
    novelty: float = 0
    """The log of how much more its wording is like that of unseen years than of seen ones."""
    facts: Sequence[Known] = ()
    by_day: bool = False
    with_year: bool = True
    """Without it, a year that an undated document would lack is withheld."""
    remarked: bool = True
    """Whether an answer by the day is to come with its reasons..."""
    linked: bool = False
    """...and with the related documents."""
    caution: float = 0
    """From 0 to 1: how far it may be of a genre that the dated documents lack."""

    @property
    def ties(self) -> Ties:
        return next((one for one in self.facts if isinstance(one, Ties)), _UNTIED)


def questions_of(
    cases: Sequence[Case],
    prediction: Prediction,
    facts: Callable[[Case], Sequence[Known]] | None = None,
    by_day: bool = False,
) -> list[Question]:
    """``prediction`` is the model's, for the same cases."""
    wording, novelty, caution = prediction.distribution, prediction.novelty, prediction.caution
    return [
        Question(
            case,
            None if wording is None else wording[row],
            0 if novelty is None else float(novelty[row]),
            facts(case) if facts else (),
            by_day,
            caution=0 if caution is None else float(caution[row]),
        )
        for row, case in enumerate(cases)
    ]


def plain_values(case: Case, columns: Sequence[str]) -> list[str]:
    values = (plain(value) for column in columns for value in case.values(column))
    return [value for value in values if value]
