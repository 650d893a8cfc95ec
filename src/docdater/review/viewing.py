"""Everything that is shown of one document."""

import sqlite3
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from docdater.chronology.day_distribution import Candidate, DayDistribution
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name
from docdater.corpus.document import Document
from docdater.corpus.writing import date_cell
from docdater.dating.answers import Answer, Citing
from docdater.dating.examination import Examination, examine
from docdater.dating.links import Link, Shelf
from docdater.evidence.sources.catalogue import CatalogueSource
from docdater.reporting.answer_tables import link_values
from docdater.reporting.report.content import excerpt, nearest_dated
from docdater.reporting.report.entries import answer_values, candidate_values
from docdater.reporting.report.marks import in_browser, letter_values, shared_marks
from docdater.reporting.report.words import SHOWN_CHARACTERS, WordEvidence
from docdater.review.decisions import history_of, standing
from docdater.review.documents import find_document, get_document, scans_of
from docdater.review.errors import MissingError
from docdater.review.facts import facts_about
from docdater.review.footnotes import Footnotes
from docdater.review.imports import disagreements
from docdater.review.limits import fact_limits
from docdater.review.models import Loaded
from docdater.review.project import Project, get_setting
from docdater.review.uploads import inside

CATALOGUE = CatalogueSource.name
_ZOOMED_YEARS = 30
_OFFERED = 5
_WORTH_READING = 0.03
_LEAST_CHANCE = 0.01
_LEAST_YEAR_CHANCE = 0.05


def document_values(database: sqlite3.Connection, id_: str, whole: bool = False) -> dict[str, Any]:
    """What needs no model. Without ``whole``, a long text is cut."""
    document = get_document(database, id_)
    text = document.text if whole else document.text[:SHOWN_CHARACTERS]
    decided = [Footnotes(database).values(entry) for entry in standing(database, id_)]
    return (
        dict(_listed(database, id_))
        | letter_values(document)
        | {
            "decision": next(iter(decided), None),
            "disagreements": disagreements(database, id_),
            "extra": document.extra,
            "source": document.source,
            "text": [text],
            "cut": len(text) < len(document.text),
            "scans": scans_of(database, id_),
            "history": history_of(database, id_),
            "facts": facts_about(database, document),
        }
    )


def examined_values(
    database: sqlite3.Connection,
    id_: str,
    loaded: Loaded,
    words: WordEvidence | None,
    off: Collection[str] | None,
) -> dict[str, Any]:
    """With its answer as the model now has it, less the sources that are ``off``.

    By default that is a catalogue's date of one year, so that the model does not just repeat it.
    """
    values, document = document_values(database, id_), get_document(database, id_)
    if not document.text.strip():
        return values
    model, date = loaded.updated, document.date
    if off is None:
        off = [CATALOGUE] * (not date.undated and date.earliest == date.latest)
    limits = fact_limits(database, model, [document]).by_id.get(id_, [])
    # Until a model has learnt new sources, the ids that it knows may be other documents'.
    is_current = get_setting(database, "collection") == get_setting(database, "trained on")
    citing = Citing(Shelf(model, partial(find_document, database)), Footnotes(database).say)
    found = examine(model, document, limits, off, citing=citing if is_current else None)
    answer, timeline = found.answer, model.evidence.axis.timeline
    links = [link for link in answer.related if link.is_stated or link.likeness >= _WORTH_READING]
    shown = answer_values(answer, Interval() if CATALOGUE in off else date, timeline)
    years = shown["axis"]["years"] if shown["axis"] else timeline.years if timeline else []
    if CATALOGUE in off:
        # Only an answer that was made with the catalogue's date can warn of it.
        warnings = "; ".join([values["warning"], shown["warning"]]).split("; ")
        shown["warning"] = "; ".join(filter(None, dict.fromkeys(warnings)))
    return {
        **values,
        **shown,
        **(next(words.of([document])) if words else {}),
        "marks": sorted({*values["marks"], *shared_marks(document.text, links)}),
        "related": [_link(database, link) for link in links],
        "suspect": values["suspect"],
        "objection": get_setting(database, "objections", {}).get(id_, ""),
        "candidates": _choices(answer, found.days) if found.days else [],
        "days": _days(found.days) if found.days else {},
        "sources": _sources(found, off, years),
        "parallels": _parallels(database, document, answer, loaded) if is_current else [],
    }


def _link(database: sqlite3.Connection, link: Link) -> dict[str, Any]:
    """With the other document's row, and the places of the passages in its text."""
    other = get_document(database, link.id)
    marks = ((one.other_start, one.other_start + len(one.other), "shared") for one in link.passages)
    return link_values(link) | {
        "row": dict(_listed(database, link.id)),
        "marks": in_browser(other.text, marks),
    }


def scan_path(project: Project, id_: str, number: int) -> Path:
    with project.reading() as database:
        names = scans_of(database, id_)
    if not (
        0 <= number < len(names) and (path := inside(project.sources, names[number])).is_file()
    ):
        raise MissingError("That scan is not among the sources. Read them again.")
    return path


def _year_candidate(days: DayDistribution, position: int) -> Candidate:
    year = int(days.almanac.years[position])
    first, last = Interval(year, year).days
    assert first is not None
    assert last is not None
    return Candidate(first, last, float(days.by_year[position]))


def _in_whole_years(candidate: Candidate, days: DayDistribution) -> Candidate:
    """The days of a run of several years mean nothing."""
    first, last = (days.almanac.position(day.year) for day in candidate[:2])
    if last - first < 2:
        return candidate
    start, end = _year_candidate(days, first), _year_candidate(days, last)
    return Candidate(start.not_before, end.not_after, float(days.by_year[first : last + 1].sum()))


def _listed(database: sqlite3.Connection, id_: str) -> sqlite3.Row:
    return database.execute("SELECT * FROM listed WHERE id = ?", [id_]).fetchone()


def _choices(answer: Answer, days: DayDistribution) -> list[dict[str, Any]]:
    """The likeliest separate dates and the best one, then likely years as far as there is room."""
    likely = [
        _in_whole_years(one, days)
        for rank, one in enumerate(answer.candidates)
        if (rank < _OFFERED and one.chance >= _LEAST_CHANCE) or one[0] <= days.best_day <= one[1]
    ]
    best = days.likeliest_year
    ranked = np.argsort(-days.by_year, kind="stable")
    others = ranked[ranked != best][: max(_OFFERED - len(likely) - 1, 0)]
    years = [best, *(at for at in others if days.by_year[at] >= _LEAST_YEAR_CHANCE)]
    distinct = {one[:2]: one for one in [*likely, *(_year_candidate(days, at) for at in years)]}
    return [
        candidate_values(one)
        | {
            "written": date_cell(Interval.of_days(*ends)),
            "holdsYear": ends[0].year <= days.best_day.year <= ends[1].year,
            "isInYear": ends[0].year == days.best_day.year == ends[1].year,
        }
        for ends, one in distinct.items()
    ]


def _days(days: DayDistribution) -> dict[int, list[float | None]]:
    """For the likeliest years: the chance of each day of a leap year, or ``None`` for no day."""
    likeliest = np.argsort(-days.by_year, kind="stable")[:_ZOOMED_YEARS]
    chances, exists = days.by_place(), days.almanac.exists
    return {
        int(days.almanac.years[at]): [
            round(c, 7) if real else None
            for c, real in zip(chances[at].tolist(), exists[at], strict=True)
        ]
        for at in likeliest
        if days.by_year[at] >= _LEAST_CHANCE / 10
    }


def _sources(
    found: Examination, off: Collection[str], years: Iterable[int]
) -> list[dict[str, Any]]:
    """Their curves are over those ``years``."""
    axis = [] if found.axis is None else found.axis.tolist()
    curves = {
        name: dict(zip(axis, curve.tolist(), strict=True)) for name, curve in found.curves.items()
    }
    curves |= {one.source: {} for one in found.answer.remarks if one.source not in curves}
    shown = {
        name: np.array([curve.get(year, 0) for year in years]) for name, curve in curves.items()
    }
    return [
        {
            "name": name,
            "on": name not in off,
            "curve": (curve / (curve.sum() or 1)).round(5).tolist(),
            "remarks": [
                {"text": remark.text, "against": remark.against}
                for remark in found.answer.remarks
                if remark.source == name
            ],
        }
        for name, curve in shown.items()
    ]


def _parallels(
    database: sqlite3.Connection, document: Document, answer: Answer, loaded: Loaded
) -> list[dict[str, Any]]:
    """Those that the reason cites, and then the nearest in wording."""
    ids = loaded.updated.evidence.index.ids
    cited = [remark.details["id"] for remark in answer.remarks if "id" in remark.details]
    nearest = [ids[row] for row, _ in nearest_dated(loaded.updated, [document])[0]]
    others = (find_document(database, id_) for id_ in dict.fromkeys(cited + nearest))
    rows = ((other, _listed(database, other.id)) for other in others if other)
    return [
        {
            "id": other.id,
            "heading": row["heading"],
            "date": row["decided"]
            if row["status"] == "decided"
            else row["catalogue"] or _date_in_index(other, loaded),
            "excerpt": excerpt(other.text),
            "linked": True,
            "cited": other.id in cited,
        }
        for other, row in rows
        if other.id != document.id
    ]


def _date_in_index(document: Document, loaded: Loaded) -> str:
    """That of a document which the catalogue leaves undated is from its own dateline."""
    row, dates = loaded.updated.case(document).row, loaded.updated.evidence.index.dates
    return (
        f"{date_name(dates.of_row(row))}, by its dateline"
        if row is not None and dates.origins[row]
        else ""
    )
