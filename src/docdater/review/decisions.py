"""What the editor decided, with its history and undo."""

import json
import sqlite3
from collections.abc import Sequence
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
from docdater.reporting.report.content import excerpt
from docdater.review.choices import reading_choices
from docdater.review.documents import (
    day_number,
    digest_of,
    get_document,
    packed_date,
    unpacked_date,
)
from docdater.review.errors import ConflictError, MissingError
from docdater.review.identity import make_way
from docdater.review.project import Project, note_change, now
from docdater.review.stated import check_against_facts

ACTS_A_PAGE = 50

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]

NOTED = "noted"
"""The kind of an entry that decides nothing: a colleague's note, or their other opinion."""

_ENTRIES = """
SELECT *, (SELECT json_group_array(id) FROM citation WHERE entry = standing.number) AS cites
FROM standing WHERE (kind != 'postponed' OR ?)"""
# A decision that took over the catalogue's date, or filled its gap, must not undo a correction.
_WITHHELD = """
SELECT CASE
    WHEN document.id IS NULL THEN 'gone'
    WHEN document.digest != entry.digest THEN 'text'
    WHEN doubted THEN 'twin'
    WHEN entry.catalogue != days
        AND (kind = 'kept' OR kind = 'accepted' AND status = 'dated') THEN 'catalogue'
    ELSE '' END
FROM entry LEFT JOIN document USING (id) WHERE entry.number = decision.entry"""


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
    digest: str | None = None
    """That of the text as the person saw it."""
    cites: tuple[str, ...] = Field((), max_length=100)
    off: tuple[Name, ...] = Field((), max_length=100)
    """The sources of evidence that the person had switched off."""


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
    cites: Sequence[str] = ()
    off: Sequence[str] = ()


def decide(project: Project, request: Request) -> dict[str, Any]:
    """The number of the act, the date in words, and any facts that it is against.

    By then the decision is on the disk.
    """
    check_name(request.resp)
    with project.writing() as database:
        document = get_document(database, request.id)
        if request.digest not in (None, digest_of(document)):
            raise ConflictError(
                f"The sources were read again, and {request.id} is now another text. "
                "Find your letter in the list; what you typed is kept."
            )
        for cited in request.cites:
            get_document(database, cited)
        if revision_of(database, request.id) != request.revision:
            raise ConflictError(
                f"{request.id} was decided or undone elsewhere since you opened it. Look at its "
                "present decision before you replace it."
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
        cites = [id_ for id_ in dict.fromkeys(request.cites) if id_ != request.id]
        entry = Entry(
            request.id, kind, written, date, cert, request.resp, request.note, cites, request.off
        )
        act = record(database, request.resp, kind, [entry])
        [against] = database.execute(
            "SELECT against FROM decision WHERE id = ?", [request.id]
        ).fetchone()
        return {"act": act, "name": _name(date), "against": against}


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
    act = database.execute(
        "INSERT INTO act (time, who, what) VALUES (?, ?, ?)", [now(), who, what]
    ).lastrowid
    waiting = [id_ for one in entries if one.kind != NOTED for id_ in make_way(database, one.id)]
    for entry in entries:
        number = database.execute(
            "INSERT INTO entry (act, kind, written, date, name, year, day, cert, resp, note, off, "
            "id, digest, catalogue) "
            "SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, id, digest, days FROM document WHERE id = ?",
            [act, *_cells(entry)],
        ).lastrowid
        database.executemany(
            "INSERT INTO citation VALUES (?, ?)", ([number, id_] for id_ in entry.cites)
        )
    settle(database, [*waiting, *(entry.id for entry in entries)])
    assert act is not None
    return act


def set_undone(project: Project, act: int, undone: bool, id_: str | None = None) -> None:
    """Undo an act, or its part in one document, or do it again. A later decision stays."""
    with project.writing() as database:
        if id_ is None:
            changed = database.execute("UPDATE act SET undone = ? WHERE number = ?", [undone, act])
        else:
            changed = database.execute(
                "UPDATE entry SET withdrawn = ? WHERE act = ? AND id = ?", [undone, act, id_]
            )
        if not changed.rowcount:
            raise MissingError(f"The history has no step {act}.")
        ids = database.execute("SELECT id FROM entry WHERE act = ?", [act]).fetchall()
        settle(database, [row[0] for row in ids if id_ in (None, row[0])])


def revision_of(database: sqlite3.Connection, id_: str) -> int:
    row = database.execute("SELECT revision FROM decision WHERE id = ?", [id_]).fetchone()
    return row[0] if row else 0


def standing(
    database: sqlite3.Connection, id_: str | None = None, with_postponed: bool = False
) -> list[Entry]:
    """Every date that is decided or accepted and is not withheld, the oldest first; or one's."""
    query = f"{_ENTRIES} {'AND id = ?' * (id_ is not None)} ORDER BY number"
    return [
        Entry(
            *(row["id"], row["kind"], row["written"], unpacked_date(row["date"])),
            *(
                row["cert"],
                row["resp"],
                row["note"],
                json.loads(row["cites"]),
                json.loads(row["off"]),
            ),
        )
        for row in database.execute(query, [with_postponed, *[id_] * (id_ is not None)])
    ]


def withheld(database: sqlite3.Connection) -> list[dict[str, Any]]:
    """The decisions that do not count until they are confirmed, or their text comes back."""
    query = """
        SELECT decision.id, withheld, act, kind, name, cert, resp, note,
            json_extract(trace, '$[0]') AS was, json_extract(trace, '$[5]') AS opening
        FROM decision JOIN entry ON entry.number = decision.entry
        LEFT JOIN gone ON gone.id = decision.id
        WHERE withheld != '' ORDER BY entry.number"""
    return [
        dict(row) | {"opening": excerpt(row["opening"] or "")} for row in database.execute(query)
    ]


def teaching(database: sqlite3.Connection) -> tuple[dict[str, Interval], list[int]]:
    """The dates that the model may learn from, by id, and the numbers of their entries.

    They are people's, never the model's own, and were decided on the text as it now stands.
    """
    rows = database.execute(
        "SELECT id, date, number FROM standing WHERE kind = 'decided' ORDER BY number"
    ).fetchall()
    return {row[0]: unpacked_date(row[1]) for row in rows}, [row[2] for row in rows]


def unfitted(database: sqlite3.Connection) -> dict[str, bool]:
    """The ids whose teaching date is not that of the last fit, and whether that fit had another."""
    query = """
        SELECT id, max(trained) FROM entry JOIN decision USING (id)
        WHERE trained != (entry IS number AND kind = 'decided' AND withheld = '')
        GROUP BY id"""
    return {row[0]: bool(row[1]) for row in database.execute(query)}


def history_of(database: sqlite3.Connection, id_: str) -> list[dict[str, Any]]:
    """A document's entries, the newest first."""
    query = """
        SELECT act, time, who, undone OR withdrawn AS undone,
            kind, written, name, cert, resp, note,
            entry.number IS decision.entry AND withheld = '' AS stands,
            iif(entry.number IS decision.entry, withheld, '') AS withheld, what, withdrawn, off,
            (SELECT json_group_array(id) FROM citation WHERE citation.entry = entry.number) cites,
            (SELECT count(*) FROM entry WHERE entry.act = act.number) AS documents
        FROM entry JOIN act ON act.number = act JOIN decision USING (id)
        WHERE id = ? ORDER BY entry.number DESC"""
    rows = database.execute(query, [id_])
    return [dict(row) | {name: json.loads(row[name]) for name in ("off", "cites")} for row in rows]


def entries_of(database: sqlite3.Connection, act: int) -> list[dict[str, Any]]:
    query = """
        SELECT id, kind, name, cert, resp, withdrawn, heading
        FROM entry LEFT JOIN document USING (id) WHERE act = ? ORDER BY number"""
    return list(map(dict, database.execute(query, [act])))


def history(database: sqlite3.Connection, page: int) -> dict[str, Any]:
    """The acts, the newest first, each with its first entry."""
    query = """
        SELECT act.*, count(*) AS documents, min(entry.number) AS entry, id, name, cert, kind, resp
        FROM (SELECT * FROM act ORDER BY number DESC LIMIT ? OFFSET ?) AS act
        JOIN entry ON entry.act = act.number GROUP BY act.number ORDER BY act.number DESC"""
    acts = list(map(dict, database.execute(query, [ACTS_A_PAGE, page * ACTS_A_PAGE])))
    total = database.execute("SELECT count(*) FROM act").fetchone()[0]
    return {"acts": acts, "total": total, "size": ACTS_A_PAGE}


def _name(date: Interval) -> str:
    return "" if date.undated else date_name(date)


def _cells(entry: Entry) -> list[Any]:
    date = entry.date
    when = (
        entry.written,
        packed_date(date),
        _name(date),
        date.earliest or date.latest,
        day_number(date),
    )
    return [entry.kind, *when, entry.cert, entry.resp, entry.note, json.dumps(entry.off), entry.id]


def settle_all(database: sqlite3.Connection) -> None:
    """After the documents were replaced."""
    settle(database, [row[0] for row in database.execute("SELECT id FROM decision")], is_news=False)


def settle(database: sqlite3.Connection, ids: Sequence[str], is_news: bool = True) -> None:
    """Work out which entry stands for each of those documents, and whether it counts."""
    database.executemany(
        f"""INSERT INTO decision (id, revision, entry) VALUES (:id, 1, (
            SELECT max(entry.number) FROM entry JOIN act ON act.number = act
            WHERE id = :id AND NOT undone AND NOT withdrawn AND kind != '{NOTED}'
        )) ON CONFLICT DO UPDATE SET revision = revision + 1, entry = excluded.entry
        WHERE entry IS NOT excluded.entry""",
        ({"id": id_} for id_ in ids),
    )
    database.executemany(
        f"UPDATE decision SET withheld = coalesce(({_WITHHELD}), '') WHERE id = ?", zip(ids)
    )
    check_against_facts(database, ids)
    if is_news:
        note_change(database)
