"""Which words of a text speak for an earlier or a later date, and where else they occur."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from docdater.chronology.years import span_name
from docdater.corpus.document import Document
from docdater.dating.dating_model import DatingModel
from docdater.dating.references import CHARACTERS_KEPT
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
        self._model, self._references = model, model.references.documents
        self._ends = np.array([known[1:3] for known in self._references])
        self._middle = np.median(self._ends)
        # An open date says nothing of when a word was first or last used.
        self._closed = model.evidence.archive.closed if model.evidence else self._ends[:, 0] != 0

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

    @cached_property
    def counted_within(self) -> int | None:
        """The characters of each dated document in which words are counted, if not all."""
        is_cut = any(len(known.text) >= CHARACTERS_KEPT for known in self._references)
        return CHARACTERS_KEPT if is_cut else None

    def _values(self, document: Document, read: str, pulls: list[Evidence]) -> dict[str, Any]:
        text = document.text[:SHOWN_CHARACTERS]
        # A year pulls towards itself, so it is neither an early nor a late word.
        mentions = find_years(read, self._model.timeline)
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
        found: list[dict[str, Any]] = []
        for word in words[: 5 * _LISTED_WORDS]:
            rows = self._model.references.holders(word)
            if len(rows) > _COMMON * len(self._references) + 1:
                continue
            others = [n for n in rows if self._closed[n] and self._references[n].id != document.id]
            ends = self._ends[others]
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
