"""What the report shows, as values that its script turns into text."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from docdater import __version__
from docdater.chronology.naming import date_name
from docdater.corpus.collection import Document
from docdater.dating.answers import Answer
from docdater.dating.dating_model import DatingModel
from docdater.evidence.likeness import WORDS, Likeness
from docdater.models.base import Explains
from docdater.progress import progress
from docdater.reporting.report.entries import answer_values, catalogue_values, written_date
from docdater.reporting.report.words import SHOWN_CHARACTERS, WordEvidence

_EXCERPT = 320
_NEAREST = 3
_COMMON, _LEAST_COMMON = 0.25, 50
_AT_ONCE = 100


def report_content(
    model: DatingModel, results: Sequence[tuple[Document, Answer]], level: float, adapted: bool
) -> dict[str, Any]:
    documents, words, entries = [one for one, _ in results], WordEvidence(model), []
    nearest = nearest_dated(model, documents)
    with progress("Evidence", len(results), "documents") as bar:
        for (one, answer), shown, near in zip(results, words.of(documents), nearest, strict=True):
            values = catalogue_values(one) | answer_values(
                answer, one.date, model.evidence.axis.timeline
            )
            entries.append(values | shown | {"nearest": near})
            bar.update()
    return model_values(model, words) | {
        "version": __version__,
        "made": datetime.date.today().isoformat(),
        "byDay": any(entry["best"] for entry in entries),
        "level": level,
        "adapted": adapted,
        "references": _references(model, {n for near in nearest for n, _ in near}, documents),
        "documents": entries,
    }


def model_values(model: DatingModel, words: WordEvidence) -> dict[str, Any]:
    index = model.evidence.index
    timeline = index.timeline
    periods = timeline and timeline.partitions.get("period")
    dated = index.shares.sum(axis=0).reshape(index.years, index.slots).sum(axis=1)
    return {
        "model": model.name,
        "years": timeline.years.tolist() if timeline else [],
        "periods": dict(zip(periods.names, periods.bounds.tolist(), strict=True))
        if periods
        else {},
        "explains": isinstance(model.model, Explains),
        "countedWithin": words.counted_within,
        "trainedOn": int(np.count_nonzero(index.dates.origins)),
        "training": dated.astype(float).round(2).tolist(),
    }


def nearest_dated(
    model: DatingModel, documents: Sequence[Document]
) -> list[list[tuple[int, float]]]:
    """For each, the rows and cosines of dated documents that share most of its rarer words."""
    index, nearest = model.evidence.index, []
    commonest = max(int(_COMMON * len(index.ids)), _LEAST_COMMON)
    for start in range(0, len(documents), _AT_ONCE):
        # Only the part of a text that is shown is read, since every word costs memory.
        some = documents[start : start + _AT_ONCE]
        cases = [model.case(replace(one, text=one.text[:SHOWN_CHARACTERS])) for one in some]
        for case, cosines in zip(
            cases, Likeness(cases, index).cosines(WORDS, commonest).toarray(), strict=True
        ):
            rows = np.flatnonzero((cosines > 0) & (index.dates.origins > 0))
            best = rows[np.argsort(-cosines[rows], kind="stable")[: _NEAREST + 1]].tolist()
            others = [row for row in best if index.ids[row] != case.document.id][:_NEAREST]
            nearest.append([(row, float(cosines[row])) for row in others])
    return nearest


def excerpt(text: str, length: int = _EXCERPT) -> str:
    flat = " ".join(text[: 4 * length].split())
    return flat if len(flat) <= length else flat[:length].rsplit(" ", 1)[0] + "…"


def _references(
    model: DatingModel, rows: set[int], documents: Sequence[Document]
) -> dict[int, dict[str, Any]]:
    """One that the report holds too is linked, and has its catalogue's own words."""
    index, openings = model.evidence.index, {one.id: one.text for one in model.references.documents}
    ids = {index.ids[row] for row in rows}
    here = {model.case(one).row: one for one in documents if one.id in ids}
    return {
        row: {
            "id": index.ids[row],
            "date": (row in here and written_date(here[row])) or date_name(index.dates.of_row(row)),
            "excerpt": excerpt(openings.get(index.ids[row], "")),
            "linked": row in here,
        }
        for row in sorted(rows)
    }
