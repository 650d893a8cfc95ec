"""The dated documents that a model learnt from, kept as evidence."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from docdater.chronology.timeline import Labels

CHARACTERS_KEPT = 6000
_ROWS_AT_ONCE = 256


class Reference(NamedTuple):
    id: str
    earliest: int
    latest: int
    text: str


class References:
    """Parsed only on first use, since dating alone does not need them."""

    def __init__(self, packed: bytes | str) -> None:
        self._packed = packed

    @classmethod
    def of(cls, ids: Sequence[str], labels: Labels, texts: Sequence[str]) -> Self:
        rows = zip(ids, labels.tolist(), texts, strict=True)
        return cls(json.dumps([[id_, *label, text[:CHARACTERS_KEPT]] for id_, label, text in rows]))

    @cached_property
    def documents(self) -> list[Reference]:
        return [Reference(*row) for row in json.loads(self._packed)]

    def nearest(
        self, ids: Sequence[str], texts: Sequence[str], count: int = 3
    ) -> list[list[tuple[int, float]]]:
        """For each text, positions in ``documents`` with their cosine in word TF-IDF."""
        (words, columns), position, nearest = self._index, self._positions, []
        for start in range(0, len(texts), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            openings = [text[:CHARACTERS_KEPT] for text in texts[rows]]
            similarities = (words.transform(openings) @ columns).toarray()
            for id_, opening, cosines in zip(ids[rows], openings, similarities, strict=True):
                if (id_, opening) in position:
                    cosines[position[id_, opening]] = 0
                best = np.argsort(-cosines, kind="stable")[:count]
                nearest.append([(int(n), float(cosines[n])) for n in best if cosines[n] > 0])
        return nearest

    def holders(self, word: str) -> list[int]:
        """The positions in ``documents`` of those that hold the word, in any letter case."""
        words, columns = self._index
        term = words.vocabulary_.get(word.lower())
        return [] if term is None else columns[term].indices.tolist()

    @cached_property
    def _index(self) -> tuple[Any, Any]:
        """The vectoriser, and words × documents."""
        from docdater.models.tfidf import fit_tfidf

        words, matrix = fit_tfidf([document.text for document in self.documents], sublinear_tf=True)
        return words, matrix.T.tocsr()

    @cached_property
    def _positions(self) -> dict[tuple[str, str], int]:
        return {(document.id, document.text): n for n, document in enumerate(self.documents)}
