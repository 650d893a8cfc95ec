"""From a written date to its interval."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, get_args

from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.naming import WEEKDAYS, day_name
from docdater.chronology.written import ellipses, eras
from docdater.chronology.written.brackets import year_is_bracketed
from docdater.chronology.written.context import Context, Conventions, Order, Tail
from docdater.chronology.written.doubt import Alternative, widened
from docdater.chronology.written.forms import EARLY_FORMS, FORMS
from docdater.chronology.written.grammar import Entries, is_choice, split, whole
from docdater.chronology.written.patterns import MINUS
from docdater.chronology.written.ranges import alternatives, contexts_of
from docdater.chronology.written.refusals import unreadable
from docdater.chronology.written.remarks import without_place, without_remarks
from docdater.chronology.written.spelling import fold, prepare, weekdays_in, without_last_style
from docdater.chronology.written.standards import respelled
from docdater.chronology.written.undated import is_placeholder, without_undated
from docdater.errors import DateError, SettingsError

MAX_LENGTH = 1000

_PLAIN = re.compile(
    r"[12]\d{3}(?:-\d\d-\d\d)?|\d\d?([-/.])\d\d?\1[12]\d{3}|\d\d? [A-Za-z]+ [12]\d{3}", re.ASCII
)
_OPEN_START = re.compile(rf"^(?:\.\.\.?[/-]?|/|\?-)(?=[{MINUS}+]?\d[\dx]{{3}})")
_OPEN_END = re.compile(
    r"(?!\d{4}-(?:0\d|1[0-2])-\?$)(\d[\dx]{3}(?:-[\dx]{2}){0,2}[?~%]?)"
    r"(?:[/-]?\.\.\.?|[-/]\??|\+)(?=$| or )"
)


class Reading(NamedTuple):
    """A date's interval, and how it bears on the conventions of its column.

    Args:
        interval: The days that it allows.
        shows: Each convention that it can only be read by, with its value: 25/03/1923 shows
            ``("order", "dmy")``.
        asks: The conventions that its meaning depends on: 04/03/1923 asks for ``"order"``.
        stated: Each alternative as it is stated, where there are several or one has a doubt.
        warning: What is odd about a date that was read all the same.
    """

    interval: Interval
    shows: frozenset[tuple[str, str]] = frozenset()
    asks: frozenset[str] = frozenset()
    stated: tuple[Alternative, ...] = ()
    warning: str = ""

    @property
    def as_stated(self) -> Interval:
        """From its first day to its last, before any doubt is added."""
        if not self.stated:
            return self.interval
        return Interval.of_days(*Interval.either((a.day, b.day) for a, b in self.stated).days)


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
        margin: Years that doubt about a year adds on each side. "About" a month adds a month,
            and about a day a week.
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
    """Read ``written`` as ``parse_date`` does, by the ``conventions`` of its column."""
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
    for place, rest in _other_wordings(written):
        try:
            reading = _bare_reading(rest, conventions)
        except DateError as error:
            refusal = error if place else refusal
        else:
            return reading._replace(shows=reading.shows | ({("place", place)} if place else set()))
    raise refusal


def _other_wordings(written: str) -> Iterator[tuple[str, str]]:
    """Each with the place that it leaves out. Few cells get this far, and need the import."""
    from docdater.chronology.written.as_in_letters import as_catalogued

    catalogued = as_catalogued(written)
    if catalogued != written:
        yield "", catalogued
    for wording in dict.fromkeys([written, catalogued]):
        yield from without_place(wording)


def _bare_reading(written: str, conventions: Conventions) -> Reading:
    # In French this is "vers", and the years around 1850 hold its May as well.
    folded = without_remarks(fold(re.sub(r"^(\W*)v\. (?=\d{4})", r"\1ca. ", written)))
    # The apostrophe is a spreadsheet's mark for text.
    folded, style = without_last_style(re.sub(r"^'(?=[-+])", "", folded))
    if is_placeholder(folded):
        return Reading(Interval())
    text, bears_none = without_undated(
        prepare(respelled(ellipses.with_the_day_repeated(ellipses.with_styles_parted(folded))))
    )
    if is_placeholder(text):
        return Reading(Interval())
    entries = _entries(text, conventions.short_years)
    inferred = bears_none or year_is_bracketed(folded)
    reading = _read(entries, conventions, style, inferred, weekdays := weekdays_in(folded))
    # One end of "04/03/1923-25/03/1923" settles the other.
    if own := _settled_by_itself(reading, conventions):
        reading = _read(entries, own, style, inferred, weekdays)._replace(asks=frozenset())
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
    if not eras.has_era(text) and (entries := split(text, FORMS) or _elliptic(text)):
        return entries
    early = eras.early_spelling(text)
    is_early = short_years or eras.has_era(early) or eras.is_plainly_early(early)
    entries = split(early, EARLY_FORMS) if is_early else None
    if entries is None and eras.has_era(early) and "bce" not in early:
        entries = split(eras.without_ce(early), FORMS)
    if entries is None:
        raise unreadable(text)
    return entries


def _elliptic(text: str) -> Entries | None:
    spelled_out = ellipses.with_each_year(ellipses.in_the_usual_order(text))
    return split(spelled_out, FORMS) if spelled_out != text else None


def _read(
    entries: Entries,
    conventions: Conventions,
    style: Calendar | None,
    inferred: bool,
    weekdays: list[int],
) -> Reading:
    contexts = contexts_of(entries, conventions, style)
    stated = [one for pair in zip(entries, contexts, strict=True) for one in alternatives(*pair)]
    inferred = inferred or any(date.questioned for entry in entries for date in entry)
    spans = (span for one in stated for span in widened(one, conventions))
    date = Interval.either(spans, inferred, conventions.calendar)
    if date.undated:
        raise DateError("leaves both ends open; write a range such as 1914-1918")
    if len(entries) > 1 and not is_choice(entries):
        date, stated = Interval.of_days(*date.days, inferred), []
    every = [context for own in contexts for context in own]
    return Reading(
        date,
        frozenset(shown for context in every for shown in context.shows),
        frozenset(asked for context in every for asked in context.asks),
        tuple(stated) if date.parts or any(end.doubt for one in stated for end in one) else (),
        _misfit(weekdays, every, conventions.calendar),
    )


def _misfit(weekdays: list[int], contexts: list[Context], calendar: Calendar) -> str:
    days = {day: day.number(calendar) % 7 for context in contexts for day in context.days}
    wrong = [weekday for weekday in weekdays if weekday not in days.values()]
    odd = [day for day, weekday in days.items() if weekday not in weekdays]
    if not (wrong and odd):
        return ""
    return f"names a {WEEKDAYS[wrong[0]]}, but {day_name(odd[0])} was a {WEEKDAYS[days[odd[0]]]}"
