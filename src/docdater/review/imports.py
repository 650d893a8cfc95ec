"""Taking in a table of decisions, such as a colleague's."""

from pathlib import Path
from typing import Any

from docdater.corpus.marks import is_models
from docdater.corpus.problems import Problems, quoted, refuse
from docdater.corpus.reading.limits import MB
from docdater.corpus.writing import read_decisions
from docdater.corpus.writing.decisions import Decided, checked, place_of
from docdater.errors import InputError
from docdater.review.decisions import Entry, check_name, record, standing
from docdater.review.errors import LimitError
from docdater.review.project import Project
from docdater.review.reading import reading_choices

MAX_TABLE = 100 * MB


def check_size(name: str, size: int) -> None:
    if size > MAX_TABLE:
        raise LimitError(
            f"{name} is past the limit of {MAX_TABLE // MB} MB for decisions. Split it."
        )


def import_decisions(project: Project, path: Path, who: str, replace: bool) -> dict[str, Any]:
    """All of it or nothing, as one step of the history.

    A person's decision that differs from the table's stays, unless ``replace`` is given; and the
    model's answer never replaces one.
    """
    check_name(who)
    with project.reading() as database:
        options = reading_choices(database).options
        known = {row[0] for row in database.execute("SELECT id FROM document")}
    try:
        decisions, problems = read_decisions(path, notify=lambda _: None), Problems(False, print)
        decided = checked(decisions, options, problems)
        for one in (one for one in decisions if one.id not in known):
            problems.add(f"{place_of(one)}: no document has the id {quoted(one.id)}; correct it")
        refuse(problems.lines())
    except InputError as error:
        raise InputError(str(error).replace(str(path), path.name)) from None
    given = [_entry(id_, one) for id_, one in decided.items()]
    with project.writing() as database:
        present = {entry.id: entry for entry in standing(database)}
        new = [one for one in given if _content(one) != _content(present.get(one.id))]
        kept = {one.id for one in new if _outranks(present.get(one.id), one, replace)}
        taken = [one for one in new if one.id not in kept]
        act = record(database, who, "imported", taken) if taken else None
    return {"act": act, "taken": len(taken), "same": len(given) - len(new), "kept": sorted(kept)}


def _entry(id_: str, one: Decided) -> Entry:
    kind = "accepted" if is_models(one.resp) else "decided"
    return Entry(id_, kind, one.cell, one.date, one.cert, one.resp, one.note)


def _content(entry: Entry | None) -> tuple[Any, ...] | None:
    return (entry.written, entry.cert, entry.resp.split(), entry.note.split()) if entry else None


def _outranks(present: Entry | None, new: Entry, replace: bool) -> bool:
    is_a_persons = present is not None and present.kind != "accepted"
    return is_a_persons and (not replace or new.kind == "accepted")
