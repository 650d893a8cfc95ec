"""Dating documents that facts tie together, by passing messages along the ties, day by day.

Where the ties form no loop, the sum-product algorithm gives each document its exact chances. A tie
that would close a loop passes on only what its partner knows by itself.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from docdater.chronology.almanac import Almanac
from docdater.chronology.day_distribution import likeliest
from docdater.chronology.distribution import normalised
from docdater.evidence.relations import Edge

Days: TypeAlias = NDArray[np.floating]
"""A weight for each day of an almanac. Only what is impossible has none."""

# A running sum still tells this much from nothing.
_LEAST = 1e-14
SHARED_ERROR = 0.25
"""The chance that all the documents of a long chain err alike, so that their number is no proof."""
_SHORT_GAP = 30
"""In days. In a long chain, each tenfold longer gap is as likely as the one before."""


class Spread(NamedTuple):
    """How far apart two documents are that belong together."""

    widths: NDArray[np.int64]
    """In days: the longest gap of each class but the last."""
    chances: NDArray[np.floating]

    @classmethod
    def in_a_chain(cls, length: float) -> "Spread":
        """Of two documents that are only put in order. ``length`` is from 0 for a pair to 1.

        Whoever orders many documents orders neighbours, whether these are days or years apart.
        """
        widths = 3 ** np.arange(1, 14)
        chances = np.diff(widths, prepend=-0.5) * (widths * 2 / 3 + _SHORT_GAP) ** -length
        return cls(widths[:-1], chances / chances.sum())

    def steps(self, days: int) -> Iterator[tuple[int, float]]:
        """Each width, and how much likelier a gap up to it is than one of the next class."""
        widths = np.append(self.widths, max(days, 3 * self.widths[-1]))
        heights = np.minimum.accumulate(self.chances / np.diff(widths, prepend=-0.5))
        kept = np.searchsorted(widths, days) + 1
        widths, heights = widths[:kept], heights[:kept]
        return zip(widths.tolist(), (-np.diff(heights, append=0)).tolist(), strict=True)


@dataclass(frozen=True)
class Solution:
    messages: list[tuple[Edge, Days]]
    """Each is to the edge's ``id``, and lacks all that that document has said."""
    best_days: dict[str, int]
    """Days that agree with every hard tie, for the documents that have one."""
    broken: list[Edge]
    """Those that no days can satisfy beside the others. They are left out."""


def solve(
    edges: Sequence[Edge],
    beliefs: Mapping[str, Days],
    spread: Spread,
    days: Almanac,
    are_inferred: bool = False,
) -> Solution:
    """``beliefs`` is when each document was written, by all that is known but these ties.

    Where those ``are_inferred`` by one model, its errors are not independent.
    """
    bounds, kept, broken = _Bounds(beliefs), list[Edge](), list[Edge]()
    # The narrowest ties say most, and so are the last to be given up.
    for edge in sorted(edges, key=lambda edge: (edge.is_order, edge.most - edge.least)):
        (kept if bounds.add(edge) else broken).append(edge)
    fixed = {id_ for id_, belief in beliefs.items() if _is_fixed(belief)}
    own = {id_: bounds.cut(id_, belief) for id_, belief in beliefs.items()}
    chained = [edge for edge in kept if edge.is_order and fixed.isdisjoint((edge.id, edge.other))]
    inner = len({edge.id for edge in chained} & {edge.other for edge in chained})
    length, pairs = inner / (inner + 2), {frozenset((edge.id, edge.other)) for edge in chained}

    def tell(belief: Days, edge: Edge) -> Days:
        is_chained = length and frozenset((edge.id, edge.other)) in pairs
        return _told(
            belief,
            edge,
            spread if edge.is_close else Spread.in_a_chain(length) if is_chained else None,
        )

    heard, chances = _sum_product(*_spanning(kept, fixed), own, tell)
    along: dict[str, list[int]] = {}
    for number, (edge, _) in enumerate(heard):
        if length and are_inferred and frozenset((edge.id, edge.other)) in pairs:
            along.setdefault(edge.id, []).append(number)
    for id_, numbers in along.items():
        edges, messages = zip(*(heard[number] for number in numbers), strict=True)
        nearest = [_told(own[edge.other], edge, None) for edge in edges]
        doubted = _doubted(chances[id_], messages, nearest, length * SHARED_ERROR)
        for number, edge, message in zip(numbers, edges, doubted, strict=True):
            heard[number] = edge, message
    return Solution(heard, bounds.best_days(chances, days), broken)


def _sum_product(
    tree: Sequence[Edge],
    loops: Sequence[Edge],
    own: Mapping[str, Days],
    tell: Callable[[Days, Edge], Days],
) -> tuple[list[tuple[Edge, Days]], dict[str, Days]]:
    """The message along each edge, both ways, and each document's chances."""
    heard, chances = [(edge, tell(_once(edge, own), edge)) for edge in loops], dict(own)
    for edge, message in heard:
        chances[edge.id] = _scaled(chances[edge.id] * message)
    inward: dict[str, Days] = {}
    for edge in reversed(tree):
        inward[edge.id] = tell(chances[edge.id], edge.turned())
        chances[edge.other] = _scaled(chances[edge.other] * inward[edge.id])
        heard.append((edge.turned(), inward[edge.id]))
    for edge in tree:
        message = tell(_without(chances[edge.other], inward[edge.id]), edge)
        chances[edge.id] = _scaled(chances[edge.id] * message)
        heard.append((edge, message))
    return heard, chances


def _doubted(
    chances: Days, messages: Sequence[Days], nearest: Sequence[Days], doubt: float
) -> list[Days]:
    """``messages`` that leave a chance of ``doubt`` to those of the ``nearest`` partners alone."""
    whole, near = (reduce(lambda a, b: _scaled(a * b), each) for each in (messages, nearest))
    near, unchained = near * (whole > 0), _without(chances, whole)
    mixed = (1 - doubt) * whole / (whole @ unchained) + doubt * near / (near @ unchained)
    return [mixed * np.sign(messages[0]), *map(np.sign, messages[1:])]


def _without(chances: Days, message: Days) -> Days:
    return _scaled(chances / np.where(message, message, 1))


def _spanning(edges: Sequence[Edge], fixed: set[str]) -> tuple[list[Edge], list[Edge]]:
    """A forest, whose edges lead outward to their ``id``; and both ways of each other edge.

    Nothing passes through a document whose day is ``fixed``.
    """
    joined, beside, loops = DisjointSet(), dict[str, list[Edge]](), []
    for edge in edges:
        joined.add(edge.id)
        joined.add(edge.other)
        if fixed.isdisjoint((edge.id, edge.other)) and joined.merge(edge.id, edge.other):
            beside.setdefault(edge.other, []).append(edge)
            beside.setdefault(edge.id, []).append(edge.turned())
        else:
            loops += [edge, edge.turned()]
    tree: list[Edge] = []
    while beside:
        waiting = beside.pop(next(iter(beside)))
        for edge in waiting:
            if edge.id in beside:
                tree.append(edge)
                waiting += beside.pop(edge.id)
    return tree, loops


def _once(edge: Edge, beliefs: Mapping[str, Days]) -> Days:
    """What may pass along an edge outside the forest. A close tie has passed on its all already."""
    belief = beliefs[edge.other]
    is_new = edge.is_order or _is_fixed(belief) or _is_fixed(beliefs[edge.id])
    return belief if is_new else normalised(np.sign(belief))


def _told(belief: Days, edge: Edge, spread: Spread | None) -> Days:
    """The likelihood of each day for ``edge.id``, if ``edge.other`` has that ``belief``."""
    sums, count = np.append(0, belief.cumsum()), len(belief)

    def between(least: float, most: float) -> Days:
        least, most = (int(np.clip(end, -count, count)) for end in (least, most))
        upto, below = (sums.take(np.arange(count) - end, mode="clip") for end in (least - 1, most))
        return upto - below

    possible = between(edge.least, edge.most)
    if spread:
        ends = (
            (max(edge.least, -width), min(edge.most, width), step)
            for width, step in spread.steps(count)
        )
        told = sum(step * between(least, most) for least, most, step in ends if least <= most)
        return _scaled(np.where(possible > 0, told + 1e-300, 0))
    return _scaled(possible)


def _scaled(weights: Days) -> Days:
    return np.where(weights > 0, np.maximum(weights / weights.sum(), _LEAST), 0)


def _is_fixed(belief: Days) -> bool:
    return np.count_nonzero(belief) == 1


class _Bounds:
    """The first and the last day that the hard ties leave to each document."""

    def __init__(self, beliefs: Mapping[str, Days]) -> None:
        self._beliefs = beliefs
        self._ends = {id_: self._within(id_, -inf, inf) or (0, 0) for id_ in beliefs}
        self._edges: dict[str, list[Edge]] = {}

    def add(self, edge: Edge) -> bool:
        """Unless it would leave some document no day."""
        if not edge.is_hard:
            return True
        both = edge, edge.turned()
        for one in both:
            self._edges.setdefault(one.other, []).append(one)
        if not (holds := self._narrow({id_: self._ends[id_] for id_ in (edge.id, edge.other)})):
            for one in both:
                self._edges[one.other].pop()
        return holds

    def cut(self, id_: str, belief: Days) -> Days:
        first, last = self._ends[id_]
        return _scaled(np.pad(belief[first : last + 1], (first, len(belief) - last - 1)))

    def best_days(self, chances: Mapping[str, Days], days: Almanac) -> dict[str, int]:
        """The surest document takes its best day first, and each other the best that is left."""
        starts, chosen = days.starts - days.starts[0], {}
        tied = (id_ for id_, edges in self._edges.items() if edges)
        for id_ in sorted(tied, key=lambda id_: (-round(chances[id_].max(), 9), id_)):
            left = self.cut(id_, chances[id_] + _LEAST * (self._beliefs[id_] > 0))
            year = likeliest(np.add.reduceat(left, starts[:-1]))
            in_year = normalised(left[starts[year] : starts[year + 1]])
            day = int(starts[year] + np.searchsorted(in_year.cumsum(), 0.5 - 1e-9))
            # Between alternatives a day may leave another document none. The first never does.
            if not self._narrow({id_: (day, day)}):
                self._narrow({id_: (day := self._ends[id_][0], day)})
            chosen[id_] = day
        return chosen

    def _narrow(self, ends: dict[str, tuple[int, int]]) -> bool:
        """Take on those ``ends`` and all that follows from them, or else nothing."""
        waiting = list(ends)
        while waiting:
            first, last = ends[id_ := waiting.pop()]
            for edge in self._edges.get(id_, ()):
                had = ends.get(edge.id, self._ends[edge.id])
                left = max(had[0], first + edge.least), min(had[1], last + edge.most)
                if left != had:
                    if (found := self._within(edge.id, *left)) is None:
                        return False
                    ends[edge.id] = found
                    waiting.append(edge.id)
        self._ends |= ends
        return True

    def _within(self, id_: str, first: float, last: float) -> tuple[int, int] | None:
        """Its first and last possible day between those."""
        belief = self._beliefs[id_]
        first, last = int(max(first, 0)), int(min(last, len(belief) - 1))
        if first > last or (belief[first] and belief[last]):
            return (first, last) if first <= last else None
        possible = first + np.flatnonzero(belief[first : last + 1])
        return (int(possible[0]), int(possible[-1])) if len(possible) else None
