"""What a reading found, for the editor to check."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from docdater.chronology.datelines import PartialDate
from docdater.chronology.extent import strays
from docdater.chronology.naming import date_name
from docdater.corpus.document import Document
from docdater.dating.admission import is_far_from_dateline
from docdater.dating.training import Choices
from docdater.evidence.case import Case
from docdater.evidence.sources.clue import clue_dates
from docdater.reporting.report.content import excerpt
from docdater.reporting.report.entries import status_of
from docdater.review.edition import edition_of

LISTED_LINES = 1000
_EXAMPLES = 3
_EXAMPLE_DOCUMENTS = 5
_ODD_DATES = 20
_OPENING = 100


def summary_of(documents: Sequence[Document], sources: Path) -> dict[str, Any]:
    found, cases = Choices().completed(documents), list(map(Case, documents))
    odd, span = _odd_dates(cases)
    headed = [case for case in cases if case.dateline]
    return {
        "statuses": Counter(map(status_of, documents)),
        "examples": [_example(case, sources) for case in cases[:_EXAMPLE_DOCUMENTS]],
        "found": {name: getattr(found, name) for name in ("language", "use", "clues")},
        "empty": sum(not document.text for document in documents),
        "columns": _columns(documents),
        "span": span,
        "odd": [_example(case, sources) for case in odd[:_ODD_DATES]],
        "oddCount": len(odd),
        "datelines": _written("dateline", [[case.dateline] for case in headed if case.dateline]),
        "clues": [
            _written(name, [clue_dates(case, name) for case in cases]) for name in found.clues or ()
        ],
    }


def _odd_dates(cases: Sequence[Case]) -> tuple[list[Case], list[int] | None]:
    """Those that lie far from all others or from their own dateline, and the span of the rest."""
    dated = [case for case in cases if not case.document.date.undated]
    if not dated:
        return [], None
    dates = (case.document.date for case in dated)
    years = np.array(
        [[one.earliest or one.latest, one.latest or one.earliest] for one in dates], float
    )
    apart = strays(years)
    odd = [
        case
        for case, is_apart in zip(dated, apart, strict=True)
        if is_apart or is_far_from_dateline(case)
    ]
    return odd, [int(years[~apart].min()), int(years[~apart].max())]


def _written(name: str, dates: Sequence[Sequence[PartialDate]]) -> dict[str, Any]:
    firsts = [own[0] for own in dates if own]
    return {
        "name": name,
        "documents": len(firsts),
        "withYear": sum(any(date.year_digits for date in own) for own in dates),
        "examples": [date.written for date in firsts[:: len(firsts) // _EXAMPLES + 1]],
    }


def _columns(documents: Sequence[Document]) -> list[dict[str, Any]]:
    dates = {name for document in documents for name in document.date_columns}
    values: dict[str, Counter[str]] = {}
    for document in documents:
        for name, cell in document.extra.items():
            values.setdefault(name, Counter()).update([cell[:80]] if cell.strip() else [])
    return [
        {
            "name": name,
            "isDate": name in dates,
            "filled": counts.total(),
            "distinct": len(counts),
            "examples": [value for value, _ in counts.most_common(_EXAMPLES)],
        }
        for name, counts in values.items()
        if counts
    ]


def _example(case: Case, sources: Path) -> dict[str, str]:
    document = case.document
    return {
        "id": document.id,
        "catalogue": edition_of(document, sources)[0],
        "date": date_name(document.date),
        "dateline": case.dateline.written if case.dateline else "",
        "opening": excerpt(document.text, _OPENING),
    }
