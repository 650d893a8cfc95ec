"""A date as a letter words it, put into the words of a catalogue."""

import re

from docdater.chronology.datelines.tokens import Token, read_line
from docdater.chronology.datelines.words import LAST_DAY, Kind, entries
from docdater.chronology.days import month_length
from docdater.chronology.naming import MONTHS, WEEKDAYS
from docdater.chronology.reckonings import LEAP_YEAR
from docdater.chronology.written import vocabulary as words

_DAYS = (Kind.DIGIT, Kind.UP_TO_12, Kind.UP_TO_31, Kind.ORDINAL, Kind.ORDINAL_WORD)
_MAY_GO = (Kind.TIME, Kind.ARTICLE, Kind.LINK, Kind.YEAR_WORD)
_MEANS_MORE = rf"{words.UNTIL}|{words.AND}|{words.CE}|{words.AFTER}|{words.any_of(words.THIRDS)}"


def as_catalogued(written: str) -> str:
    """Brackets, marks of doubt and unknown words stay where they are.

    >>> as_catalogued("Octr 3d [1859]"), as_catalogued("17da 4mo 1838")
    ('October 3 [1859]', '17 April 1838')
    """
    tokens = read_line(written, 0, len(written)).tokens
    if not any(_is_a_month(token, tokens) or token.kind in "FGWV" for token in tokens):
        return written
    pieces, done = list[str](), 0
    for token in tokens:
        pieces += written[done : token.start], _word(written, token, tokens)
        done = token.end
    return re.sub(r"^[\s,.]+|[\s,]+$", "", "".join([*pieces, written[done:]]))


def _is_a_month(token: Token, tokens: list[Token]) -> bool:
    """Without a day, Julia and Augusta are names."""
    is_like_a_name = token.word[-1:] in "aei" and token.word not in entries()
    has_day = any(one.kind in _DAYS for one in tokens)
    return token.kind == Kind.MONTH and (has_day or not is_like_a_name)


def _word(written: str, token: Token, tokens: list[Token]) -> str:
    typed = written[token.start : token.end]
    if _is_a_month(token, tokens):
        return MONTHS[token.value - 1]
    if token.kind in (Kind.WEEKDAY, Kind.SHORT_WEEKDAY):
        return WEEKDAYS[token.value]
    if token.kind == Kind.ORDINAL_WORD and token.value == LAST_DAY:
        values = {one.kind: one.value for one in tokens}
        year, month = values.get(Kind.FULL_YEAR, LEAP_YEAR), values.get(Kind.MONTH)
        return str(month_length(year, month, "gregorian")) if month else typed
    if token.kind in (*_DAYS, Kind.FULL_YEAR):
        return str(token.value)
    return "" if token.kind in _MAY_GO and not re.fullmatch(_MEANS_MORE, token.word) else typed
