"""Which documents of a collection are learnt from, with which dates, and on which timeline."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.datelines import PartialDate
from docdater.chronology.datelines.partial_date import days_of, parts, years_off
from docdater.chronology.days import Calendar
from docdater.chronology.extent import long_gaps, notable_gaps, span_of, strays
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import MAX_YEARS, Timeline
from docdater.chronology.years import shift_year, span_name, to_astronomical
from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, some_of
from docdater.errors import InputError, TooLittleError
from docdater.evidence.axis import completed_year
from docdater.evidence.case import Case
from docdater.evidence.sources.clue import clue_dates

logger = logging.getLogger(__name__)

_HEAD = 150
MIN_DOCUMENTS = 20
FAR_YEARS = 20
_NAMED = 3


def with_teaching_dates(
    documents: Sequence[Document],
    from_datelines: bool,
    years: tuple[int, int] | None,
    calendar: Calendar,
) -> list[Document]:
    """Without any date that a model gave, and perhaps with those that undated texts bear."""
    _report([one for one in documents if one.dated_by_model], "dated by a model")
    every = [
        replace(one, date=Interval(), dated_by_model=False) if one.dated_by_model else one
        for one in documents
    ]
    if not from_datelines:
        return every
    written = [Case(one).dateline if one.date.undated else None for one in every]
    known = [year for one in every for year in {one.date.earliest, one.date.latest} if year]
    known += [one.year for one in written if one and one.year and one.year_digits == 4]
    era = years or _era(known)
    dates = (_date_of(one, era, calendar) if one else None for one in written)
    return [
        replace(document, date=date, dated_by_text=True) if date else document
        for document, date in zip(every, dates, strict=True)
    ]


def _era(years: list[int]) -> tuple[int, int] | None:
    """Without the few that lie furthest out, which may be slips."""
    if not years:
        return None
    labels = np.column_stack([years, years]).astype(float)
    usual = np.array(years)[~strays(labels)]
    first, last = np.quantile(usual, [0.01, 0.99], method="nearest").tolist()
    return first, last


def _date_of(
    written: PartialDate, era: tuple[int, int] | None, calendar: Calendar
) -> Interval | None:
    """Of a dateline with a year and a month, if the collection leaves no doubt of its century."""
    if written.year is None or "month" not in parts(written):
        return None
    year, step = written.year, 10**written.year_digits
    if written.year_digits < 4:
        if era is None:
            return None
        year = completed_year(year, written.year_digits, *era)
        if era[0] <= year - step or year + step <= era[1]:
            return None
    return days_of(written, year, calendar)


def dated_documents(documents: Sequence[Document], quietly: bool = False) -> list[Document]:
    """Those to learn from; the rest are accounted for in messages."""
    dated = [document for document in documents if not document.date.undated]
    if len(dated) < len(documents) and not quietly:
        logger.info("Passing over %s.", counted(len(documents) - len(dated), "undated document"))
    dated = _without(dated, [one.dated_by_model for one in dated], "dated by a model")
    return _without(dated, [not document.text.strip() for document in dated], "without text")


def list_far_dates(documents: Iterable[Document]) -> None:
    """A catalogue date that is decades from the dateline is a slip, or another document's."""
    far = [
        f"{_place(case.document)}, dated {case.document.date}, "
        f"is headed {quoted(case.dateline.written)}"
        # Most texts name their catalogue's year, and need no closer reading.
        for case in (
            Case(one) for one in documents if str(one.date.earliest) not in one.text[:_HEAD]
        )
        if case.dateline and is_far_from_dateline(case)
    ]
    if far:
        amount = counted(len(far), "catalogue date is", "catalogue dates are")
        logger.warning("%s decades from the dateline. Correct any slip: %s.", amount, _some(far))


def is_far_from_dateline(case: Case) -> bool:
    return bool(case.dateline and years_off(case.dateline, case.document.date) >= FAR_YEARS)


def check_enough(dated: Sequence[Document]) -> None:
    if (distinct := len({document.text for document in dated})) < MIN_DOCUMENTS:
        raise TooLittleError(
            f"Learning takes at least {MIN_DOCUMENTS} different dated texts, and there are "
            f"{distinct}. Use `docdater date`, which needs none, or date more documents."
        )


def span_of_collection(
    dated: Sequence[Document], every: Sequence[Document], clues: Sequence[str], lenient: bool
) -> tuple[int, int] | None:
    """That of the dated documents. If ``lenient``, any year will do that one is dated or bears."""
    try:
        return _span_of_dated(dated)
    except TooLittleError:
        if not lenient:
            raise
    years = [year for one in dated for year in (one.date.earliest, one.date.latest) if year]
    if not years:
        cases = list(map(Case, every))
        written = [case.dateline for case in cases]
        written += (date for case in cases for name in clues for date in clue_dates(case, name))
        years = [one.year for one in written if one and one.year and one.year_digits == 4]
    if (era := _era(years)) is None or era[0] < era[1]:
        return era
    return shift_year(era[0], -1), shift_year(era[1], 1)


def on_timeline(documents: Sequence[Document], timeline: Timeline) -> list[Document]:
    """Those that touch it. Years that none of them comes from are warned of."""
    outside = f"dated outside {timeline} (--years sets the timeline)"
    documents = _without(documents, timeline.outside(_intervals(documents)).tolist(), outside)
    if len(documents) < MIN_DOCUMENTS:
        return documents
    labels, ends = _intervals(documents), (timeline.first, timeline.last)
    if gaps := sorted({*long_gaps(labels, *ends), *notable_gaps(labels, *ends)}):
        names = ", ".join(span_name(*gap) for gap in gaps[:_NAMED])
        more = f" or in {counted(len(gaps) - _NAMED, 'further gap')}" * (len(gaps) > _NAMED)
        logger.warning("No document is dated %s%s, so answers there are guesses.", names, more)
        for side in (labels[:, 1] < gaps[0][0], labels[:, 0] > gaps[-1][1]):
            if 0 < side.sum() <= _NAMED:
                rows = _rows(documents, side)
                logger.warning("Check this date beyond the gap for a slip: %s.", rows)
    return documents


def _span_of_dated(documents: Sequence[Document]) -> tuple[int, int]:
    labels = _intervals(documents)
    if (stray := strays(labels)).any():
        logger.warning(
            "The timeline is not stretched to a date so far from all others. Correct it if it is "
            "a slip, or include it with --years: %s.",
            _rows(documents, stray),
        )
    first, last = span_of(labels[~stray])
    if to_astronomical(last) - to_astronomical(first) >= MAX_YEARS:
        ends = ~stray & ((labels[:, 0] == first) | (labels[:, 1] == last))
        raise InputError(
            f"The dates span {span_name(first, last)}, and a timeline has at most {MAX_YEARS:,} "
            f"years. Correct any slip, or narrow --years. At its ends: {_rows(documents, ends)}."
        )
    return first, last


def _rows(documents: Sequence[Document], chosen: NDArray[np.bool_]) -> str:
    found = [documents[row] for row in np.flatnonzero(chosen).tolist()]
    return _some([f"{_place(one)}, dated {one.date}" for one in found])


def _some(names: list[str]) -> str:
    return "; ".join(names[:10]) + f"; and {len(names) - 10:,} more" * (len(names) > 10)


def _place(document: Document) -> str:
    source = document.source or "document"
    return source if source.endswith(f"/{document.id}") else f"{source}, {quoted(document.id)}"


def _intervals(documents: Sequence[Document]) -> NDArray[np.float64]:
    rows = [[one.date.earliest, one.date.latest] for one in documents]
    return np.array(rows, dtype=float).reshape(-1, 2)


def _without(documents: Sequence[Document], unfit: list[bool], reason: str) -> list[Document]:
    _report([one for one, drop in zip(documents, unfit, strict=True) if drop], reason)
    return [one for one, drop in zip(documents, unfit, strict=True) if not drop]


def _report(left_out: Sequence[Document], reason: str) -> None:
    if left_out:
        amount, ids = counted(len(left_out), "document"), some_of(one.id for one in left_out)
        logger.warning("Left out %s %s: %s.", amount, reason, ids)
