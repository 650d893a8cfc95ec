"""Facts that put one document after another, whose own date may be in doubt too."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES, day_at
from docdater.chronology.years import to_astronomical
from docdater.errors import InputError
from docdater.evidence.facts import Fact
from docdater.evidence.statements import Limit


class Order(NamedTuple):
    earlier: str
    later: str
    fact: Fact


def order_limits(
    orders: Sequence[Order], beliefs: Mapping[str, NDArray[np.floating]], days: Almanac
) -> dict[str, list[Limit]]:
    """For each document, how likely each day is to leave room for its partners.

    ``beliefs`` is each document's distribution over ``days``, by all other evidence. One
    sweep from the earliest and one from the latest carry it along every chain.
    """
    sequence, limits = _sequence(orders), {id_: list[Limit]() for id_ in beliefs}
    for step, word in ((1, "after"), (-1, "before")):
        onward: dict[str, list[Order]] = {}
        for order in orders:
            onward.setdefault(order[:2][::step][0], []).append(order)
        narrowed = {id_: belief.ravel() for id_, belief in beliefs.items()}
        for id_ in sequence[::step]:
            room = narrowed[id_][::step].cumsum()[::step] / narrowed[id_].sum()
            for order in onward.get(id_, ()):
                other = order[:2][::step][1]
                if (both := narrowed[other] * room).any():
                    narrowed[other] = both / both.sum()
                limits[other].append(_limit(order, other, word, room, days))
    return limits


def _sequence(orders: Sequence[Order]) -> list[str]:
    sorter = TopologicalSorter[str]()
    for order in orders:
        sorter.add(order.later, order.earlier)
    try:
        return list(sorter.static_order())
    except CycleError as error:
        circle = error.args[1]
        facts = (order.fact for order in orders if {order.earlier, order.later} <= set(circle))
        places = "; ".join(dict.fromkeys(fact.place or str(fact) for fact in facts))
        raise InputError(
            f"These facts contradict one another, since they put {' before '.join(circle)}: "
            f"{places}. Remove or correct one."
        ) from None


def _limit(order: Order, id_: str, word: str, room: NDArray, days: Almanac) -> Limit:
    partner = order.earlier if id_ == order.later else order.later
    first, last = (
        day_at(int(days.years[at // PLACES]), int(at % PLACES))
        for at in np.flatnonzero(room)[[0, -1]]
    )
    date = Interval.of_days(first, None) if word == "after" else Interval.of_days(None, last)
    fact = Fact("id", id_, f"{word} {partner}", order.fact.source)
    remark = fact.remark(f"was written {fact.date}", {word: partner})
    graded = to_astronomical(days.first) * PLACES, room
    return Limit("fact", date, f"the fact {fact}", remark, graded=graded)
