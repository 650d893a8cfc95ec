"""What the report shows, as values that its script turns into text."""

import datetime
from collections.abc import Sequence
from typing import Any

import numpy as np

from docdater import __version__
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name
from docdater.corpus.collection import Document
from docdater.dating.answer import Answer
from docdater.dating.dating_model import DatingModel
from docdater.models.base import Explains
from docdater.progress import progress
from docdater.reporting.report.entries import answer_values, catalogue_values, written_date
from docdater.reporting.report.words import SHOWN_CHARACTERS, WordEvidence

_EXCERPT = 320


def report_content(
    model: DatingModel, results: Sequence[tuple[Document, Answer]], level: float, adapted: bool
) -> dict[str, Any]:
    documents, words, entries = [one for one, _ in results], WordEvidence(model), []
    nearest = nearest_dated(model, documents)
    with progress("Evidence", len(results), "documents") as bar:
        for (one, answer), shown, near in zip(results, words.of(documents), nearest, strict=True):
            values = catalogue_values(one) | answer_values(answer, one.date, model.timeline)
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
    timeline, references = model.timeline, model.references.documents
    shares = timeline.partitions["year"].shares(np.array([known[1:3] for known in references]))
    periods = timeline.partitions.get("period")
    return {
        "model": model.name,
        "years": timeline.years.tolist(),
        "periods": dict(zip(periods.names, periods.bounds.tolist(), strict=True))
        if periods
        else {},
        "explains": isinstance(model.model, Explains),
        "countedWithin": words.counted_within,
        "trainedOn": len(references),
        "training": shares.sum(axis=0).round(2).tolist(),
    }


def nearest_dated(
    model: DatingModel, documents: Sequence[Document]
) -> list[list[tuple[int, float]]]:
    texts = [model.featuriser.prepare(one.text[:SHOWN_CHARACTERS]) for one in documents]
    return model.references.nearest([one.id for one in documents], texts)


def excerpt(text: str, length: int = _EXCERPT) -> str:
    flat = " ".join(text[: 4 * length].split())
    return flat if len(flat) <= length else flat[:length].rsplit(" ", 1)[0] + "…"


def _references(
    model: DatingModel, rows: set[int], documents: Sequence[Document]
) -> dict[int, dict[str, Any]]:
    """One that the report holds too is linked, and has its catalogue's own words."""
    references, dated = model.references.documents, model.training_documents()
    ids = {references[row].id for row in rows}
    here = {model.case(one).own: one for one in documents if one.id in ids}
    return {
        row: {
            "id": references[row].id,
            "date": (row in here and written_date(here[row]))
            or date_name(_unclipped(model, row, dated[row].date)),
            "excerpt": excerpt(references[row].text),
            "linked": row in here,
        }
        for row in sorted(rows)
    }


def _unclipped(model: DatingModel, row: int, date: Interval) -> Interval:
    """A model cuts an open date off at its timeline's end."""
    if model.evidence is None or model.evidence.archive.closed[row]:
        return date
    opens_before = date.earliest == model.timeline.first
    return Interval(None, date.latest) if opens_before else Interval(date.earliest, None)
