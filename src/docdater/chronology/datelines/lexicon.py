"""What a word or a number can be in a date."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from docdater.chronology.datelines import languages
from docdater.chronology.datelines.languages import LANGUAGES, Language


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
    GREETING = "H"
    FAREWELL = "B"
    PROSE = "z"
    CAPITALISED = "X"
    WORD = "w"


class Meaning(NamedTuple):
    kind: Kind
    value: Any = None


_CAPITALISED, _WORD = Meaning(Kind.CAPITALISED), Meaning(Kind.WORD)
_ROMAN = re.compile(r"m{0,2}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})")
_NUMERALS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_COUNTED_MONTH = re.compile(
    rf"([789]|10|vii|viii|ix|x)(?:{'|'.join(languages.COUNTED_MONTH_ENDINGS.split())})"
)
_STREET_ENDINGS = ("strasse", "str", "gasse", "platz", "straat", "gracht")
_NUMBER = re.compile(r"([0-9]+)(.*)")


def fold(word: str) -> str:
    """Letters and digits alone, in lower case, without accents and with ``i`` for ``j``."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    if not letters.isalnum():
        letters = "".join(filter(str.isalnum, letters))
    return letters.replace("j", "i")


def numbered(groups: str, first: int = 1) -> Iterator[tuple[str, int]]:
    for number, group in enumerate(groups.split(","), first):
        yield from ((word, number) for word in group.split())


def _key(entry: str) -> str:
    return " ".join(fold(word) for word in re.split("[- ]", entry))


@cache
def _names(field: str, width: str) -> dict[str, int]:
    """The names of ``months`` or ``days``. The wide ones include the old forms."""
    from babel import Locale

    names: dict[str, int] = {}
    for code, language in LANGUAGES.items():
        known = getattr(Locale(code), field)["format"][width]
        names |= {_key(name): number for number, name in known.items()}
        if width == "wide":
            old = numbered(language.months) if field == "months" else numbered(language.weekdays, 0)
            names |= {_key(name): number for name, number in old}
    return names


def _groups(language: Language) -> Iterator[tuple[str, Meaning]]:
    """Where two groups hold the same word, the later one wins."""
    yield language.prose, Meaning(Kind.PROSE)
    yield language.farewells, Meaning(Kind.FAREWELL)
    yield language.greetings, Meaning(Kind.GREETING)
    yield language.streets, Meaning(Kind.STREET)
    yield language.seasons, Meaning(Kind.SEASON)
    yield language.times, Meaning(Kind.TIME)
    yield language.year_words, Meaning(Kind.YEAR_WORD)
    yield language.alternatives, Meaning(Kind.ALTERNATIVE)
    yield language.links, Meaning(Kind.LINK)
    yield language.articles, Meaning(Kind.ARTICLE)
    yield language.julian, Meaning(Kind.CALENDAR, "julian")
    yield language.gregorian, Meaning(Kind.CALENDAR, "gregorian")
    for word, number in numbered(language.ordinals):
        yield word, Meaning(Kind.ORDINAL_WORD, number)
    for day, words in language.fixed_feasts.items():
        yield words, Meaning(Kind.FEAST, day)
    for days, words in language.movable_feasts.items():
        yield words, Meaning(Kind.MOVABLE_FEAST, days)


@cache
def entries() -> dict[str, Meaning]:
    """Every listed word and phrase, folded."""
    groups = [group for language in LANGUAGES.values() for group in _groups(language)]
    groups += [(words, Meaning(Kind.FIXED_DAY, day)) for day, words in languages.FIXED_DAYS.items()]
    groups += [(words, Meaning(Kind.DAY_COUNT, n)) for n, words in languages.DAY_COUNTS.items()]
    groups += [("e-f", Meaning(Kind.FASCIST_ERA))]
    months = _names("months", "abbreviated") | _names("months", "wide")
    return (
        {name: Meaning(Kind.SHORT_WEEKDAY, n) for name, n in _names("days", "abbreviated").items()}
        | {_key(word): meaning for words, meaning in groups for word in words.split()}
        | {name: Meaning(Kind.MONTH, n) for name, n in months.items()}
        | {name: Meaning(Kind.WEEKDAY, n) for name, n in _names("days", "wide").items()}
    )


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
    for name, number in _names(field, "wide").items():
        if " " not in name:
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
    for name, number in _by_stem("days").get(word[:3], ()):
        if word.startswith(name) and entries().get(word[len(name) :]) == Meaning(Kind.TIME):
            return number
    return None


def _short_name(word: str) -> Meaning | None:
    if month := _abbreviated(word, "months"):
        return Meaning(Kind.MONTH, month)
    if (weekday := _abbreviated(word, "days")) is not None:
        return Meaning(Kind.WEEKDAY if word.endswith("y") else Kind.SHORT_WEEKDAY, weekday)
    weekday = _compound_weekday(word)
    return None if weekday is None else Meaning(Kind.WEEKDAY, weekday)


def _unlisted_word(word: str) -> Meaning | None:
    if number := _roman(word.removesuffix("ten")):
        if number <= 31:
            return Meaning(Kind.ROMAN_UP_TO_12 if number <= 12 else Kind.ROMAN_UP_TO_31, number)
        if 1100 <= number < 2100 and len(word) > 2:
            return Meaning(Kind.ROMAN_YEAR, number)
    if word[:3] in _by_stem("months") or word[:3] in _by_stem("days"):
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
    if counted := _COUNTED_MONTH.fullmatch(word):
        return word, Meaning(Kind.MONTH, (_roman(counted[1]) or int(counted[1])) + 2)
    if number := _NUMBER.fullmatch(word):
        elided = written[0] in "'’‘"
        kind = Kind.ELIDED_YEAR if elided else _number_kind(number[1], number[2])
        return word, Meaning(kind, int(number[1]))
    unknown = _CAPITALISED if written[0].isupper() else _WORD
    return word, entries().get(word) or _unlisted_word(word) or unknown
