"""Accepting many sure answers at once. They stay the model's, and never teach it."""

import uuid
from typing import Any

from pydantic import Field

from docdater.chronology.interval import Interval
from docdater.corpus.writing import MODEL_RESP, date_cell
from docdater.dating.answers import Answer, date_documents
from docdater.dating.dating_model import DatingModel
from docdater.options import Settings
from docdater.review.decisions import Entry, check_name, record, revision_of
from docdater.review.documents import get_document, packed_date, unpacked_date
from docdater.review.errors import ConflictError
from docdater.review.facts import fact_limits
from docdater.review.listing import SURE, Query, select
from docdater.review.progress import Report, counting
from docdater.review.project import Project, get_setting, put_setting


class Selection(Settings):
    query: Query = Query()
    """Only open documents that pass these filters, and have no warning, are proposed."""
    least: float = Field(SURE, ge=0.5, lt=1)


def propose(
    project: Project, model: DatingModel, selection: Selection, report: Report
) -> dict[str, Any]:
    """Keep the answers, so that just those are accepted of which the user was told."""
    with project.reading() as database:
        rows = [
            row
            for row in select(
                database, selection.query, "id, revision, status, chance, warning, suspect"
            )
            if row["status"] in ("undated", "vague") and (row["chance"] or 0) >= selection.least
        ]
        revisions = {row[0]: row[1] for row in rows if not (row["warning"] or row["suspect"])}
        documents = [get_document(database, id_) for id_ in revisions]
        limits, collection = fact_limits(database, model, documents), _collection(database)
    dated = date_documents(model, documents, precision="day", limits=limits)
    items, wrong = [], 0.0
    for document, answer in counting(dated, "Dating the sure ones", report, len(documents)):
        date, chance = _narrowest(answer, selection.least)
        if chance >= selection.least:
            items.append(
                [document.id, revisions[document.id], packed_date(date), chance, answer.reason]
            )
            wrong += 1 - chance
    stamp = uuid.uuid4().hex
    with project.writing() as database:
        put_setting(database, "proposal", [stamp, collection, items])
    warned = len(rows) - len(revisions)
    return {"stamp": stamp, "documents": len(items), "wrong": wrong, "warned": warned}


def accept(project: Project, stamp: str, who: str) -> dict[str, int | None]:
    """A document that somebody has decided meanwhile keeps that decision."""
    check_name(who)
    with project.writing() as database:
        kept, collection, items = get_setting(database, "proposal") or [None, None, []]
        if (kept, collection) != (stamp, _collection(database)):
            raise ConflictError("These answers are no longer on offer. Count them again.")
        entries = [
            _entry(id_, unpacked_date(date), chance, reason)
            for id_, revision, date, chance, reason in items
            if revision_of(database, id_) == revision
        ]
        put_setting(database, "proposal", None)
        act = record(database, who, "accepted", entries) if entries else None
    return {"act": act, "documents": len(entries), "passed": len(items) - len(entries)}


def _collection(database: Any) -> str:
    return get_setting(database, "collection", "")


def _narrowest(answer: Answer, least: float) -> tuple[Interval, float]:
    """The first candidate if it is sure enough and lies within one year, or else that year."""
    assert answer.best_date is not None
    assert answer.year_chance is not None
    (first, last, chance), year = answer.candidates[0], answer.best_date.year
    if chance >= least and first.year == last.year:
        return Interval.of_days(first, last), chance
    return Interval(year, year), answer.year_chance


def _entry(id_: str, date: Interval, chance: float, reason: str) -> Entry:
    note = f"Dated by the model, with a chance of {min(chance, 0.99):.0%}. {reason}"
    cert = "high" if chance >= SURE else "medium"
    return Entry(id_, "accepted", date_cell(date), date, cert, MODEL_RESP, note)
