"""Answers as CSV, XLSX, JSON Lines or a DaDoEval submission."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from numpy.typing import NDArray

from docdater.chronology.timeline import SUBMISSION_ORDER
from docdater.corpus.collection import Document
from docdater.corpus.problems import counted, some_of
from docdater.dating.answers import DAY_COLUMNS, LINK_COLUMNS, Answer, Precision, columns_at
from docdater.dating.dating_model import DatingModel
from docdater.dating.links import Link
from docdater.errors import SettingsError
from docdater.reporting.spreadsheets import write_csv, write_xlsx

logger = logging.getLogger(__name__)

Results = Iterable[tuple[Document, Answer]]

FORMATS = {".csv": "csv", ".xlsx": "xlsx", ".jsonl": "jsonl", ".tsv": "dadoeval"}
_DATA = ("distribution", "chances", "warnings")
_DAY_DATA = ("evidence", "model")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise SettingsError(
            f"Cannot tell a format from the name {path}. End it in .csv, .xlsx, .jsonl, or .tsv "
            "for a DaDoEval submission."
        )
    return FORMATS[path.suffix.lower()]


@dataclass(frozen=True)
class Layout:
    """What a table of answers holds."""

    model: DatingModel
    precision: Precision = "year"
    keep: Sequence[str] = ()
    """The input's columns to carry along."""
    days_first: bool = False
    """Whether ``best_date`` leads, as it does on the pages, and not the median year."""
    together: bool = False
    """Whether the documents were dated together, which by the day gives two more columns."""

    @property
    def is_linked(self) -> bool:
        return self.together and self.precision == "day"

    @cached_property
    def columns(self) -> tuple[str, ...]:
        columns = columns_at(self.precision)
        leading = ("id", *DAY_COLUMNS, "warning") * (self.days_first and self.precision == "day")
        return tuple(dict.fromkeys([*leading, *columns, *LINK_COLUMNS * self.is_linked]))

    @cached_property
    def kept(self) -> dict[str, str]:
        """Each output name with its input name; one that the output uses too gets a prefix."""
        taken = (
            *self.columns,
            *["citations"] * self.is_linked,
            *_DATA,
            *_DAY_DATA * (self.precision == "day"),
        )
        names: dict[str, str] = {}
        for column in self.keep:
            name = column
            while name.lower() in taken or (name != column and name in self.keep):
                name = f"inventory_{name}"
            names[name] = column
        return names

    def row(self, document: Document, answer: Answer) -> dict[str, Any]:
        carried = {name: document.extra.get(column, "") for name, column in self.kept.items()}
        cells = ";".join(link.id for link in answer.related) or None, answer.footnote or None
        links = dict(zip(LINK_COLUMNS, cells, strict=True)) if self.is_linked else {}
        return dict.fromkeys(self.columns) | answer.row(self.precision) | links | carried


def write_answers(results: Results, out: Path | TextIO, form: str, layout: Layout) -> None:
    header = [*layout.columns, *layout.kept]
    table = chain([header], (list(layout.row(*result).values()) for result in results))
    if isinstance(out, Path):
        if form == "xlsx":
            write_xlsx(table, out)
            return
        with out.open("w", encoding="utf-8", newline="") as file:
            write_answers(results, file, form, layout)
    elif form == "csv":
        write_csv(table, out)
    elif form == "jsonl":
        out.writelines(_json_lines(results, layout))
    else:
        write_csv(_submission_rows(results, layout.model), out, "\t")


def _json_lines(results: Results, layout: Layout) -> Iterator[str]:
    years = layout.model.timeline.years if layout.model.has_timeline else None
    for document, answer in results:
        row = layout.row(document, answer) | {
            "distribution": _by_year(years, answer.distribution),
            "chances": _by_year(answer.axis, answer.chances),
            "warnings": list(map(asdict, answer.warnings)),
        }
        if layout.precision == "day":
            row["candidates"] = [
                {"not_before": str(first), "not_after": str(last), "chance": round(chance, 4)}
                for first, last, chance in answer.candidates
            ]
            row |= {
                "evidence": list(map(asdict, answer.remarks)),
                "model": layout.model.fingerprint,
            }
        if layout.is_linked:
            row["related"] = list(map(link_values, answer.related))
            row["citations"] = [citation._asdict() for citation in answer.citations]
        yield json.dumps(row) + "\n"


def link_values(link: Link) -> dict[str, Any]:
    return link._asdict() | {"passages": [passage._asdict() for passage in link.passages]}


def _by_year(years: NDArray | None, chances: NDArray | None) -> dict[int, float] | None:
    if years is None or chances is None:
        return None
    return dict(zip(years.tolist(), chances.round(10).tolist(), strict=True))


def _submission_rows(results: Results, model: DatingModel) -> Iterator[list[str]]:
    """The task's scorer wants every label in every row, so an empty text gets a guess."""
    guess: dict[str, str] = {}
    guessed = []
    for _, answer in results:
        if not answer.classes:
            guess = guess or _commonest_classes(model)
            guessed.append(answer.id)
        classes = answer.classes or guess
        yield [answer.id, *(classes[task] for task in SUBMISSION_ORDER if task in classes)]
    if guessed:
        logger.warning(
            "A submission has no gaps, so %s without text got the commonest training labels: %s.",
            counted(len(guessed), "document"),
            some_of(guessed),
        )


def _commonest_classes(model: DatingModel) -> dict[str, str]:
    """For each task that the model answers."""
    dates = [(one.earliest, one.latest) for one in model.references.documents]
    labels = model.timeline.clip(dates)
    tasks = model.predict(["a"]).classes if model.model else model.timeline.partitions
    partitions = {task: model.timeline.partitions[task] for task in tasks}
    if not partitions:
        raise SettingsError(
            "This model gives no class for a submission, since its training dates were too wide. "
            "Choose another --format, or train again with --periods."
        )
    return {
        task: partition.names[partition.shares(labels).sum(axis=0).argmax()]
        for task, partition in partitions.items()
    }
