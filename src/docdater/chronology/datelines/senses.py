"""Words whose sense depends on their neighbours, such as the J of ``Millville N J Oct 19``."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from docdater.chronology.datelines.words import Kind, Token, listed_as
from docdater.chronology.reckonings import numbered_month

Rule: TypeAlias = Callable[[str, list[Token], int], None]
"""Changes the tokens of a text, from the one at that position on."""

_NUMBERS = "abcyqhYo"


def in_their_senses(text: str, tokens: list[Token]) -> list[Token]:
    rules = _rules()
    # From the end, since a rule may make two tokens one.
    for position in reversed([n for n, token in enumerate(tokens) if token.word in rules]):
        if rule := rules.get(tokens[position].word):
            rule(text, tokens, position)
    return tokens


@cache
def _rules() -> dict[str, Rule]:
    """By the word that calls for each."""
    glued = (f"{n}{word}" for n in range(1, 13) for word in listed_as("numbered_month"))
    return {
        "am": _hour,
        **dict.fromkeys("ivx", _initial),
        **dict.fromkeys(listed_as("last_day"), _last_day),
        **dict.fromkeys(listed_as("numbered_weekday"), _numbered_weekday),
        **dict.fromkeys(glued, _glued_month),
        **dict.fromkeys(listed_as("numbered_month"), _numbered_month),
        **dict.fromkeys(listed_as("datelines.streets"), _street),
        **dict.fromkeys(listed_as("datelines.origins"), _origin),
        **dict.fromkeys(listed_as("datelines.month_articles"), _month_without_day),
    }


def _kinds(tokens: Sequence[Token]) -> str:
    return "".join(token.kind for token in tokens)


def _hour(text: str, tokens: list[Token], position: int) -> None:
    """``11 am``. German has the word before a day, a time of day or a river."""
    hour, following = tokens[position - 1], _kinds(tokens[position + 1 : position + 2])
    is_close = not text[hour.end : tokens[position].start].strip()
    if position and hour.kind in "ab" and is_close and following in ("", *"MYqyjHC"):
        tokens[position - 1 : position + 1] = [
            Token(hour.start, tokens[position].end, "", Kind.TIME)
        ]


def _initial(text: str, tokens: list[Token], position: int) -> None:
    """A capital J is no numeral, and nor is a capital beside another initial."""
    token = tokens[position]
    is_a_day = re.match("K|M[YR]", _kinds(tokens[position + 1 : position + 3]))
    is_second = re.search(r"(?<!\w)[A-Z][. ]+[IVX]$", text[max(token.start - 4, 0) : token.end])
    if text[token.start] == "J" or (is_second and not is_a_day):
        tokens[position] = token._replace(kind=Kind.CAPITALISED, value=None)


def _last_day(text: str, tokens: list[Token], position: int) -> None:
    if not re.match("[lf]*M", _kinds(tokens[position + 1 : position + 4])):
        tokens[position] = tokens[position]._replace(kind=Kind.WORD, value=None)


def _make_month(text: str, tokens: list[Token], first: int, last: int) -> None:
    at = _kinds(tokens).find(Kind.FULL_YEAR)
    month, later = numbered_month(tokens[first].value, tokens[at].value if at >= 0 else None)
    # A dual year says so itself.
    if later and not re.match(r"[-/]\d", text[tokens[at].end :]):
        tokens[at] = tokens[at]._replace(value=tokens[at].value + later)
    start, end = tokens[first].start, tokens[last].end
    tokens[first : last + 1] = [Token(start, end, tokens[last].word, Kind.MONTH, month)]


def _numbered_weekday(text: str, tokens: list[Token], position: int) -> None:
    """``Second day, 9 April`` is a Monday. ``2nd day of April`` has no other number."""
    number, rest = tokens[position - 1], _kinds(tokens[position + 1 : position + 5])
    if (
        position
        and number.kind in "oO"
        and 1 <= number.value <= 7
        and re.match("l?[abco]f?M|M[abco]", rest)
    ):
        weekday = Token(
            number.start, tokens[position].end, "", Kind.WEEKDAY, (number.value + 5) % 7
        )
        tokens[position - 1 : position + 1] = [weekday]


def _numbered_month(text: str, tokens: list[Token], position: int) -> None:
    """``4th mo.``, where no month has a name: Mo. is a Monday too."""
    number = tokens[position - 1]
    if position and number.kind in "aboO" and 1 <= number.value <= 12 and "M" not in _kinds(tokens):
        _make_month(text, tokens, position - 1, position)


def _glued_month(text: str, tokens: list[Token], position: int) -> None:
    """``17da 4mo``. Beside a month's name, or without a day, it is an Italian ordinal."""
    beside = _kinds(
        [*tokens[max(position - 2, 0) : position], *tokens[position + 1 : position + 2]]
    )
    if "M" not in _kinds(tokens) and not set("abco").isdisjoint(beside):
        _make_month(text, tokens, position, position)


def _street(text: str, tokens: list[Token], position: int) -> None:
    """Friday Street and Easter Island are places, but ``Friday St Ives`` is a day."""
    name, street = tokens[position - 1], tokens[position]
    # So is Via XX Settembre, where the word for a street comes first.
    dated = re.match("[abcrsO]f?M|XM[abcy]$", _kinds(tokens[position + 1 : position + 5]))
    if dated and (not position or "," in text[name.end : street.start]):
        month = position + 1 + dated[0].index("M")
        tokens[month] = tokens[month]._replace(kind=Kind.CAPITALISED, value=None)
    following = tokens[position + 1 : position + 2]
    leads_a_name = _kinds(following) == "X" and "," not in text[street.end : following[0].start]
    if (
        position
        and name.kind in "WFG"
        and text[name.end : street.start] == " "
        and not leads_a_name
    ):
        tokens[position - 1] = name._replace(kind=Kind.CAPITALISED, value=None)


def _origin(text: str, tokens: list[Token], position: int) -> None:
    if text[tokens[position].start].isupper():
        tokens[position] = tokens[position]._replace(kind=Kind.ORIGIN)


def _month_without_day(text: str, tokens: list[Token], position: int) -> None:
    """In ``im August 09`` the number is a year."""
    kinds = _kinds(tokens[position + 1 : position + 4])
    if kinds[:2] in ("Mb", "Mc") and not (kinds[2:] and kinds[2] in _NUMBERS):
        tokens[position + 2] = tokens[position + 2]._replace(kind=Kind.UP_TO_99)
