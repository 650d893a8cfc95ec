"""What the report shows, as values that its script turns into text."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from docdater import __version__
from docdater.chronology.naming import date_name
from docdater.corpus.collection import Document
from docdater.dating.answers import Answer
from docdater.dating.dating_model import DatingModel
from docdater.dating.known import CHARACTERS_KEPT
from docdater.dating.links import Shelf
from docdater.evidence.likeness import WORDS, Likeness
from docdater.models.base import Explains
from docdater.progress import progress
from docdater.reporting.report.entries import answer_values, catalogue_values, written_date
from docdater.reporting.report.filters import filter_values
from docdater.reporting.report.marks import heading_of, letter_values
from docdater.reporting.report.words import SHOWN_CHARACTERS, WordEvidence

_EXCERPT = 320
_NEAREST = 3
_COMMON, _LEAST_COMMON = 0.25, 50
_AT_ONCE = 100


def report_content(
    model: DatingModel,
    results: Sequence[tuple[Document, Answer]],
    level: float,
    adapted: bool,
    decisions: Mapping[str, Mapping[str, Any]],
    collection: Sequence[Document],
) -> dict[str, Any]:
    documents, words, entries = [one for one, _ in results], WordEvidence(model), []
    nearest = nearest_dated(model, documents)
    with progress("Evidence", len(results), "documents") as bar:
        for (one, answer), shown, near in zip(results, words.of(documents), nearest, strict=True):
            values = catalogue_values(one) | answer_values(
                answer, one.date, model.evidence.axis.timeline
            )
            values |= shown | letter_values(one, answer.related) | {"nearest": near}
            entries.append(values | dict(decisions.get(one.id, {})))
            bar.update()
    return model_values(model, words) | {
        "version": __version__,
        "made": datetime.date.today().isoformat(),
        "byDay": any(entry["best"] for entry in entries),
        "level": level,
        "adapted": adapted,
        "references": _references(model, {n for near in nearest for n, _ in near}, documents),
        "documents": entries,
        "cited": _cited(model, results, nearest, collection),
        "filters": filter_values(),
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


def _cited(
    model: DatingModel,
    results: Sequence[tuple[Document, Answer]],
    nearest: list[list[tuple[int, float]]],
    collection: Sequence[Document],
) -> list[dict[str, Any]]:
    """The letters that an answer names and that have none of their own, to be opened too."""
    index, shelf = model.evidence.index, Shelf(model, {one.id: one for one in collection}.get)
    ids = {index.ids[row] for near in nearest for row, _ in near}
    for _, answer in results:
        ids |= {link.id for link in answer.related} | {one.id for one in answer.citations}
        ids |= {remark.details["id"] for remark in answer.remarks if "id" in remark.details}
    cited = map(shelf.by_id, sorted(ids - {document.id for document, _ in results}))
    return [
        {
            "id": case.document.id,
            "heading": heading_of(caption),
            "date": "" if date.undated else date_name(date),
            "text": [case.document.text[:CHARACTERS_KEPT]],
            "cut": len(case.document.text) >= CHARACTERS_KEPT,
        }
        for case, caption, date, _ in cited
    ]


def _references(
    model: DatingModel, rows: set[int], documents: Sequence[Document]
) -> dict[int, dict[str, Any]]:
    """One that the report holds too has its catalogue's own words."""
    index, openings = model.evidence.index, model.references.openings
    ids = {index.ids[row] for row in rows}
    shown = {one.id for one in documents}
    here = {model.case(one).row: one for one in documents if one.id in ids}
    return {
        row: {
            "id": index.ids[row],
            "date": (row in here and written_date(here[row])) or date_name(index.dates.of_row(row)),
            "excerpt": excerpt(openings.get(index.ids[row], "")),
            "linked": row in here or index.ids[row] not in shown,
        }
        for row in sorted(rows)
    }
