"""Which words of a text speak for an earlier or a later date, and where else they occur."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from docdater.chronology.years import span_name
from docdater.corpus.document import Document
from docdater.dating.dating_model import DatingModel
from docdater.dating.known import CHARACTERS_KEPT
from docdater.evidence.likeness import WORDS
from docdater.features.years import find_years
from docdater.models.base import Evidence, Explains

SHOWN_CHARACTERS = 20_000
_HIGHLIGHTS = 60
_LISTED_WORDS = 4
_TEXTS_AT_ONCE = 100
# A word that a larger share of the dated documents holds convinces nobody.
_COMMON = 0.1
_SHORTEST = 3


class WordEvidence:
    def __init__(self, model: DatingModel) -> None:
        self._model, self._index = model, model.evidence.index
        years = self._index.dates.ends[self._index.closed, :, 0]
        self._middle = np.median(years) if len(years) else 0

    def of(self, documents: Sequence[Document]) -> Iterator[dict[str, Any]]:
        """Only the part of a text that is shown is explained, since every token costs memory."""
        model = self._model
        for start in range(0, len(documents), _TEXTS_AT_ONCE):
            some = documents[start : start + _TEXTS_AT_ONCE]
            texts = [model.featuriser.prepare(one.text[:SHOWN_CHARACTERS]) for one in some]
            pulls: list[list[Evidence]] = [[] for _ in some]
            if isinstance(model.model, Explains):
                pulls = model.model.explain_all(texts)
            yield from map(self._values, some, texts, pulls)

    @property
    def counted_within(self) -> int | None:
        """The characters of each dated document in which words are counted, if not all."""
        model = self._model
        texts = (known.text for known in model.references.documents if model.format_version == 1)
        return CHARACTERS_KEPT if any(len(text) >= CHARACTERS_KEPT for text in texts) else None

    def _values(self, document: Document, read: str, pulls: list[Evidence]) -> dict[str, Any]:
        text = document.text[:SHOWN_CHARACTERS]
        # A year pulls towards itself, so it is neither an early nor a late word.
        mentions = find_years(read, self._index.timeline) if self._index.timeline else []
        starts = {mention.start for mention in mentions}
        pulls = [one for one in pulls if one.start not in starts and text[one.start].isalpha()]
        totals: dict[str, float] = {}
        spellings: dict[str, str] = {}
        for start, end, pull in pulls:
            word = spellings.setdefault(text[start:end].lower(), text[start:end])
            totals[word] = totals.get(word, 0) + pull
        ranked = sorted((word for word in totals if len(word) >= _SHORTEST), key=totals.__getitem__)
        return {
            "text": _segments(text, pulls),
            "cut": len(document.text) > len(text),
            "named": sorted({mention.year for mention in mentions}),
            "earlier": self._attested([word for word in ranked if totals[word] < 0], -1, document),
            "later": self._attested(
                [word for word in ranked[::-1] if totals[word] > 0], 1, document
            ),
        }

    def _attested(self, words: list[str], side: int, document: Document) -> list[dict[str, Any]]:
        """The first few whose other documents lie mostly on that ``side`` of the middle year."""
        found, index = list[dict[str, Any]](), self._index
        for word in words[: 5 * _LISTED_WORDS]:
            rows = index.holders(WORDS, word.casefold())
            if len(rows) > _COMMON * index.closed.sum() + 1:
                continue
            others = [row for row in rows.tolist() if index.ids[row] != document.id]
            ends = index.dates.ends[others, :, 0]
            if others and side * (np.median(ends) - self._middle) > 0:
                span = span_name(int(ends.min()), int(ends.max()))
                found.append({"word": word, "documents": len(others), "span": span})
            if len(found) == _LISTED_WORDS:
                break
        return found


def _segments(text: str, pulls: list[Evidence]) -> list[Any]:
    """Plain strings and ``[word, pull]`` pairs; offsets would count differently in a browser."""
    count = min(_HIGHLIGHTS, max(5, len(pulls) // 8))
    segments: list[Any] = []
    position = 0
    for start, end, pull in sorted(sorted(pulls, key=lambda one: -abs(one.pull))[:count]):
        segments += [text[position:start], [text[start:end], round(pull, 3)]]
        position = end
    return [*segments, text[position:]]
