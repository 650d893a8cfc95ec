"""What the editor decided, with its history and undo."""

import datetime
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name
from docdater.chronology.written import Conventions, Reading, read_date
from docdater.corpus.marks import is_models
from docdater.corpus.problems import quoted
from docdater.corpus.writing import MODEL_RESP, date_cell
from docdater.corpus.writing.spelling import typed_cell
from docdater.errors import InputError
from docdater.options import Settings
from docdater.review.documents import get_document, packed_date, unpacked_date
from docdater.review.errors import ConflictError, MissingError
from docdater.review.project import Project, note_change
from docdater.review.reading import reading_choices

ACTS_A_PAGE = 50

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]

_STANDING = "FROM decision JOIN entry ON entry.number = decision.entry"


class Request(Settings):
    """A person's decision on one document."""

    id: str
    revision: int
    """That of the document's decision as the person saw it."""
    kind: Literal["decided", "kept", "postponed"] = "decided"
    date: Name = ""
    cert: Literal["high", "medium", "low", "unknown"] = "high"
    resp: Name
    note: str = Field("", max_length=20_000)


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    written: str
    """In a form that means the same to every reader."""
    date: Interval
    cert: str
    resp: str
    note: str


def decide(project: Project, request: Request) -> dict[str, Any]:
    """The number of the act, and the date in words. By then the decision is on the disk."""
    check_name(request.resp)
    with project.writing() as database:
        document = get_document(database, request.id)
        if revision_of(database, request.id) != request.revision:
            raise ConflictError(
                f"{request.id} was decided or undone elsewhere since you opened it. Look at its "
                "present decision, and save again to replace it."
            )
        date, written = Interval(), ""
        if request.kind == "decided":
            reading = read_typed(database, request.date)
            date, written = reading.interval, typed_cell(reading, _conventions(database))
        elif request.kind == "kept" and (date := document.date).undated:
            raise InputError(f"The catalogue has no date for {request.id} to keep. Type one.")
        cert = request.cert * (request.kind != "postponed")
        written = written or date_cell(date)
        # Whoever keeps a date that a model once gave makes it their own.
        kind = "decided" if request.kind == "kept" and document.dated_by_model else request.kind
        entry = Entry(request.id, kind, written, date, cert, request.resp, request.note)
        return {"act": record(database, request.resp, kind, [entry]), "name": _name(date)}


def check_name(name: str) -> None:
    if not name.strip() or is_models(f"#{name.strip()}") or is_models(name):
        raise InputError(f"Give your name. {MODEL_RESP} stands for the model alone.")


def read_typed(database: sqlite3.Connection, typed: str) -> Reading:
    """By the conventions with which the collection is read."""
    reading = read_date(typed, _conventions(database))
    if reading.interval.undated:
        raise InputError(f"{quoted(typed)} is no date. Write one such as 1859 or 18 Nov 1859.")
    return reading


def _conventions(database: sqlite3.Connection) -> Conventions:
    return reading_choices(database).options.conventions


def record(database: sqlite3.Connection, who: str, what: str, entries: Sequence[Entry]) -> int:
    """One act, which is undone as a whole."""
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    new = database.execute("INSERT INTO act (time, who, what) VALUES (?, ?, ?)", [now, who, what])
    database.executemany(
        "INSERT INTO entry (act, id, kind, written, date, name, year, cert, resp, note, digest) "
        "SELECT ?, id, ?, ?, ?, ?, ?, ?, ?, ?, digest FROM document WHERE id = ?",
        ([new.lastrowid, *_cells(entry)] for entry in entries),
    )
    _settle(database, (entry.id for entry in entries))
    assert new.lastrowid is not None
    return new.lastrowid


def set_undone(project: Project, act: int, undone: bool) -> None:
    """Undo an act or do it again. A later decision on one of its documents stays."""
    with project.writing() as database:
        if not database.execute(
            "UPDATE act SET undone = ? WHERE number = ?", [undone, act]
        ).rowcount:
            raise MissingError(f"The history has no step {act}.")
        ids = database.execute("SELECT id FROM entry WHERE act = ?", [act]).fetchall()
        _settle(database, (row[0] for row in ids))


def revision_of(database: sqlite3.Connection, id_: str) -> int:
    row = database.execute("SELECT revision FROM decision WHERE id = ?", [id_]).fetchone()
    return row[0] if row else 0


def standing(database: sqlite3.Connection) -> list[Entry]:
    """Every date that is decided or accepted, the oldest first."""
    query = f"SELECT entry.* {_STANDING} WHERE kind != 'postponed' ORDER BY number"
    return [
        Entry(row["id"], row["kind"], row["written"], unpacked_date(row["date"]), *row[8:11])
        for row in database.execute(query)
    ]


def teaching(database: sqlite3.Connection) -> tuple[dict[str, Interval], list[int]]:
    """The dates that the model may learn from, by id, and the numbers of their entries.

    They are people's, never the model's own, and were decided on the text as it now stands.
    """
    rows = database.execute(
        f"SELECT entry.id, date, number {_STANDING} JOIN document ON document.id = entry.id "
        "WHERE kind = 'decided' AND entry.digest = document.digest ORDER BY number"
    ).fetchall()
    return {row[0]: unpacked_date(row[1]) for row in rows}, [row[2] for row in rows]


def unfitted(database: sqlite3.Connection) -> dict[str, bool]:
    """The ids whose teaching date is not that of the last fit, and whether that fit had another."""
    query = """
        SELECT id, max(trained) FROM entry JOIN decision USING (id)
        WHERE iif(trained, entry IS NOT number, entry IS number AND kind = 'decided'
            AND digest = (SELECT digest FROM document WHERE document.id = entry.id))
        GROUP BY id"""
    return {row[0]: bool(row[1]) for row in database.execute(query)}


def history_of(database: sqlite3.Connection, id_: str) -> list[dict[str, Any]]:
    """A document's entries, the newest first."""
    query = """
        SELECT act, time, who, undone, kind, written, name, cert, resp, note,
            entry.number IS decision.entry AS stands,
            (SELECT count(*) FROM entry WHERE entry.act = act.number) AS documents
        FROM entry JOIN act ON act.number = act JOIN decision USING (id)
        WHERE id = ? ORDER BY entry.number DESC"""
    return list(map(dict, database.execute(query, [id_])))


def history(database: sqlite3.Connection, page: int) -> dict[str, Any]:
    """The acts, the newest first, each with its first entry."""
    query = """
        SELECT act.*, count(*) AS documents, min(entry.number) AS entry, id, name, cert
        FROM (SELECT * FROM act ORDER BY number DESC LIMIT ? OFFSET ?) AS act
        JOIN entry ON entry.act = act.number GROUP BY act.number ORDER BY act.number DESC"""
    acts = list(map(dict, database.execute(query, [ACTS_A_PAGE, page * ACTS_A_PAGE])))
    total = database.execute("SELECT count(*) FROM act").fetchone()[0]
    return {"acts": acts, "total": total, "size": ACTS_A_PAGE}


def _name(date: Interval) -> str:
    return "" if date.undated else date_name(date)


def _cells(entry: Entry) -> list[Any]:
    date = entry.date
    when = entry.written, packed_date(date), _name(date), date.earliest or date.latest
    return [entry.kind, *when, entry.cert, entry.resp, entry.note, entry.id]


def _settle(database: sqlite3.Connection, ids: Iterable[str]) -> None:
    database.executemany(
        """INSERT INTO decision VALUES (:id, 1, (
            SELECT max(entry.number) FROM entry JOIN act ON act.number = act
            WHERE id = :id AND NOT undone
        )) ON CONFLICT DO UPDATE SET revision = revision + 1, entry = excluded.entry
        WHERE entry IS NOT excluded.entry""",
        ({"id": id_} for id_ in ids),
    )
    note_change(database)
