"""What every source of evidence takes and gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.datelines import PartialDate, find_dateline
from docdater.chronology.day_distribution import DayDistribution
from docdater.corpus.document import Document
from docdater.corpus.reading.columns import fold
from docdater.evidence.archive import Archive
from docdater.options import Settings, Words


class EvidenceSettings(Settings):
    """The columns, or fields of TEI, that a model learns from beside the text."""

    use: Words = ()
    """Columns such as the correspondent, the place or the shelfmark."""
    clues: Words = ()
    """Columns that hold a date, such as a postmark."""
    parallels: bool = True
    """Whether to try the dated documents that share rare words with a text."""


@dataclass(frozen=True)
class Case:
    """A document that is to be dated."""

    document: Document
    own: int | None = None
    """Its row in the training set, if it has one. Its group there is then no evidence."""

    @cached_property
    def dateline(self) -> PartialDate | None:
        return find_dateline(self.document.text)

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


@dataclass(frozen=True)
class Remark:
    """What one source says about an answer.

    Args:
        source: The source's name, such as ``dateline`` or a column's.
        text: One sentence that a person can check.
        details: The counts, dates and quotations of that sentence, as JSON can hold them.
        against: Whether it speaks against the answer.
    """

    source: str
    text: str
    details: dict[str, Any] = field(default_factory=dict)
    against: bool = False


@dataclass(frozen=True)
class Training:
    """What a source is proposed from."""

    cases: Sequence[Case]
    archive: Archive
    settings: EvidenceSettings


class Source(Protocol):
    """A dataclass that ``packing`` can save. It needs one line in ``evidence/registry.py``."""

    @property
    def name(self) -> str: ...

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        """The sources of this kind that the training set allows."""

    def remarks(
        self, case: Case, answer: DayDistribution, archive: Archive
    ) -> Iterator[Remark]: ...


@runtime_checkable
class WrittenSource(Source, Protocol):
    """Reads a date that somebody wrote. It learns how often they err, and needs no weight."""

    def likelihood(self, case: Case, days: Almanac, with_year: bool) -> NDArray[np.float32] | None:
        """Years × places: how much likelier the writing is on each day than by chance.

        Without ``with_year``, a year that an undated document would lack is withheld.
        """


@runtime_checkable
class RelatedSource(Source, Protocol):
    """Finds dated documents that are related to a case. Its weights are learnt."""

    def histograms(self, cases: Sequence[Case], archive: Archive) -> list[NDArray[np.float32]]:
        """For each kind of relation, cases × slots: the related documents at their dates."""
