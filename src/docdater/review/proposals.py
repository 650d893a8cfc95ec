"""Accepting many sure answers at once. They stay the model's, and never teach it."""

import sqlite3
import uuid
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from pydantic import Field

from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name
from docdater.corpus.writing import MODEL_RESP, date_cell
from docdater.dating.answers import Answer, Citing, date_documents
from docdater.dating.dating_model import DatingModel
from docdater.dating.links import Shelf
from docdater.options import Settings
from docdater.reporting.report.entries import row_values
from docdater.reporting.report.filters import SHOWS, SURE
from docdater.review.decisions import Entry, check_name, record, revision_of
from docdater.review.documents import find_document, get_document, packed_date, unpacked_date
from docdater.review.errors import ConflictError
from docdater.review.footnotes import Footnotes
from docdater.review.limits import fact_limits
from docdater.review.listing import Query, select
from docdater.review.models import ModelStore, model_name
from docdater.review.progress import Report, counting, quietly
from docdater.review.project import Project, get_setting, put_setting


class Selection(Settings):
    query: Query = Query()
    """Only open documents that pass these filters, and have no warning, are proposed."""
    least: float = Field(SURE, ge=0.5, lt=1)


class _Item(NamedTuple):
    id: str
    revision: int
    date: str
    chance: float
    reason: str


def propose(
    project: Project, model: DatingModel, selection: Selection, report: Report
) -> dict[str, Any]:
    """Keep the answers, so that just those are accepted of which the user was told."""
    with project.reading() as database:
        rows = [
            row
            for row in select(
                database, selection.query, "id, revision, status, chance, warning, suspect, changed"
            )
            if row["status"] in SHOWS["open"].statuses and (row["chance"] or 0) >= selection.least
        ]
        revisions = {
            row[0]: row[1]
            for row in rows
            if not (row["warning"] or row["suspect"] or row["changed"])
        }
        collection, state = _collection(database), _state(database)
        items = list(_sure(database, model, revisions, selection.least, report))
        headings = dict(database.execute("SELECT id, heading FROM document").fetchall())
    stamp = uuid.uuid4().hex
    with project.writing() as database:
        put_setting(database, "proposal", [stamp, collection, items, state, selection.least])
    return {
        "stamp": stamp,
        "documents": len(items),
        "wrong": sum(1 - item.chance for item in items),
        "warned": len(rows) - len(revisions),
        "items": [
            {
                "id": id_,
                "heading": headings[id_],
                "name": date_name(unpacked_date(date)),
                "chance": chance,
            }
            for id_, _, date, chance, _ in items
        ],
    }


def accept(store: ModelStore, stamp: str, who: str, leave: Collection[str] = ()) -> dict[str, Any]:
    """All but those to ``leave``, those decided meanwhile, and those whose answer has changed."""
    check_name(who)
    with store.project.writing() as database:
        kept, collection, saved, state, least = get_setting(database, "proposal") or [None] * 5
        if (kept, collection) != (stamp, _collection(database)):
            raise ConflictError("These answers are no longer on offer. Count them again.")
        offered = [item for item in (_Item(*one) for one in saved) if item.id not in leave]
        items = [item for item in offered if revision_of(database, item.id) == item.revision]
        passed, changed = len(offered) - len(items), []
        if state != _state(database):
            revisions = {item.id: item.revision for item in items}
            model = store.load().updated
            fresh = {one.id: one for one in _sure(database, model, revisions, least, quietly)}
            changed = [
                item.id
                for item in items
                if item.id not in fresh or not _bears_out(fresh[item.id], item)
            ]
            items = [item for item in items if item.id not in changed]
        put_setting(database, "proposal", None)
        act = record(database, who, "accepted", list(map(_entry, items))) if items else None
    return {"act": act, "documents": len(items), "passed": passed, "changed": changed}


def _sure(
    database: sqlite3.Connection,
    model: DatingModel,
    revisions: dict[str, int],
    least: float,
    report: Report,
) -> Iterator[_Item]:
    documents = [get_document(database, id_) for id_ in revisions]
    citing = Citing(Shelf(model, partial(find_document, database)), Footnotes(database).say)
    limits = fact_limits(database, model, documents)
    dated = date_documents(model, documents, precision="day", limits=limits, citing=citing)
    for document, answer in counting(dated, "Dating the sure ones", report, len(documents)):
        if answer.best_date and not row_values(answer)["warning"]:
            date, chance = _narrowest(answer, least)
            if chance >= least:
                yield _Item(
                    document.id, revisions[document.id], packed_date(date), chance, answer.footnote
                )


def _bears_out(fresh: _Item, offered: _Item) -> bool:
    (first, last), (start, end) = (unpacked_date(one.date).days for one in (fresh, offered))
    return bool(first and last and start and end and start <= first and last <= end)


def _state(database: sqlite3.Connection) -> list[Any]:
    return [model_name(database), get_setting(database, "changes", 0)]


def _collection(database: sqlite3.Connection) -> str:
    return get_setting(database, "collection", "")


def _narrowest(answer: Answer, least: float) -> tuple[Interval, float]:
    """The first candidate if it is sure enough and lies within one year, or else that year."""
    assert answer.best_date is not None
    assert answer.year_chance is not None
    (first, last, chance), year = answer.candidates[0], answer.best_date.year
    if chance >= least and first.year == last.year:
        return Interval.of_days(first, last), chance
    return Interval(year, year), answer.year_chance


def _entry(item: _Item) -> Entry:
    id_, _, packed, chance, reason = item
    date = unpacked_date(packed)
    note = f"Dated by the model, with a chance of {min(chance, 0.99):.0%}. {reason}"
    cert = "high" if chance >= SURE else "medium"
    return Entry(id_, "accepted", date_cell(date), date, cert, MODEL_RESP, note)
