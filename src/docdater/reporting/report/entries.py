"""A document with its answer, as the values that the views of the report and the app show."""

import re
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import Candidate
from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name, day_name
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.dating.answers import HELD_OUT, SUSPECT, Answer
from docdater.dating.collection import is_open
from docdater.evidence.sources.catalogue import is_bound
from docdater.reporting.answer_tables import link_values

_CANDIDATES = 12
_WORTH_SHOWING = 0.02
"""The chance beyond the timeline from which a chart has the wider axis."""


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
    return "vague" if is_open(document) else "dated"


def written_date(document: Document) -> str:
    """In the catalogue's own words, where one cell holds them and is more than a number."""
    if document.date.undated:
        return ""
    cells = [cell for name in document.date_columns if (cell := document.extra.get(name, ""))]
    is_worded = len(cells) == 1 and not re.fullmatch(r"[\d\s/.:TZ-]*", cells[0])
    return cells[0].strip() if is_worded else date_name(document.date)


def row_values(answer: Answer) -> dict[str, Any]:
    """What a table shows of an answer. That a document was learnt from is no warning there.

    An editor wants the likeliest year. The median may lie between two that a weekday allows.
    """
    year = answer.likeliest_year
    chance = year and answer.chance_of(year)
    return {
        "year": year,
        "earliest": year and answer.earliest and min(answer.earliest, year),
        "latest": year and answer.latest and max(answer.latest, year),
        "chance": chance and round(chance, 4),
        "suspect": SUSPECT in answer.warnings,
        "warning": "; ".join(one.text for one in answer.warnings if one not in (HELD_OUT, SUSPECT)),
    }


def answer_values(answer: Answer, date: Interval, timeline: Timeline | None) -> dict[str, Any]:
    """The whole answer. ``date`` is the catalogue's, if the answer was made with it."""
    best, first, last = answer.days
    mass, row = answer.distribution, row_values(answer)
    year = row["year"] or 0
    binds = not date.undated and is_bound(date, best is not None)
    binds &= (date.earliest or year) <= year <= (date.latest or year)
    if binds and date.earliest == date.latest:
        row["chance"] = None  # The year is the catalogue's, and the model has not confirmed it.
    if all(Interval.of_days(*one[:2]).in_whole_years for one in answer.candidates):
        best = None  # Nothing tells one day of the year from another.
    return row | {
        "period": answer.period and timeline and _period_of(year, timeline),
        "heldOut": HELD_OUT in answer.warnings,
        "warnings": list(map(asdict, answer.warnings)),
        "axis": _wider_axis(answer, timeline),
        "narrowed": binds and answer.year is not None,
        "distribution": None if mass is None else _rounded(mass),
        "best": best and {"name": day_name(best), "order": order_of(best), "year": best.year},
        "yearChance": answer.year_chance,
        "dayRange": first and last and date_name(Interval.of_days(first, last)),
        "candidates": list(map(candidate_values, answer.candidates[:_CANDIDATES])),
        "reason": answer.reason,
        "footnote": answer.footnote,
        "citations": [citation._asdict() for citation in answer.citations],
        "related": list(map(link_values, answer.related)),
    }


def candidate_values(candidate: Candidate) -> dict[str, Any]:
    date = Interval.of_days(candidate.not_before, candidate.not_after)
    return {"name": date_name(date), "chance": round(candidate.chance, 4)}


def _period_of(year: int, timeline: Timeline) -> str | None:
    periods = timeline.partitions["period"]
    return (
        periods.names[periods.class_of(year)] if timeline.first <= year <= timeline.last else None
    )


def _wider_axis(answer: Answer, timeline: Timeline | None) -> dict[str, list] | None:
    """The years to draw, with their chances, where the timeline would hide a part of the answer."""
    years, chances = answer.axis, answer.chances
    if years is None or chances is None:
        return None
    within = np.isin(years, timeline.years if timeline else [])
    if chances[~within].sum() < _WORTH_SHOWING:
        return None
    first, last = np.flatnonzero(within | (chances > chances.max() / 100))[[0, -1]]
    return {
        "years": years[first : last + 1].tolist(),
        "chances": _rounded(chances[first : last + 1]),
    }


def _rounded(chances: NDArray[np.floating]) -> list[float]:
    return [round(one, 4) or 0 for one in chances.tolist()]


def order_of(day: Day) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
