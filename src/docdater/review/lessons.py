"""The order in which decisions would teach the model most.

A decision helps the open documents that share its rare terms and may be of its time, as far as
they are unsure. Each pick lowers their need, so that the queue does not dwell on one group.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.corpus.document import Document
from docdater.dating.answer import Answer
from docdater.dating.correction import wording_rows

MOST = 10_000
"""The open documents that are compared in pairs. Any others follow them, the least sure first."""
PICKS = 1000
NEIGHBOURS = 30
STRONGEST_HELP = 0.7
_AT_ONCE = 500


class Lessons:
    def __init__(self, documents: Sequence[Document]) -> None:
        able = [one for one in documents if one.text.strip() and not _has_its_year(one)]
        able = able[:: -(-len(able) // MOST) or 1]
        self._rows = {document.id: row for row, document in enumerate(able)}
        self._likeness = _likeness([document.text for document in able])

    def order(self, answers: Sequence[Answer]) -> list[str]:
        """The ids of the open documents, given their present answers."""
        known = {one.id: one.distribution for one in answers if one.distribution is not None}
        picked = []
        if ids := [id_ for id_ in known if id_ in self._rows]:
            rows = [self._rows[id_] for id_ in ids]
            by_year = np.array([known[id_] for id_ in ids], np.float32)
            picked = [ids[row] for row in _picks(self._likeness[rows][:, rows], by_year)]
        return list(dict.fromkeys(picked + sorted(known, key=lambda id_: known[id_].max())))


def _has_its_year(document: Document) -> bool:
    return not document.date.undated and document.date.earliest == document.date.latest


def _likeness(texts: Sequence[str]) -> csr_array:
    """From 0 to 1, for each text's nearest. It is 1 for the closest tenth of nearest pairs."""
    if len(texts) < 2:
        return csr_array((len(texts), len(texts)), dtype=np.float32)
    rows, count = wording_rows(texts), min(NEIGHBOURS, len(texts) - 1)
    postings, nearest, cosines = rows.T.tocsr(), [], []
    for start in range(0, len(texts), _AT_ONCE):
        part = (rows[start : start + _AT_ONCE] @ postings).toarray()
        np.fill_diagonal(part[:, start:], 0)
        nearest.append(np.argpartition(-part, count)[:, :count].copy())
        cosines.append(np.take_along_axis(part, nearest[-1], axis=1))
    values = np.vstack(cosines)
    values = np.minimum(values / max(np.quantile(values.max(axis=1), 0.9), 1e-9), 1) ** 2
    starts = np.arange(len(texts) + 1) * count
    return csr_array((values.ravel(), np.vstack(nearest).ravel(), starts), (len(texts),) * 2)


def _picks(likeness: csr_array, by_year: NDArray[np.float32]) -> list[int]:
    roots, helps = np.sqrt(by_year), likeness.astype(float)
    for row, (start, end) in enumerate(zip(helps.indptr, helps.indptr[1:], strict=False)):
        helps.data[start:end] *= STRONGEST_HELP * roots[helps.indices[start:end]] @ roots[row]
    need = (1 - by_year.max(axis=1).astype(float)).clip(0)
    surprise, left, picks = np.sqrt(need), np.ones(len(need), bool), []
    for _ in range(min(PICKS, len(need))):
        best = int(np.where(left, surprise * (helps @ need), -1).argmax())
        own = slice(*helps.indptr[best : best + 2])
        need[helps.indices[own]] *= 1 - helps.data[own]
        need[best], left[best] = 0, False
        picks.append(best)
    return picks
