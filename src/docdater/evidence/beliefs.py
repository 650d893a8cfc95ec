"""What each undated document is believed to be by itself, which is all that it tells the others.

There is one round of messages, so nothing that a document says can come back to it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from docdater.evidence.case import Question
from docdater.evidence.combination import Combination
from docdater.evidence.index import Beliefs
from docdater.evidence.posterior import PosteriorSettings, posteriors
from docdater.forks import map_in_forks
from docdater.models.loglinear import Matrix


def with_beliefs(
    evidence: Combination,
    questions: Sequence[Question],
    settings: PosteriorSettings,
    forks: int = 1,
) -> Combination:
    """``questions`` are of documents that the index holds, in its order."""
    alone, index = evidence.alone(), evidence.index
    if not (questions and index.timeline and evidence.parallels):
        return alone
    asked, first = (
        [one._replace(by_day=True, remarked=False) for one in questions],
        index.timeline.first,
    )

    def believe(some: slice) -> tuple[Matrix, Matrix]:
        by_year, by_place = [], []
        for posterior in posteriors(alone, asked[some], settings):
            assert posterior.days is not None
            start = posterior.days.almanac.position(first)
            by_year.append(posterior.days.by_year[start : start + index.years])
            by_place.append(posterior.days.in_any_year())
        return np.array(by_year, np.float32), np.array(by_place, np.float32)

    parts = (part for _, part in map_in_forks(believe, evidence.batches(len(asked)), forks))
    rows = np.array([question.case.row for question in asked], np.int64)
    beliefs = Beliefs(rows, *map(np.concatenate, zip(*parts, strict=True)))
    return replace(evidence, index=replace(index, beliefs=beliefs))
