"""Days that a text mentions in passing, which mostly lie near the day on which it was written."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from docdater.chronology.datelines.grammar import Found, dates_in
from docdater.chronology.datelines.partial_date import PartialDate, parts
from docdater.chronology.datelines.tokens import Line, read_line, rough_shape, without_supplied
from docdater.chronology.datelines.words import Kind, listed_as

MOST_MENTIONS = 4

_SEARCHED, _MOST_NUMBERS = 20_000, 60
_BEFORE, _AFTER = 45, 25
# With the digit first, a search skips all other characters quickly.
_NUMBER = re.compile(r"[0-9](?<![\d.,/£$].)(?:(?<=[0-3])\d)?(?![\d/]|[.,]\d{3})")
_MAY_BE_DAY = re.compile(r"o|[abc]\W(?:[lf]\W){0,2}[Mr]|[MW]\W(?:l\W)?[abc]|l [abc]")
_CUE_TOKENS = 4


class Cue(IntEnum):
    """What leads a mention. Each kind lies at its own distance from the writing."""

    LETTER = 0
    """As in "your letter of the 12th"."""
    TODAY = 1
    WEEKDAY = 2
    MONTH = 3
    DAY = 4


class Mention(NamedTuple):
    date: PartialDate
    cue: Cue
    quotation: str
    """With its cue."""


def find_mentions(text: str, dateline: PartialDate | None = None) -> list[Mention]:
    """The most telling first. Those in the ``dateline`` or in square brackets are none.

    >>> found = find_mentions("I had your letter of the 12th. Come on Friday 19 June.")
    >>> [mention.quotation for mention in found]
    ['letter of the 12th', 'Friday 19 June']
    """
    text, found = without_supplied(text[:_SEARCHED]), dict[tuple, Mention]()
    done = 0
    for number in islice(_NUMBER.finditer(text), _MOST_NUMBERS):
        at = number.start()
        if at < done or (dateline and dateline.start <= at < dateline.end):
            continue
        before = text[max(at - 14, 0) : at]
        is_dated = before.rstrip().rpartition(" ")[2].lower() in listed_as("mentions.dated")
        if is_dated or _MAY_BE_DAY.search(rough_shape(before + text[at : at + 16])):
            for mention in _around(text, at):
                found.setdefault((mention.date.month_days, mention.date.weekday), mention)
                done = mention.date.end
    return sorted(found.values(), key=lambda mention: mention.cue)[:MOST_MENTIONS]


def _around(text: str, at: int) -> Iterator[Mention]:
    """The mention that holds the number at that offset."""
    start = max(text.rfind("\n", 0, at) + 1, at - _BEFORE)
    line = read_line(text, start, min(at + _AFTER, len(text)))
    holding = (one for one in dates_in(text, line) if one.date.start <= at < one.date.end)
    found = next(holding, None) or _bare_day(text, line, at)
    if found is None or "day" not in parts(found.date):
        return
    date = found.date
    cue, opening = _cue(line, len(found.before) // 2)
    if cue is None:
        is_an_ordinal = not found.before.endswith("l ") or _leads_a_noun(line, found)
        is_a_fraction = "M" not in found.shape and "month" in parts(date)
        # A full date with no such cue is mostly that of a book or an event.
        if date.year or is_a_fraction or (parts(date) == {"day"} and is_an_ordinal):
            return
        cue = (
            Cue.WEEKDAY
            if date.weekday is not None
            else Cue.MONTH
            if "M" in found.shape
            else Cue.DAY
        )
    yield Mention(
        date, cue, " ".join(text[date.start if opening is None else opening : date.end].split())
    )


def _bare_day(text: str, line: Line, at: int) -> Found | None:
    """A number alone is a day after "your letter of", or as in "den 12."."""
    position = next((n for n, token in enumerate(line.tokens) if token.start == at), 0)
    token, before = line.tokens[position], line.shape[: 2 * position]
    is_dated = position and line.tokens[position - 1].word in listed_as("mentions.dated")
    has_point = before.endswith("l ") and text[token.end : token.end + 1] == "."
    if token.kind not in "abc" or not (
        has_point or (is_dated and _cue(line, position)[0] is not None)
    ):
        return None
    date = PartialDate(at, token.end, text[at : token.end], month_days=((None, token.value),))
    return Found(date, before, token.kind, line.shape[2 * position + 1 :])


def _cue(line: Line, position: int) -> tuple[Cue | None, int | None]:
    """What leads the token at that position, and where it starts."""
    joining = listed_as("mentions.dated")
    for back in range(position - 1, max(position - _CUE_TOKENS, 0) - 1, -1):
        token = line.tokens[back]
        phrase = f"{line.tokens[back - 1].word} {token.word}" if back else ""
        if token.word in listed_as("mentions.letters") and line.shape[2 * back + 1] != ".":
            return Cue.LETTER, token.start
        if token.word in listed_as("mentions.today"):
            return Cue.TODAY, token.start
        if phrase in listed_as("mentions.today"):
            return Cue.TODAY, line.tokens[back - 1].start
        if token.kind not in (Kind.ARTICLE, Kind.LINK) and token.word not in joining:
            break
    return None, None


def _leads_a_noun(line: Line, found: Found) -> bool:
    """As in "the 3rd edition", but not "the 3rd inst."."""
    position = (len(found.before) + len(found.shape) + 1) // 2
    is_followed = found.after[:2] in (" w", " X", " u")
    return is_followed and line.tokens[position].word not in listed_as("mentions.this_month")
