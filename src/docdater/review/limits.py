"""What the project's facts come to for some of its documents."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from docdater.corpus.document import Document
from docdater.dating.dating_model import DatingModel
from docdater.dating.fact_limits import FactLimits
from docdater.evidence.case import Case
from docdater.evidence.facts import Fact
from docdater.evidence.relations import UNRELATED
from docdater.evidence.statements import Known
from docdater.review.choices import reading_choices
from docdater.review.decisions import teaching
from docdater.review.documents import find_document, get_document
from docdater.review.stated import fact_index, numbered_facts, ties_by_id


@dataclass(frozen=True)
class Limits:
    by_id: dict[str, list[Known]]
    """For the documents that a fact is about."""

    def __call__(self, case: Case) -> list[Known]:
        return self.by_id.get(case.document.id, [])


def fact_limits(
    database: sqlite3.Connection, model: DatingModel, documents: Sequence[Document]
) -> Limits:
    facts, wanted = list(numbered_facts(database)), {one.id: one for one in documents}
    if not facts:
        return Limits({})
    dated = fact_index(database, (fact for fact in facts if not fact.relation))
    ties = ties_reaching(database, facts, wanted)
    decided = teaching(database)[0] if ties else {}
    for id_ in {id_ for fact in ties for id_ in tied_by(fact)}:
        other = get_document(database, id_)
        wanted[id_] = replace(other, date=decided.get(id_, other.date))
    used = dict.fromkeys(fact for one in wanted.values() for fact in dated.about(Case(one)))
    # Whether a name fits one person alone depends on all the people.
    people = [fact for fact in facts if fact.person and fact not in used]
    limits = FactLimits(
        [*used, *people, *ties], model, wanted.values(), reading_choices(database).options
    )
    return Limits({one.id: found for one in documents if (found := limits.on(Case(one)))})


def bound_by(
    database: sqlite3.Connection, facts: Sequence[Fact], documents: Iterable[Document]
) -> set[str]:
    """The ids that those facts are about. ``documents`` are read only for a fact with a date."""
    tied = {id_ for fact in facts if fact.relation for id_ in tied_by(fact)}
    if not (dated := [fact for fact in facts if not fact.relation]):
        return tied
    index = fact_index(database, dated)
    return tied | {one.id for one in documents if any(index.about(Case(one)))}


def ties_reaching(
    database: sqlite3.Connection, facts: Iterable[Fact], ids: Iterable[str]
) -> list[Fact]:
    """Those that are chained to any of ``ids``, between documents that are still there."""
    by_id = ties_by_id(facts)
    waiting, reached = list(ids), dict[Fact, None]()
    for id_ in waiting:
        for fact, relation in by_id.pop(id_, ()):
            if fact not in reached and all(find_document(database, one) for one in tied_by(fact)):
                reached[fact] = None
                waiting += tied_by(fact) if relation.kind != UNRELATED else ()
    return list(reached)


def tied_by(fact: Fact) -> tuple[str, str]:
    assert fact.relation is not None
    return fact.value, fact.relation.other
