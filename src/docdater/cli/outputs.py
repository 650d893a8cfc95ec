"""Writing answers, and refusing beforehand an output that would fail or destroy something."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from docdater.cli.arguments import Source
from docdater.corpus.collection import ReadOptions, input_files
from docdater.corpus.document import Document
from docdater.corpus.reading.header import known_names
from docdater.corpus.reading.records import HEADER_WITHIN
from docdater.corpus.reading.tables import read_rows
from docdater.dating.answers import COLUMNS
from docdater.dating.model_file import is_model_file
from docdater.errors import InputError, SettingsError
from docdater.reporting.answer_tables import FORMATS, Layout, Results, format_of, write_answers
from docdater.reporting.report.page import render_report
from docdater.storage import atomic_path, check_replaceable


@dataclass(frozen=True)
class Kind:
    """A kind of output."""

    name: str
    is_ours: Callable[[Path], bool]
    """Whether docdater wrote that file, as this kind of output."""
    suffixes: tuple[str, ...] = ()
    """The endings under which it is usually saved."""


def answer_format(out: Path | None, form: str | None) -> str:
    form = form or (format_of(out) if out else "csv")
    if form == "xlsx" and out is None:
        raise SettingsError("A workbook cannot go to standard output. Add --out FILE.xlsx.")
    return form


def write_results(
    results: Results,
    out: Path | None,
    form: str,
    layout: Layout,
    report: Path | None,
    level: float,
    adapted: bool,
    collection: Sequence[Document] = (),
) -> None:
    """Neither the table nor the report replaces an earlier one until both are written."""
    with ExitStack() as outputs:
        if report:
            results = list(results)
            page = render_report(layout.model, results, level, adapted, collection=collection)
            outputs.enter_context(atomic_path(report)).write_text(page, encoding="utf-8")
        target = outputs.enter_context(atomic_path(out)) if out else sys.stdout
        write_answers(results, target, form, layout)


def check_outputs(source: Source, outputs: dict[Kind, Path | None], *also_read: Path) -> None:
    written = {kind: path for kind, path in outputs.items() if path}
    if len({path.resolve() for path in written.values()}) < len(written):
        name = next(iter(written.values()))
        raise InputError(f"Two outputs are both named {name}. Give each its own name.")
    for kind, path in written.items():
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"Cannot write the file {path}. Name a file in a writable folder.")
        if not path.exists():
            continue
        if not path.is_file():
            raise InputError(f"{path} is not an ordinary file. Name one.")
        read = input_files(source.inputs, source.labels, source.options) | set(also_read)
        if any(file.exists() and path.samefile(file) for file in read):
            raise InputError(f"{path} is an input. Write to another file.")
        check_replaceable(path)
        if path.stat().st_size and not kind.is_ours(path) and _is_other_work(path, kind, source):
            raise InputError(
                f"{path} exists and is not {kind.name}. Write to another file, or delete it first."
            )


def _is_other_work(path: Path, kind: Kind, source: Source) -> bool:
    """Whether it is a file of another type, a part of the collection, a model or an inventory."""
    return (
        path.suffix.lower() not in kind.suffixes
        or any(path.resolve().is_relative_to(holder.resolve()) for holder in source.inputs)
        or is_model_file(path)
        or any(known_names(cells, ReadOptions()) for cells in _first_rows(path) if len(cells) > 1)
    )


def _first_rows(path: Path) -> list[list[str]]:
    with suppress(InputError):
        return [cells for _, cells in islice(read_rows(path), HEADER_WITHIN)]
    return []


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(2000)


def _holds_answers(path: Path) -> bool:
    """Of ``predict`` or of ``date``, whose columns are in another order."""
    headers = [
        *_first_rows(path)[:1],
        _opening(path).decode("latin-1").partition("\n")[0].strip().split(","),
    ]
    return any(set(COLUMNS) <= set(header) for header in headers)


def _is_report(path: Path) -> bool:
    return b"<title>Dating report</title>" in _opening(path)


MODEL = Kind("a model", is_model_file)
ANSWERS = Kind("a table of docdater's answers", _holds_answers, (*FORMATS, ".txt", ""))
REPORT = Kind("a report", _is_report, (".html", ".htm"))
