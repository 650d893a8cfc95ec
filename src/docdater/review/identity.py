"""Which document is which after a new reading, so that all that is known of one stays with it.

A document is its text. Its id only tells apart those with the same text, and finds one whose text
was corrected, since a row's number or a file's name may pass to another letter.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from docdater.evidence.case import WORD
from docdater.evidence.facts import Fact
from docdater.evidence.relations import Relation

ALIKE = 0.6
"""The share of their words that two texts must have in common to be one, corrected."""
OPENING = 2000
_ROW_NUMBER = re.compile(r"(?:.*:)?(?:row-)?\d+")
_BY_ID = ("entry", "citation", "disagreement")
_PRESENT = """
SELECT id, digest, heading, fields, substr(text, 1, ?) FROM document
JOIN detail USING (n) JOIN body USING (n) ORDER BY n"""


class Trace(NamedTuple):
    """What a document is known by."""

    id: str
    """As its source last gave it."""
    digest: str
    heading: str = ""
    cells: str = ""
    file: str = ""
    opening: str = ""

    @property
    def is_named(self) -> bool:
        return not _ROW_NUMBER.fullmatch(self.id)


# From the surest sign to the weakest. Each pairs off only groups of one size, in their order.
_SIGNS: list[Callable[[Trace], Hashable | None]] = [
    lambda one: (one.digest, one.id) if one.is_named else None,
    lambda one: (one.digest, one.cells, one.file),
    lambda one: (one.digest, one.cells),
    lambda one: (one.digest, one.heading) if one.opening else None,
]


def traces(database: sqlite3.Connection) -> dict[str, Trace]:
    """By the id that it is kept under: each document, and each that has gone.

    One whose text has changed under its decision is still known by the text that was decided on.
    """
    kept = database.execute("SELECT id, trace FROM gone UNION ALL SELECT id, trace FROM former")
    return _present(database) | {id_: Trace(*json.loads(trace)) for id_, trace in kept}


def follow_documents(database: sqlite3.Connection, before: Mapping[str, Trace]) -> bool:
    """Move all that is kept under the ids of ``before`` to today's. Returns whether any moved."""
    now, cared_for = _present(database), _cared_for(database)
    before = {id_: Trace(id_, "") for id_ in sorted(cared_for)} | dict(before)
    was_gone = {row[0] for row in database.execute("SELECT id FROM gone")}
    found, doubted = _matched(before, now, cared_for, was_gone)
    database.executemany("DELETE FROM gone WHERE id = ?", zip(was_gone & found.keys()))
    moves = {old: new for old, new in found.items() if old != new}
    same = {old: new for old, new in found.items() if before[old].digest == now[new].digest}
    _move_answers(database, same)
    decided = {row[0] for row in database.execute("SELECT id FROM decision WHERE entry")}
    database.execute("DELETE FROM former")
    database.executemany(
        "INSERT INTO former VALUES (?, ?)",
        [(found[id_], json.dumps(before[id_])) for id_ in decided & found.keys() - same.keys()],
    )
    for id_ in sorted(cared_for - found.keys() - was_gone):
        moves[id_] = _put_by(database, before[id_])
    database.executemany("UPDATE entry SET doubted = 1 WHERE id = ?", zip(doubted))
    _move(database, {old: new for old, new in moves.items() if old in cared_for})
    return bool(moves.keys() & cared_for)


def make_way(database: sqlite3.Connection, id_: str) -> list[str]:
    """Before a changed document is decided anew. Returns any id to which entries were moved.

    A decision on a text that was merely corrected is superseded. One on quite another text that
    once had this id waits for that text to come back.
    """
    row = database.execute("DELETE FROM former WHERE id = ? RETURNING trace", [id_]).fetchall()
    if not row:
        return []
    trace = Trace(*json.loads(row[0][0]))
    query = "SELECT substr(text, 1, ?) FROM document JOIN body USING (n) WHERE id = ?"
    [opening] = database.execute(query, [OPENING, id_]).fetchone()
    if _are_alike(_words(trace.opening), _words(opening)):
        return []
    waiting = _put_by(database, trace)
    database.execute(
        "UPDATE entry SET id = ? WHERE id = ? AND digest = ?", [waiting, id_, trace.digest]
    )
    return [waiting]


def _present(database: sqlite3.Connection) -> dict[str, Trace]:
    found = {}
    for id_, digest, heading, packed, opening in database.execute(_PRESENT, [OPENING]):
        fields = json.loads(packed)
        file = re.sub(r", row \d+$", "", fields["source"])
        found[id_] = Trace(id_, digest, heading, json.dumps(fields["extra"]), file, opening)
    return found


def _matched(
    before: Mapping[str, Trace], now: Mapping[str, Trace], cared_for: set[str], gone: set[str]
) -> tuple[dict[str, str], list[str]]:
    """Today's id for each earlier one, and those that might as well be another with that text."""
    old, new, found = dict(before), dict(now), dict[str, str]()

    def pair(earlier: Iterable[str], later: Iterable[str]) -> None:
        for one, other in zip(earlier, later, strict=False):
            found[one] = other
            del old[one], new[other]

    for sign in _SIGNS:
        for earlier, later in _groups(old, new, sign):
            if len(earlier) == len(later):
                pair(earlier, later)
    sure = set(found)
    for earlier, later in _groups(old, new, lambda one: one.digest if one.opening else None):
        pair(earlier, later)
    doubted = [id_ for id_ in found if id_ not in sure]
    for earlier, later in _groups(old, new, lambda one: one.id if one.is_named else None):
        pair([id_ for id_ in earlier if id_ not in gone], later)
    if lost := [id_ for id_ in old if id_ in cared_for and old[id_].opening]:
        words = {id_: _words(trace.opening) for id_, trace in new.items()}
        for id_ in lost:
            own = _words(old[id_].opening)
            alike = [other for other in new if _are_alike(own, words[other])]
            pair([id_], alike if len(alike) == 1 else [])
    return found, doubted


def _groups(
    old: Mapping[str, Trace], new: Mapping[str, Trace], sign: Callable[[Trace], Hashable | None]
) -> Iterator[tuple[list[str], list[str]]]:
    groups: dict[Hashable, tuple[list[str], list[str]]] = {}
    for side, known in enumerate((old, new)):
        for id_, trace in known.items():
            if (key := sign(trace)) is not None:
                groups.setdefault(key, ([], []))[side].append(id_)
    return iter(groups.values())


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.casefold()))


def _are_alike(words: set[str], others: set[str]) -> bool:
    return len(words & others) > ALIKE * len(words | others)


def _cared_for(database: sqlite3.Connection) -> set[str]:
    """The ids under which a person's work is kept."""
    ids = {
        row[0]
        for table in (*_BY_ID, "decision")
        for row in database.execute(f"SELECT id FROM {table}")
    }
    for _, value, relation in _facts_by_id(database):
        ids |= {value, relation.other} if relation else {value}
    return ids


def _facts_by_id(database: sqlite3.Connection) -> Iterator[tuple[int, str, Relation | None]]:
    query = "SELECT number, value, date FROM fact WHERE lower(field) = 'id'"
    for number, value, date in database.execute(query).fetchall():
        yield number, value, Fact("id", value, date).relation


def _put_by(database: sqlite3.Connection, trace: Trace) -> str:
    number = database.execute(
        "INSERT INTO gone VALUES (NULL, '', ?)", [json.dumps(trace)]
    ).lastrowid
    id_ = f"{trace.id} (gone, {number})"
    database.execute("UPDATE gone SET id = ? WHERE number = ?", [id_, number])
    return id_


def _move_answers(database: sqlite3.Connection, same: Mapping[str, str]) -> None:
    """They serve until the model has learnt anew."""
    rows = [
        (same[row[0]], *row[1:])
        for row in database.execute("SELECT * FROM answer")
        if row[0] in same
    ]
    database.execute("DELETE FROM answer")
    database.executemany("INSERT INTO answer VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _move(database: sqlite3.Connection, moves: Mapping[str, str]) -> None:
    """All at once, since two documents may have swapped their ids."""
    database.create_function("moved", 1, lambda id_: moves.get(id_, id_))
    for table in _BY_ID:
        database.execute(f"UPDATE {table} SET id = moved(id) WHERE id != moved(id)")
    decisions = database.execute(
        "SELECT moved(id), revision, entry, withheld, against FROM decision"
    ).fetchall()
    database.execute("DELETE FROM decision")
    database.executemany("INSERT INTO decision VALUES (?, ?, ?, ?, ?)", decisions)
    for number, value, relation in _facts_by_id(database):
        database.execute(
            "UPDATE fact SET value = ? WHERE number = ?", [moves.get(value, value), number]
        )
        if relation and relation.other in moves:
            date = relation._replace(other=moves[relation.other]).written
            database.execute("UPDATE fact SET date = ? WHERE number = ?", [date, number])
