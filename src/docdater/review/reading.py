"""Reading the sources into the project, the first time or again. Decisions stay as they are."""

import os
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from docdater.chronology.naming import date_name
from docdater.corpus.collection import ReadOptions, input_files, iter_documents
from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, some_of
from docdater.corpus.reading.files import folder_files
from docdater.dating.training import Choices
from docdater.errors import InputError
from docdater.reporting.report.content import excerpt
from docdater.reporting.report.entries import status_of
from docdater.review.choices import ReadingChoices, offered_tables
from docdater.review.documents import replace_documents
from docdater.review.progress import Report, counting
from docdater.review.project import Project, get_setting, put_setting
from docdater.review.scans import MEDIA_TYPES, Scans
from docdater.storage import fingerprint

MAX_DOCUMENTS = 200_000
_LISTED_LINES = 1000
_EXAMPLES = 3
_EXAMPLE_DOCUMENTS = 5
_OPENING = 100
_LEFT_OUT = "Left out "


def read_sources(project: Project, choices: ReadingChoices | None, report: Report) -> None:
    """A failure leaves the documents that were read before. Bad rows are listed and left out."""
    report("Looking at the files", 0, 0)
    choices, tables = choices or _usual(project), offered_tables(project)
    with project.writing() as database:
        put_setting(database, "offered", {"tables": tables, "choices": choices.model_dump()})
    inputs, labels, options = confined(project, choices)
    lines, scans = list[str](), Scans(project.sources)
    read: list[tuple[Document, list[str]]] = []
    try:
        for one in counting(
            iter_documents(inputs, labels, options, lines.append), "Reading", report
        ):
            read.append((replace(one, source=shortened(one.source, project)), scans.of(one)))
            if len(read) > MAX_DOCUMENTS:
                raise InputError(
                    f"A project holds at most {MAX_DOCUMENTS:,} documents. Divide the collection."
                )
    except InputError as error:
        bad = [line for line in lines if line.startswith(_LEFT_OUT)]
        raise InputError("\n".join([str(error), *bad[:10]])) from None
    report("Indexing", 0, 0)
    documents = [document for document, _ in read]
    # The reader's own list would count the chosen tables and the scans, and advise a flag.
    lines = [line for line in lines if not line.startswith(f"{project.sources}: passed over")]
    lines += _unread(project, choices)
    summary = _summary([shortened(line, project) for line in lines], documents)
    with project.writing() as database:
        before = _digests(database)
        replace_documents(database, read)
        put_setting(database, "reading", choices.model_dump())
        put_setting(database, "read", summary | _changes(before, _digests(database)))
        put_setting(database, "collection", _fingerprint(database, choices))


def _unread(project: Project, choices: ReadingChoices) -> list[str]:
    names = [
        file.name
        for file in folder_files(project.sources)
        if not (file.is_document or file.path.suffix.lower() in MEDIA_TYPES)
        and file.name not in (*choices.tables, choices.inventory)
    ]
    return [f"Not read: {counted(len(names), 'file')}, {some_of(names)}"] if names else []


def _usual(project: Project) -> ReadingChoices:
    """The last choices, if the tables are still the same; else a guess with the last options."""
    last, guess = project.setting("offered"), ReadingChoices.guess(project)
    if last is None:
        return guess
    choices = ReadingChoices(**last["choices"])
    names = (
        [table["name"] for table in listed] for listed in (last["tables"], offered_tables(project))
    )
    if next(names) == next(names) and choices.tables:
        return choices
    is_there = choices.inventory and (project.sources / choices.inventory).is_file()
    inventory = choices.inventory if is_there else guess.inventory
    return guess.model_copy(update={"options": choices.options, "inventory": inventory})


def confined(
    project: Project, choices: ReadingChoices
) -> tuple[list[Path], Path | None, ReadOptions]:
    """The inputs, their inventory and the options, once it is sure that all lie in the project."""
    inputs, labels = choices.inputs(project), choices.labels(project)
    options = replace(choices.options, skip_invalid=True)
    for path in input_files(inputs, labels, options):
        if not path.is_relative_to(project.sources):
            raise InputError(
                f"A table or a link names {quoted(path.name)}, which lies outside the project. "
                "Add that file, and name it by its path from the table's folder."
            )
    return inputs, labels, options


def read_sample(project: Project, report: Report) -> None:
    from docdater.corpus.published.sample import write_sample

    report("Writing the sample", 0, 0)
    if not (folder := project.sources / "sample").exists():
        write_sample(folder)
        (folder / "truth.csv").unlink()
    read_sources(project, ReadingChoices(inventory="sample/inventory.csv"), report)


def reading_choices(database: sqlite3.Connection) -> ReadingChoices:
    """Those with which the documents were read."""
    return ReadingChoices(**get_setting(database, "reading", {}))


def shortened(message: str, project: Project) -> str:
    """With paths as the user knows them: from the top of what they added."""
    sources = str(project.sources)
    return message.replace(sources + os.sep, "").replace(sources, "Your files")


def _summary(lines: list[str], documents: Sequence[Document]) -> dict[str, Any]:
    bad = [line.removeprefix(_LEFT_OUT) for line in lines if line.startswith(_LEFT_OUT)]
    dates = {name for document in documents for name in document.date_columns}
    values: dict[str, Counter[str]] = {}
    for document in documents:
        for name, cell in document.extra.items():
            values.setdefault(name, Counter()).update([cell[:80]] if cell.strip() else [])
    found = Choices().completed(documents)
    return {
        "notices": [line for line in lines if not line.startswith(_LEFT_OUT)][:_LISTED_LINES],
        "bad": bad[:_LISTED_LINES],
        "badCount": len(bad),
        "statuses": Counter(map(status_of, documents)),
        "examples": list(map(_example, documents[:_EXAMPLE_DOCUMENTS])),
        "found": {name: getattr(found, name) for name in ("language", "use", "clues")},
        "empty": sum(not document.text for document in documents),
        "columns": [
            {
                "name": name,
                "isDate": name in dates,
                "filled": counts.total(),
                "distinct": len(counts),
                "examples": [value for value, _ in counts.most_common(_EXAMPLES)],
            }
            for name, counts in values.items()
            if counts
        ],
    }


def _example(document: Document) -> dict[str, str]:
    cells = (document.extra.get(name, "") for name in document.date_columns)
    return {
        "id": document.id,
        "catalogue": " / ".join(filter(None, cells)),
        "date": date_name(document.date),
        "opening": excerpt(document.text, _OPENING),
    }


def _digests(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT id, digest FROM document").fetchall())


def _changes(before: dict[str, str], after: dict[str, str]) -> dict[str, Any]:
    counts = {
        "added": len(after.keys() - before.keys()),
        "removed": len(before.keys() - after.keys()),
        "changed": sum(before[id_] != after[id_] for id_ in before.keys() & after.keys()),
    }
    return {"changes": counts if before else None}


def _fingerprint(database: sqlite3.Connection, choices: ReadingChoices) -> str:
    """Of all that a model learns from."""
    fields = "json_remove(fields, '$.source')"
    query = f"SELECT id, digest, {fields} FROM document JOIN detail USING (n)"
    return fingerprint(choices.options.calendar, list(map(tuple, database.execute(query))))
