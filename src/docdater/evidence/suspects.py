"""Catalogue dates that the evidence contradicts, and what speaks against each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.distribution import median_year, normalised
from docdater.chronology.places import PLACES
from docdater.evidence.case import Question
from docdater.evidence.combination import Combination
from docdater.evidence.fitting import Asking
from docdater.evidence.index import Origin, Rows
from docdater.evidence.source import Batch
from docdater.evidence.sources.catalogue import catalogue_limit
from docdater.evidence.stated import Stated
from docdater.models.suspects import odds_of_error, rank_suspects

# A written date contradicts a label if it is this many times likelier on some other day.
CONTRADICTED = 200
_NO_ONE_SOURCE = "Nothing that it bears objects, only its likeness to documents of another time."


class Objection(NamedTuple):
    row: int
    year: int
    """What the evidence suggests."""
    text: str


def find_suspects(evidence: Combination, ask: Asking) -> list[Objection]:
    """The most contradicted first. A date that was read from its text is no catalogue's."""
    index = evidence.index
    rows = np.flatnonzero(index.closed & (index.dates.origins != Origin.TEXT))
    if evidence.density is None or not len(rows):
        return []
    parts = [_examined(evidence, rows[some], ask) for some in evidence.batches(len(rows))]
    odds, years, contradicted = map(np.concatenate, zip(*parts, strict=True))
    found = np.union1d(rank_suspects(odds), np.flatnonzero(contradicted))
    found = found[np.argsort(-odds[found], kind="stable")]
    return [
        Objection(int(rows[n]), int(years[n]), " ".join(_objections(evidence, question)))
        for n, question in zip(found, ask(rows[found]), strict=True)
    ]


def _examined(evidence: Combination, rows: Rows, ask: Asking) -> tuple[NDArray, NDArray, NDArray]:
    """The odds that each date is wrong, the year by the evidence, and if writing contradicts it."""
    index, questions = evidence.index, ask(rows)
    assert index.timeline is not None
    stated = list(map(evidence.state_of, questions))
    # The year that a document bears confirms its label, whatever might be inferred.
    doubted = np.flatnonzero(
        [not _is_confirmed(*pair) for pair in zip(questions, stated, strict=True)]
    )
    odds, years, contradicted = np.zeros((3, len(rows)))
    if len(doubted):
        inferred = evidence.inferred(evidence.measure([questions[n] for n in doubted]))
        by_year = normalised(inferred * [stated[n].on(index.timeline) for n in doubted])
        labels = index.timeline.years[index.spans[rows[doubted]] // PLACES]
        odds[doubted] = odds_of_error(by_year, labels, index.timeline)
        years[doubted] = median_year(by_year, index.timeline)
        contradicted[doubted] = [_is_contradicted(questions[n], stated[n]) for n in doubted]
    return odds, years, contradicted


def _label(question: Question, stated: Stated) -> tuple[NDArray[np.int64], NDArray[np.floating]]:
    """The positions of the label's years, and their places within it."""
    assert stated.days is not None
    date, years = question.case.document.date, stated.days.years
    touched = np.flatnonzero(((date.earliest or 0) <= years) & (years <= (date.latest or 0)))
    return touched, catalogue_limit(date).likelihood(years[touched])


def _is_confirmed(question: Question, stated: Stated) -> bool:
    assert stated.days is not None
    naming = [one for one in stated.written if one.date.year_digits]
    if not naming:
        return False
    years, places = _label(question, stated)
    return any((one.fits(stated.days)[years] * places).any() for one in naming)


def _is_contradicted(question: Question, stated: Stated) -> bool:
    """An editor who inferred a date has seen what the document bears, and has set it aside."""
    if stated.likelihood is None or question.case.document.date.inferred:
        return False
    years, places = _label(question, stated)
    return (stated.likelihood[years] * places).max() * CONTRADICTED < stated.likelihood.max()


def _objections(evidence: Combination, question: Question) -> Iterator[str]:
    """What each source says against the catalogue's date."""
    stated = evidence.state_of(question)
    assert stated.days is not None
    years, places = _label(question, stated)
    by_year = np.zeros(stated.days.count)
    by_year[years] = normalised(places.sum(axis=1))
    catalogued = DayDistribution(
        stated.days, by_year, dict(zip(years.tolist(), places + 1e-30, strict=True))
    )
    remarks = evidence.remarks(Batch([question], evidence.index), 0, catalogued)
    yield from [one.text for one in remarks if one.against] or [_NO_ONE_SOURCE]
