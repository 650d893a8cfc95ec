"""What every source of evidence takes and gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.datelines import PartialDate, find_dateline
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.naming import date_name, iso_ends
from docdater.chronology.years import year_name
from docdater.corpus.document import Document
from docdater.corpus.problems import counted
from docdater.corpus.reading.columns import fold
from docdater.evidence.density import Density, Related
from docdater.evidence.index import Index, Origin, Rows
from docdater.evidence.statements import Limit, Remark, Statement
from docdater.features.ngrams import Counts
from docdater.models.base import Prediction
from docdater.models.loglinear import Matrix
from docdater.options import Settings, Words

_FEWEST_AGAINST = 3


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
    """A document as the sources read it."""

    document: Document
    row: int | None = None
    """In the index, if it has one."""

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


class Question(NamedTuple):
    """When was this case written?"""

    case: Case
    wording: NDArray[np.floating] | None = None
    """What the model of the wording gives each year of the timeline."""
    novelty: float = 0
    """The log of how much more its wording is like that of unseen years than of seen ones."""
    facts: Sequence[Limit] = ()
    by_day: bool = False
    with_year: bool = True
    """Without it, a year that an undated document would lack is withheld."""


def questions_of(
    cases: Sequence[Case],
    prediction: Prediction,
    facts: Callable[[Case], Sequence[Limit]] | None = None,
    by_day: bool = False,
) -> list[Question]:
    """``prediction`` is the model's, for the same cases."""
    wording, novelty = prediction.distribution, prediction.novelty
    return [
        Question(
            case,
            None if wording is None else wording[row],
            0 if novelty is None else float(novelty[row]),
            facts(case) if facts else (),
            by_day,
        )
        for row, case in enumerate(cases)
    ]


class Finding(NamedTuple):
    """What a source infers for a batch of questions. Its weight is learnt, under its name."""

    usual: float
    """The weight before any document has shown its worth."""
    by_year: Matrix | None = None
    """Questions × years: a log-likelihood. Or else..."""
    related: Related | None = None
    """...the related documents at their dates, from which ``Density`` makes one for each width."""


@dataclass(frozen=True)
class Batch:
    questions: Sequence[Question]
    index: Index
    density: Density

    @cached_property
    def cases(self) -> list[Case]:
        return [question.case for question in self.questions]

    @cached_property
    def kindred(self) -> csr_array:
        return self.index.kindred([case.row for case in self.cases])


class Source:
    """A dataclass that ``packing`` can save. It needs one line in ``sources/__init__.py``.

    It says what is stated of one document, or what it infers from the others, or both. Whatever
    it does not override says nothing.
    """

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...

    is_optional: ClassVar[bool] = False
    """Whether it is left out where it adds nothing, as is a column that a user merely tried."""
    reads_dates: ClassVar[bool] = False
    """Whether its statements are written dates, whose worth is measured too."""

    @classmethod
    def propose(cls, cases: Sequence[Case], settings: EvidenceSettings) -> Iterator[Self]:
        """The sources of this kind that the collection allows."""
        yield cls()

    def terms(self, cases: Sequence[Case]) -> dict[str, Counts]:
        """What the index is to hold for it, under names of its own."""
        return {}

    def fitted(self, cases: Sequence[Case], index: Index, calendar: Calendar) -> Self:
        """With what it learns by itself from the dated documents."""
        return self

    def statements(self, question: Question) -> Iterator[Statement]:
        yield from ()

    def findings(self, batch: Batch) -> dict[str, Finding]:
        return {}

    def reach(self, cases: Sequence[Case], index: Index) -> NDArray[np.floating] | float:
        """For each indexed document, how much the dates of these cases bear on it."""
        return 0

    def remarks(
        self, question: Question, answer: DayDistribution, index: Index
    ) -> Iterator[Remark]:
        yield from ()


class Relation(NamedTuple):
    """The weight of each document for each case, as ``weights @ holders``.

    It stays in two factors, since a value such as the collection's author relates all to all.
    """

    weights: csr_array
    holders: csr_array | None
    """Terms × documents. ``None`` if the weights are the documents' already."""
    usual: float
    are_faint: bool = False


class RelatedSource(Source):
    """Finds the documents that are related to a case, and takes their dates for evidence."""

    def relations(self, cases: Sequence[Case], index: Index) -> dict[str, Relation]:
        raise NotImplementedError

    def findings(self, batch: Batch) -> dict[str, Finding]:
        return {
            name: Finding(relation.usual, related=_at_their_dates(relation, batch))
            for name, relation in self.relations(batch.cases, batch.index).items()
        }

    def reach(self, cases: Sequence[Case], index: Index) -> NDArray[np.floating] | float:
        """A case counts for more with those documents that have few other witnesses."""
        reached = np.zeros(len(index.ids))
        for weights, holders, *_ in self.relations(cases, index).values():
            total = weights.sum(axis=0)
            reached += total if holders is None else total / (1 + holders @ index.closed) @ holders
        return reached


def _at_their_dates(relation: Relation, batch: Batch) -> Related:
    """Without those in the case's own group."""
    (weights, holders, *_), shares, kindred = relation, batch.index.shares, batch.kindred
    if holders is None:
        histograms = ((weights - weights * kindred if kindred.nnz else weights) @ shares).toarray()
    else:
        used = np.unique(weights.indices)
        weights, holders = weights[:, used], holders[used]
        histograms = (weights @ (holders @ shares)).toarray()
        if len(members := np.unique(kindred.indices)):
            within_group = (weights @ holders[:, members]) * kindred[:, members]
            histograms -= (within_group @ shares[members]).toarray()
            np.maximum(histograms, 0, out=histograms)
    return Related(histograms.reshape(-1, *batch.density.counts.shape), relation.are_faint)


def shared_values(kind: str, terms: Counts, index: Index, usual: float) -> Relation:
    """The documents that hold any of a case's values. A common value drowns no rare one."""
    postings = index.postings[kind]
    rows = postings.rows(terms)
    counts, held = postings.counts[rows.indices], np.diff(rows.indptr)
    rarest = np.minimum.reduceat(counts, rows.indptr[:-1][held > 0])
    rows.data = ((np.repeat(rarest, held[held > 0]) / counts) ** 2).astype(np.float32)
    return Relation(rows, postings.by_term, usual)


def attestation(
    rows: Rows, case: Case, answer: DayDistribution, index: Index
) -> tuple[str, dict[str, Any], bool]:
    """How many and when those documents are, in words and as data, and if the answer is off."""
    span, year = index.dates.span_of(rows), answer.best_day.year
    in_year = int((index.dates.ends[rows, :, 0] == year).all(axis=1).sum())
    other = "other " * bool(case.row is not None and index.closed[case.row])
    text = f"{counted(len(rows), f'{other}dated document')} ({date_name(span)})"
    if span.earliest != span.latest and in_year:
        text += f", {in_year:,} of them from {year_name(year)}"
    details = {"documents": len(rows), "in_year": in_year, **iso_ends(span)}
    outside = not (span.earliest or year) <= year <= (span.latest or year)
    return text, details, outside and len(rows) >= _FEWEST_AGAINST


def citation(row: int, index: Index) -> tuple[str, dict[str, Any]]:
    """A dated document, in words and as data."""
    date, from_text = index.dates.of_row(row), bool(index.dates.origins[row] == Origin.TEXT)
    text = f"{index.ids[row]} of {date_name(date)}" + " (by its own dateline)" * from_text
    return text, {"id": index.ids[row], **iso_ends(date), "from_text": from_text}
