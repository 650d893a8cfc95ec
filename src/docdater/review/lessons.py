"""The order in which decisions would teach the model most.

A decision dates its document's rare words. That helps the other open documents which hold them, the
more so the less sure those are, the fewer rare words they have, and the fewer dated documents hold
the word already:

    gain(d) = Σ over rare words w of d: need(w) / (2 + dated(w))²
    need(w) = Σ over the other open documents with w:
              (1 − the chance of their likeliest year) / (1 + the number of their rare words)

Each pick counts as dated for the next, so that the queue does not dwell on one subject.
A document that was put off is never picked, but still needs help.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.corpus.document import Document
from docdater.dating.answer import Answer

PICKS = 500
"""After so many, the rest follow by their gain as it then stands."""
# A word that more dated documents hold adds under half a percent of what a new one does.
_WELL_DATED = 30
_CHARACTERS = 20_000


class Lessons:
    def __init__(self, documents: Sequence[Document]) -> None:
        from sklearn.feature_extraction.text import HashingVectorizer

        words = HashingVectorizer(n_features=2**24, binary=True, norm=None, dtype=np.float32)
        hashed = words.transform(document.text[:_CHARACTERS] for document in documents)
        columns = np.unique(hashed.indices, return_inverse=True)[1].astype(np.int32)
        shape = len(documents), int(columns.max(initial=0)) + 1
        self._holds = csr_array((hashed.data, columns, hashed.indptr), shape)
        self._rows = {document.id: row for row, document in enumerate(documents)}

    def order(
        self, answers: Sequence[Answer], dated: Collection[str], postponed: Collection[str] = ()
    ) -> list[str]:
        """The ids of those ``answers`` that are not ``postponed``. ``dated`` are ids too."""
        chances = {
            one.id: one.distribution.max() for one in answers if one.distribution is not None
        }
        ids = list(chances)
        holds, known = (self._holds[[self._rows[id_] for id_ in own]] for own in (ids, dated))
        counts = known.sum(axis=0)
        useful = np.flatnonzero((counts <= _WELL_DATED) & (holds.sum(axis=0) > 1))
        holds = holds[:, useful].astype(float)
        need = (1 - np.array(list(chances.values()), float)) / (1 + holds.sum(axis=1))
        barred = np.array([id_ in postponed for id_ in ids], bool)
        return [ids[row] for row in _picks(holds, counts[useful], need, barred)]


def _picks(
    holds: csr_array,
    dated: NDArray[np.floating],
    need: NDArray[np.floating],
    barred: NDArray[np.bool_],
) -> list[int]:
    wanted, taken, picks = need @ holds, barred.copy(), []
    gains = np.zeros(len(need))
    for _ in range(min(PICKS, int(np.count_nonzero(~barred)))):
        rarity = 1 / (2.0 + dated) ** 2
        gains = np.where(taken, -np.inf, holds @ (wanted * rarity) - need * (holds @ rarity))
        best = int(gains.argmax())
        words = holds.indices[holds.indptr[best] : holds.indptr[best + 1]]
        dated[words] += 1
        wanted[words] -= need[best]
        taken[best] = True
        picks.append(best)
    return picks + [row for row in np.argsort(-gains, kind="stable").tolist() if not taken[row]]
