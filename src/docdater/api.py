"""The Python API: read a collection, train on its dated part, and date the rest.

The command line and the pipelines call the same code.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from docdater.chronology.day_distribution import Candidate
from docdater.chronology.days import Calendar, Day
from docdater.chronology.interval import Interval
from docdater.cluster import using_scheduler
from docdater.corpus.collection import Document, ReadOptions, iter_documents
from docdater.dating.answers import Answer, Precision
from docdater.dating.collection import date_collection
from docdater.dating.dating_model import DatingModel
from docdater.dating.footnotes import Citation
from docdater.dating.links import Link
from docdater.dating.together import way_of_dating
from docdater.dating.training import Choices, Training, train_collection
from docdater.evidence.facts import Fact
from docdater.evidence.passages import Passage
from docdater.evidence.registers import known_facts
from docdater.evidence.statements import Caveat, Remark
from docdater.reporting.report.page import render_report
from docdater.reporting.training_text import describe_dating
from docdater.storage import atomic_path

if TYPE_CHECKING:
    from docdater.scoring.comparison import Score

__all__ = [
    "Answer",
    "Candidate",
    "Caveat",
    "Citation",
    "Dates",
    "DatingModel",
    "Day",
    "Document",
    "Fact",
    "Interval",
    "Link",
    "Passage",
    "ReadOptions",
    "Remark",
    "Training",
    "date",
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
    *inputs: Location,
    labels: Location | Iterable[Location] | None = None,
    options: ReadOptions = ReadOptions(),
) -> list[Document]:
    """The documents of a collection.

    Args:
        inputs: Tables, folders, zips or single files.
        labels: An inventory that dates them, or several.
        options: How to read them. ``model.reading.complete(options)`` adds the calendar and the
            fields that a model was trained with.
    """
    named = [labels] if isinstance(labels, str | os.PathLike) else labels or []
    inventories = [Path(path) for path in named if path]
    return list(iter_documents(list(map(Path, inputs)), inventories, options, logger.info))


class Dates(list[Answer]):
    """The answers of ``date``, in the collection's order, with what lies behind them.

    Args:
        answers: One for each document that was asked about.
        training: What was learnt. ``training.model`` can be saved, and can date more documents.
        summary: A few lines on what there was to go on, and on how far to trust it.
    """

    def __init__(self, answers: Iterable[Answer], training: Training, summary: str) -> None:
        super().__init__(answers)
        self.training, self.summary = training, summary

    @property
    def model(self) -> DatingModel:
        return self.training.model


def date(
    *inputs: Location | Document | Iterable[Document | str],
    labels: Location | Iterable[Location] | None = None,
    options: ReadOptions = ReadOptions(),
    language: str | None = None,
    model: str = "dater",
    years: tuple[int, int] | None = None,
    periods: Sequence[int] = (),
    spans_from: int | None = None,
    mask_dates: bool = False,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    use: Sequence[str] | None = None,
    clues: Sequence[str] | None = None,
    calendar: Calendar | None = None,
    level: float = 0.9,
    adapt: bool = False,
    precision: Precision | None = None,
    facts: Facts = (),
    all: bool = False,
    registers: Location | Iterable[Location] = (),
    footnote_language: str | None = None,
) -> Dates:
    """Read a collection, learn what it can teach, and date what its catalogue leaves open.

    It needs no dated document. ``labels`` and ``options`` are as for ``read``; ``model``,
    ``years``, ``periods``, ``spans_from``, ``mask_dates``, ``seed`` and ``settings`` as for
    ``train``; and ``level``, ``adapt``, ``facts``, ``registers`` and ``footnote_language`` as for
    ``predict``. The documents are always dated together.

    Args:
        inputs: Paths as for ``read``, or lists of documents or of bare texts.
        language: By default, that of most of the texts.
        use: The columns that are evidence. By default ``sender``, ``recipient`` and ``place``.
        clues: The columns that hold a date. By default ``postmark`` and ``endorsement``.
        calendar: That of the dates. By default that of ``options``.
        precision: By default ``"day"``, if the model can give it.
        all: Whether to answer for the documents that the catalogue dates to a year too.
    """
    options = replace(options, calendar=calendar or options.calendar or "gregorian")
    paths = [one for one in inputs if isinstance(one, str | os.PathLike)]
    documents = read(*paths, labels=labels, options=options) if paths else []
    given = (one for one in inputs if not isinstance(one, str | os.PathLike))
    documents += _documents(
        chain.from_iterable([g] if isinstance(g, Document) else g for g in given)
    )
    choices = Choices(
        *(language, model, years, periods, spans_from, mask_dates, seed, settings, use, clues),
        calendar=options.calendar or "gregorian",
        fields=options.fields,
    )
    known = _facts(facts, registers, options)
    training, results = date_collection(
        documents, choices, options, level, adapt, precision, known, all, language=footnote_language
    )
    answers = [answer for _, answer in results]
    return Dates(answers, training, describe_dating(training, documents, answers))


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
    from_datelines: bool = False,
) -> Training:
    """Learn from the dated documents, and cross-validate.

    Args:
        documents: The collection. Its undated documents are only compared with the dated ones.
        language: A code such as ``it``.
        model: ``dater``, ``baseline``, ``ngram_svm`` or ``hierarchical``.
        years: The first and last year that an answer may have, negative for BCE. By default the
            timeline is the documents', and an answer can leave it.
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
        from_datelines: Whether an undated text that bears its full date teaches too.
    """
    choices = Choices(
        *(language, model, years, periods, spans_from, mask_dates, seed, settings, use, clues),
        *(calendar, fields, from_datelines),
        whole=False,
    )
    return train_collection(list(documents), choices)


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
    options: ReadOptions = ReadOptions(),
    together: bool = False,
    registers: Location | Iterable[Location] = (),
    footnote_language: str | None = None,
) -> list[Answer]:
    """One answer for each document, in order.

    Args:
        model: From ``train`` or ``load``.
        documents: Documents or bare texts, which are numbered from 1.
        level: The probability that the range holds.
        adapt: Whether to adapt to the genre of all the documents first.
        precision: ``"day"`` adds the best date, a range in days, candidates and a reason.
        facts: Known facts, or the path of a table of them.
        options: By which the dates of the facts are read, such as their ``date_order``.
        together: Whether the documents inform each other. By the day, each answer then has its
            ``related`` documents and a ``footnote``.
        registers: TEI files, folders, zips or tables of people, events and whereabouts.
        footnote_language: ``en``, ``de``, ``fr`` or ``it``. By default the model's, or English.
    """
    known = _facts(facts, registers, options)
    dating = way_of_dating(together, footnote_language)
    results = dating(
        model,
        _documents(documents),
        level,
        adapt,
        precision=precision,
        facts=known,
        options=options,
    )
    return [answer for _, answer in results]


def report(
    model: DatingModel,
    documents: Documents,
    path: Location,
    *,
    level: float = 0.9,
    adapt: bool = False,
    precision: Precision = "year",
    facts: Facts = (),
    options: ReadOptions = ReadOptions(),
    together: bool = False,
    registers: Location | Iterable[Location] = (),
    footnote_language: str | None = None,
) -> list[Answer]:
    """Date the documents, and write the HTML report to ``path``.

    ``model``, ``documents``, ``level``, ``adapt``, ``precision``, ``facts``, ``options``,
    ``together``, ``registers`` and ``footnote_language`` are as for ``predict``, and so is the
    result.
    """
    known, dating = _facts(facts, registers, options), way_of_dating(together, footnote_language)
    results = list(
        dating(
            model,
            _documents(documents),
            level,
            adapt,
            precision=precision,
            facts=known,
            options=options,
        )
    )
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


def _documents(documents: Documents) -> Iterator[Document]:
    given = enumerate([documents] if isinstance(documents, str) else documents, 1)
    return (Document(str(number), one) if isinstance(one, str) else one for number, one in given)


def _facts(
    facts: Facts, registers: Location | Iterable[Location], options: ReadOptions
) -> list[Fact]:
    paths = list(map(Path, [registers] if isinstance(registers, str | os.PathLike) else registers))
    if isinstance(facts, str | os.PathLike):
        return known_facts(Path(facts), paths, options)
    return [*facts, *known_facts(None, paths, options)]
