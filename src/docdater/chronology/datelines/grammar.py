"""The orders in which dates are written, as patterns over a line's shape (see ``tokens``)."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from docdater.chronology.datelines.meaning import read_date
from docdater.chronology.datelines.partial_date import PartialDate
from docdater.chronology.datelines.tokens import Line

_MARK = r"[^\w!]"
_DAY = r"(?P<day>[abcoO])"
_DAYS = rf"{_DAY}(?:(?:[-/]|\Wj\W)(?P<other_day>[abco]))?"
_LINKS = rf"(?:[lf]{_MARK}){{0,3}}"
_MONTH = r"(?P<month>M)(?! u)"
# In "12 marzo 30 soldati" and "May 3, 12 Gower Street" the last number is no year.
_SHORT_YEAR = r"(?:q|(?<=/)[hybc]|[hybc](?! [wztf]|[ ,](?:X\W){0,2}u))"
_FULL_YEAR = r"(?:Y(?:[-/][Yabcy](?!\W[Mr]|[-/.][abc]))?|R)"
_TO_YEAR = rf"{_MARK}(?:[CW]{_MARK})?(?:[lfAt]{_MARK}){{0,4}}"
# A letterhead prints "18" or "187", and the writer adds the rest.
_SPLIT_YEAR = r"n[ .]a|c[ /][bcy](?![-/.][abc])"
_YEAR = rf"{_TO_YEAR}(?P<year>{_FULL_YEAR}|{_SPLIT_YEAR}|{_SHORT_YEAR})"
_ANY_YEAR = rf"(?P<year>{_FULL_YEAR}|n[ .]a(?=\$)|c y(?=\$)|[qhybc])"
_MAY_YEAR = rf"(?:{_YEAR})?"
_FIRST_DAY, _FIRST_MONTH = r"(?P<first_day>[abco])", r"(?P<first_month>M)"
_FIRST_END = rf"(?:{_MARK}(?P<first_year>Y))?(?:{_MARK}C)?/"
_WEEKDAY = rf"(?:[WV]{_MARK}(?:[tl]{_MARK}){{0,4}})"
_ERA = r"(?:(?<=[Yy])(?:-|[ ,][lA]\W)[rs](?:\WE)?)?"
_AFTER = rf"{_ERA}(?:{_MARK}C)?(?:{_MARK}W)?"
_APART = r"(?<![abcyn][/])"

# Each form is listed with the kinds of token of which it needs one.
_FORMS = (
    # One day in both styles.
    ("M", rf"{_FIRST_DAY},{_DAY},{_LINKS}{_MONTH}{_MAY_YEAR}"),
    (
        "M",
        rf"{_FIRST_DAY}{_MARK}{_LINKS}{_FIRST_MONTH}{_FIRST_END}"
        rf"{_DAY}{_MARK}{_LINKS}{_MONTH}{_MAY_YEAR}",
    ),
    ("M", rf"{_FIRST_MONTH}{_MARK}{_FIRST_DAY}{_FIRST_END}{_MONTH}{_MARK}{_DAY}{_MAY_YEAR}"),
    ("M", rf"{_DAYS}{_MARK}{_LINKS}{_MONTH}{_MAY_YEAR}"),
    ("M", rf"{_MONTH}{_MARK}{_LINKS}{_DAYS}{_YEAR}"),
    ("M", rf"{_MONTH}{_MARK}{_LINKS}{_DAY}{_YEAR}"),
    ("M", rf"{_MONTH}{_MARK}{_LINKS}{_DAYS}"),
    ("M", rf"{_MONTH}(?:{_TO_YEAR}(?P<year>{_FULL_YEAR}|(?![bc]){_SHORT_YEAR}))?"),
    ("rs", rf"(?P<day>[rs]){_MARK}{_LINKS}{_MONTH}{_YEAR}"),
    ("h", rf"^(?P<year>h){_MARK}{_MONTH}{_MARK}{_DAYS}"),
    ("YR", rf"(?P<year>{_FULL_YEAR}){_MARK}{_WEEKDAY}?{_MONTH}(?:{_MARK}{_LINKS}{_DAYS})?"),
    ("YR", rf"(?P<year>{_FULL_YEAR}){_MARK}{_LINKS}{_DAYS}{_MARK}{_LINKS}{_MONTH}"),
    ("Y", r"(?P<year>Y)(?P<mark>[-/.])(?P<month>[abr])(?P=mark)(?P<day>[abc])"),
    ("YR", rf"(?:[SA]{_MARK}{_LINKS})?(?P<year>{_FULL_YEAR})"),
    ("A", r"A\W(?P<early_year>[abcyhnrs])"),
    ("q", r"(?P<year>q)"),
    (
        "K",
        rf"(?:A\W)?(?:(?P<count>[abcoOrsp])\W(?:l\W)?)?(?P<fixed_day>K)\W{_LINKS}(?P<month>M)"
        rf"{_MAY_YEAR}",
    ),
    ("FG", rf"(?P<feast>[FG]){_MAY_YEAR}"),
    ("abc", rf"{_APART}{_DAYS}(?P<mark>[-/.])(?P<month>[abc])(?:(?P=mark)|[./]){_ANY_YEAR}"),
    ("abc", rf"{_APART}{_DAY}(?P<mark>[/.])(?P<month>[abc])[ ,-](?P<year>Y|{_SHORT_YEAR})"),
    ("abc", rf"^(?:l\W)?{_DAY}[ ,](?P<month>[ab])[ ,](?P<year>[ybc])(?=\$)"),
    ("y", rf"{_APART}{_DAY}/(?P<year>y)"),
    ("Y", rf"{_APART}{_DAY}[ ,-](?P<month>[ab])[ .,](?P<year>Y)"),
    ("r", rf"{_APART}{_DAYS}[-/. ](?P<month>r)(?:{_MARK}{_ANY_YEAR})?"),
    ("abc", rf"{_APART}{_DAY}(?P<mark>[/.])(?P<month>[abc])"),
    ("WV", rf"{_WEEKDAY}{_DAYS}(?! [wu])(?:{_MARK}(?P<year>[Yq]))?"),
    ("o", rf"(?=o){_DAYS}(?:{_MARK}(?P<year>[Yq]))?"),
    ("W", "W"),
    ("V", r"V(?=(?:\Wt)+\$)"),
)
# A cell that is known to hold a date may do without marks, and have gaps.
_CLUE_FORMS = (
    ("abci", rf"{_APART}(?P<day>[abci])[-/. ](?P<month>[abriM])[-/. ](?P<year>[Yqhybci])"),
    ("abrM", rf"{_APART}(?P<month>[abrM])[-/. ](?P<year>[Yqh]|(?<=[rM].)[ybc]|y(?=[!$]))"),
    ("Y", r"(?P<year>Y)-(?P<month>b)"),
)
_PARTS = {
    "year": 1,
    "early_year": 1,
    "month": 1,
    "day": 1,
    "fixed_day": 1,
    "feast": 2,
    "first_day": 1,
}


class Form(NamedTuple):
    needs: frozenset[str]
    pattern: re.Pattern[str]


class Found(NamedTuple):
    """A date in its line. The three shapes are those before it, of it, and from its last mark."""

    date: PartialDate
    before: str
    shape: str
    after: str


@cache
def _forms(lenient: bool) -> list[Form]:
    # Looking ahead lets matches overlap, so that a street number cannot steal the month.
    return [
        Form(frozenset(needs), re.compile(rf"(?=(?P<date>{_WEEKDAY}?{form}{_AFTER})\W)"))
        for needs, form in (_FORMS + _CLUE_FORMS if lenient else _FORMS)
    ]


def _completeness(match: re.Match[str]) -> tuple[int, bool, int]:
    groups = match.groupdict()
    count = sum(weight for name, weight in _PARTS.items() if groups.get(name))
    return count, (groups.get("year") or " ")[0] in "YR", len(match["date"])


@lru_cache(maxsize=4096)
def _matches(shape: str, lenient: bool) -> list[re.Match[str]]:
    """The most complete come first."""
    matches = [
        match
        for needs, pattern in _forms(lenient)
        if not needs.isdisjoint(shape)
        for match in pattern.finditer(shape)
    ]
    return sorted(matches, key=_completeness, reverse=True)


def _found(text: str, line: Line, match: re.Match[str]) -> Found | None:
    date, (start, end) = read_date(text, line, match), match.span("date")
    return Found(date, line.shape[:start], match["date"], line.shape[end:]) if date else None


def all_readings(text: str, line: Line, lenient: bool = False) -> Iterator[Found]:
    """Every run of tokens that can be a date, including those that overlap."""
    return filter(None, (_found(text, line, match) for match in _matches(line.shape, lenient)))


def full_readings(text: str, line: Line) -> Iterator[Found]:
    """Those readings whose form has room for a day, a month and a year."""
    matches = takewhile(lambda match: _completeness(match)[0] >= 3, _matches(line.shape, False))
    return filter(None, (_found(text, line, match) for match in matches))


def dates_in(text: str, line: Line) -> list[Found]:
    """The dates of a line, in order. Of two that overlap, the more complete one is kept."""
    kept: dict[int, Found] = {}
    taken: set[int] = set()
    for match in _matches(line.shape, False):
        span = range(*match.span("date"))
        if taken.isdisjoint(span) and (found := _found(text, line, match)):
            kept[span.start] = found
            taken.update(span)
    return [kept[start] for start in sorted(kept)]
