"""What every source of evidence takes and gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.naming import date_name, iso_ends
from docdater.chronology.years import year_name
from docdater.corpus.problems import counted
from docdater.evidence.case import Case, Question
from docdater.evidence.density import Density, Related
from docdater.evidence.index import Index, Origin, Rows
from docdater.evidence.likeness import Likeness
from docdater.evidence.statements import Remark, Statement
from docdater.features.ngrams import Counts
from docdater.lazy import cached_property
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


class Finding(NamedTuple):
    """What a source infers for a batch of questions. Its weight is learnt, under its name."""

    usual: float
    """The weight before any document has shown its worth."""
    by_year: Matrix | None = None
    """Questions × years: a log-likelihood. Or else..."""
    related: Related | None = None
    """...the related documents at their dates, from which ``Density`` makes one for each width."""
    by_slot: Matrix | None = None
    """Or else questions × years × slots: a log-likelihood."""
    overlap: Matrix | None = None
    """If it comes from undated documents: for each question, how much they repeat its evidence."""


@dataclass(frozen=True)
class Batch:
    questions: Sequence[Question]
    index: Index
    density: Density | None = None
    kept: dict[str, Any] = field(default_factory=dict)
    """By a source's name: what it has worked out for its findings, and needs for its remarks."""

    @cached_property
    def cases(self) -> list[Case]:
        return [question.case for question in self.questions]

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.cases, self.index)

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

    def reach(self, batch: Batch) -> NDArray[np.floating] | float:
        """For each indexed document, how much the dates of the batch's cases bear on it."""
        return 0

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        """On the ``answer`` to the question of that number."""
        yield from ()


class Weighting(NamedTuple):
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

    def weightings(self, batch: Batch) -> dict[str, Weighting]:
        raise NotImplementedError

    def findings(self, batch: Batch) -> dict[str, Finding]:
        return {
            name: Finding(weighting.usual, related=_at_their_dates(weighting, batch))
            for name, weighting in self.weightings(batch).items()
        }

    def reach(self, batch: Batch) -> NDArray[np.floating] | float:
        """A case counts for more with those documents that have few other witnesses."""
        index, reached = batch.index, np.zeros(len(batch.index.ids))
        for weights, holders, *_ in self.weightings(batch).values():
            total = weights.sum(axis=0)
            reached += total if holders is None else total / (1 + holders @ index.closed) @ holders
        return reached


def _at_their_dates(weighting: Weighting, batch: Batch) -> Related:
    """Without those in the case's own group."""
    (weights, holders, *_), shares, kindred = weighting, batch.index.shares, batch.kindred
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
    return Related(
        histograms.reshape(-1, batch.index.years, batch.index.slots), weighting.are_faint
    )


def shared_values(kind: str, terms: Counts, index: Index, usual: float) -> Weighting:
    """The documents that hold any of a case's values. A common value drowns no rare one."""
    postings = index.postings[kind]
    rows = postings.rows(terms)
    counts, held = postings.counts[rows.indices], np.diff(rows.indptr)
    rarest = np.minimum.reduceat(counts, rows.indptr[:-1][held > 0])
    rows.data = ((np.repeat(rarest, held[held > 0]) / counts) ** 2).astype(np.float32)
    return Weighting(rows, postings.by_term, usual)


def attestation(
    rows: Rows, case: Case, answer: DayDistribution, index: Index
) -> tuple[str, dict[str, Any], bool]:
    """How many and when those documents are, in words and as data, and if the answer is off."""
    span, year = index.dates.span_of(rows), answer.best_day.year
    in_year = int(np.count_nonzero(index.dates.single_years[rows] == year))
    other = "other " * bool(case.row is not None and index.closed[case.row])
    text = f"{counted(len(rows), f'{other}dated document')} ({date_name(span)})"
    if span.earliest != span.latest and in_year:
        text += f", {in_year:,} of them from {year_name(year)}"
    details = {
        "documents": len(rows),
        "in_year": in_year,
        "years": [span.earliest, span.latest],
        **iso_ends(span),
    }
    outside = not (span.earliest or year) <= year <= (span.latest or year)
    return text, details, outside and len(rows) >= _FEWEST_AGAINST


def citation(row: int, index: Index) -> tuple[str, dict[str, Any]]:
    """A dated document, in words and as data."""
    date, from_text = index.dates.of_row(row), bool(index.dates.origins[row] == Origin.TEXT)
    text = f"{index.ids[row]} of {date_name(date)}" + " (by its own dateline)" * from_text
    return text, {"id": index.ids[row], **iso_ends(date), "from_text": from_text}
