"""Turning facts into limits on the documents of one job."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac, almanac_of
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.places import PLACES
from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, refuse, some_of
from docdater.corpus.reading.options import ReadOptions
from docdater.dating.dating_model import DatingModel
from docdater.errors import InputError
from docdater.evidence.case import Case, questions_of
from docdater.evidence.facts import Fact, FactIndex
from docdater.evidence.order import Order, order_limits
from docdater.evidence.posterior import posteriors
from docdater.evidence.sources.catalogue import catalogue_limit
from docdater.evidence.statements import Limit

logger = logging.getLogger(__name__)

MAX_ORDERED = 2000
"""The documents that facts may put in order. Each holds a number for every day of the timeline."""


class FactLimits:
    """It reads the documents once beforehand, since a fact may tie any two of them."""

    def __init__(
        self,
        facts: Sequence[Fact],
        model: DatingModel,
        documents: Iterable[Document],
        options: ReadOptions,
    ) -> None:
        self._model = model
        self._index = FactIndex(facts, replace(options, calendar=model.reading.calendar))
        named = {fact.order[1] for fact in facts if fact.order}
        dates = {fact.date.split(None, 1)[-1]: fact for fact in facts if fact.reads_as_order}
        cases: dict[str, Case] = {}
        orders: list[Order] = []
        unused = dict.fromkeys(facts)
        for document in documents:
            if fact := dates.get(document.id):
                raise InputError(
                    f"{fact.place or fact}: {quoted(fact.date)} may name a date or a document. "
                    "Write 'post' or 'ante' for a date, and 'after id' or 'before id' for an id."
                )
            case, before = model.case(document), len(orders)
            for fact in self._index.about(case):
                unused.pop(fact, None)
                if fact.order and (fact.order[1] != document.id or fact.field.lower() == "id"):
                    earlier, later = (fact.order[1], document.id)[:: 1 if fact.order[0] else -1]
                    orders.append(Order(earlier, later, fact))
            if len(orders) > before or document.id in named:
                cases[document.id] = case
        if unused:
            places = some_of(fact.place or str(fact) for fact in unused)
            logger.warning("No document matches %s: %s.", counted(len(unused), "fact"), places)
        self._ordered = self._order_limits(orders, self._partners(orders, cases))

    def on(self, case: Case) -> list[Limit]:
        return [*self._dated(case), *self._ordered.get(case.document.id, ())]

    def _dated(self, case: Case) -> list[Limit]:
        return [self._index.limit(fact) for fact in self._index.about(case) if not fact.order]

    def _partners(self, orders: list[Order], cases: dict[str, Case]) -> list[Case]:
        """The documents that are put in order, from the input or else from the model."""
        facts = {id_: order.fact for order in orders for id_ in order[:2]}
        if len(facts) > MAX_ORDERED:
            raise InputError(
                f"The facts put {len(facts):,} documents in order, and the limit is "
                f"{MAX_ORDERED:,}. Date the collection in parts."
            )
        trained = {one.id: one for one in self._model.training_documents()} if facts else {}
        refuse(
            [
                f"{fact.place or fact}: {quoted(id_)} is no date, and no document of the input or "
                "of the model has that id. Correct it."
                for id_, fact in facts.items()
                if id_ not in cases and id_ not in trained
            ]
        )
        return [cases.get(id_) or Case(trained[id_]) for id_ in facts]

    def _order_limits(self, orders: list[Order], cases: list[Case]) -> dict[str, list[Limit]]:
        """From when each was written, by all that is known but the order."""
        model = self._model
        asked = [case for case in cases if model.gives_distribution and _is_in_doubt(case)]
        questions = questions_of(asked, model.prediction(asked), self._dated, by_day=True)
        found = zip(asked, posteriors(model.evidence, questions, model.posterior), strict=True)
        believed = {case.document.id: posterior.days for case, posterior in found if posterior.days}
        given = {
            case.document.id: catalogue_limit(case.document.date)
            for case in cases
            if case.document.id not in believed
        }
        axes = [one.almanac for one in believed.values()]
        axes += filter(None, (model.evidence.axis.years_for([], [one]) for one in given.values()))
        if not axes:
            return {}
        first, last = min(one.first for one in axes), max(int(one.years[-1]) for one in axes)
        count = Almanac(first, 1, model.reading.calendar).position(last) + 1
        days = almanac_of(first, count, model.reading.calendar)
        beliefs = {id_: limit.likelihood(days.years) for id_, limit in given.items()}
        beliefs |= {id_: _on(days, one) for id_, one in believed.items()}
        return order_limits(orders, beliefs, days)


def _is_in_doubt(case: Case) -> bool:
    first, last = case.document.date.days
    return bool(case.document.text.strip()) and (first is None or first != last)


def _on(days: Almanac, belief: DayDistribution) -> NDArray[np.floating]:
    placed, start = np.zeros((days.count, PLACES)), days.position(belief.almanac.first)
    placed[start : start + belief.almanac.count] = belief.by_place()
    return placed
