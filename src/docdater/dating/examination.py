"""One document's answer taken apart: what each source says alone, and the answer without some."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.distribution import normalised
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.dating.answer import Answer, read_answer
from docdater.dating.batches import fresh_texts
from docdater.dating.concluding import conclude, with_held_out
from docdater.dating.dating_model import DatingModel
from docdater.evidence.base import Case
from docdater.evidence.catalogue import catalogue_limit
from docdater.evidence.curves import own_curves
from docdater.evidence.limits import Limit, is_outside
from docdater.evidence.silence import silenced
from docdater.models.base import Prediction

WORDING, CATALOGUE, FACTS = "wording", "catalogue", "fact"
"""The sources that are not learnt, under the names that their remarks bear."""


@dataclass(frozen=True)
class Examination:
    answer: Answer
    days: DayDistribution
    curves: dict[str, NDArray[np.floating]]
    """For each source that has something to say, switched off or not: its shares of the years."""


@dataclass(frozen=True)
class _Unworded:
    """Stands in for a model whose wording is switched off, so that it tells no days apart."""

    timeline: Timeline


def examine(
    model: DatingModel,
    document: Document,
    facts: Sequence[Limit] = (),
    off: Collection[str] = (),
    level: float = 0.9,
) -> Examination:
    """Date a text by the day, as ``predict`` does, without the sources that ``off`` names."""
    case = model.case(document)
    texts = fresh_texts(model, [case])
    prediction = with_held_out(model, [case], model.predict(texts) if texts else Prediction({}))
    assert prediction.distribution is not None
    curves = dict(_curves(model, case, prediction.distribution, facts))
    if model.evidence and off:
        model = replace(model, evidence=silenced(model.evidence, off))
    if WORDING in off:
        model = replace(model, model=cast(Any, _Unworded(model.timeline)))
        prediction = Prediction({}, normalised(np.ones_like(prediction.distribution)))
    if CATALOGUE in off:
        case = replace(case, document=replace(document, date=Interval()))
    limits = [] if FACTS in off else list(facts)
    [(posterior, classes)] = conclude(model, [case], prediction, lambda _: limits, by_day=True)
    posterior = replace(posterior, remarks=[r for r in posterior.remarks if r.source not in off])
    assert posterior.days is not None
    answer = read_answer(document.id, posterior, classes, model.timeline, level)
    return Examination(answer, posterior.days, curves)


def _curves(
    model: DatingModel, case: Case, text: NDArray[np.floating], facts: Sequence[Limit]
) -> Iterator[tuple[str, NDArray[np.floating]]]:
    timeline, date = model.timeline, case.document.date
    yield WORDING, text[0]
    if model.evidence:
        yield from own_curves(model.evidence, case)
    if not (date.undated or is_outside(date, timeline)):
        yield CATALOGUE, normalised(catalogue_limit(date).by_year(timeline))
    if facts:
        allowed = np.prod([fact.by_year(timeline) for fact in facts], axis=0)
        yield FACTS, allowed / (allowed.sum() or 1)
