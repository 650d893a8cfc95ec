"""The documents that a case most likely answers or is answered by, once it has its answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.places import PLACES, place_of
from docdater.evidence.gaps import GapModel
from docdater.evidence.index import Index, Rows
from docdater.evidence.links import Linking
from docdater.evidence.pairs import Pairs, best_of
from docdater.evidence.relations import AFTER, ANSWERED, ANSWERS, BEFORE, NEAR

MOST_RELATED = 5
LIKENESS_POWER = 0.7
"""Of the odds by the texts, beside the overlap of the two dates."""
CITING = 5
"""How much likelier a link is where one of the two mentions a letter of the other's day."""
_LEAST_NEAR = 0.002
_FINE, _READ = 61, 12
_ORDERED = 0.75
"""The chance from which one of the two is said to be the earlier."""


class Proposal(NamedTuple):
    row: int
    direction: str
    """``answers``, ``answered by``, ``after``, ``before`` or ``near``, said of the case."""
    alike: float
    """The chance that the two are as near as a letter and its answer, by their texts..."""
    near: float
    """...and by their dates."""
    spoke: bool
    """Whether its date went into the case's answer."""
    is_cited: bool
    """Whether the case mentions a letter of its day."""
    words: Rows
    """Those that the two share, the rarest first."""


def propose(linking: Linking, answers: Sequence[DayDistribution | None]) -> list[list[Proposal]]:
    """The best first. Those that facts tie to a case are not proposed."""
    pairing, gaps, index = linking.pairing, linking.gaps, linking.pairing.index
    placed = index.closed | index.believed
    chosen, sides = [], []
    for number, (rows, days) in enumerate(zip(pairing.likeliest(placed), answers, strict=True)):
        assert days is not None
        question, beside = linking.questions[number], _Beside(days, gaps, index)
        exchange = pairing.exchange(number)
        exchange = exchange[placed[exchange] & pairing.are_others(number, exchange)]
        rows = np.union1d(rows, best_of(exchange, beside.overlap(exchange)))
        if question.ties:
            rows = rows[[index.ids[row] not in question.ties.relations for row in rows]]
        chosen.append(rows)
        sides.append(beside.sides(rows))
    pairs = pairing.described(chosen)
    return _best(
        linking, pairs, _by_best_days(pairs, answers, index), *np.concatenate(sides, axis=1)
    )


def _by_best_days(pairs: Pairs, answers: Sequence[DayDistribution | None], index: Index) -> Rows:
    """For each pair: 1 if the case's best day is after the other's date, -1 if before, or 0."""
    best = np.array(
        [days.best_day.year * PLACES + place_of(days.best_day) for days in answers if days]
    )[pairs.cases]
    first, last = (index.dates.ends[pairs.rows] @ np.array([PLACES, 1])).T
    return ((best > last).astype(int) - (best < first)) * index.closed[pairs.rows]


def _best(
    linking: Linking, pairs: Pairs, order: Rows, earlier: NDArray, later: NDArray, near: NDArray
) -> list[list[Proposal]]:
    gaps, other_way = linking.gaps, pairs.feature("other way") > 0
    alike = gaps.chances(pairs.features)[:, : GapModel.NEAR].sum(axis=1, dtype=float)
    odds = alike / (1.001 - alike)
    cites, is_cited = (pairs.feature(name) > 0 for name in ("cites it", "is cited by it"))
    scores = odds**LIKENESS_POWER * (earlier + later) * np.where(cites | is_cited, CITING, 1)
    is_after = earlier / (earlier + later + 1e-30)
    is_after[cites], is_after[is_cited] = 1, 0
    directions = np.select(
        [(is_after > _ORDERED) & (order >= 0), (is_after < 1 - _ORDERED) & (order <= 0)],
        [np.where(other_way, ANSWERS, AFTER), np.where(other_way, ANSWERED, BEFORE)],
        NEAR,
    )
    every = [linking.dated, linking.undated] if linking.pairing.index.beliefs else [linking.dated]
    spoke = {
        pair
        for links in every
        for pair in zip(links.cases.tolist(), links.rows.tolist(), strict=True)
    }
    found: list[list[Proposal]] = [[] for _ in linking.questions]
    for at in np.argsort(-scores, kind="stable").tolist():
        number, row = int(pairs.cases[at]), int(pairs.rows[at])
        if len(found[number]) < MOST_RELATED and near[at] > _LEAST_NEAR:
            words = linking.pairing.likeness.shared_words(number, row)
            found[number].append(
                Proposal(
                    row,
                    str(directions[at]),
                    float(alike[at]),
                    float(near[at]),
                    (number, row) in spoke,
                    bool(cites[at]),
                    words,
                )
            )
    return found


class _Beside:
    """For each slot of the timeline: how well a document there fits as a partner of one answer."""

    def __init__(self, days: DayDistribution, gaps: GapModel, index: Index) -> None:
        assert index.timeline is not None
        self._index, self._slots = index, PLACES if index.slots >= _FINE else index.slots
        start = days.almanac.position(index.timeline.first)
        chances = days.by_place()[start : start + index.years]
        sums = chances.reshape(index.years * self._slots, -1).sum(axis=1).cumsum()
        widths = gaps.widths_in(self._slots)[: GapModel.NEAR + 1].clip(0, len(sums))
        heights = gaps.linked[: len(widths)] / np.maximum(np.diff(widths, prepend=-0.5), 0.5)
        steps = -np.diff(np.minimum.accumulate(heights), append=0)
        margin = int(widths[-1]) + 1
        sums = np.concatenate([np.zeros(margin), sums, np.full(margin, sums[-1])]).astype(
            np.float32
        )

        def upto(offset: int) -> NDArray[np.float32]:
            return sums[margin + offset : len(sums) - margin + offset]

        middle, width = (upto(0) + upto(-1)) / 2, int(widths[GapModel.NEAR - 1])
        self._values = np.zeros((3, len(middle)), np.float32)
        for each, step in zip(widths.tolist(), steps.tolist(), strict=True):
            self._values[0] += step * (upto(each) - middle)
            self._values[1] += step * (middle - upto(-each - 1))
        self._values[2] = upto(width) - upto(-width - 1)

    def overlap(self, rows: Rows) -> NDArray[np.floating]:
        return self._mean(self._values[:2].sum(axis=0, keepdims=True), rows)[0]

    def sides(self, rows: Rows) -> NDArray[np.floating]:
        """How well each fits as the earlier, and as the later; and the chance that it is near."""
        return self._mean(self._values, rows).clip(0)

    def _mean(self, values: NDArray[np.float32], rows: Rows) -> NDArray[np.floating]:
        """Of each row of ``values``, over the days on which each document may lie."""
        index, means = self._index, np.zeros((len(values), len(rows)))
        dated = index.closed[rows]
        first, last = (index.spans[rows[dated]] // (PLACES // self._slots)).T
        # A wide date is read at a few of its days, which is enough to rank it.
        means[:, dated] = values[:, np.linspace(first, last, _READ).round().astype(int)].mean(
            axis=1
        )
        if index.beliefs and not dated.all():
            by_year, by_slot = index.beliefs.of(rows[~dated], self._slots)
            means[:, ~dated] = (
                by_year @ values.reshape(len(values), index.years, -1) * by_slot
            ).sum(axis=2)
        return means
