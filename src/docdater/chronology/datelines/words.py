"""What a word or a number can be in a date."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from docdater.chronology import lexicon
from docdater.chronology.reckonings import FEASTS, counted_month

LAST_DAY = -1
"""The value of "the last of", which its month turns into a number."""


class Kind(StrEnum):
    """One letter each, so that a line can be matched by a pattern over its kinds."""

    DIGIT = "a"
    UP_TO_12 = "b"
    UP_TO_31 = "c"
    UP_TO_99 = "y"
    ELIDED_YEAR = "q"
    THREE_DIGIT_YEAR = "h"
    FULL_YEAR = "Y"
    NUMBER = "n"
    ILLEGIBLE = "i"
    ORDINAL = "o"
    ORDINAL_WORD = "O"
    ROMAN_UP_TO_12 = "r"
    ROMAN_UP_TO_31 = "s"
    ROMAN_YEAR = "R"
    MONTH = "M"
    WEEKDAY = "W"
    SHORT_WEEKDAY = "V"
    FEAST = "F"
    MOVABLE_FEAST = "G"
    FIXED_DAY = "K"
    DAY_COUNT = "p"
    CALENDAR = "C"
    FASCIST_ERA = "E"
    ARTICLE = "l"
    LINK = "f"
    ALTERNATIVE = "j"
    YEAR_WORD = "A"
    TIME = "t"
    SEASON = "S"
    STREET = "u"
    ORIGIN = "P"
    RECEIPT = "e"
    OTHER_NUMBER = "g"
    GREETING = "H"
    FAREWELL = "B"
    PROSE = "z"
    CAPITALISED = "X"
    WORD = "w"


class Meaning(NamedTuple):
    kind: Kind
    value: Any = None


class Token(NamedTuple):
    start: int
    end: int
    word: str
    kind: Kind
    value: Any = None


_CAPITALISED, _WORD = Meaning(Kind.CAPITALISED), Meaning(Kind.WORD)
_KINDS = {
    **{"prose": Kind.PROSE, "receipts": Kind.RECEIPT, "farewells": Kind.FAREWELL},
    **{"greetings": Kind.GREETING, "streets": Kind.STREET},
    **{"times": Kind.TIME, "year_words": Kind.YEAR_WORD, "alternatives": Kind.ALTERNATIVE},
    **{"links": Kind.LINK, "articles": Kind.ARTICLE, "other_numbers": Kind.OTHER_NUMBER},
}
_ROMAN = re.compile(r"m{0,2}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})")
_NUMERALS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_COUNTED_MONTH = re.compile(
    rf"([789]|10|vii|viii|ix|x)(?:{'|'.join(lexicon.entries('counted_month_endings'))})"
)
_STREET_ENDINGS = ("strasse", "str", "gasse", "platz", "straat", "gracht")
_MISREAD_ONE = str.maketrans("Il", "11")
_NUMBER = re.compile(r"([0-9]+)(.*)")


def fold(word: str) -> str:
    """Letters and digits alone, in lower case, without accents and with ``i`` for ``j``."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    if not letters.isalnum():
        letters = "".join(filter(str.isalnum, letters))
    return letters.replace("j", "i")


def _key(entry: str) -> str:
    return " ".join(map(fold, entry.split()))


@cache
def _names(key: str) -> dict[str, int]:
    """Of ``months``, or of ``weekdays``, where Monday is 0."""
    return {_key(name): n for name, n in lexicon.numbered(key, key == "months").items()}


def _listed() -> Iterator[tuple[str, Meaning]]:
    """Where a word is listed twice, its later meaning wins."""
    for word, number in lexicon.numbered("short_weekdays", 0).items():
        yield word, Meaning(Kind.SHORT_WEEKDAY, number)
    for key, kind in _KINDS.items():
        yield from ((word, Meaning(kind)) for word in lexicon.entries(f"datelines.{key}"))
    yield from ((season, Meaning(Kind.SEASON)) for season in lexicon.numbered("seasons"))
    days = lexicon.numbered("ordinals") | dict.fromkeys(lexicon.entries("last_day"), LAST_DAY)
    yield from ((word, Meaning(Kind.ORDINAL_WORD, day)) for word, day in days.items())
    yield from ((place, _CAPITALISED) for place in _places_named_as_weekdays())
    for calendar in ("julian", "gregorian"):
        # Alone, Julian and Greg are names.
        phrases = (entry for entry in lexicon.entries(calendar) if " " in entry)
        yield from ((phrase, Meaning(Kind.CALENDAR, calendar)) for phrase in phrases)
    for name, feast in lexicon.feast_names().items():
        moves = isinstance(FEASTS[feast], int)
        yield name, Meaning(Kind.MOVABLE_FEAST if moves else Kind.FEAST, FEASTS[feast])
    # Romans counted both ends, so the day before is the second.
    for key, meaning in (
        ("eve", Meaning(Kind.DAY_COUNT, 2)),
        ("morrow", Meaning(Kind.DAY_COUNT, 0)),
    ):
        yield from ((word, meaning) for word in lexicon.entries(key))
    yield "e f", Meaning(Kind.FASCIST_ERA)
    for key, kind in (("fixed_days", Kind.FIXED_DAY), ("months", Kind.MONTH)):
        yield from ((word, Meaning(kind, n)) for word, n in lexicon.numbered(key).items())
    yield from ((name, Meaning(Kind.WEEKDAY, n)) for name, n in _names("weekdays").items())


def _places_named_as_weekdays() -> Iterator[str]:
    for language in lexicon.languages().values():
        weekdays = lexicon.numbered_in(language.get("weekdays", ()))
        for saint in lexicon.entries_in(language.get("datelines", {}).get("saints", "")):
            yield from (f"{saint} {weekday}" for weekday in weekdays)


@cache
def entries() -> dict[str, Meaning]:
    """Every listed word and phrase, folded."""
    return {_key(entry): meaning for entry, meaning in _listed()}


@cache
def listed_as(key: str) -> frozenset[str]:
    """The words under one key of the lexicon, folded."""
    return frozenset(map(_key, lexicon.entries(key)))


@cache
def phrase_openings() -> frozenset[str]:
    """The first word of each phrase, its first two words, and so on."""
    phrases = [entry.split() for entry in entries()]
    return frozenset(" ".join(words[:n]) for words in phrases for n in range(1, len(words)))


@cache
def date_phrase_endings() -> frozenset[str]:
    """The last words of those phrases that are a date by themselves, such as Lady Day."""
    dates = (Kind.FEAST, Kind.MOVABLE_FEAST, Kind.WEEKDAY)
    return frozenset(entry.split()[-1] for entry, (kind, _) in entries().items() if kind in dates)


@cache
def _by_stem(field: str) -> dict[str, list[tuple[str, int]]]:
    stems: dict[str, list[tuple[str, int]]] = {}
    for name, number in _names(field).items():
        # Lent is not short for the Dutch "lentemaand", which nobody shortened.
        if " " not in name and not name.endswith(("maand", "monat")):
            stems.setdefault(name[:3], []).append((name, number))
    return stems


def _abbreviates(word: str, name: str) -> bool:
    """Cut short as in *Octob*, or contracted as in *Octr*."""
    letters = iter(name)
    return name.startswith(word) or (
        word[-1] in (name[-1], "b") and all(c in letters for c in word)
    )


def _abbreviated(word: str, field: str) -> int | None:
    numbers = {n for name, n in _by_stem(field).get(word[:3], ()) if _abbreviates(word, name)}
    return numbers.pop() if len(numbers) == 1 else None


def _roman(word: str) -> int:
    if not _ROMAN.fullmatch(word):
        return 0
    values = [_NUMERALS[letter] for letter in word]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=False))


def _compound_weekday(word: str) -> int | None:
    """The weekday in *Montagabend*."""
    for name, number in _by_stem("weekdays").get(word[:3], ()):
        if word.startswith(name) and entries().get(word[len(name) :]) == Meaning(Kind.TIME):
            return number
    return None


def _short_name(word: str) -> Meaning | None:
    if month := _abbreviated(word, "months"):
        return Meaning(Kind.MONTH, month)
    if (weekday := _abbreviated(word, "weekdays")) is not None:
        return Meaning(Kind.WEEKDAY if word.endswith("y") else Kind.SHORT_WEEKDAY, weekday)
    weekday = _compound_weekday(word)
    return None if weekday is None else Meaning(Kind.WEEKDAY, weekday)


def _unlisted_word(word: str) -> Meaning | None:
    if number := _roman(re.sub("(?<!^i)th$|ten$", "", word)):
        if number <= 31:
            return Meaning(Kind.ROMAN_UP_TO_12 if number <= 12 else Kind.ROMAN_UP_TO_31, number)
        if 1100 <= number < 2100 and len(word) > 2:
            return Meaning(Kind.ROMAN_YEAR, number)
    if word[:3] in _by_stem("months") or word[:3] in _by_stem("weekdays"):
        return _short_name(word)
    return Meaning(Kind.STREET) if word.endswith(_STREET_ENDINGS) else None


def _number_kind(digits: str, ending: str) -> Kind:
    number = int(digits)
    if ending:
        return Kind.ORDINAL if 1 <= number <= 31 else Kind.NUMBER
    if len(digits) == 1:
        return Kind.DIGIT if number else Kind.NUMBER
    if len(digits) == 2:
        if not 1 <= number <= 31:
            return Kind.UP_TO_99
        return Kind.UP_TO_12 if number <= 12 else Kind.UP_TO_31
    if len(digits) == 3:
        return Kind.THREE_DIGIT_YEAR if number >= 500 else Kind.NUMBER
    return Kind.FULL_YEAR if 1000 <= number < 2100 else Kind.NUMBER


@lru_cache(maxsize=1 << 16)
def look_up(written: str) -> tuple[str, Meaning]:
    """A word or number, folded, with its meaning."""
    word = fold(written)
    if not word.isalpha() and (figures := written.translate(_MISREAD_ONE)).isdecimal():
        word = fold(figures)
    if counted := _COUNTED_MONTH.fullmatch(word):
        return word, Meaning(Kind.MONTH, counted_month(_roman(counted[1]) or int(counted[1])))
    if number := _NUMBER.fullmatch(word):
        elided = written[0] in "'’‘"
        kind = Kind.ELIDED_YEAR if elided else _number_kind(number[1], number[2])
        return word, Meaning(kind, int(number[1]))
    unknown = _CAPITALISED if written[0].isupper() else _WORD
    return word, entries().get(word) or _unlisted_word(word) or unknown
