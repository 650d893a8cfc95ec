"""One document's answer taken apart: what each source says alone, and the answer without some."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.corpus.document import Document
from docdater.dating.answers import Answer, Citing, answer_questions
from docdater.dating.dating_model import DatingModel
from docdater.evidence.case import questions_of
from docdater.evidence.posterior import curves
from docdater.evidence.statements import Known


@dataclass(frozen=True)
class Examination:
    answer: Answer
    days: DayDistribution | None
    """``None`` if nothing bounds its year."""
    curves: dict[str, NDArray[np.floating]]
    """For each source that has something to say, switched off or not: its shares of the years."""
    axis: NDArray[np.int64] | None
    """Those years."""


def examine(
    model: DatingModel,
    document: Document,
    facts: Sequence[Known] = (),
    off: Collection[str] = (),
    level: float = 0.9,
    citing: Citing | None = None,
) -> Examination:
    """Date a text by the day, as ``predict`` does, without the sources that ``off`` names."""
    case = model.case(document)
    prediction = model.prediction([case])
    [question] = questions_of([case], prediction, lambda _: facts, by_day=True)
    without = replace(model, evidence=model.evidence.without(off))
    [(answer, posterior)] = answer_questions(
        without, [question], prediction, level, citing and citing.by(without)
    )
    days = model.evidence.state_of(question).days
    alone = dict(curves(model.evidence, question))
    return Examination(answer, posterior.days, alone, days.years if days else None)
