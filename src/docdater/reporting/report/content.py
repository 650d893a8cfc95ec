"""What the report shows, as values that its script turns into text."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from docdater import __version__
from docdater.chronology.naming import date_name
from docdater.corpus.collection import Document
from docdater.dating.answer import Answer
from docdater.dating.dating_model import DatingModel
from docdater.models.base import Explains
from docdater.progress import progress

SHOWN_CHARACTERS = 20_000
_EXCERPT = 320
_HIGHLIGHTS = 60
_LISTED_WORDS = 8
_TEXTS_AT_ONCE = 100


def report_content(
    model: DatingModel, results: Sequence[tuple[Document, Answer]], level: float, adapted: bool
) -> dict[str, Any]:
    timeline, references = model.timeline, model.references.documents
    texts = [model.featuriser.prepare(document.text) for document, _ in results]
    nearest = model.references.nearest([document.id for document, _ in results], texts)
    documents = []
    with progress("Evidence", len(results), "documents") as bar:
        for result, pulls, near in zip(results, _pulls(model, texts), nearest, strict=True):
            documents.append(_entry(*result, pulls) | {"nearest": near})
            bar.update()
    shares = timeline.partitions["year"].shares(np.array([known[1:3] for known in references]))
    periods, dated = timeline.partitions.get("period"), model.training_documents()
    return {
        "model": model.name,
        "version": __version__,
        "made": datetime.date.today().isoformat(),
        "years": timeline.years.tolist(),
        "byDay": any(answer.best_date for _, answer in results),
        "periods": dict(zip(periods.names, periods.bounds.tolist(), strict=True))
        if periods
        else {},
        "level": level,
        "adapted": adapted,
        "explains": isinstance(model.model, Explains),
        "trainedOn": len(references),
        "training": shares.sum(axis=0).round(2).tolist(),
        "references": {
            n: {
                "id": references[n].id,
                "date": date_name(dated[n].date),
                "excerpt": _excerpt(references[n].text),
            }
            for n in sorted({n for near in nearest for n, _ in near})
        },
        "documents": documents,
    }


def _pulls(model: DatingModel, texts: list[str]) -> Iterator[list[Any]]:
    """Each text's evidence, a few texts at a time because every token has some."""
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        some = texts[start : start + _TEXTS_AT_ONCE]
        yield from (
            model.model.explain_all(some)
            if isinstance(model.model, Explains)
            else [[] for _ in some]
        )


def _entry(document: Document, answer: Answer, pulls: list[Any]) -> dict[str, Any]:
    mass = answer.distribution
    return answer.row("day") | {
        "catalogue": "" if document.date.undated else date_name(document.date),
        "catalogueYear": document.date.earliest or document.date.latest or "",
        "extra": document.extra,
        "words": len(document.text.split()),
        "distribution": None if mass is None else np.rint(mass * 1000).astype(int).tolist(),
        "text": _segments(document.text[:SHOWN_CHARACTERS], pulls),
        "cut": len(document.text) > SHOWN_CHARACTERS,
        **_strongest_words(document.text, pulls),
    }


def _segments(text: str, pulls: list[Any]) -> list[Any]:
    """Plain strings and ``[word, pull]`` pairs; offsets would count differently in a browser."""
    shown = [pull for pull in pulls if pull.end <= len(text)]
    count = min(_HIGHLIGHTS, max(5, len(shown) // 8))
    segments: list[Any] = []
    position = 0
    for start, end, pull in sorted(sorted(shown, key=lambda one: -abs(one.pull))[:count]):
        segments += [text[position:start], [text[start:end], round(pull, 3)]]
        position = end
    return [*segments, text[position:]]


def _strongest_words(text: str, pulls: list[Any]) -> dict[str, list[Any]]:
    totals: dict[str, float] = {}
    for start, end, pull in pulls:
        totals[text[start:end]] = totals.get(text[start:end], 0) + pull
    ranked = sorted((round(total, 2), word) for word, total in totals.items() if word.isalnum())
    return {
        "earlier": [[word, pull] for pull, word in ranked[:_LISTED_WORDS] if pull < 0],
        "later": [[word, pull] for pull, word in ranked[::-1][:_LISTED_WORDS] if pull > 0],
    }


def _excerpt(text: str) -> str:
    flat = " ".join(text.split())
    return flat if len(flat) <= _EXCERPT else flat[:_EXCERPT].rsplit(" ", 1)[0] + " …"
