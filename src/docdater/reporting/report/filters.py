"""The filters and thresholds of the table, which the app's server and every page read from here."""

import re
import unicodedata
from typing import Any, NamedTuple

from docdater.dating.footnotes.argument import SURE

LIKELY = 0.5
ROWS_A_PAGE = 25
COMMON_VALUES = 10


class Show(NamedTuple):
    """A document passes if it has any of the ``statuses``, or any of the ``flags`` is set."""

    label: str
    statuses: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


SHOWS = {
    "all": Show("All documents"),
    "open": Show("Open", ("undated", "vague")),
    "undated": Show("Undated", ("undated",)),
    "vague": Show("Vaguely dated", ("vague",)),
    "dated": Show("Dated", ("dated",)),
    "decided": Show("Decided", ("decided",)),
    "accepted": Show("Accepted from the model", ("accepted",)),
    "postponed": Show("Put off", ("postponed",)),
    "warned": Show("With a warning", flags=("warning", "suspect")),
    "suspect": Show("Suspect dates", flags=("suspect",)),
    "changed": Show("Decision withheld", flags=("changed",)),
    "against": Show("Decided against a fact", flags=("against",)),
}
CHANCES = {
    "sure": (f"Sure: {SURE:.0%} or more", SURE, 2),
    "likely": (f"Likely: {LIKELY * 100:.0f}–{SURE:.0%}", LIKELY, SURE),
    "unsure": (f"Unsure: under {LIKELY:.0%}", 0, LIKELY),
}
"""A label, the least chance, and the first that is too great."""
LETTERS = {
    "ß": "ss",
    "ς": "σ",
    "ſ": "s",
    "ł": "l",
    "ø": "o",
    "đ": "d",
    "ħ": "h",
    "ı": "i",
    "æ": "ae",
    "œ": "oe",
}
"""What a search takes these for. Unicode has no accent to take off them."""

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNACCENTED = re.compile(f"[{''.join(LETTERS)}]")


def folded(text: str) -> str:
    """As it is searched."""
    text = text.lower()
    if text.isascii():
        return text
    return _UNACCENTED.sub(
        lambda letter: LETTERS[letter[0]], _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    )


def filter_values() -> dict[str, Any]:
    return {
        "shows": {name: show._asdict() for name, show in SHOWS.items()},
        "chances": CHANCES,
        "letters": LETTERS,
        "rowsAPage": ROWS_A_PAGE,
        "commonValues": COMMON_VALUES,
    }
