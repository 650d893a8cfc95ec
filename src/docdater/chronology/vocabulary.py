"""The words of written dates, as patterns for lower-case text without accents.

They are gathered from the files in ``written/languages``, one for each language.
"""

import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of ``words``, trying the longest first."""
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


def _numbered(*spellings: str) -> dict[str, int]:
    """Number each group of spellings, starting at one."""
    return {word: n for n, group in enumerate(spellings, 1) for word in group.split()}


def _language(path: Path) -> dict[str, Any]:
    text = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
    return tomllib.loads(text.translate(dict.fromkeys(range(0x300, 0x370))))


_FOLDER = Path(__file__).parent / "written" / "languages"
_LANGUAGES = [_language(path) for path in sorted(_FOLDER.glob("*.toml"))]


def _numbers(key: str) -> dict[str, int]:
    return {word: n for one in _LANGUAGES for word, n in _numbered(*one.get(key, ())).items()}


def _pattern(key: str, *signs: str) -> str:
    patterns = dict.fromkeys(one[key] for one in _LANGUAGES if key in one)
    return f"(?:{'|'.join([*patterns, *signs])})"


MONTHS = _numbers("months")
REPUBLICAN_MONTHS = _numbers("republican_months")
FIXED_DAYS = _numbers("fixed_days")
"""The Kalends, the Nones and the Ides."""
ROMAN = _numbered(
    *("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi"),
    *("xii", "xiii", "xiv", "xv", "xvi", "xvii", "xviii", "xix", "xx", "xxi"),
)
ORDINALS = ROMAN | _numbers("ordinals")
HUNDREDS = _numbers("hundreds")
TENS = _numbers("tens")
FRACTIONS = _numbers("fractions")
THIRDS = _numbers("thirds")
SEASONS = _numbers("seasons")
FEAST_NAMES = {
    name.strip(): feast.replace("_", "")
    for one in _LANGUAGES
    for feast, names in one.get("feasts", {}).items()
    for name in names.split(",")
}
"""For each name of a feast, the one word that stands for it."""

MONTH = any_of(MONTHS)
ROMAN_MONTH = any_of(word for word, n in ROMAN.items() if n <= 12)
DAY = r"(?:3[01]|[12]\d|0?[1-9])"
NUMBERED_MONTH = r"(?:1[0-2]|0?[1-9])"
SEASON = any_of({*SEASONS, *FEAST_NAMES.values()})
WINTER = any_of(word for word, n in SEASONS.items() if n == 4)
WEEKDAY = _pattern("weekday")
ARTICLE = _pattern("article")
ELIDED_ARTICLE = _pattern("elided_article")
ORDINAL_ENDING = _pattern("ordinal_ending")
DECADE_ENDING = _pattern("decade_ending")
YEARS = _pattern("years")
LAST = _pattern("last")
CENTURY = rf"{_pattern('century')}\.?"
SHORT_CENTURY = _pattern("short_century")
"""An abbreviation that means a century only beside a Roman numeral or an ordinal."""
EVE = _pattern("eve")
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
JULIAN = _pattern("julian")
GREGORIAN = _pattern("gregorian")

# The last four months were also written by their place in the Roman year: 8bre is October.
COUNTED_MONTHS = {
    **{"7": "sep", "8": "oct", "9": "nov", "10": "dec"},
    **{"vii": "sep", "viii": "oct", "ix": "nov", "x": "dec"},
}
COUNTED_MONTH_ENDING = _pattern("counted_month_ending")
