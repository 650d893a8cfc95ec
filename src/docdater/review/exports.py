"""What leaves a project: copies of the sources with the decisions, tables and the report."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from docdater.corpus.collection import iter_documents
from docdater.corpus.document import text_hash
from docdater.corpus.problems import counted, some_of
from docdater.corpus.writing import Decision, apply_decisions, date_cell, write_decisions
from docdater.dating.answers import Citing, date_documents
from docdater.dating.dating_model import DatingModel
from docdater.dating.links import Shelf
from docdater.errors import DateError, InputError
from docdater.reporting.answer_tables import Layout, write_answers
from docdater.reporting.report.page import check_report_size, render_report
from docdater.review.choices import reading_choices
from docdater.review.decisions import Entry, history_of, standing, withheld
from docdater.review.documents import all_documents, hashes
from docdater.review.errors import MissingError
from docdater.review.footnotes import Footnotes, write_footnotes
from docdater.review.limits import fact_limits
from docdater.review.models import ModelStore
from docdater.review.progress import Report, counting
from docdater.review.project import Project, get_setting
from docdater.review.reading import confined
from docdater.review.wording import in_app_words, shortened
from docdater.storage import atomic_path

Kind: TypeAlias = Literal["copies", "decisions", "answers", "report", "model", "footnotes"]

FILES: dict[Kind, str] = {
    "copies": "decided-sources.zip",
    "decisions": "decisions.csv",
    "answers": "answers.xlsx",
    "report": "report.html",
    "model": "model.docdater",
    "footnotes": "footnotes.docx",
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
    if kind not in ("answers", "model"):
        with project.reading() as database:
            notices += _about_decisions(database)
    if kind == "decisions":
        with project.reading() as database:
            write_decisions(_decisions(database), path)
        return notices
    with atomic_path(path) as partial:
        if kind == "copies":
            _write_copies(project, partial, notices.append, relabel, native_columns)
        elif kind == "footnotes":
            with project.reading() as database:
                if not write_footnotes(database, partial):
                    raise InputError("Nothing is decided yet, so there is no footnote.")
        elif kind == "model":
            store.load().updated.save(partial)
        else:
            _write_answers(project, store.load().updated, partial, kind, report)
    return [in_app_words(notice, project) for notice in notices]


def exported(project: Project, kind: Kind) -> Path:
    if not (path := project.exports / FILES[kind]).is_file():
        raise MissingError(f"There is no {path.name} yet. Export it first.")
    return path


def _about_decisions(database: sqlite3.Connection) -> Iterator[str]:
    if ids := [one["id"] for one in withheld(database)]:
        amount = counted(len(ids), "decision")
        yield f"Left out {amount} whose document has changed or gone: {some_of(ids)}."
    query = "SELECT id FROM decision WHERE against != '' AND withheld = ''"
    if ids := [row[0] for row in database.execute(query)]:
        yield f"Check these decisions, which contradict a fact: {some_of(ids)}."


def _decisions(database: sqlite3.Connection) -> list[Decision]:
    options = reading_choices(database).options

    def cell(entry: Entry) -> str:
        """What was typed means other days if the margin of doubt has changed since."""
        with suppress(DateError):
            if options.parse_date(entry.written).same_days(entry.date):
                return entry.written
        return date_cell(entry.date)

    texts = hashes(database)
    return [
        Decision(one.id, cell(one), one.cert, one.resp, one.note, text_hash=texts[one.id])
        for one in map(Footnotes(database).with_citations, standing(database))
    ]


def _write_copies(
    project: Project, path: Path, notify: Callable[[str], None], relabel: bool, native_columns: bool
) -> None:
    with project.reading() as database:
        decisions, choices = _decisions(database), reading_choices(database)
        texts, unread = hashes(database), get_setting(database, "unread")
    if not decisions:
        raise InputError("Nothing is decided yet, so the copies would equal the sources.")
    inputs, labels, options = confined(project, choices)
    now = iter_documents(inputs, labels, options, lambda _: None)
    if unread or texts != {document.id: text_hash(document.text) for document in now}:
        raise InputError("The sources have changed since they were read. Read them again first.")
    with TemporaryDirectory(prefix=".partial-", dir=project.folder) as scratch:
        out = Path(scratch, "copies")
        present = [replace(one, text_hash="") for one in decisions]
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
        pairs += zip(labels, applied.inventories, strict=False)
        files = (file for file in sorted(out.rglob("*")) if file.is_file())
        names = {file: _name_as_added(project, file, pairs) for file in files}
        with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for file, name in names.items():
                archive.write(file, name)
    changed = [names[file] for file in applied.changed]
    amounts = counted(applied.decisions, "decision"), counted(len(changed), "file")
    notify("Wrote {} into {}: ".format(*amounts) + f"{some_of(changed, 5)}.")
    if idle := len(decisions) - applied.decisions:
        notify(f"Left out {counted(idle, 'accepted answer')}: the sources have that date already.")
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
    """An editor's decision never passes for the model's answer. The report shows both."""
    with project.reading() as database:
        documents, footnotes = list(all_documents(database)), Footnotes(database)
        if kind == "report":
            check_report_size(len(documents))
        limits = fact_limits(database, model, documents)
        decisions = _as_reported(database, footnotes) if kind == "report" else {}
    citing = Citing(
        Shelf(model, {document.id: document for document in documents}.get), footnotes.say
    )
    dated = date_documents(model, documents, precision="day", limits=limits, citing=citing)
    results = counting(dated, "Dating to the day", report, len(documents))
    if kind == "answers":
        hashed = (
            (replace(one, extra=one.extra | {"text_hash": text_hash(one.text)}), answer)
            for one, answer in results
        )
        columns = dict.fromkeys(
            [*(name for document in documents for name in document.extra), "text_hash"]
        )
        write_answers(hashed, path, "xlsx", Layout(model, "day", list(columns), together=True))
    else:
        every = list(results)
        report("Gathering the evidence", 0, 0)
        path.write_text(render_report(model, every, decisions=decisions), encoding="utf-8")


def _as_reported(database: sqlite3.Connection, footnotes: Footnotes) -> dict[str, dict[str, Any]]:
    """By id: what the report shows in place of the catalogue's status and the model's doubts."""
    shown = {}
    for entry in standing(database):
        [own] = [one for one in history_of(database, entry.id) if one["stands"]]
        row = database.execute(
            "SELECT status, decided, suspect, against, placed, day FROM listed WHERE id = ?",
            [entry.id],
        )
        shown[entry.id] = dict(row.fetchone()) | {"decision": own | footnotes.values(entry)}
    return shown
