"""Cutting a written date into lists and ranges of single dates, each with its qualifiers."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from docdater.chronology.days import Calendar
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.doubt import both_doubts
from docdater.chronology.written.forms import Form, Reader
from docdater.chronology.written.numeric import OR

# Not within a word: "avanti" is not "avant" and the month I.
_EDGE = "(?!(?<=[a-z])[a-z])"
_RANGE = rf"-|/|\.\.\.?| ?(?<![a-z]){words.UNTIL} | (?={words.BEFORE})"
_LIST = rf",? ?(?<![a-z]){words.AND} |[,;&|]| ?\^\^ ?"
_CONNECTOR = re.compile(rf"(?P<range>{_RANGE})|{_LIST}")
_PREFIX = (
    rf"(?P<about>{words.ABOUT}{_EDGE} ?)?"
    rf"(?:(?:(?P<before>{words.BEFORE})|(?P<after>{words.AFTER})|(?P<between>{words.BETWEEN}))"
    rf"{_EDGE}[ :-]?)?"
    rf"(?P<near>(?:{words.ABOUT}{_EDGE}|[~?]) ?)?"
)
_SUFFIX = (
    r"(?: ?(?P<era>b?ce))?(?:[ .]?(?P<style>julian|gregorian))?"
    rf"(?P<doubt>(?: ?[?~%]|[ ,]?(?!c\b){words.ABOUT}| c\.?){{1,2}})?"
    rf"(?: (?:(?P<earlier>{words.OR_EARLIER})|(?P<later>{words.OR_LATER})))?"
    rf"(?=\.?$|{_RANGE}|{_LIST})"
)
_CLOSING = re.compile(rf"[ .]{words.UNTIL} ")
_CALENDARS: dict[str, Calendar] = {"julian": "julian", "gregorian": "gregorian"}


class Date(NamedTuple):
    """One date of a list or range."""

    match: re.Match[str]
    read: Reader

    @property
    def open_start(self) -> bool:
        return bool(self.match["before"] or self.match["earlier"])

    @property
    def open_end(self) -> bool:
        after = self.match["after"]
        # In "dal 4 al 6 novembre 1887" the form holds both ends, so "dal" opens nothing.
        opens = after and not _CLOSING.search(self.match[0].removeprefix(after))
        return bool(opens or self.match["later"])

    @property
    def leading_doubt(self) -> str:
        """``~`` for a word such as "circa", or ``?``. It may speak of a whole range."""
        lead = (self.match["about"] or "") + (self.match["near"] or "")
        return "?" if "?" in lead else "~" if lead else ""

    @property
    def trailing_doubt(self) -> str:
        """As EDTF marks it: ``?`` is uncertain, ``~`` approximate, and ``%`` both."""
        marks = self.match["doubt"] or ""
        return both_doubts("?" * bool(set("?%") & set(marks)), "~" * bool(marks.strip("? ")))

    @property
    def doubts_only_its_start(self) -> bool:
        """As in ``between about 16 and 31 October``."""
        return bool(self.match["near"] and self.match["between"])

    @property
    def questioned(self) -> bool:
        return bool(set("?%") & {self.leading_doubt, self.trailing_doubt})

    @property
    def era(self) -> str | None:
        return self.match["era"]

    @property
    def calendar(self) -> Calendar | None:
        return _CALENDARS.get(self.match["style"])


Entries: TypeAlias = list[list[Date]]
"""A list's entries, each with the dates that its range runs through."""


def split(text: str, forms: list[Form]) -> Entries | None:
    """``None`` if the text is not made of these forms."""
    date = _date_at(text, 0, forms)
    if date is None:
        return None
    entries = [[date]]
    while text[date.match.end() :] not in ("", ".", ",", ";"):
        previous = date
        connector = _CONNECTOR.match(text, date.match.end())
        if connector is None or (date := _date_at(text, connector.end(), forms)) is None:
            return None
        chooses = OR.search(connector[0])
        if connector["range"] or (previous.open_end and date.open_start and not chooses):
            entries[-1].append(date)
        elif previous.open_start and date.open_end and not chooses and len(entries[-1]) == 1:
            entries[-1].insert(0, date)
        else:
            entries.append([date])
    return entries


def is_choice(entries: Entries) -> bool:
    """Whether the entries are alternatives, so that the time between them is ruled out."""
    return any(OR.search(between(a[-1], b[0])) for a, b in pairwise(entries))


def between(one: Date, other: Date) -> str:
    return one.match.string[one.match.end() : other.match.start()]


def whole(text: str, forms: list[Form]) -> Date | None:
    """The text as one date without qualifiers."""
    for form, read in forms:
        if match := _bare(form).fullmatch(text):
            return Date(match, read)
    return None


def _date_at(text: str, position: int, forms: list[Form]) -> Date | None:
    for form, read in forms:
        if match := _qualified(form).match(text, position):
            return Date(match, read)
    return None


@cache
def _bare(form: str) -> re.Pattern[str]:
    return re.compile(form, re.ASCII)


@cache
def _qualified(form: str) -> re.Pattern[str]:
    return re.compile(f"{_PREFIX}(?:{form}){_SUFFIX}", re.ASCII)
