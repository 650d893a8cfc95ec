"""From a written date to its interval."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, get_args

from docdater.chronology.days import Calendar, Day
from docdater.chronology.interval import Interval
from docdater.chronology.written import eras
from docdater.chronology.written.brackets import year_is_bracketed
from docdater.chronology.written.context import BACKWARDS, Context, Conventions, Order, Span, Tail
from docdater.chronology.written.forms import EARLY_FORMS, FORMS
from docdater.chronology.written.grammar import Date, Entries, split, whole
from docdater.chronology.written.patterns import MINUS
from docdater.chronology.written.refusals import unreadable
from docdater.chronology.written.remarks import without_place, without_remarks
from docdater.chronology.written.spelling import fold, prepare
from docdater.chronology.written.standards import respelled
from docdater.chronology.written.undated import is_placeholder, without_undated
from docdater.chronology.years import shift_year
from docdater.errors import DateError, SettingsError

MAX_LENGTH = 1000

_PLAIN = re.compile(
    r"[12]\d{3}(?:-\d\d-\d\d)?|\d\d?([-/.])\d\d?\1[12]\d{3}|\d\d? [A-Za-z]+ [12]\d{3}", re.ASCII
)
_OPEN_START = re.compile(rf"^(?:\.\.\.?[/-]?|/|\?-)(?=[{MINUS}+]?\d[\dx]{{3}})")
_OPEN_END = re.compile(
    r"(?!\d{4}-(?:0\d|1[0-2])-\?$)(\d[\dx]{3}(?:-[\dx]{2}){0,2}[?~%]?)"
    r"(?:[/-]?\.\.\.?|/|-\??|\+)$"
)


class Reading(NamedTuple):
    """A date's interval, and how it bears on the conventions of its column.

    Args:
        interval: The days that it allows.
        shows: Each convention that it can only be read by, with its value: 25/03/1923 shows
            ``("order", "dmy")``.
        asks: The conventions that its meaning depends on: 04/03/1923 asks for ``"order"``.
    """

    interval: Interval
    shows: frozenset[tuple[str, str]] = frozenset()
    asks: frozenset[str] = frozenset()


def parse_date(
    written: str,
    margin: int = 2,
    *,
    calendar: Calendar = "gregorian",
    order: Order | None = None,
    tail: Tail | None = None,
    short_years: bool = False,
) -> Interval:
    """The days that ``written`` allows. What can be read in two ways gives the span of both.

    Args:
        written: Such as ``12 March 1923``, ``ca. 1930``, ``ante 1918`` or ``44 BC``.
        margin: Years that doubt and approximation add on each side.
        calendar: That of the result, and of a date that is not marked as of the other.
        order: Whether 04/03/1923 is ``"dmy"`` or ``"mdy"``. Dotted dates are always day first.
        tail: Whether 1901-12 ends with a ``"month"`` or a ``"year"``.
        short_years: Read 79 as the year 79, where it would be refused for lack of a century.

    >>> str(parse_date("3 Feb 1720/21 O.S.").not_before)
    '1721-02-14'
    """
    conventions = Conventions(margin, calendar, order, tail, tail, short_years)
    return read_date(written, conventions).interval


@lru_cache(maxsize=4096)
def read_date(written: str, conventions: Conventions) -> Reading:
    """As ``parse_date``, for a reader that learns a column's conventions from its cells."""
    _check(conventions)
    try:
        return _reading(written, conventions)
    except DateError as error:
        shown = written if len(written) <= 60 else f"{written[:57]}..."
        raise DateError(f"the date {shown!r} {error}") from None


@lru_cache
def _check(conventions: Conventions) -> None:
    if conventions.margin < 0:
        raise SettingsError(f"The date margin must be 0 or more years, not {conventions.margin}.")
    for name, value, kind in (
        ("calendar", conventions.calendar, Calendar),
        ("date order", conventions.order, Order),
        ("date tail", conventions.tail, Tail),
    ):
        if value is not None and value not in get_args(kind):
            raise SettingsError(f"The {name} must be {' or '.join(get_args(kind))}, not {value!r}.")


def _reading(written: str, conventions: Conventions) -> Reading:
    if len(written) > MAX_LENGTH:
        raise DateError(f"is longer than {MAX_LENGTH} characters; is this the date column?")
    if plain := _plain(written, conventions):
        return plain
    try:
        return _bare_reading(written, conventions)
    except DateError as error:
        refusal = error
    for place, rest in without_place(written):
        try:
            reading = _bare_reading(rest, conventions)
        except DateError as error:
            refusal = error
        else:
            return reading._replace(shows=reading.shows | {("place", place)})
    raise refusal


def _bare_reading(written: str, conventions: Conventions) -> Reading:
    # In French this is "vers", and the years around 1850 hold its May as well.
    folded = without_remarks(fold(re.sub(r"^(\W*)v\. (?=\d{4})", r"\1ca. ", written)))
    if is_placeholder(folded):
        return Reading(Interval())
    text, bears_none = without_undated(prepare(respelled(folded)))
    if is_placeholder(text):
        return Reading(Interval())
    entries = _entries(text, conventions.short_years)
    inferred = bears_none or year_is_bracketed(folded)
    reading = _read(entries, conventions, inferred)
    # One end of "04/03/1923-25/03/1923" settles the other.
    if own := _settled_by_itself(reading, conventions):
        reading = _read(entries, own, inferred)._replace(asks=frozenset())
    return reading


def _plain(written: str, conventions: Conventions) -> Reading | None:
    """Most cells hold one day or year and nothing else, and need no respelling or cutting."""
    if len(written) == 4 and written.isascii() and written.isdigit() and "1000" <= written < "2100":
        return Reading(Interval(int(written), int(written)))
    date = whole(written.lower(), FORMS) if _PLAIN.fullmatch(written) else None
    if date is None:
        return None
    context = Context(conventions, conventions.calendar)
    days = date.read(date.match, context)
    return Reading(Interval.of_days(*days), frozenset(context.shows), frozenset(context.asks))


def _settled_by_itself(reading: Reading, conventions: Conventions) -> Conventions | None:
    if reading.asks != {"order"}:
        return None
    shown = [order for order in get_args(Order) if ("order", order) in reading.shows]
    return conventions._replace(order=shown[0]) if len(shown) == 1 else None


def _entries(text: str, short_years: bool) -> Entries:
    text = _OPEN_END.sub(r"\1 onwards", _OPEN_START.sub("ante ", text))
    if not eras.has_era(text) and (entries := split(text, FORMS)):
        return entries
    early = eras.early_spelling(text)
    is_early = short_years or eras.has_era(early) or eras.is_plainly_early(early)
    entries = split(early, EARLY_FORMS) if is_early else None
    if entries is None and eras.has_era(early) and "bce" not in early:
        entries = split(eras.without_ce(early), FORMS)
    if entries is None:
        raise unreadable(text)
    return entries


def _read(entries: Entries, conventions: Conventions, inferred: bool) -> Reading:
    dates = [date for entry in entries for date in entry]
    contexts = _contexts(dates, conventions)
    unread = iter(contexts)
    ranges = [_range(entry, [next(unread) for _ in entry]) for entry in entries]
    starts, ends = zip(*ranges, strict=True)
    first, last = None if None in starts else min(starts), None if None in ends else max(ends)
    if first is None and last is None:
        raise DateError("leaves both ends open; write a range such as 1914-1918")
    return Reading(
        Interval.of_days(first, last, inferred or any(date.questioned for date in dates)),
        frozenset(shown for context in contexts for shown in context.shows),
        frozenset(asked for context in contexts for asked in context.asks),
    )


def _contexts(dates: list[Date], conventions: Conventions) -> list[Context]:
    """An era or a calendar that is named once, as in ``100-44 BC``, holds for the others too."""
    marked = {date.calendar for date in dates if date.calendar}
    calendar = marked.pop() if len(marked) == 1 else conventions.calendar
    named = [date.era for date in dates]
    nearest = (next(filter(None, named[n:] + named[:n][::-1]), None) for n in range(len(dates)))
    return [
        Context(conventions, date.calendar or calendar, bce=era == "bce")
        for date, era in zip(dates, nearest, strict=True)
    ]


def _range(dates: list[Date], contexts: list[Context]) -> tuple[Day | None, Day | None]:
    """Doubt widens to whole years, since it leaves no day surer than its year."""
    spans = [date.read(date.match, context) for date, context in zip(dates, contexts, strict=True)]
    first, last = _through(spans, contexts[0])
    start, end, margin = dates[0], dates[-1], contexts[0].conventions.margin
    if margin and start.doubtful:
        first = Day(shift_year(first.year, -margin), 1, 1)
    if margin and (end.doubtful or start.circa):
        last = Day(shift_year(last.year, margin), 12, 31)
    return None if start.open_start else first, None if end.open_end else last


def _through(spans: list[Span], context: Context) -> Span:
    first, last = spans[0][0], spans[-1][1]
    steps = [(first, last), *((a[0], b[1]) for a, b in pairwise(spans))]
    if any(start.year > end.year for start, end in steps):
        raise DateError(BACKWARDS)
    if any(start > end for start, end in steps):
        return context.backwards(first.year)[0], context.backwards(last.year)[1]
    return first, last
