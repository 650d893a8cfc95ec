"""Which columns give a date, alone or together."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from docdater.corpus.reading.header import Header, bare
from docdater.errors import SettingsError

_BOUNDS = ("latest", "latestdate", "notafter")


class DateSource(NamedTuple):
    """Columns that give one date.

    Args:
        kind: ``decided``, ``date`` and ``expression`` are one cell; ``year`` may have a month and
            a day beside it. The rest are a start and an end, where an empty end is open by
            definition (``bounds``), open by habit (``open``), or the start again (``closed``).
        positions: Their places in the header. ``bounds`` may have days first and then years.
        events: The place of the column in which AtoM and ArchivesSpace say what is dated.
    """

    kind: Literal["decided", "date", "expression", "year", "bounds", "open", "closed"]
    positions: tuple[int, ...]
    events: int | None = None


def find_date_sources(
    header: Header, chosen: Mapping[str, int | None], taken: set[int | None]
) -> tuple[DateSource, ...]:
    """The decisions, and then the columns that options name or else all usual ones."""
    sources = _catalogued(header, chosen, taken)
    decided = header.usual("decided", taken - {chosen["date"]})
    if decided is None:
        return sources
    return DateSource("decided", (decided,)), *(
        one for one in sources if one.positions != (decided,)
    )


def _catalogued(
    header: Header, chosen: Mapping[str, int | None], taken: set[int | None]
) -> tuple[DateSource, ...]:
    """The surest first."""
    date, start, end = chosen["date"], chosen["start"], chosen["end"]
    if start is not None and date is not None:
        raise SettingsError("--date-column and --start-column exclude each other; give one.")
    first = start if date is None else date
    if end is not None:
        first = header.usual("date", taken) if first is None else first
    if (start is not None and end is None) or (end is not None and first is None):
        raise SettingsError("--start-column and --end-column name a pair; give both.")
    if first is not None and end is not None:
        kind: Literal["bounds", "closed"] = (
            "bounds" if bare(header.names[end]) in _BOUNDS else "closed"
        )
        return (DateSource(kind, (first, end)),)
    if first is not None:
        return (DateSource("date", (first,)),)
    sources = tuple(_usual(header, taken))
    # In a table of docdater's answers, a guess must not stand in for a missing date.
    is_answers = any(header.named(name) is not None for name in ("edtf", "bestdate"))
    return sources[:1] if is_answers else sources


def _usual(header: Header, taken: set[int | None]) -> Iterator[DateSource]:
    date, pair = header.usual("date", taken), _pair(header, taken)
    end = _first(header.usual("end", taken), header.usual("latest", taken))
    year = header.usual("year", taken)
    if (start := _first(date, year)) is not None and end is not None and pair is None:
        yield DateSource("closed", (start, end))
        year = None if start == year else year
    elif date is not None:
        yield DateSource("date", (date,))
    events = header.usual("events", taken)
    if pair:
        yield pair._replace(events=events)
    expression = header.usual("expression", taken)
    if expression is not None and (pair or bare(header.names[expression]) != "expression"):
        yield DateSource("expression", (expression,), events)
    if year is not None:
        month = header.usual("month", taken)
        day = None if month is None else header.usual("day", taken)
        yield DateSource("year", tuple(p for p in (year, month, day) if p is not None))


def _pair(header: Header, taken: set[int | None]) -> DateSource | None:
    first, last = header.usual("earliest", taken), header.usual("latest", taken)
    if first is not None and last is not None:
        if bare(header.names[last]) not in _BOUNDS:
            return DateSource("open", (first, last))
        days = [header.named(name, {*taken, first, last}) for name in ("notbefore", "notafter")]
        given = [position for position in days if position is not None]
        return DateSource("bounds", (*(given if len(given) == 2 else ()), first, last))
    begin = _first(header.usual("begin", taken), first)
    end = _first(header.usual("end", taken), last)
    # Alone, "begin" and "end" may count anything.
    if (begin is None or end is None) and header.named("expression") is not None:
        begin, end = header.named("begin", taken), header.named("end", taken)
    return None if begin is None or end is None else DateSource("closed", (begin, end))


def _first(*positions: int | None) -> int | None:
    return next((position for position in positions if position is not None), None)
