"""What an edition calls a letter by: who wrote it to whom, and its number."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from docdater.corpus.reading.columns import fold
from docdater.evidence.case import Case

_COLUMNS = (
    "sender from author writer absender mittente expediteur",
    "recipient to addressee receiver empfanger destinatario destinataire",
    "number letternumber letterno no nr nummer briefnummer numero",
)
_FORENAMES = re.compile(r"(?!(?:Jr|Sr|Ltd|Inc|Co|Esq)\b)(?:[^\W\d_]+[.\s'’-]*){1,6}")


class Caption(NamedTuple):
    sender: str = ""
    recipient: str = ""
    number: str = ""

    @classmethod
    def of(cls, case: Case) -> Self:
        dates = set(map(fold, case.document.date_columns))
        cells = (
            (case.values(name) for name in names.split() if name not in dates) for names in _COLUMNS
        )
        return cls(*("; ".join(next(filter(None, each), [])) for each in cells))


def principal_in(captions: Sequence[Sequence[str]]) -> str:
    """The person whose correspondence this is, and whom a citation need not name, if any."""
    named = Counter(name for caption in captions for name in dict.fromkeys(caption[:2]) if name)
    return next((name for name, count in named.most_common(1) if 2 * count > len(captions)), "")


def as_spoken(name: str) -> str:
    """With the forenames first.

    >>> as_spoken("Lyell, Charles"), as_spoken("Smith, Elder & Co")
    ('Charles Lyell', 'Smith, Elder & Co')
    """
    # An edition may tell namesakes apart by a letter in brackets.
    surname, _, forenames = re.sub(r" \(\w\)$", "", name).partition(", ")
    return f"{forenames} {surname}" if _FORENAMES.fullmatch(forenames) else name
