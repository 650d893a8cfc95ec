"""One document's answer taken apart: what each source says alone, and the answer without some."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.corpus.document import Document
from docdater.dating.answers import Answer, Citing, answer_questions
from docdater.dating.dating_model import DatingModel
from docdater.evidence.case import Question, questions_of
from docdater.evidence.combination import Combination, Measured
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


@dataclass(frozen=True)
class _Asked(Combination):
    """Evidence whose sources need not be searched again for the question that they have had."""

    earlier: Measured = field(kw_only=True)

    def measure(self, questions: Sequence[Question]) -> Measured:
        batch, names = self.earlier.batch, {source.name for source in self.sources}
        if self.index is not batch.index or [id(one.case) for one in questions] != [
            id(batch.cases[0])
        ]:
            return super().measure(questions)
        findings = {key: one for key, one in self.earlier.findings.items() if key[0] in names}
        return Measured(batch, list(map(self.state_of, questions)), findings)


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
    question = question._replace(linked=bool(citing))
    parts = {one.name: getattr(model.evidence, one.name) for one in fields(Combination)}
    evidence = _Asked(**parts, earlier=model.evidence.measure([question]))
    without = replace(model, evidence=evidence.without(off))
    [(answer, posterior)] = answer_questions(
        without, [question], prediction, level, citing and citing.by(without)
    )
    days = evidence.earlier.stated[0].days
    alone = dict(curves(evidence, question))
    return Examination(answer, posterior.days, alone, days.years if days else None)
