"""Blanking the dates that would give a text's own date away.

A date with day, month and year counts wherever it stands. A year without a day counts only in
the heading or the close: in a sentence it is a subject like any other, and fair evidence.
"""

import re
from collections.abc import Iterable, Iterator

from docdater.chronology.datelines.grammar import Found, full_readings
from docdater.chronology.datelines.layout import Row, close_of, heading_of, own_pieces
from docdater.chronology.datelines.partial_date import PartialDate, is_full
from docdater.chronology.datelines.tokens import read_line, rough_shape
from docdater.chronology.interval import Interval

# No date reaches further than this from its year, so the rest need not be searched.
_REACH = 60
_YEARS = re.compile(r"[0-9]{2}(?:.{0,60}[0-9]{2}){0,3}|M\.? ?[DCM][DCLXVIJ. ]|\bmd[clxvi]", re.S)
_MAY_BE_FULL = re.compile(r"[MFG].{1,15}[YRqhybcn]|[YR].{1,9}M|[abcoY]\W[abcr]\W[Yqhyabcn]")
_STREET_NUMBER = re.compile(r"[ ,](?:[Xo]\W){0,3}u| X")
_VERSE = re.compile(r"M\W[abc],[bcyh]$")


def _is_address(found: Found) -> bool:
    """Whether a number that looks like a year is that of a house or a postal district."""
    beside_street = _STREET_NUMBER.match(found.after) or found.before.endswith("u ")
    return found.shape in ("Y", "a/y", "b/y", "c/y") and bool(beside_street)


def _dated(rows: list[Row]) -> Iterator[PartialDate]:
    """The dates with a year in a heading or a close, apart from those in its sentences."""
    for row in rows:
        yield from (date for date in row.own if date.year is not None)
        if not row.is_prose and "z" not in row.shape[:-4] and row.shape.count("w") <= 2:
            for found in row.dates:
                mentioned = found.shape == "Y" and found.before.endswith("z ")
                if found.date.year is not None and not (mentioned or _is_address(found)):
                    yield found.date


def _dateline_dates(text: str) -> list[PartialDate]:
    heading, close = heading_of(text), close_of(text)
    dates = own_pieces(heading) or own_pieces(close)
    rows = [*heading, *close]
    if "[" in text:
        rows += heading_of(text, with_supplied=True) + close_of(text, with_supplied=True)
    return [*dates, *_dated(rows)]


def _is_certain(found: Found) -> bool:
    """Whether a date in a sentence cannot be a verse, a sum or part of a longer number."""
    if not is_full(found.date) or _VERSE.match(found.shape):
        return False
    if not set("MKFG").isdisjoint(found.shape):
        return True
    return found.shape[1] not in ", " or found.shape[0] in "WV" or "r" in found.shape


def _in_longer_number(text: str, date: PartialDate) -> bool:
    before, after = text[max(date.start - 2, 0) : date.start], text[date.end : date.end + 2]
    return bool(re.fullmatch(r"\d[.,/:]", before) or re.fullmatch(r"[.,/:]\d", after))


def _full_dates(text: str) -> Iterator[PartialDate]:
    for year in _YEARS.finditer(text):
        start, end = max(year.start() - _REACH, 0), year.end() + _REACH
        if not _MAY_BE_FULL.search(rough_shape(text[start:end])):
            continue
        for found in full_readings(text, read_line(text, start, end)):
            date = found.date
            # The first and last tokens may have been cut short.
            whole = (found.before or not start) and (found.after != "$" or end >= len(text))
            if whole and _is_certain(found) and not _in_longer_number(text, date):
                yield date


def _blanked(text: str, dates: Iterable[PartialDate]) -> str:
    pieces, position = [], 0
    for start, end in sorted({(date.start, date.end) for date in dates}):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], " " * (end - start)]
            position = end
    return "".join([*pieces, text[position:]])


def mask_dateline(text: str) -> str:
    """``text`` with spaces for its own date, and for other years in its heading or close.

    Every other word keeps its offset.

    >>> mask_dateline("Leeds, 3 May 1850. Dear Ann,")
    'Leeds,           . Dear Ann,'
    """
    return _blanked(text, _dateline_dates(text))


def mask_dates(text: str) -> str:
    """As ``mask_dateline``, with spaces too for every full date in the rest of ``text``.

    >>> mask_dates("He left on 3 May 1850, and came back in 1852.")
    'He left on           , and came back in 1852.'
    """
    return _blanked(text, [*_dateline_dates(text), *_full_dates(text)])


def _falls_in(date: PartialDate, earliest: int, latest: int) -> bool:
    if date.year is None:
        return False
    return earliest + (date.year - earliest) % 10**date.year_digits <= latest


def holds_own_date(text: str, interval: Interval) -> bool:
    """Whether a date in ``text`` fits ``interval``. One with an open end fits too much to tell."""
    earliest, latest = interval.earliest, interval.latest
    if earliest is None or latest is None:
        return False
    return any(
        _falls_in(date, earliest, latest)
        for dates_of in (_dateline_dates, _full_dates)
        for date in dates_of(text)
    )
