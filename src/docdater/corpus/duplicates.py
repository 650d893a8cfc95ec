"""Copies of one text: the same words, a draft, a carbon or a second scan.

A bottom-k MinHash sketch of each text proposes pairs in linear time, and an alignment of the two
texts confirms them.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

SHINGLE = 8
SKETCH = 128
"""The smallest hashes that stand for a text."""
SHARED = 0.2
"""The part of a sketch that another must share. One wrong letter in eight leaves about a third."""
FEWEST_SHARED = 16
ALIKE = 0.8
"""The part of two texts that must align. Unrelated texts of one language reach about a half."""
COMMONEST = 50
"""A shingle in more texts than this is a formula, and no sign of copying."""

_ALIGNED_CHARACTERS = 20_000
_NOT_LETTERS = re.compile(r"[\W_]+")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def find_copies(texts: Sequence[str]) -> NDArray[np.int64]:
    """A number for each text, which its copies share."""
    first: dict[str, int] = {}
    plain = (" ".join(text.casefold().split()) for text in texts)
    same = [(row, first.setdefault(text, row)) for row, text in enumerate(plain)]
    rows = list(first.values())
    near = [(rows[a], rows[b]) for a, b in _near_pairs(list(first))]
    # Texts that chain together by the hundred are filled-in forms, and not copies.
    families = linked(near, len(texts))
    sizes = np.bincount(families)
    copies = [pair for pair in near if sizes[families[pair[0]]] <= _largest_family(len(rows))]
    return linked(same + copies, len(texts))


def linked(links: Sequence[tuple[int, int]], count: int) -> NDArray[np.int64]:
    """Number ``count`` documents, so that those joined by a chain of links share a number."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ends = np.array(links, dtype=np.int64).reshape(-1, 2).T
    graph = coo_array((np.ones(len(links)), tuple(ends)), shape=(count, count))
    return connected_components(graph, directed=False)[1].astype(np.int64)


def _largest_family(texts: int) -> int:
    return min(COMMONEST, max(texts // 5, 4))


def _near_pairs(texts: list[str]) -> Iterator[tuple[int, int]]:
    from rapidfuzz.distance import Indel
    from scipy.sparse import csr_array, triu

    letters = [_NOT_LETTERS.sub("", text) for text in texts]
    sketches = [_sketch(text) for text in letters]
    sizes = np.array([len(sketch) for sketch in sketches], dtype=np.int64)
    hashes = np.unique_all(np.concatenate([np.empty(0, np.uint64), *sketches]))
    telling = (hashes.counts <= COMMONEST)[hashes.inverse_indices].astype(np.float32)
    places = telling, hashes.inverse_indices, np.concatenate([[0], sizes.cumsum()])
    held = csr_array(places, shape=(len(texts), len(hashes.values)))
    held.eliminate_zeros()
    shared = triu(held @ held.T, k=1).tocoo()
    enough = np.maximum(SHARED * np.maximum(sizes[shared.row], sizes[shared.col]), FEWEST_SHARED)
    likely = shared.data >= enough
    for a, b in zip(shared.row[likely].tolist(), shared.col[likely].tolist(), strict=True):
        openings = (letters[row][:_ALIGNED_CHARACTERS] for row in (a, b))
        if Indel.normalized_similarity(*openings, score_cutoff=ALIKE):
            yield a, b


def _sketch(letters: str) -> NDArray[np.uint64]:
    codes = np.frombuffer(letters.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.uint64)
    hashes = np.zeros(max(len(codes) - SHINGLE + 1, 0), np.uint64)
    for offset in range(SHINGLE):
        hashes = (hashes + codes[offset : offset + len(hashes)]) * _MULTIPLIER
    hashes.sort()
    return hashes[np.diff(hashes, prepend=np.uint64(0)) > 0][:SKETCH].copy()
