"""Merging a table of decisions, such as a colleague's, and settling where it disagrees."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name
from docdater.corpus.marks import is_models
from docdater.corpus.problems import Problems, quoted, refuse
from docdater.corpus.reading.limits import MB
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.writing import Decision, date_cell
from docdater.corpus.writing.decisions import Decided, Texts, checked, place_of, read_rows_of
from docdater.errors import DateError, InputError
from docdater.options import Settings
from docdater.review.choices import reading_choices
from docdater.review.decisions import NOTED, Entry, Name, check_name, record, revision_of, standing
from docdater.review.documents import hashes
from docdater.review.errors import ConflictError, LimitError, MissingError
from docdater.review.footnotes import Footnotes
from docdater.review.project import Project, get_setting

MAX_TABLE = 100 * MB
OPEN = """disagreement.id IN (SELECT id FROM document)
AND NOT coalesce((SELECT undone FROM act WHERE number = disagreement.act), 0)
AND coalesce((SELECT undone FROM act WHERE number = settled), 1)"""
"""Of a disagreement."""
_CAUSES = ("date", "postponed", "text", "moved", "ambiguous")


class Choice(Settings):
    """How a disagreement is settled."""

    take: int | None
    """The number of the reading to take, or ``None`` to leave the document as it is."""
    revision: int
    who: Name


def check_size(name: str, size: int) -> None:
    if size > MAX_TABLE:
        raise LimitError(
            f"{name} is past the limit of {MAX_TABLE // MB} MB for such a table. Split it."
        )


def import_decisions(project: Project, path: Path, who: str, replace: bool) -> dict[str, Any]:
    """As one step of the history, or not at all if a row is bad. ``rows`` has each row's outcome.

    A person's decision that differs from the table's waits for a choice, unless ``replace`` is
    given. The model's answer never replaces one.
    """
    check_name(who)
    with project.writing() as database:
        try:
            rows = _read(path, database)
        except InputError as error:
            raise InputError(str(error).replace(str(path), path.name)) from None
        footnotes = Footnotes(database)
        present = {
            entry.id: footnotes.with_citations(entry)
            for entry in standing(database, with_postponed=True)
        }
        heard = {tuple(row) for row in database.execute(_HEARD)}
        outcomes = [
            cause or _outcome(offered[0], present.get(offered[0].id), heard, replace)
            for _, offered, cause in rows
        ]
        stored = [
            offered[0] if outcome == "taken" else _as_note(offered[0])
            for (_, offered, _), outcome in zip(rows, outcomes, strict=True)
            if outcome in ("taken", "agrees", "noted")
        ]
        act = (
            record(
                database, who, "imported", list({one.id + one.kind: one for one in stored}.values())
            )
            if stored
            else None
        )
        listed = []
        for (source, offered, _), outcome in zip(rows, outcomes, strict=True):
            source = source.replace(str(path), path.name)
            listed.append({"source": source, "id": offered[0].id, "outcome": outcome})
            if outcome in _CAUSES:
                _put_disagreement(database, offered, outcome, source, act)
    kept = sorted({row["id"] for row in listed if row["outcome"] in (*_CAUSES, "outranked")})
    same = outcomes.count("same") + outcomes.count("agrees")
    return {
        "act": act,
        "taken": outcomes.count("taken"),
        "same": same,
        "kept": kept,
        "rows": listed,
    }


def disagreements(database: sqlite3.Connection, id_: str | None = None) -> list[dict[str, Any]]:
    """Each with what stands here beside what the table offers."""
    query = f"""
        SELECT disagreement.*, heading, catalogue, revision FROM disagreement JOIN listed USING (id)
        WHERE {OPEN} AND coalesce(disagreement.id = ?, 1) ORDER BY number"""
    found = []
    for row in database.execute(query, [id_]).fetchall():
        ours = database.execute(
            "SELECT kind, name, cert, resp, note FROM standing WHERE id = ?", [row["id"]]
        ).fetchone()
        offered = [vars(one) | {"date": None, "name": date_name(one.date)} for one in _offered(row)]
        found.append(dict(row) | {"offered": offered, "ours": ours and dict(ours)})
    return found


def settle_disagreement(project: Project, number: int, choice: Choice) -> dict[str, int]:
    """What is not taken stays in the document's history, as its author's opinion."""
    check_name(choice.who)
    with project.writing() as database:
        row = database.execute(
            f"SELECT * FROM disagreement WHERE number = ? AND {OPEN}", [number]
        ).fetchone()
        if row is None or (choice.take or 0) not in range(len(offered := _offered(row))):
            raise MissingError("That has been settled already.")
        if revision_of(database, row["id"]) != choice.revision:
            raise ConflictError(f"{row['id']} was decided elsewhere meanwhile. Look at it again.")
        entry = _as_note(offered[0]) if choice.take is None else offered[choice.take]
        act = record(database, choice.who, "settled", [entry])
        database.execute("UPDATE disagreement SET settled = ? WHERE number = ?", [act, number])
        return {"act": act}


_HEARD = f"""SELECT id, name, resp, note FROM entry JOIN act ON act.number = act
WHERE kind = '{NOTED}' AND NOT undone AND NOT withdrawn"""


def _read(path: Path, database: sqlite3.Connection) -> list[tuple[str, list[Entry], str]]:
    """Each row's place, its ways of being read, and why it cannot be taken as it is, if so."""
    texts, options = Texts(hashes(database)), reading_choices(database).options
    problems, rows, doubts = Problems(False, lambda _: None), [], dict[str, str]()
    passed = set(get_setting(database, "passed ids", []))
    for row in read_rows_of(path, notify=lambda _: None):
        if (id_ := texts.find(row)) is None and row.id in texts.by_id:
            doubts[id_ := row.id] = "text"
        elif row.id in passed and not row.text_hash:
            doubts[row.id] = "moved"
        if id_ is None and (row.date or row.note):
            problems.add(f"{place_of(row)}: no document has the id {quoted(row.id)}; correct it")
        rows.append(replace(row, id=id_ or row.id))
    given = Problems(False, lambda _: None)
    decided = checked([row for row in rows if row.date], options, given)
    refuse(given.lines() + problems.lines())
    found = []
    for row in rows:
        if not row.date:
            found.append(
                (row.source, [Entry(row.id, NOTED, "", Interval(), "", row.resp, row.note)], "")
            )
            continue
        offered = _readings(row, decided[row.id], options)
        found.append((row.source, offered, "ambiguous" if offered[1:] else doubts.get(row.id, "")))
    return found


def _readings(row: Decision, one: Decided, options: ReadOptions) -> list[Entry]:
    """Two, where nothing shows whether ``04/05/1866`` starts with the day or with the month."""
    entry = Entry(
        row.id,
        "accepted" if is_models(one.resp) else "decided",
        one.cell,
        one.date,
        one.cert,
        one.resp,
        one.note,
    )
    with suppress(DateError):
        dates = [
            replace(options, date_order=order).parse_date(row.date) for order in ("dmy", "mdy")
        ]
        if not (dates[0].same_days(dates[1]) or any(map(one.date.same_days, dates))):
            return [replace(entry, written=date_cell(date), date=date) for date in dates]
    return [entry]


def _outcome(theirs: Entry, ours: Entry | None, heard: set[tuple], replaces: bool) -> str:
    name = "" if theirs.date.undated else date_name(theirs.date)
    was_heard = (theirs.id, name, theirs.resp, theirs.note) in heard
    if theirs.kind == NOTED:
        return "empty" if not theirs.note else "same" if was_heard else "noted"
    if ours is None or (ours.kind == "accepted" and theirs.kind == "decided"):
        return "taken"
    if ours.date.same_days(theirs.date):
        says_more = (theirs.resp.split(), theirs.note.split()) != (
            ours.resp.split(),
            ours.note.split(),
        )
        return "agrees" if says_more and not was_heard and theirs.kind == "decided" else "same"
    if theirs.kind == "accepted":
        return "taken" if ours.kind == "accepted" else "outranked"
    if replaces:
        return "taken"
    return "settled" if was_heard else "postponed" if ours.kind == "postponed" else "date"


def _as_note(entry: Entry) -> Entry:
    return replace(entry, kind=NOTED)


def _put_disagreement(
    database: sqlite3.Connection, offered: list[Entry], cause: str, source: str, act: int | None
) -> None:
    packed = json.dumps([asdict(one) | {"id": "", "date": one.date.packed} for one in offered])
    database.execute(
        f"DELETE FROM disagreement WHERE id = ? AND offered = ? AND {OPEN}", [offered[0].id, packed]
    )
    database.execute(
        "INSERT INTO disagreement VALUES (NULL, ?, ?, ?, ?, ?, NULL)",
        [offered[0].id, cause, packed, source, act],
    )


def _offered(row: sqlite3.Row) -> list[Entry]:
    return [
        Entry(**one | {"id": row["id"], "date": Interval.unpacked(one["date"])})
        for one in json.loads(row["offered"])
    ]
