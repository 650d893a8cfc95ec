"""Turning facts into limits on the documents of one job."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from docdater.corpus.document import Document
from docdater.corpus.problems import counted, quoted, refuse, some_of
from docdater.corpus.reading.options import ReadOptions
from docdater.dating.dating_model import DatingModel
from docdater.dating.tie_limits import TieLimits
from docdater.errors import InputError
from docdater.evidence.case import Case
from docdater.evidence.facts import Fact, FactIndex
from docdater.evidence.relations import Tie
from docdater.evidence.sources.catalogue import catalogue_limit
from docdater.evidence.statements import Known, Limit

logger = logging.getLogger(__name__)

MAX_ORDERED = 2000
"""The documents that facts may tie together. Each holds a number for every day of the timeline."""
_COUNTED = 20


class FactLimits:
    """It reads the documents once beforehand, since a fact may tie any two of them."""

    def __init__(
        self,
        facts: Sequence[Fact],
        model: DatingModel,
        documents: Iterable[Document],
        options: ReadOptions,
    ) -> None:
        correspondents = parallels.columns if (parallels := model.evidence.parallels) else []
        self._index = FactIndex(
            facts, replace(options, calendar=model.reading.calendar), correspondents
        )
        self.bearings = dict.fromkeys(facts, 0)
        """How many of the documents each fact is about."""
        named = {fact.relation.other for fact in facts if fact.relation}
        dates = {fact.date.split(None, 1)[-1]: fact for fact in facts if fact.reads_as_order}
        cases: dict[str, Case] = {}
        self._ties: list[Tie] = []
        objections = Counter[Fact]()
        for document in documents:
            if fact := dates.get(document.id):
                raise InputError(
                    f"{fact.place or fact}: {quoted(fact.date)} may name a date or a document. "
                    "Write 'post' or 'ante' for a date, and 'after id' or 'before id' for an id."
                )
            case, before = model.case(document), len(self._ties)
            for fact in self._index.about(case):
                self.bearings[fact] += 1
                if not (fact.relation or document.date.undated):
                    objections[fact] += not self._index.limit(fact).meets(
                        catalogue_limit(document.date)
                    )
                self._ties += _tie(fact, document.id)
            if len(self._ties) > before or document.id in named:
                cases[document.id] = case
        self.objections = +objections
        """How many of the catalogue's dates each fact contradicts."""
        self._cases = _partners(self._ties, cases, model)
        self._tied = self._worked_out(model)

    def again(self, model: DatingModel) -> Self:
        """For a ``model`` with the same index, in which documents now hear of each other."""
        limits = copy(self)
        limits._tied = self._worked_out(model)
        return limits

    def on(self, case: Case) -> list[Known]:
        return [*self._dated(case), *self._tied.get(case.document.id, ())]

    def _dated(self, case: Case) -> list[Limit]:
        return [self._index.limit(fact) for fact in self._index.about(case) if not fact.relation]

    def _worked_out(self, model: DatingModel) -> dict[str, list[Known]]:
        return TieLimits(self._ties, self._cases, model, self._dated).worked_out()


def say_bearings(limits: FactLimits) -> None:
    """The facts that bear on most documents, those that bear on none, and those that seem wrong."""
    bearings = limits.bearings
    for fact, count in limits.objections.most_common(_COUNTED):
        logger.warning(
            "The fact %s contradicts the catalogue's date of %s. Check it.",
            fact,
            counted(count, "document"),
        )
    used = sorted((fact for fact in bearings if bearings[fact]), key=lambda fact: -bearings[fact])
    for fact in used[:_COUNTED]:
        logger.info("The fact %s bears on %s.", fact, counted(bearings[fact], "document"))
    if rest := [bearings[fact] for fact in used[_COUNTED:]]:
        each = counted(rest[0], "document")
        logger.info(
            "%s on at most %s each; inspect lists them.",
            counted(len(rest), "more fact bears", "more facts bear"),
            each,
        )
    if unused := [fact for fact in bearings if not bearings[fact]]:
        names = some_of(
            (f"{fact}, {fact.place}" if fact.place else str(fact) for fact in unused), _COUNTED
        )
        logger.warning("No document matches %s: %s.", counted(len(unused), "fact"), names)


def _tie(fact: Fact, id_: str) -> list[Tie]:
    """A fact about many documents does not tie one of them to itself."""
    if fact.relation is None or (fact.relation.other == id_ and fact.field.lower() != "id"):
        return []
    if fact.relation.other == id_:
        raise InputError(f"{fact.place or fact}: it ties {quoted(id_)} to itself. Correct it.")
    return [Tie(id_, fact.relation, fact.source, fact.place or str(fact))]


def _partners(ties: list[Tie], cases: dict[str, Case], model: DatingModel) -> dict[str, Case]:
    """The documents that are tied, from the input or else from the model."""
    places = {id_: tie.place for tie in ties for id_ in (tie.id, tie.relation.other)}
    if len(places) > MAX_ORDERED:
        raise InputError(
            f"The facts tie {len(places):,} documents to others, and the limit is "
            f"{MAX_ORDERED:,}. Date the collection in parts."
        )
    trained = (
        {one.id: one for one in model.training_documents()} if places.keys() - cases.keys() else {}
    )
    refuse(
        [
            f"{place}: {quoted(id_)} is no date, and no document of the input or "
            "of the model has that id. Correct it."
            for id_, place in places.items()
            if id_ not in cases and id_ not in trained
        ]
    )
    return {id_: cases.get(id_) or Case(trained[id_]) for id_ in places}
