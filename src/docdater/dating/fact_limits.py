"""Turning facts into limits on the documents of one job."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, refuse, some_of
from docdater.dating.concluding import conclude, has_held_out_answer, with_held_out
from docdater.dating.dating_model import DatingModel
from docdater.errors import InputError
from docdater.evidence.base import Case
from docdater.evidence.catalogue import catalogue_limit
from docdater.evidence.facts import Fact, FactIndex
from docdater.evidence.limits import Limit, is_outside
from docdater.evidence.order import Order, order_limits
from docdater.models.base import Prediction

logger = logging.getLogger(__name__)

MAX_ORDERED = 2000
"""The documents that facts may put in order. Each holds a number for every day of the timeline."""


class FactLimits:
    """It reads the documents once beforehand, since a fact may tie any two of them."""

    def __init__(
        self, facts: Sequence[Fact], model: DatingModel, documents: Iterable[Document]
    ) -> None:
        self._model, self._index = model, FactIndex(facts, model.reading.calendar)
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
        self._ordered = order_limits(orders, self._beliefs(orders, cases), model.timeline)

    def on(self, case: Case) -> list[Limit]:
        return [*self._dated(case), *self._ordered.get(case.document.id, ())]

    def _dated(self, case: Case) -> list[Limit]:
        return [self._index.limit(fact) for fact in self._index.about(case) if not fact.order]

    def _beliefs(self, orders: list[Order], cases: dict[str, Case]) -> dict[str, NDArray]:
        """When each ordered document was written, by all that is known but the order."""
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
        return {id_: self._belief(cases.get(id_) or Case(trained[id_])) for id_ in facts}

    def _belief(self, case: Case) -> NDArray[np.floating]:
        model, document = self._model, case.document
        date = document.date
        has_a_day = date.not_before is not None and date.not_before == date.not_after
        if document.text.strip() and model.gives_distribution and not has_a_day:
            held = has_held_out_answer(model, case)
            fresh = Prediction({}) if held else model.predict([document.text])
            prediction = with_held_out(model, [case], fresh)
            [(posterior, _)] = conclude(model, [case], prediction, self._dated, by_day=True)
            assert posterior.days is not None
            return posterior.days.by_place()
        if is_outside(date, model.timeline):
            logger.warning("%s is dated outside the timeline.", quoted(document.id))
        return catalogue_limit(date).by_place(model.timeline)
