"""A person's dates, as registers print them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from docdater.chronology import lexicon
from docdater.chronology.interval import Interval
from docdater.chronology.years import shift_year
from docdater.errors import DateError

LONGEST_LIFE = 110

_MARKS = {
    mark: kind
    for kind in ("born", "died", "flourished")
    for mark in lexicon.entries(f"lives.{kind}")
}
_MARKS |= {"*": "born", "†": "died", "+": "died"}
_MARK = re.compile(
    rf"(?<![^\s,;(–-])({'|'.join(map(re.escape, _MARKS))})(?![^\W\d]|\.[^\W\d]\b)[.:]?",
    re.IGNORECASE,
)
_YEARS = re.compile(
    r"(?P<born>[^–—-]*\d{4}(?:/\d{1,4})?[^\d–—-]*|\??)"
    r" ?[–—-] ?(?P<died>[^\d–—-]*\d{1,4}(?:/\d{1,4})?[^\d–—-]*|\??)"
)
_SHORT = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_TWO_YEARS = re.compile(r"(\d{4})/(\d{1,4})(?![\d/-])")


class Life(NamedTuple):
    date: Interval
    is_floruit: bool = False
    """Whether these are only the years in which the person is known to have been active."""

    @classmethod
    def between(cls, born: Interval, died: Interval) -> "Life":
        """Where one end is unknown, it lies within the longest life of the other."""
        first, last = born.not_before, died.not_after
        if first is None and died.earliest:
            first = Interval(shift_year(died.earliest, -LONGEST_LIFE)).not_before
        if last is None and born.latest:
            last = Interval(None, shift_year(born.latest, LONGEST_LIFE)).not_after
        return cls(Interval.of_days(first, last))


def read_life(written: str, parse: Callable[[str], Interval]) -> Life:
    """``parse`` reads one date.

    >>> from docdater.chronology.written import parse_date
    >>> [str(read_life(one, parse_date).date) for one in ("1808/9–82", "b. 1800 d. 1870")]
    ['1808-1882', '1800-1870']
    """
    lead, *marked = _MARK.split(written := " ".join(written.split()).strip("()"))
    parts = {
        _MARKS[mark.lower()]: date.strip(" ,;–-")
        for mark, date in zip(marked[::2], marked[1::2], strict=True)
    }
    if lead.strip() and parts:
        parts.setdefault("born", lead.strip(" ,;–-"))
    if not parts and (years := _YEARS.fullmatch(written)):
        parts = years.groupdict()
        if birth := re.search(r"\d{4}", parts["born"]):
            parts["died"] = _in_full(parts["died"], birth[0])
    if not parts:
        return Life(parse(written))
    dates = {kind: read_year(date, parse) for kind, date in parts.items()}
    if dates.keys() == {"flourished"}:
        return Life(dates["flourished"], is_floruit=True)
    life = Life.between(dates.get("born", Interval()), dates.get("died", Interval()))
    if life.date.undated:
        raise DateError(f"{written!r} gives no year; write a life as 1809–82, d. 1870 or fl. 1860s")
    return life


def is_a_life(written: str) -> bool:
    """Whether it is written as only a life is, and as no other date."""
    return bool(_MARK.search(written) or (_YEARS.fullmatch(written.strip()) and "/" in written))


def read_year(written: str, parse: Callable[[str], Interval]) -> Interval:
    """Of a birth or a death. ``1808/9`` is either year, and ``1809/10`` is not a month."""
    written = _TWO_YEARS.sub(lambda years: f"{years[1]} or {_later(years[2], years[1])}", written)
    return parse(written) if written.strip(" ?") else Interval()


def _in_full(died: str, born: str) -> str:
    """A year of death may leave out its century, unless it names its era."""
    has_year = re.search(r"\d{4}", died)
    return died if has_year else _SHORT.sub(lambda year: _later(year[0], born), died, count=1)


def _later(ending: str, year: str) -> str:
    """The first year from ``year`` on that has that ``ending``."""
    return str(int(year) + (int(ending) - int(year)) % 10 ** len(ending))
