"""What leaves a project: copies of the sources with the decisions, tables and the report."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from docdater.corpus.collection import iter_documents
from docdater.corpus.problems import counted, some_of
from docdater.corpus.writing import Decision, apply_decisions, date_cell, write_decisions
from docdater.dating.answers import Citing, date_documents
from docdater.dating.dating_model import DatingModel
from docdater.errors import DateError, InputError
from docdater.reporting.answer_tables import Layout, write_answers
from docdater.reporting.report.page import check_report_size, render_report
from docdater.review.decisions import Entry, standing
from docdater.review.documents import all_documents, digest_of
from docdater.review.errors import MissingError
from docdater.review.facts import fact_limits
from docdater.review.models import ModelStore
from docdater.review.progress import Report, counting
from docdater.review.project import Project
from docdater.review.reading import confined, reading_choices, shortened
from docdater.storage import atomic_path

Kind: TypeAlias = Literal["copies", "decisions", "answers", "report", "model"]

FILES: dict[Kind, str] = {
    "copies": "decided-sources.zip",
    "decisions": "decisions.csv",
    "answers": "answers.xlsx",
    "report": "report.html",
    "model": "model.docdater",
}


def export(
    store: ModelStore,
    kind: Kind,
    report: Report,
    relabel: bool = False,
    native_columns: bool = False,
) -> list[str]:
    """Write it into the project's ``exports/``. The result is what the user should know."""
    project, notices = store.project, list[str]()
    path = project.exports / FILES[kind]
    report(f"Writing {path.name}", 0, 0)
    if kind == "decisions":
        with project.reading() as database:
            write_decisions(_decisions(database), path)
        return notices
    with atomic_path(path) as partial:
        if kind == "copies":
            _write_copies(project, partial, notices.append, relabel, native_columns)
        elif kind == "model":
            store.load().updated.save(partial)
        else:
            _write_answers(project, store.load().updated, partial, kind, report)
    return [shortened(notice, project) for notice in notices]


def exported(project: Project, kind: Kind) -> Path:
    if not (path := project.exports / FILES[kind]).is_file():
        raise MissingError(f"There is no {path.name} yet. Export it first.")
    return path


def _decisions(database: sqlite3.Connection) -> list[Decision]:
    options = reading_choices(database).options

    def cell(entry: Entry) -> str:
        """What was typed means other days if the margin of doubt has changed since."""
        with suppress(DateError):
            if options.parse_date(entry.written).same_days(entry.date):
                return entry.written
        return date_cell(entry.date)

    return [Decision(one.id, cell(one), one.cert, one.resp, one.note) for one in standing(database)]


def _write_copies(
    project: Project, path: Path, notify: Callable[[str], None], relabel: bool, native_columns: bool
) -> None:
    with project.reading() as database:
        decisions, choices = _decisions(database), reading_choices(database)
        digests = dict(database.execute("SELECT id, digest FROM document").fetchall())
    if gone := [one.id for one in decisions if one.id not in digests]:
        amount = counted(len(gone), "decision")
        notify(f"Left out {amount} on documents that are no longer read: {some_of(gone)}.")
    if len(gone) == len(decisions):
        raise InputError("Nothing is decided yet, so the copies would equal the sources.")
    inputs, labels, options = confined(project, choices)
    now = iter_documents(inputs, labels, options, lambda _: None)
    if digests != {document.id: digest_of(document) for document in now}:
        raise InputError("The sources have changed since they were read. Read them again first.")
    with TemporaryDirectory(prefix=".partial-", dir=project.folder) as scratch:
        out = Path(scratch, "copies")
        present = [one for one in decisions if one.id in digests]
        applied = apply_decisions(
            present,
            inputs,
            labels,
            out,
            options,
            lambda _: None,
            relabel=relabel,
            native_columns=native_columns,
        )
        pairs = [*zip(inputs, applied.inputs, strict=True)]
        pairs += [(labels, applied.labels)] if labels and applied.labels else []
        files = (file for file in sorted(out.rglob("*")) if file.is_file())
        names = {file: _name_as_added(project, file, pairs) for file in files}
        with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for file, name in names.items():
                archive.write(file, name)
    changed = [names[file] for file in applied.changed]
    amounts = counted(applied.decisions, "decision"), counted(len(changed), "file")
    notify("Wrote {} into {}: ".format(*amounts) + f"{some_of(changed, 5)}.")
    if applied.outdated:
        old = (f"{label} in {shortened(source, project)}" for source, label in applied.outdated)
        remedy = "by hand" if relabel else "by hand, or tick “Reword the dates” and export again"
        notify(f"Some headers still show the old date: {some_of(old, 5)}. Correct them {remedy}.")


def _name_as_added(project: Project, copy: Path, pairs: list[tuple[Path, Path]]) -> str:
    """So that the zip has the folders of the sources. ``pairs`` are inputs with their copies."""
    places = [old.with_name(new.name) for old, new in pairs if new == copy]
    for old, new in pairs:
        # The files that a table names lie beside its copy.
        old, new = (old, new) if old.is_dir() else (old.parent, new.parent)
        if copy.is_relative_to(new) and (place := old / copy.relative_to(new)).exists():
            places.append(place)
    return places[0].relative_to(project.sources).as_posix() if places else copy.name


def _write_answers(
    project: Project, model: DatingModel, path: Path, kind: Kind, report: Report
) -> None:
    """The model's answers alone. An editor's decision never passes for one."""
    with project.reading() as database:
        documents = list(all_documents(database))
        if kind == "report":
            check_report_size(len(documents))
        limits = fact_limits(database, model, documents)
    citing = Citing.of(model, {document.id: document for document in documents}.get)
    dated = date_documents(model, documents, precision="day", limits=limits, citing=citing)
    results = counting(dated, "Dating to the day", report, len(documents))
    if kind == "answers":
        columns = dict.fromkeys(name for document in documents for name in document.extra)
        write_answers(results, path, "xlsx", Layout(model, "day", list(columns), together=True))
    else:
        every = list(results)
        report("Gathering the evidence", 0, 0)
        path.write_text(render_report(model, every), encoding="utf-8")
