"""The Python API: read a collection, train on its dated part, and date the rest.

The command line and the pipelines call the same code.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from docdater.chronology.interval import Interval
from docdater.cluster import using_scheduler
from docdater.corpus.collection import Document, ReadOptions, iter_documents
from docdater.dating.answers import Answer, date_documents
from docdater.dating.dating_model import DatingModel
from docdater.dating.recipe import Recipe
from docdater.dating.training import Training, dated_documents, timeline_for, train_collection
from docdater.options import parse_settings
from docdater.reporting.report.page import render_report
from docdater.storage import atomic_path

if TYPE_CHECKING:
    from docdater.dating.comparison import Score

__all__ = [
    "Answer",
    "DatingModel",
    "Document",
    "Interval",
    "ReadOptions",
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


def read(
    *inputs: Location, labels: Location | None = None, options: ReadOptions = ReadOptions()
) -> list[Document]:
    """The documents in tables, folders, zips or files; ``labels`` is an inventory of dates."""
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
) -> Training:
    """Learn from the dated documents, and cross-validate.

    ``settings`` may hold ``options`` for the model, ``encoder``, ``entities`` and
    ``augmentation``, each a mapping of that part's parameters.
    """
    dated = dated_documents(list(documents))
    further = dict(settings or {})
    choices = {
        "language": language,
        "timeline": timeline_for(dated, years, periods, spans_from),
        "models": [model],
        "mask_dates": mask_dates,
        "seed": seed,
        "options": {model: further["options"]} if "options" in further else {},
    }
    return train_collection(dated, parse_settings(Recipe, further | choices))


def load(path: Location) -> DatingModel:
    """Open a model that ``train`` or the ``final`` pipeline saved."""
    return DatingModel.load(Path(path))


def predict(
    model: DatingModel,
    documents: str | Iterable[Document | str],
    *,
    level: float = 0.9,
    adapt: bool = False,
) -> list[Answer]:
    """One answer for each document, in order. Bare texts are numbered from 1."""
    return [answer for _, answer in date_documents(model, _documents(documents), level, adapt)]


def report(
    model: DatingModel,
    documents: str | Iterable[Document | str],
    path: Location,
    *,
    level: float = 0.9,
    adapt: bool = False,
) -> list[Answer]:
    """As ``predict``, and write the HTML report to ``path``."""
    results = list(date_documents(model, _documents(documents), level, adapt))
    with atomic_path(Path(path)) as partial:
        partial.write_text(render_report(model, results, level, adapt), encoding="utf-8")
    return [answer for _, answer in results]


def score(gold: Location, system: Location, *, periods: Sequence[int] = ()) -> list["Score"]:
    """The task's figures for two files, each in DaDoEval's format or ours."""
    from docdater.dating.comparison import score_files

    return score_files(Path(gold), Path(system), periods)


def _documents(documents: str | Iterable[Document | str]) -> Iterator[Document]:
    for number, one in enumerate([documents] if isinstance(documents, str) else documents, 1):
        yield Document(str(number), one) if isinstance(one, str) else one
