"""Stating, changing and importing facts, each as a step that can be undone."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from docdater.corpus.document import Document
from docdater.corpus.problems import counted, located, quoted, some_of
from docdater.corpus.reading.columns import fold
from docdater.dating.captions import Caption
from docdater.dating.fact_limits import MAX_ORDERED
from docdater.errors import InputError
from docdater.evidence.case import Case
from docdater.evidence.facts import Fact, is_table_of_facts, read_facts
from docdater.evidence.registers import read_registers
from docdater.evidence.relations import ANSWERED, ANSWERS, NEAR, UNRELATED, Relation, Tie, edges_of
from docdater.options import Settings
from docdater.reporting.report.content import excerpt
from docdater.reporting.report.marks import heading_of
from docdater.review.choices import reading_choices
from docdater.review.decisions import Name, check_name
from docdater.review.documents import all_documents, column_names, find_document, get_document
from docdater.review.errors import MissingError
from docdater.review.project import Project, note_change, now
from docdater.review.stated import check_against_facts, fact_cells, fact_index, numbered_facts

_LISTED_STEPS = 50
_NAMED_BY = 50


class NewFact(Settings):
    """As a row of a table of facts."""

    field: Name
    value: str
    date: Name
    source: Name = ""


class Verdict(Settings):
    """An editor's, on a proposed link."""

    id: str
    other: str
    direction: str = NEAR
    holds: bool
    who: Name = ""


def add_fact(project: Project, new: NewFact, replacing: int | None = None) -> dict[str, Any]:
    """The number of the step, and how many documents the fact bears on."""
    fact = Fact(**new.model_dump())
    with project.writing() as database:
        removed = [] if replacing is None else [_stated(database, replacing)]
        # An entry of a register keeps its person, unless it is now about something else.
        if removed and (removed[0].field, removed[0].value) == (fact.field, fact.value):
            fact = replace(fact, person=removed[0].person)
        step = _take_step(
            database, f"{'Changed to' if removed else 'Added'} {fact}", [fact], removed
        )
        return {"step": step, "documents": bearings(database, [fact])[fact]}


def remove_fact(project: Project, number: int) -> dict[str, Any]:
    with project.writing() as database:
        fact = _stated(database, number)
        return {"step": _take_step(database, f"Removed {fact}", [], [fact])}


def judge_link(project: Project, verdict: Verdict) -> dict[str, Any]:
    """It takes the place of any earlier verdict on the two."""
    if verdict.who:
        check_name(verdict.who)
    kind = verdict.direction if verdict.direction in (ANSWERS, ANSWERED) else NEAR
    date = Relation(kind if verdict.holds else UNRELATED, verdict.other).written
    fact = Fact("id", verdict.id, date, verdict.who)
    with project.writing() as database:
        earlier = [
            one
            for one in numbered_facts(database)
            if one.relation
            and {one.value, one.relation.other} == {verdict.id, verdict.other}
            and (one.relation.is_close or one.relation.kind == UNRELATED)
        ]
        # An id may pass to another letter later.
        one, other = (_named(database, id_) for id_ in (verdict.id, verdict.other))
        what = f"{'Confirmed' if verdict.holds else 'Refused'} the link between {one} and {other}"
        return {"step": _take_step(database, what, [fact], earlier)}


def _named(database: sqlite3.Connection, id_: str) -> str:
    document = get_document(database, id_)
    heading = heading_of(Caption.of(Case(document)))
    return f"{heading} ({id_})" if heading else f"“{excerpt(document.text, _NAMED_BY)}”"


def import_facts(project: Project, path: Path) -> dict[str, Any]:
    """A table of facts or a register: all of it, or nothing."""
    with project.reading() as database:
        options = replace(reading_choices(database).options, skip_invalid=False)
    said: list[str] = []
    try:
        is_facts = is_table_of_facts(path, options.encoding)
        facts = (
            read_facts(path, options.encoding)
            if is_facts
            else read_registers([path], options, said.append)
        )
        with project.writing() as database:
            what = f"Imported {counted(len(facts), 'fact')} from {path.name}"
            step, counts = _take_step(database, what, facts, []), bearings(database, facts)
    except InputError as error:
        raise InputError(str(error).replace(str(path), path.name)) from None
    idle = sum(not counts[fact] for fact in facts)
    remark = " ".join(said).replace(str(path), path.name)
    return {"step": step, "facts": len(facts), "idle": idle, "remark": remark}


def set_step_undone(project: Project, step: int, undone: bool) -> None:
    with project.writing() as database:
        if not database.execute(
            "UPDATE step SET undone = ? WHERE number = ?", [undone, step]
        ).rowcount:
            raise MissingError(f"The facts have no step {step}.")
        _after_a_change(database)


def all_facts(database: sqlite3.Connection) -> dict[str, Any]:
    """Each with its number of documents, and the latest steps."""
    facts = numbered_facts(database)
    counts = bearings(database, list(facts))
    steps = database.execute("SELECT * FROM step ORDER BY number DESC LIMIT ?", [_LISTED_STEPS])
    return {
        "facts": [
            _values(fact, number) | {"documents": counts[fact]} for fact, number in facts.items()
        ],
        "steps": list(map(dict, steps)),
    }


def facts_about(database: sqlite3.Connection, document: Document) -> list[dict[str, Any]]:
    """With those that tie another document to it."""
    facts = numbered_facts(database)
    about = set(fact_index(database, facts).about(Case(document)))
    return [
        _values(fact, number)
        for fact, number in facts.items()
        if fact in about or (fact.relation and fact.relation.other == document.id)
    ]


def bearings(database: sqlite3.Connection, facts: Sequence[Fact]) -> Counter[Fact]:
    """How many documents each is about. A tie to a document that has gone is about none."""
    counts, general = Counter[Fact](), [fact for fact in facts if fold(fact.field) != "id"]
    for fact in set(facts).difference(general):
        ids = [fact.value, fact.relation.other] if fact.relation else [fact.value]
        counts[fact] = len(ids) * all(find_document(database, id_) for id_ in ids)
    if general:
        index = fact_index(database, general)
        counts.update(fact for one in all_documents(database) for fact in index.about(Case(one)))
    return counts


def _values(fact: Fact, number: int) -> dict[str, Any]:
    own = {name: getattr(fact, name) for name in NewFact.model_fields}
    return {"number": number, **own, "other": fact.relation and fact.relation.other}


def _stated(database: sqlite3.Connection, number: int) -> Fact:
    for fact, own in numbered_facts(database).items():
        if own == number:
            return fact
    raise MissingError("That fact has been removed already.")


def _take_step(
    database: sqlite3.Connection, what: str, added: Sequence[Fact], removed: Iterable[Fact]
) -> int:
    """A fact that is stated again takes the place of the earlier one."""
    fact_index(database, added)
    columns = column_names(database)
    for fact in added:
        with located(fact.place) if fact.place else nullcontext():
            _check(database, fact, columns)
    step = database.execute("INSERT INTO step (time, what) VALUES (?, ?)", [now(), what]).lastrowid
    rows = [fact_cells(fact) for fact in added]
    same = "SELECT number FROM stated WHERE field = ? AND value = ? AND date = ? AND register IS ?"
    database.executemany(
        f"UPDATE fact SET removed = ? WHERE number IN ({same})",
        ([step, *cells[:3], cells[4]] for cells in [*rows, *map(fact_cells, removed)]),
    )
    database.executemany(
        "INSERT INTO fact VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)", ([*cells, step] for cells in rows)
    )
    _after_a_change(database)
    assert step is not None
    return step


def _after_a_change(database: sqlite3.Connection) -> None:
    """Facts that are stored must never keep a document from being dated."""
    ties = [
        Tie(one.value, one.relation, "", str(one))
        for one in numbered_facts(database)
        if one.relation
    ]
    edges_of(ties)
    if len({id_ for tie in ties for id_ in (tie.id, tie.relation.other)}) > MAX_ORDERED:
        raise InputError(f"Facts may tie at most {MAX_ORDERED:,} documents to others. Remove some.")
    check_against_facts(database)
    note_change(database)


def _check(database: sqlite3.Connection, fact: Fact, columns: list[str]) -> None:
    if not fact.life and fold(fact.field) not in ("id", "text", "person", *map(fold, columns)):
        raise InputError(
            f"There is no column {quoted(fact.field)}. Choose from {some_of(columns)}."
        )
    if fold(fact.field) == "id" and not find_document(database, fact.value):
        raise InputError(f"No document has the id {quoted(fact.value)}. Correct it.")
    if fact.reads_as_order and find_document(database, fact.date.split(None, 1)[-1]):
        raise InputError(
            f"{quoted(fact.date)} may name a date or a document. Write 'post' or 'ante' for a "
            "date, and 'after id' or 'before id' for an id."
        )
    if not fact.relation:
        return
    if not find_document(database, fact.relation.other):
        raise InputError(
            f"{quoted(fact.relation.other)} is no date and no document's id. Correct it."
        )
    if fold(fact.field) != "id" or fact.value == fact.relation.other:
        raise InputError("Only one document can be tied to another. Choose its id.")
