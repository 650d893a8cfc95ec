"""The facts as the project keeps them, and the decisions that contradict them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator

from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.lives import Life
from docdater.evidence.case import Case
from docdater.evidence.facts import Fact, FactIndex
from docdater.evidence.people import Person
from docdater.evidence.relations import Relation
from docdater.evidence.statements import Limit
from docdater.review.choices import reading_choices
from docdater.review.documents import find_document, unpacked_date

FAR = 366
"""In days: two letters that are said to belong together are not so far apart."""


def numbered_facts(database: sqlite3.Connection) -> dict[Fact, int]:
    return {_fact(row): row["number"] for row in database.execute("SELECT * FROM stated")}


def fact_cells(fact: Fact) -> list[str | None]:
    """For the columns ``field``, ``value``, ``date``, ``source`` and ``register``."""
    person = fact.person and [fact.person.names, sorted(fact.person.keys)]
    register = fact.life and json.dumps([person, fact.life.date.packed, fact.life.is_floruit])
    return [fact.field, fact.value, fact.date, fact.source, register or None]


def fact_index(database: sqlite3.Connection, facts: Iterable[Fact]) -> FactIndex:
    return FactIndex(list(facts), reading_choices(database).options)


def ties_by_id(facts: Iterable[Fact]) -> dict[str, list[tuple[Fact, Relation]]]:
    """For each document, the facts that tie it to another, with the relation as it sees it."""
    ties: dict[str, list[tuple[Fact, Relation]]] = {}
    for fact in facts:
        if relation := fact.relation:
            ties.setdefault(fact.value, []).append((fact, relation))
            ties.setdefault(relation.other, []).append((fact, relation.seen_from(fact.value)))
    return ties


def check_against_facts(database: sqlite3.Connection, ids: Iterable[str] | None = None) -> None:
    """Note the facts that the decisions on ``ids`` and on their partners contradict, or all."""
    facts = list(numbered_facts(database))
    calendar = reading_choices(database).options.conventions.calendar
    index = fact_index(database, (fact for fact in facts if not fact.relation))
    ties = ties_by_id(facts)

    def contradicted(id_: str) -> Iterator[Fact]:
        if not facts or (date := _decided(database, id_)) is None:
            return
        document, decided = find_document(database, id_), Limit("", date, "")
        if document:
            yield from (
                one for one in index.about(Case(document)) if not index.limit(one).meets(decided)
            )
        for fact, relation in ties.get(id_, ()):
            if (other := date_of(database, relation.other)) and _breaks(
                relation, date, other, calendar
            ):
                yield fact

    every = (
        [row[0] for row in database.execute("SELECT id FROM decision")]
        if ids is None
        else list(ids)
    )
    partners = [relation.other for one in every for _, relation in ties.get(one, ())]
    for id_ in {*every, *partners}:
        against = "; ".join(map(str, contradicted(id_)))
        database.execute(
            "UPDATE decision SET against = ? WHERE id = ? AND against != ?", [against, id_, against]
        )


def date_of(database: sqlite3.Connection, id_: str) -> Interval | None:
    """As it is decided, or else as the catalogue has it. ``None`` if there is no such document."""
    document = find_document(database, id_)
    return _decided(database, id_) or document.date if document else None


def _decided(database: sqlite3.Connection, id_: str) -> Interval | None:
    query = "SELECT date FROM standing WHERE id = ? AND kind != 'postponed'"
    row = database.execute(query, [id_]).fetchone()
    return unpacked_date(row[0]) if row else None


def _breaks(relation: Relation, date: Interval, other: Interval, calendar: Calendar) -> bool:
    ours, theirs = (
        [
            day.number(calendar) if day else side * 1e9
            for day, side in zip(one.days, (-1, 1), strict=True)
        ]
        for one in (date, other)
    )
    least, most = relation.least, relation.most
    if relation.is_close:
        least, most = max(least, -FAR), min(most, FAR)
    return ours[1] - theirs[0] < least or ours[0] - theirs[1] > most


def _fact(row: sqlite3.Row) -> Fact:
    person, date, is_floruit = json.loads(row["register"] or "[null, null, false]")
    known = person and Person(tuple(person[0]), frozenset(person[1]))
    life = date and Life(Interval.unpacked(date), is_floruit)
    return Fact(row["field"], row["value"], row["date"], row["source"], "", known, life)
