"""From the dates of a list or a range to the alternatives that it states."""

import re
from itertools import pairwise

from docdater.chronology.days import Calendar
from docdater.chronology.written.context import BACKWARDS, Context, Conventions, Span, whole_years
from docdater.chronology.written.doubt import Alternative, End, both_doubts, size_of
from docdater.chronology.written.grammar import Date, Entries, between
from docdater.errors import DateError


def contexts_of(
    entries: Entries, conventions: Conventions, style: Calendar | None
) -> list[list[Context]]:
    """An era or a calendar that is named once, as in ``100-44 BC``, holds for the others too."""
    dates = [date for entry in entries for date in entry]
    named = [date.era for date in dates]
    eras = (next(filter(None, named[n:] + named[:n][::-1]), None) for n in range(len(dates)))

    def context(date: Date, entry: list[Date]) -> Context:
        marks = (
            {one.calendar for one in among if one.calendar} for among in ([date], entry, dates)
        )
        calendar = next(
            (marked.pop() for marked in marks if len(marked) == 1), style or conventions.calendar
        )
        return Context(conventions, calendar, next(eras) == "bce", date.calendar or style)

    return [[context(date, entry) for date in entry] for entry in entries]


def alternatives(dates: list[Date], contexts: list[Context]) -> list[Alternative]:
    """Of one entry. A leading "circa" speaks of both its ends, and a trailing mark of its own."""
    spans = [date.read(date.match, context) for date, context in zip(dates, contexts, strict=True)]
    if day := _in_both_styles(dates, spans, contexts[0]):
        spans = [day, day]
    # It does not say which part of the date is in doubt, so nothing is surer than the year.
    for position, date in enumerate(dates):
        if date.leading_doubt == "?":
            spans[position] = whole_years(spans[position][0].year, spans[position][1].year)
            contexts[position].gaps.clear()
    first, last = _through(spans, contexts[0])
    start, end = dates[0], dates[-1]
    lead = "" if start.doubts_only_its_start else start.leading_doubt
    doubts = (
        both_doubts(start.leading_doubt, start.trailing_doubt),
        both_doubts(lead if end is start else end.leading_doubt or lead, end.trailing_doubt),
    )
    sizes = size_of(spans[0], contexts[0]), size_of(spans[-1], contexts[-1])
    gaps = sorted(contexts[0].gaps) if end is start else []
    days = [None if start.open_start else first, *(day for gap in gaps for day in gap)]
    days.append(None if end.open_end else last)
    if start.open_start or end.open_end:
        days = [days[0], days[-1]]
    return [
        (End(a, doubts[0], sizes[0]), End(b, doubts[1], sizes[1]))
        for a, b in zip(days[::2], days[1::2], strict=True)
    ]


def _in_both_styles(dates: list[Date], spans: list[Span], context: Context) -> Span | None:
    """``27 dec 1771/7 jan 1772`` is one day. In figures alone, the slash marks a range."""
    if len(dates) != 2 or between(*dates) != "/" or any(date.calendar for date in dates):
        return None
    (first, _), (second, _) = spans
    are_days = all(start == end for start, end in spans) and abs(second.year - first.year) < 2
    if not (are_days and all(re.search("[a-z]{3}", date.match[0]) for date in dates)):
        return None
    if (first.year != second.year) != ({first.month, second.month} == {1, 12}):
        return None
    return context.in_both_styles(first[1:], second[1:], second.year)


def _through(spans: list[Span], context: Context) -> Span:
    first, last = spans[0][0], spans[-1][1]
    steps = [(first, last), *((a[0], b[1]) for a, b in pairwise(spans))]
    if any(start.year > end.year for start, end in steps):
        raise DateError(BACKWARDS)
    if any(start > end for start, end in steps):
        return context.backwards(first.year)[0], context.backwards(last.year)[1]
    return first, last
