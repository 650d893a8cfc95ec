"""A document with its answer, as the values that the views of the report and the app show."""

import re
from typing import Any

from docdater.chronology.day_distribution import Candidate
from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name, day_name
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.dating import known
from docdater.dating.answer import Answer
from docdater.evidence.catalogue import is_bound
from docdater.evidence.limits import is_outside

_CANDIDATES = 12


def catalogue_values(document: Document) -> dict[str, Any]:
    """What is known of a document before it has an answer."""
    date = document.date
    return {
        "id": document.id,
        "catalogue": written_date(document),
        "catalogueYear": date.earliest or date.latest,
        "status": status_of(document),
        "extra": document.extra,
        "words": sum(1 for _ in re.finditer(r"\S+", document.text)),
    }


def status_of(document: Document) -> str:
    """A vague date leaves the year open. An accepted one is a model's, from an earlier export."""
    if document.date.undated:
        return "undated"
    if document.dated_by_model:
        return "accepted"
    return "vague" if is_bound(document.date, by_day=False) else "dated"


def written_date(document: Document) -> str:
    """In the catalogue's own words, where one cell holds them and is more than a number."""
    if document.date.undated:
        return ""
    cells = [cell for name in document.date_columns if (cell := document.extra.get(name, ""))]
    is_worded = len(cells) == 1 and not re.fullmatch(r"[\d\s/.:TZ-]*", cells[0])
    return cells[0].strip() if is_worded else date_name(document.date)


def row_values(answer: Answer, timeline: Timeline) -> dict[str, Any]:
    """What a table shows of an answer. That a document was learnt from is no warning there."""
    chance = None
    if answer.year is not None and answer.distribution is not None:
        chance = round(float(answer.distribution[timeline.position(answer.year)]), 4)
    parts = answer.warning.split("; ")
    return {
        "year": answer.year,
        "earliest": answer.earliest,
        "latest": answer.latest,
        "chance": chance,
        "suspect": known.SUSPECT in parts,
        "warning": "; ".join(part for part in parts if part not in (known.HELD_OUT, known.SUSPECT)),
    }


def answer_values(answer: Answer, date: Interval, timeline: Timeline) -> dict[str, Any]:
    """The whole answer. ``date`` is the catalogue's, if the answer was made with it."""
    best, first, last = answer.days
    mass = answer.distribution
    binds = not date.undated and is_bound(date, best is not None) and not is_outside(date, timeline)
    row = row_values(answer, timeline)
    if binds and date.earliest == date.latest:
        row["chance"] = None  # The year is the catalogue's, and the model has not confirmed it.
    if all(Interval.of_days(*one[:2]).in_whole_years for one in answer.candidates):
        best = None  # Nothing tells one day of the year from another.
    return row | {
        "period": answer.period,
        "heldOut": known.HELD_OUT in answer.warning,
        "narrowed": binds and answer.year is not None,
        "distribution": None if mass is None else [round(one, 4) or 0 for one in mass.tolist()],
        "best": best and {"name": day_name(best), "order": _order(best), "year": best.year},
        "yearChance": answer.year_chance,
        "dayRange": first and last and date_name(Interval.of_days(first, last)),
        "candidates": list(map(candidate_values, answer.candidates[:_CANDIDATES])),
        "reason": answer.reason,
    }


def candidate_values(candidate: Candidate) -> dict[str, Any]:
    date = Interval.of_days(candidate.not_before, candidate.not_after)
    return {"name": date_name(date), "chance": round(candidate.chance, 4)}


def _order(day: Day) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
