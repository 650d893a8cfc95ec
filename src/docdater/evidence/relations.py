"""What a fact can say of two documents, and the gaps in days that this leaves between them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from math import inf
from typing import NamedTuple, Self

from docdater.errors import InputError

ANSWERS, ANSWERED, NEAR, SAME_DAY = "answers", "answered by", "near", "same day as"
AFTER, BEFORE, UNRELATED = "after", "before", "unrelated to"

_CONVERSES = {ANSWERS: ANSWERED, ANSWERED: ANSWERS, AFTER: BEFORE, BEFORE: AFTER}
_GAPS = {
    ANSWERS: (0, inf),
    AFTER: (0, inf),
    ANSWERED: (-inf, 0),
    BEFORE: (-inf, 0),
    SAME_DAY: (0, 0),
}
_RELATION = re.compile(
    r"(?:(?P<least>\d{1,6})(?: ?(?:\.\.\.?|…|-|–|to) ?(?P<most>\d{1,6}))? days? (?=after|before))?"
    rf"(?P<kind>{'|'.join([*_GAPS, NEAR, UNRELATED])}) (?P<marked>id )?(?P<other>\S.*)",
    re.IGNORECASE,
)


class Relation(NamedTuple):
    """Of a document to the ``other``: it is from ``least`` to ``most`` days later."""

    kind: str
    other: str
    least: float = -inf
    most: float = inf
    may_be_date: bool = False
    """Whether its words could be a date's, as ``after 1859`` is."""

    @classmethod
    def read(cls, written: str) -> Self | None:
        if not (match := _RELATION.fullmatch(" ".join(written.split()))):
            return None
        kind = match["kind"].lower()
        least, most = _GAPS.get(kind, (-inf, inf))
        if match["least"]:
            ends = int(match["least"]), int(match["most"] or match["least"])
            least, most = sorted(end if kind == AFTER else -end for end in ends)
        may_be_date = kind in (AFTER, BEFORE) and not (match["least"] or match["marked"])
        return cls(kind, match["other"], least, most, may_be_date)

    @property
    def is_close(self) -> bool:
        """Whether the two are likely to be as near as a letter and its answer are."""
        return self.kind in (ANSWERS, ANSWERED, NEAR)

    def seen_from(self, id_: str) -> "Relation":
        """The other's relation to the document of that id."""
        return Relation(_CONVERSES.get(self.kind, self.kind), id_, -self.most, -self.least)

    @property
    def written(self) -> str:
        """So that no id is taken for a date."""
        return str(
            self._replace(other=f"id {self.other}")
            if self.kind in (AFTER, BEFORE) or self.other.lower().startswith("id ")
            else self
        )

    def __str__(self) -> str:
        ends = sorted({abs(self.least), abs(self.most)})
        is_counted = self.kind in (AFTER, BEFORE) and ends[-1] < inf
        return f"{'..'.join(map(str, ends))} days " * is_counted + f"{self.kind} {self.other}"


class Tie(NamedTuple):
    """A relation that a fact states of the document ``id``."""

    id: str
    relation: Relation
    source: str
    place: str
    """Where the fact stands."""

    def turned(self) -> "Tie":
        return self._replace(id=self.relation.other, relation=self.relation.seen_from(self.id))


@dataclass(frozen=True)
class Edge:
    """All that facts say of the gap by which ``id`` is later than ``other``."""

    id: str
    other: str
    least: float
    most: float
    is_close: bool
    ties: tuple[Tie, ...]

    @property
    def is_hard(self) -> bool:
        return self.least > -inf or self.most < inf

    @property
    def is_order(self) -> bool:
        """Whether it says only which is the earlier."""
        return not self.is_close and inf in (-self.least, self.most)

    def turned(self) -> "Edge":
        ties = tuple(tie.turned() for tie in self.ties)
        return Edge(self.other, self.id, -self.most, -self.least, self.is_close, ties)


def edges_of(ties: Iterable[Tie]) -> list[Edge]:
    """One for each pair, in an order that does not depend on that of the facts.

    An order that follows from others is left out, or it would count twice.
    """
    edges: dict[tuple[str, str], Edge] = {}
    for tie in sorted(tie if tie.id < tie.relation.other else tie.turned() for tie in ties):
        kind, other, least, most, _ = tie.relation
        if kind == UNRELATED:
            continue
        edge = edges.get((tie.id, other)) or Edge(tie.id, other, least, most, False, ())
        edge = edges[tie.id, other] = replace(
            edge,
            least=max(least, edge.least),
            most=min(most, edge.most),
            is_close=edge.is_close or tie.relation.is_close,
            ties=(*edge.ties, tie),
        )
        kinds = {one.relation.kind for one in edge.ties}
        if edge.least > edge.most or (kinds & {AFTER, ANSWERS} and kinds & {BEFORE, ANSWERED}):
            raise _contradiction(f"they tie {tie.id} to {other} in different ways", [edge])
    return _without_implied(
        [edge.turned() if edge.most <= 0 > edge.least else edge for edge in edges.values()]
    )


def _without_implied(edges: list[Edge]) -> list[Edge]:
    later = [edge for edge in edges if edge.least >= 0 and edge.most > 0]
    earlier: dict[str, list[str]] = {}
    for edge in later:
        earlier.setdefault(edge.id, []).append(edge.other)
    try:
        sequence = list(TopologicalSorter(earlier).static_order())
    except CycleError as error:
        circle = error.args[1]
        within = [edge for edge in later if {edge.id, edge.other} <= set(circle)]
        raise _contradiction(f"they put {' before '.join(circle)}", within) from None
    bits, reached, indirect = {id_: 1 << n for n, id_ in enumerate(sequence)}, {}, {}
    for id_ in sequence:
        reached[id_] = indirect[id_] = 0
        for other in earlier.get(id_, ()):
            indirect[id_] |= reached[other]
            reached[id_] |= reached[other] | bits[other]
    return [edge for edge in edges if not (edge.is_order and indirect[edge.id] & bits[edge.other])]


def _contradiction(cause: str, edges: Sequence[Edge]) -> InputError:
    places = "; ".join(dict.fromkeys(tie.place for edge in edges for tie in edge.ties))
    return InputError(
        f"These facts contradict one another, since {cause}: {places}. Remove or correct one."
    )
