"""The Python API: read a collection, train on its dated part, and date the rest.

The command line and the pipelines call the same code.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from docdater.chronology.day_distribution import Candidate
from docdater.chronology.days import Calendar, Day
from docdater.chronology.interval import Interval
from docdater.cluster import using_scheduler
from docdater.corpus.collection import Document, ReadOptions, iter_documents
from docdater.dating.admission import dated_documents, timeline_for
from docdater.dating.answer import Answer, Precision
from docdater.dating.answers import date_documents
from docdater.dating.dating_model import DatingModel
from docdater.dating.recipe import Recipe
from docdater.dating.training import Training, train_collection
from docdater.evidence.base import Remark
from docdater.evidence.facts import Fact, read_facts
from docdater.options import parse_settings
from docdater.reporting.report.page import render_report
from docdater.storage import atomic_path

if TYPE_CHECKING:
    from docdater.scoring.comparison import Score

__all__ = [
    "Answer",
    "Candidate",
    "DatingModel",
    "Day",
    "Document",
    "Fact",
    "Interval",
    "ReadOptions",
    "Remark",
    "Training",
    "load",
    "predict",
    "read",
    "report",
    "score",
    "train",
    "using_scheduler",
]

logger = logging.getLogger(__name__)

Location: TypeAlias = str | os.PathLike[str]
Documents: TypeAlias = str | Iterable[Document | str]
Facts: TypeAlias = Location | Iterable[Fact]


def read(
    *inputs: Location, labels: Location | None = None, options: ReadOptions = ReadOptions()
) -> list[Document]:
    """The documents of a collection.

    Args:
        inputs: Tables, folders, zips or single files.
        labels: An inventory that dates them.
        options: How to read them. ``model.reading.complete(options)`` adds the calendar and the
            fields that a model was trained with.
    """
    inventory = Path(labels) if labels else None
    return list(iter_documents(list(map(Path, inputs)), inventory, options, logger.info))


def train(
    documents: Iterable[Document],
    *,
    language: str,
    model: str = "dater",
    years: tuple[int, int] | None = None,
    periods: Sequence[int] = (),
    spans_from: int | None = None,
    mask_dates: bool = False,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    use: Sequence[str] = (),
    clues: Sequence[str] = (),
    calendar: Calendar = "gregorian",
    fields: Sequence[str] = (),
) -> Training:
    """Learn from the dated documents, and cross-validate.

    Args:
        documents: The collection. Its undated documents are only compared with the dated ones.
        language: A code such as ``it``.
        model: ``dater``, ``baseline``, ``ngram_svm`` or ``hierarchical``.
        years: The timeline's first and last year, negative for BCE. By default, the documents'.
        periods: Each period's first year.
        spans_from: A year in which a five-year span starts.
        mask_dates: Whether the model reads the texts with every full date blanked out.
        seed: For the folds and the networks.
        settings: Perhaps ``options`` for the model, ``encoder``, ``entities``, ``augmentation``
            and ``evidence``, each a mapping of that part's parameters.
        use: Names in ``Document.extra`` that are evidence, such as a correspondent.
        clues: Names in ``Document.extra`` that hold a date, such as a postmark.
        calendar: The calendar in which the documents were read.
        fields: The ``ReadOptions.fields`` with which they were read, for the model to remember.
    """
    every = list(documents)
    dated, further = dated_documents(every), dict(settings or {})
    columns = {"use": use, "clues": clues}
    named = {kind: [own] if isinstance(own, str) else own for kind, own in columns.items() if own}
    choices = {
        "language": language,
        "timeline": timeline_for(dated, years, periods, spans_from),
        "models": [model],
        "mask_dates": mask_dates,
        "seed": seed,
        "options": {model: further["options"]} if "options" in further else {},
        "evidence": {**further.get("evidence", {}), **named},
        "calendar": calendar,
        "fields": fields,
    }
    undated = [document for document in every if document.date.undated]
    return train_collection(dated, parse_settings(Recipe, further | choices), undated)


def load(path: Location) -> DatingModel:
    """Open the model at ``path``, which ``train`` or the ``final`` pipeline saved."""
    return DatingModel.load(Path(path))


def predict(
    model: DatingModel,
    documents: Documents,
    *,
    level: float = 0.9,
    adapt: bool = False,
    precision: Precision = "year",
    facts: Facts = (),
) -> list[Answer]:
    """One answer for each document, in order.

    Args:
        model: From ``train`` or ``load``.
        documents: Documents or bare texts, which are numbered from 1.
        level: The probability that the range holds.
        adapt: Whether to adapt to the genre of all the documents first.
        precision: ``"day"`` adds the best date, a range in days, candidates and a reason.
        facts: Known facts, or the path of a table of them.
    """
    return [answer for _, answer in _results(model, documents, level, adapt, precision, facts)]


def report(
    model: DatingModel,
    documents: Documents,
    path: Location,
    *,
    level: float = 0.9,
    adapt: bool = False,
    precision: Precision = "year",
    facts: Facts = (),
) -> list[Answer]:
    """Date the documents, and write the HTML report to ``path``.

    ``model``, ``documents``, ``level``, ``adapt``, ``precision`` and ``facts`` are as for
    ``predict``, and so is the result.
    """
    results = list(_results(model, documents, level, adapt, precision, facts))
    with atomic_path(Path(path)) as partial:
        partial.write_text(render_report(model, results, level, adapt), encoding="utf-8")
    return [answer for _, answer in results]


def score(
    gold: Location,
    system: Location,
    *,
    periods: Sequence[int] = (),
    precision: Precision = "year",
    options: ReadOptions = ReadOptions(),
) -> list["Score"]:
    """The task's figures for two files, each in DaDoEval's format or ours.

    Args:
        gold: The true dates.
        system: The answers.
        periods: Each period's first year, for a gold file that has only dates.
        precision: ``"day"`` also scores ``best_date`` and the range in days.
        options: How to read the two files' dates.
    """
    from docdater.scoring.comparison import score_files

    return score_files(Path(gold), Path(system), periods, precision == "day", options)


def _results(
    model: DatingModel,
    documents: Documents,
    level: float,
    adapt: bool,
    precision: Precision,
    facts: Facts,
) -> Iterator[tuple[Document, Answer]]:
    given = enumerate([documents] if isinstance(documents, str) else documents, 1)
    made = (Document(str(number), one) if isinstance(one, str) else one for number, one in given)
    known = read_facts(Path(facts)) if isinstance(facts, str | os.PathLike) else list(facts)
    return date_documents(model, made, level, adapt, precision=precision, facts=known)
