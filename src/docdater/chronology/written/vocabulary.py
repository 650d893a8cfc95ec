"""The lexicon's words, as patterns for lower-case text without accents."""

import re
import unicodedata
from collections.abc import Iterable

from docdater.chronology import lexicon

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_LAST_CENTURY = 21


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of ``words``, trying the longest first."""
    return f"(?:{'|'.join(sorted(set(words), key=lambda word: (-len(word), word)))})"


def phrase_of(text: str) -> str:
    """With spaces between its words, as the lexicon has it."""
    return re.sub(r"[-.' ]+", " ", text)


def _bare(text: str) -> str:
    return unicodedata.normalize("NFD", text).translate(_ACCENTS)


def _numbers(key: str, first: int = 1) -> dict[str, int]:
    return {_bare(entry).replace(" ", "-"): n for entry, n in lexicon.numbered(key, first).items()}


def _phrases(entries: Iterable[str]) -> str:
    return any_of(map(_bare, entries)).replace(" ", "[-.' ]+")


def _pattern(key: str, *signs: str) -> str:
    return f"(?:{'|'.join([*dict.fromkeys(map(_bare, lexicon.values(f'cells.{key}'))), *signs])})"


MONTHS = _numbers("months")
REPUBLICAN_MONTHS = _numbers("republican_months")
FIXED_DAYS = _numbers("fixed_days")
"""The Kalends, the Nones and the Ides."""
ROMAN = lexicon.numbered_in(
    [
        *("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi"),
        *("xii", "xiii", "xiv", "xv", "xvi", "xvii", "xviii", "xix", "xx", "xxi"),
    ]
)
ORDINALS = ROMAN | {word: n for word, n in _numbers("ordinals").items() if n <= _LAST_CENTURY}
HUNDREDS = _numbers("hundreds")
TENS = _numbers("tens")
FRACTIONS = _numbers("fractions")
THIRDS = _numbers("thirds")
SEASONS = _numbers("seasons")
FEASTS = {_bare(name): feast for name, feast in lexicon.feast_names().items()}
FEAST_WORDS = {feast: f"feast{feast.replace('_', '')}" for feast in FEASTS.values()}
"""The one word that stands for each feast, whichever of its names was written."""
WEEKDAYS = {
    # A shorter one, such as "so" or "di", is likelier to be another word.
    word: n
    for word, n in (_numbers("short_weekdays", 0) | _numbers("weekdays", 0)).items()
    if len(word) > 2 and word not in MONTHS and "-" not in word
}

MONTH = any_of(MONTHS)
ROMAN_MONTH = any_of(word for word, n in ROMAN.items() if n <= 12)
DAY = r"(?:3[01]|[12]\d|0?[1-9])"
NUMBERED_MONTH = r"(?:1[0-2]|0?[1-9])"
FEAST = _phrases(FEASTS)
SEASON = any_of([*SEASONS, "feast[a-z]+"])
WINTER = any_of(word for word, n in SEASONS.items() if n == 4)
WEEKDAY = any_of(WEEKDAYS)
ARTICLE = _pattern("article")
ELIDED_ARTICLE = _pattern("elided_article")
ORDINAL_ENDING = _pattern("ordinal_ending")
DECADE_ENDING = _pattern("decade_ending")
YEARS = _pattern("years")
LAST = _pattern("last")
CENTURY = rf"{_pattern('century')}\.?"
SHORT_CENTURY = _pattern("short_century")
"""An abbreviation that means a century only beside a Roman numeral or an ordinal."""
EVE = _phrases(lexicon.entries("eve"))
MORROW = _phrases(lexicon.entries("morrow"))
DAYS_BEFORE = _pattern("days_before")

ABOUT = rf"{_pattern('about', '±')}\.?"
BEFORE = _pattern("before", "<=?", "≤")
AFTER = _pattern("after", ">=?", "≥")
OR_EARLIER = _pattern("or_earlier")
OR_LATER = _pattern("or_later")
PRESENT = _pattern("present")
BETWEEN = _pattern("between")
UNTIL = _pattern("until")
OR = _pattern("or")
AND = _pattern("and", OR)
NOT = _pattern("not")

UNDATED = _pattern("undated")
NO_PLACE = _pattern("no_place")
CORRECTION = _pattern("correction", "=")
BULK = _pattern("bulk")
INFERRED = _pattern("inferred")
ASIDE = _pattern("aside", "!")

BCE = _pattern("bce")
CE = _pattern("ce")
JULIAN = _phrases(lexicon.entries("julian"))
GREGORIAN = _phrases(lexicon.entries("gregorian"))
COUNTED_MONTH_ENDING = any_of(lexicon.entries("counted_month_endings"))
EVE_OF = _pattern("eve_of")
SOON = _pattern("soon")
