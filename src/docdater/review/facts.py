"""The facts and bounds that the editor has added."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from docdater.corpus.document import Document
from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading.columns import fold
from docdater.dating.dating_model import DatingModel
from docdater.dating.fact_limits import MAX_ORDERED, FactLimits
from docdater.errors import InputError
from docdater.evidence.case import Case
from docdater.evidence.facts import Fact, FactIndex
from docdater.evidence.statements import Known
from docdater.options import Settings
from docdater.review.decisions import Name, teaching
from docdater.review.documents import find_document, get_document
from docdater.review.errors import MissingError
from docdater.review.project import Project, note_change
from docdater.review.reading import reading_choices


class NewFact(Settings):
    """As a row of ``predict --facts``."""

    field: Name
    value: str
    date: Name
    source: Name = ""


@dataclass(frozen=True)
class Limits:
    by_id: dict[str, list[Known]]
    """For the documents that a fact is about."""

    def __call__(self, case: Case) -> list[Known]:
        return self.by_id.get(case.document.id, [])


def add_fact(project: Project, new: NewFact) -> None:
    fact = Fact(**new.model_dump())
    with project.writing() as database:
        _check(database, fact)
        database.execute(
            "REPLACE INTO fact (field, value, date, source) VALUES (?, ?, ?, ?)",
            [fact.field, fact.value, fact.date, fact.source],
        )
        note_change(database)


def remove_fact(project: Project, number: int) -> None:
    with project.writing() as database:
        if not database.execute("DELETE FROM fact WHERE number = ?", [number]).rowcount:
            raise MissingError("That fact has been removed already.")
        note_change(database)


def numbered_facts(database: sqlite3.Connection) -> dict[Fact, int]:
    return {Fact(*row[1:]): row[0] for row in database.execute("SELECT * FROM fact")}


def facts_about(database: sqlite3.Connection, document: Document) -> list[dict[str, Any]]:
    """With those that tie another document to it."""
    facts = numbered_facts(database)
    about = set(_index(database, list(facts)).about(Case(document)))
    return [
        {"number": number, **{name: getattr(fact, name) for name in NewFact.model_fields}}
        for fact, number in facts.items()
        if fact in about or (fact.relation and fact.relation.other == document.id)
    ]


def fact_limits(
    database: sqlite3.Connection, model: DatingModel, documents: Sequence[Document]
) -> Limits:
    facts, wanted = list(numbered_facts(database)), {one.id: one for one in documents}
    if not facts:
        return Limits({})
    dated = _index(database, [fact for fact in facts if not fact.relation])
    orders = _orders_reaching(database, facts, set(wanted))
    decided = teaching(database)[0] if orders else {}
    for id_ in {id_ for fact in orders for id_ in _pair(fact)}:
        other = get_document(database, id_)
        wanted[id_] = replace(other, date=decided.get(id_, other.date))
    used = dict.fromkeys(fact for one in wanted.values() for fact in dated.about(Case(one)))
    limits = FactLimits([*used, *orders], model, wanted.values(), reading_choices(database).options)
    return Limits({one.id: found for one in documents if (found := limits.on(Case(one)))})


def bound_by(
    database: sqlite3.Connection, facts: list[Fact], documents: Iterable[Document]
) -> set[str]:
    """The ids that those facts are about. ``documents`` are read only for a fact with a date."""
    ordered = {id_ for fact in facts if fact.relation for id_ in _pair(fact)}
    if not (dated := [fact for fact in facts if not fact.relation]):
        return ordered
    index = _index(database, dated)
    return ordered | {one.id for one in documents if any(index.about(Case(one)))}


def _orders_reaching(database: sqlite3.Connection, facts: list[Fact], ids: set[str]) -> list[Fact]:
    """Those that are chained to any of ``ids``, between documents that are still there."""
    left = [fact for fact in facts if fact.relation]
    reached: list[Fact] = []
    while near := [fact for fact in left if ids.intersection(_pair(fact))]:
        left = [fact for fact in left if fact not in near]
        whole = [fact for fact in near if all(find_document(database, n) for n in _pair(fact))]
        reached += whole
        ids = ids.union(*map(_pair, whole))
    return reached


def _pair(fact: Fact) -> tuple[str, str]:
    assert fact.relation is not None
    return fact.value, fact.relation.other


def _index(database: sqlite3.Connection, facts: list[Fact]) -> FactIndex:
    return FactIndex(facts, reading_choices(database).options)


def _check(database: sqlite3.Connection, fact: Fact) -> None:
    """A fact that is stored must never keep a document from being dated."""
    _index(database, [fact])
    columns = [row[0] for row in database.execute("SELECT DISTINCT name FROM cell")]
    if fold(fact.field) not in ("id", "text", "person", *map(fold, columns)):
        raise InputError(
            f"There is no column {quoted(fact.field)}. Choose from {some_of(columns)}."
        )
    if fold(fact.field) == "id":
        get_document(database, fact.value)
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
    if 2 * sum(bool(other.relation) for other in numbered_facts(database)) >= MAX_ORDERED:
        raise InputError(f"A project holds at most {MAX_ORDERED // 2:,} such ties. Remove one.")
