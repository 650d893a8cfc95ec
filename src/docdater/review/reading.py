"""Reading the sources into the project, the first time or again. Decisions follow their texts."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from docdater.corpus.collection import ReadOptions, input_files, iter_documents
from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, some_of
from docdater.corpus.reading.files import folder_files
from docdater.errors import InputError
from docdater.review.additions import SAMPLE, has_sample, remove_source
from docdater.review.choices import ReadingChoices, offered_tables, sheet_of
from docdater.review.decisions import settle_all
from docdater.review.documents import digests, replace_documents
from docdater.review.identity import follow_documents, traces
from docdater.review.progress import Report, counting
from docdater.review.project import Project, get_setting, note_change, put_setting
from docdater.review.questions import questions
from docdater.review.scans import MEDIA_TYPES, Scans
from docdater.review.summary import LISTED_LINES, summary_of
from docdater.review.uploads import source_entries
from docdater.review.wording import in_app_words, shortened
from docdater.storage import fingerprint

MAX_DOCUMENTS = 200_000
_LEFT_OUT = "Left out "
_OF_A_COLLECTION = (
    "offered",
    "questions",
    "read",
    "reading",
    "collection",
    "unread",
    "model",
    "training",
    "chosen",
    "trust",
)

Read = list[tuple[Document, list[str]]]


def read_sources(project: Project, choices: ReadingChoices | None, report: Report) -> None:
    """A failure leaves the documents that were read before. Bad rows are listed and left out."""
    report("Looking at the files", 0, 0)
    if has_sample(project) and len(source_entries(project)) > 1:
        remove_source(project, SAMPLE)
    if not source_entries(project):
        return forget_documents(project)
    guess = ReadingChoices.guess(project)
    choices = choices or _usual(project.setting("offered"), guess, project)
    offered = {
        "tables": offered_tables(project),
        "choices": choices.model_dump(),
        "guess": guess.model_dump(),
    }
    lines, read = list[str](), Read()
    try:
        _read(project, choices, read, lines, report)
    except InputError as error:
        _ask(project, offered, questions(project, choices, [str(error), *lines], []))
        bad = [line for line in lines if line.startswith(_LEFT_OUT)]
        raise InputError("\n".join([str(error), *bad[:10]])) from None
    report("Indexing", 0, 0)
    documents = [document for document, _ in read]
    _ask(project, offered, questions(project, choices, lines, documents))
    summary = summary_of(documents, project.sources) | _messages(project, choices, lines)
    with project.writing() as database:
        put_setting(database, "reading", choices.model_dump())
        put_setting(database, "read", summary | _replace(database, read))
        put_setting(database, "collection", _fingerprint(database, choices))
        put_setting(database, "unread", None)


def forget_documents(project: Project) -> None:
    """Once no source is left. The decisions are kept, for texts that may come back."""
    with project.writing() as database:
        _replace(database, [])
        database.executemany("DELETE FROM setting WHERE name = ?", zip(_OF_A_COLLECTION))


def _read(
    project: Project, choices: ReadingChoices, read: Read, lines: list[str], report: Report
) -> None:
    inputs, labels, options = confined(project, choices)
    scans = Scans(project.sources)
    for one in counting(iter_documents(inputs, labels, options, lines.append), "Reading", report):
        read.append((replace(one, source=shortened(one.source, project)), scans.of(one)))
        if len(read) > MAX_DOCUMENTS:
            raise InputError(
                f"A project holds at most {MAX_DOCUMENTS:,} documents. Divide the collection."
            )


def _ask(project: Project, offered: dict[str, Any], asked: list[dict[str, Any]]) -> None:
    with project.writing() as database:
        put_setting(database, "offered", offered)
        put_setting(database, "questions", asked)


def _replace(database: sqlite3.Connection, read: Read) -> dict[str, Any]:
    """The result is how the documents differ from those before."""
    before, had = traces(database), digests(database)
    replace_documents(database, read)
    if follow_documents(database, before):
        note_change(database)
    settle_all(database)
    has = digests(database)
    old, new = set(had.values()), set(has.values())
    reused = {id_ for id_ in had.keys() & has.keys() if had[id_] != has[id_]}
    passed = {id_ for id_ in reused if had[id_] in new or has[id_] in old}
    put_setting(database, "passed ids", sorted({*get_setting(database, "passed ids", []), *passed}))
    corrected = database.execute("SELECT id, json_extract(trace, '$[1]') FROM former")
    changed = {had[id_] for id_ in reused - passed}
    changed |= {digest for id_, digest in corrected if has[id_] not in old and digest in old}
    counts = {
        "added": sum(digest not in old for digest in has.values()) - len(changed),
        "removed": sum(digest not in new for digest in had.values()) - len(changed),
        "changed": len(changed),
    }
    twins: dict[str, list[str]] = {}
    for id_, digest in database.execute("SELECT id, digest FROM document WHERE words ORDER BY n"):
        twins.setdefault(digest, []).append(id_)
    repeated = [ids for ids in twins.values() if ids[1:]]
    return {
        "changes": counts if had else None,
        "repeated": [some_of(ids) for ids in repeated[:LISTED_LINES]],
        "repeatedCount": len(repeated),
    }


def _messages(project: Project, choices: ReadingChoices, lines: Sequence[str]) -> dict[str, Any]:
    # The reader's own list would count the chosen tables and the scans.
    own = (line for line in lines if not line.startswith(f"{project.sources}: passed over"))
    said = [in_app_words(line, project) for line in own] + _passed_over(project, choices)
    bad = [line.removeprefix(_LEFT_OUT) for line in said if line.startswith(_LEFT_OUT)]
    listed = bad[:LISTED_LINES]
    for name in (*choices.tables, *choices.all_inventories) if bad else ():
        if sheet := sheet_of(project.sources / name):
            place = f"{name}, sheet {sheet!r}, row "
            listed = [line.replace(f"{name}, row ", place) for line in listed]
    notices = [line for line in said if not line.startswith(_LEFT_OUT)]
    return {"notices": notices[:LISTED_LINES], "bad": listed, "badCount": len(bad)}


def _passed_over(project: Project, choices: ReadingChoices) -> list[str]:
    names = [
        file.name
        for file in folder_files(project.sources)
        if not (file.is_document or file.path.suffix.lower() in MEDIA_TYPES)
        and file.name not in (*choices.tables, *choices.all_inventories)
    ]
    return [f"Not read: {counted(len(names), 'file')}, {some_of(names)}"] if names else []


def _usual(last: dict[str, Any] | None, guess: ReadingChoices, project: Project) -> ReadingChoices:
    """The guess, with the last options and whatever the editor chose against the last guess."""
    if last is None:
        return guess
    chosen, guessed = (
        ReadingChoices(**last["choices"]),
        ReadingChoices(**last.get("guess", guess.model_dump())),
    )
    known = [
        table["name"] for table in last["tables"] if (project.sources / table["name"]).is_file()
    ]
    roles = guess.roles | {
        name: chosen.roles.get(name, "")
        for name in known
        if chosen.roles.get(name) != guessed.roles.get(name)
    }
    files = guess.files if chosen.files == guessed.files else chosen.files
    return ReadingChoices.of_roles(roles, files, chosen.options)


def confined(
    project: Project, choices: ReadingChoices
) -> tuple[list[Path], list[Path], ReadOptions]:
    """The inputs, their inventories and the options, if all lie in the project."""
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

    if len(source_entries(project)) > has_sample(project):
        raise InputError("The sample would mix with your own documents. Try it in a new project.")
    report("Writing the sample", 0, 0)
    if not has_sample(project):
        write_sample(project.sources / SAMPLE)
        (project.sources / SAMPLE / "truth.csv").unlink()
    read_sources(project, ReadingChoices(inventory=f"{SAMPLE}/inventory.csv"), report)


def _fingerprint(database: sqlite3.Connection, choices: ReadingChoices) -> str:
    """Of all that a model learns from."""
    fields = "json_remove(fields, '$.source')"
    query = f"SELECT id, digest, {fields} FROM document JOIN detail USING (n)"
    return fingerprint(choices.options.calendar, list(map(tuple, database.execute(query))))
