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

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.evidence.index import Index
from docdater.evidence.likeness import WORDS

PICKS = 500
"""After so many, the rest follow by their gain as it then stands."""
# A word that more dated documents hold adds under half a percent of what a new one does.
_WELL_DATED = 30


def teaching_order(
    index: Index, chances: Mapping[str, float], postponed: Collection[str] = ()
) -> list[str]:
    """``chances`` are of each open document's likeliest year. The ``postponed`` are left out."""
    rows = index.rows
    ids, words = [id_ for id_ in chances if id_ in rows], index.postings[WORDS]
    holds, dated = words.by_document[[rows[id_] for id_ in ids]], words.by_term @ index.closed
    useful = np.flatnonzero((dated <= _WELL_DATED) & (holds.sum(axis=0) > 1))
    holds = holds[:, useful].astype(float)
    need = (1 - np.array([chances[id_] for id_ in ids], float)) / (1 + holds.sum(axis=1))
    barred = np.array([id_ in postponed for id_ in ids], bool)
    return [ids[row] for row in _picks(holds, dated[useful], need, barred)]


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
