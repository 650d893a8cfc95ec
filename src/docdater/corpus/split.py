"""Holding documents out, in proportion along the timeline."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels
from docdater.corpus.duplicates import linked


def group_numbers(copies: NDArray, groups: Sequence[Hashable] | None = None) -> NDArray:
    """One number for documents that must stay together: copies of a text, or one group.

    ``copies`` comes from ``find_copies``. A group that is empty or ``None`` ties nothing.
    """
    first: dict[Hashable, int] = {}
    leaders = np.unique(copies, return_index=True)[1][copies]
    links = list(enumerate(leaders.tolist()))
    for row, group in enumerate(() if groups is None else groups):
        if group not in (None, ""):
            links.append((row, first.setdefault(group, row)))
    return linked(links, len(copies))


def hold_out(labels: Labels, groups: NDArray, share: float, seed: int) -> NDArray[np.bool_]:
    """Mark about ``share`` of each label's groups, always leaving one of them to train on.

    Rounding is carried from one label to the next, so that many small years still give
    ``share`` together.
    """
    random = np.random.default_rng(seed)
    units, firsts = np.unique(groups, return_index=True)
    strata = np.unique(labels[firsts], axis=0, return_inverse=True)[1].ravel()
    held: list[int] = []
    owed = 0.0
    for stratum in (units[strata == number] for number in range(strata.max() + 1)):
        owed += share * len(stratum)
        count = min(round(owed), len(stratum) - 1)
        held += random.permutation(stratum)[:count].tolist()
        owed -= count
    return np.isin(groups, held)


def deal_folds(labels: Labels, groups: NDArray, folds: int, seed: int) -> NDArray[np.int64]:
    """A fold for each document. Groups go to the emptiest fold: the large first, then by date."""
    _, firsts, group_of, sizes = np.unique_all(groups)
    ties = np.random.default_rng(seed).random(len(firsts))
    loads, fold_of = [0] * folds, np.empty(len(firsts), np.int64)
    for group in np.lexsort((ties, labels[firsts].sum(axis=1), -sizes)):
        fold_of[group] = emptiest = loads.index(min(loads))
        loads[emptiest] += sizes[group]
    return fold_of[group_of]
