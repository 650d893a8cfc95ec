"""Bringing a project of format 1 to format 2, in one transaction."""

import json
import sqlite3
from collections import defaultdict

from docdater.review.decisions import settle_all
from docdater.review.documents import (
    day_number,
    days_of,
    document_of,
    replace_documents,
    unpacked_date,
)
from docdater.review.identity import Trace, follow_documents, traces
from docdater.review.project import get_setting, put_setting, statements

_KEPT = {
    "setting": "name, value",
    "answer": "id, year, earliest, latest, chance, suspect, warning, lesson",
    "act": "number, time, who, what, undone",
    "entry": "number, act, id, kind, written, date, name, year, cert, resp, note, digest, trained",
    "decision": "id, revision, entry",
    "fact": "number, field, value, date, source",
}
_DOCUMENTS = """
SELECT id, text, fields, scans FROM document JOIN detail USING (n) JOIN content ON content.rowid = n
ORDER BY n"""


def migrate(database: sqlite3.Connection) -> None:
    """A decision that format 1 had left on another text goes back to its own."""
    documents = [
        (document_of(row), json.loads(row["scans"])) for row in database.execute(_DOCUMENTS)
    ]
    dropped = ["VIEW listed", "INDEX entry_of_document", "INDEX entry_of_act"]
    for part in dropped + [f"TABLE {name}" for name in ("document", "detail", "cell", "content")]:
        database.execute(f"DROP {part}")
    for table in _KEPT:
        database.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in statements():
        database.execute(statement)
    for table, columns in _KEPT.items():
        database.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM old_{table}")
        database.execute(f"DROP TABLE old_{table}")
    changes = get_setting(database, "changes", 0)
    replace_documents(database, documents)
    for number, kind, packed in database.execute("SELECT number, kind, date FROM entry").fetchall():
        date = unpacked_date(packed)
        values = [day_number(date), days_of(date) if kind == "kept" else None, number]
        database.execute("UPDATE entry SET day = ?, catalogue = ? WHERE number = ?", values)
    moved = follow_documents(database, _decided_on(database))
    settle_all(database)
    put_setting(database, "changes", changes + moved)
    put_setting(database, "chosen", get_setting(database, "training"))
    put_setting(database, "proposal", None)
    # The answers lack their days.
    put_setting(database, "swept", -1)


def _decided_on(database: sqlite3.Connection) -> dict[str, Trace]:
    """By id, the text that was decided on under it, wherever that now lies."""
    present = traces(database)
    query = "SELECT decision.id, digest FROM decision JOIN entry ON number = decision.entry"
    decided = dict(map(tuple, database.execute(query)))
    strayed = {
        id_: present.get(id_, Trace(id_, digest))._replace(digest=digest)
        for id_, digest in decided.items()
        if id_ not in present or present[id_].digest != digest
    }
    holders = defaultdict(list)
    for id_, trace in present.items():
        if decided.get(id_) != trace.digest:
            holders[trace.digest].append(trace)
    for id_, trace in strayed.items():
        if len(holders[trace.digest]) == 1:
            strayed[id_] = holders[trace.digest].pop()
            del present[strayed[id_].id]
    return present | strayed
