"""Which documents of a collection are learnt from, and on which timeline."""

import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.extent import long_gaps, notable_gaps, span_of, strays
from docdater.chronology.timeline import MAX_YEARS, Timeline
from docdater.chronology.years import span_name, to_astronomical
from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, some_of
from docdater.errors import InputError

logger = logging.getLogger(__name__)

MIN_DOCUMENTS = 20
_NAMED = 3


def dated_documents(documents: Sequence[Document]) -> list[Document]:
    """Those to learn from; the rest are accounted for in messages."""
    dated = [document for document in documents if not document.date.undated]
    if len(dated) < len(documents):
        logger.info("Passing over %s.", counted(len(documents) - len(dated), "undated document"))
    dated = _without(dated, [one.dated_by_model for one in dated], "dated by a model")
    return _without(dated, [not document.text.strip() for document in dated], "without text")


def timeline_for(
    documents: Sequence[Document],
    years: tuple[int, int] | None,
    periods: Sequence[int],
    spans_from: int | None,
) -> Timeline:
    first, last = years or _own_span(documents)
    if spans_from is None and periods:
        spans_from = periods[0]
    return Timeline(first, last, tuple(periods), spans_from)


def on_timeline(documents: Sequence[Document], timeline: Timeline) -> list[Document]:
    """Those that touch it. Years that none of them comes from are warned of."""
    outside = f"dated outside {timeline} (--years sets the timeline)"
    documents = _without(documents, timeline.outside(_intervals(documents)).tolist(), outside)
    labels, ends = _intervals(documents), (timeline.first, timeline.last)
    if gaps := sorted({*long_gaps(labels, *ends), *notable_gaps(labels, *ends)}):
        names = ", ".join(span_name(*gap) for gap in gaps[:_NAMED])
        more = f" or in {counted(len(gaps) - _NAMED, 'further gap')}" * (len(gaps) > _NAMED)
        logger.warning("No document is dated %s%s, so answers there are guesses.", names, more)
        for side in (labels[:, 1] < gaps[0][0], labels[:, 0] > gaps[-1][1]):
            if 0 < side.sum() <= _NAMED:
                rows = _rows(documents, side)
                logger.warning("If it is a slip, correct it or narrow --years: %s.", rows)
    return documents


def _own_span(documents: Sequence[Document]) -> tuple[int, int]:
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
    names = [f"{one.source or 'document'}, {quoted(one.id)}, dated {one.date}" for one in found]
    return "; ".join(names[:10]) + f"; and {len(names) - 10:,} more" * (len(names) > 10)


def _intervals(documents: Sequence[Document]) -> NDArray[np.float64]:
    return np.array([[one.date.earliest, one.date.latest] for one in documents], dtype=float)


def _without(documents: Sequence[Document], unfit: list[bool], reason: str) -> list[Document]:
    if left_out := [one.id for one, drop in zip(documents, unfit, strict=True) if drop]:
        amount = counted(len(left_out), "document")
        logger.warning("Left out %s %s: %s.", amount, reason, some_of(left_out))
    kept = [one for one, drop in zip(documents, unfit, strict=True) if not drop]
    if (distinct := len({document.text for document in kept})) < MIN_DOCUMENTS:
        raise InputError(
            f"Learning takes at least {MIN_DOCUMENTS} different dated texts, and there are "
            f"{distinct}. Date more documents; `docdater inspect` shows which dates were found."
        )
    return kept
