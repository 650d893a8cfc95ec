"""What follows from held-out answers: the sources' weights, the accuracy and the suspects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import median_year, normalised, year_range
from docdater.chronology.places import PLACES
from docdater.chronology.timeline import Labels
from docdater.corpus.document import Document
from docdater.dating.recipe import Recipe
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Training
from docdater.evidence.combination import Combination
from docdater.evidence.suspects import is_contradicted
from docdater.evidence.weighing import HeldOutText, Worth, in_batches, weigh_sources
from docdater.models.base import CrossValidates, Examples, ResolvesDays
from docdater.models.suspects import odds_of_error, rank_suspects

LEVEL = 0.9


@dataclass(frozen=True)
class Review:
    """Of each training document, dated without its fold."""

    withheld: NDArray[np.int64]
    """Its median year and the two ends of its range, with its dateline's year withheld."""
    shown: NDArray[np.int64]
    """The same with that year."""
    suspects: NDArray[np.int64]


def learn_evidence(
    model: CrossValidates, documents: Sequence[Document], examples: Examples, recipe: Recipe
) -> tuple[list[Case], Combination, list[Worth]]:
    assert examples.groups is not None
    cases = [Case(document, row) for row, document in enumerate(documents)]
    groups = np.unique(examples.groups, return_inverse=True)[1]
    archive = Archive.of(documents, groups, recipe.timeline, recipe.reading.calendar)
    text = held_out_text(model, examples.inputs.texts)
    return cases, *weigh_sources(Training(cases, archive, recipe.evidence), text, recipe.timeline)


def held_out_text(model: CrossValidates, texts: Sequence[str]) -> HeldOutText:
    def within_years(rows: NDArray[np.int64], years: NDArray[np.int64]) -> NDArray[np.float32]:
        shares = np.full((len(rows), PLACES), 1 / PLACES, np.float32)
        if isinstance(model, ResolvesDays):
            certain = years[:, None] == np.arange(len(model.timeline.years))
            some = [texts[row] for row in rows]
            for n, found in enumerate(model.within_years(some, certain * 1.0, rows.tolist())):
                if found:
                    shares[n] = found[years[n]].shares
        return shares

    return HeldOutText(lambda rows: held_out_years(model, rows), within_years)


def review(
    model: CrossValidates, combination: Combination, cases: Sequence[Case], labels: Labels
) -> Review:
    timeline = model.timeline
    parts: list[list[Any]] = []
    for rows in in_batches(np.arange(len(cases))):
        some = [cases[row] for row in rows]
        measured = combination.measure(some, with_year=False)
        withheld = combination.by_year(measured, held_out_years(model, rows))
        written = [
            combination.read(case, with_year=True) if case.bears_year else own
            for case, own in zip(some, measured.written, strict=True)
        ]
        years = combination.written_years(written) / combination.written_years(measured.written)
        shown = normalised(withheld * years)
        answers = [
            np.column_stack([median_year(own, timeline), year_range(own, timeline, LEVEL)])
            for own in (withheld, shown)
        ]
        pairs = zip(some, written, strict=True)
        contradicted = [is_contradicted(case, own, combination) for case, own in pairs]
        parts.append([*answers, odds_of_error(shown, labels[rows], timeline), contradicted])
    without, with_year, odds, refuted = map(np.concatenate, zip(*parts, strict=True))
    suspects = np.union1d(rank_suspects(odds), np.flatnonzero(refuted))
    return Review(without, with_year, suspects[np.argsort(-odds[suspects], kind="stable")])


def held_out_years(model: CrossValidates, rows: NDArray[np.int64]) -> NDArray[np.floating]:
    return np.asarray(model.held_out(rows).distribution)
