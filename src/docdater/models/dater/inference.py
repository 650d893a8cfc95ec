"""Dating and explaining with all that has been learnt, and what to know before trusting it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import level_out
from docdater.features.ngrams import Counts
from docdater.lazy import cached_property
from docdater.models.base import Evidence, Inputs, Prediction
from docdater.models.dater.adaptation import ONE_PERIOD, TOO_FEW, adapt
from docdater.models.dater.calibration import Calibrated, Calibration, LayerMaker
from docdater.models.dater.classes import ClassRule
from docdater.models.dater.explanation import locate_evidence, mention_pulls, token_pulls
from docdater.models.dater.features import texts_alone
from docdater.models.dater.novelty import Novelty
from docdater.models.dater.scores import Scorer, Scores, Setup
from docdater.models.dater.settings import Hyperparameters

BATCH = 1000
EXPLAINED = 200


@dataclass(frozen=True)
class Learnt:
    """What is learnt of the years."""

    scorer: Scorer
    calibration: Calibration
    pieces: NDArray[np.int64]
    """Where each run of years starts that no label divides, and so none could confirm a peak in."""
    classes: ClassRule
    novelty: Novelty | None


@dataclass(frozen=True)
class YearModel:
    setup: Setup
    learnt: Learnt

    def date(self, inputs: Inputs) -> Prediction:
        rows, parts = np.arange(len(inputs)), []
        for some in np.split(rows, rows[BATCH::BATCH]):
            parts.append(self._unadapted(self._score(inputs.take(some))[0]))
        return Prediction.gather(parts, rows)

    def date_adapted(self, inputs: Inputs) -> Prediction:
        count = max(-(-len(inputs) // self.setup.options.shard_size), 1)
        batches = [np.arange(start, len(inputs), count) for start in range(count)]
        parts = [self._adapted(inputs.take(rows)) for rows in batches]
        return Prediction.gather(parts, np.concatenate(batches))

    def explain_all(self, texts: Sequence[str], limit: int | None) -> list[list[Evidence]]:
        batches = (texts[row : row + EXPLAINED] for row in range(0, len(texts), EXPLAINED))
        return [evidence for batch in batches for evidence in self._explain(batch, limit)]

    def prediction(
        self,
        by_cell: NDArray[np.floating],
        warnings: Sequence[str],
        caution: NDArray[np.floating],
        novelty: NDArray[np.floating],
    ) -> Prediction:
        learnt = self.learnt
        distribution = level_out(learnt.scorer.cells.by_year(by_cell), learnt.pieces)
        classes = learnt.classes.choose(distribution, caution, self.setup.timeline)
        return Prediction(classes, distribution, warnings, caution, novelty)

    @cached_property
    def _calibrated(self) -> Calibrated:
        maker = LayerMaker(self.setup.timeline, self.learnt.scorer.cells, self.setup.hyper)
        return Calibrated(self.learnt.calibration, maker)

    def _score(self, inputs: Inputs) -> tuple[Scores, dict[str, Counts]]:
        batch = self.learnt.scorer.batch(inputs, self.setup)
        counts = batch.counts(self.setup.blocks)
        return self.learnt.scorer.score(batch, counts, self.setup), counts

    def _unadapted(self, scores: Scores, remark: str = "") -> Prediction:
        by_cell, novelty = self._calibrated.distribution(scores), self.learnt.novelty
        return self.prediction(
            by_cell,
            text_warnings(scores, self.setup.hyper, remark),
            self._calibrated.caution(scores),
            novelty.log_ratio(scores, by_cell) if novelty else np.zeros(len(scores)),
        )

    def _adapted(self, inputs: Inputs) -> Prediction:
        (scores, counts), hyper = self._score(inputs), self.setup.hyper
        usable = np.flatnonzero(scores.known >= hyper.unreadable)
        if len(usable) < hyper.adapt_least:
            return self._unadapted(scores, TOO_FEW.format(hyper.adapt_least))
        by_cell, crowded = adapt(scores, counts, usable, self._calibrated)
        warnings = text_warnings(scores, hyper, ONE_PERIOD * crowded)
        # In another genre every text has new words, whatever its years.
        return self.prediction(by_cell, warnings, np.ones(len(scores)), np.zeros(len(scores)))

    def _explain(self, texts: Sequence[str], limit: int | None) -> Iterator[list[Evidence]]:
        setup, scorer = self.setup, self.learnt.scorer
        batch = scorer.batch(texts_alone(texts), setup)
        counts = batch.counts(setup.blocks)
        scores = scorer.score(batch, counts, setup)
        pulls = np.split(
            token_pulls(batch, counts, scores, scorer, setup), batch.tokens.starts[1:-1]
        )
        named = mention_pulls(scores, self._calibrated)
        for text, by_token, shared in zip(batch.inputs.texts, pulls, named, strict=True):
            yield locate_evidence(text, by_token, shared, setup.timeline, limit)


EMPTY = "empty text"
VERY_SHORT = "very short text"
UNFAMILIAR = "unlike the training texts: most of its words are new (another language?)"
OTHER_STYLE = "written in another style than most training texts"


def text_warnings(scores: Scores, hyper: Hyperparameters, remark: str = "") -> list[str]:
    """For each text, the gravest that applies, and then the ``remark``."""
    cases = {
        EMPTY: scores.lengths == 0,
        VERY_SHORT: scores.lengths < hyper.few_tokens,
        UNFAMILIAR: scores.known < hyper.unreadable,
        OTHER_STYLE: scores.oddness > hyper.odd_warning,
    }
    gravest = np.select(list(cases.values()), list(cases), "").tolist()
    return ["; ".join(filter(None, [warning, remark])) for warning in gravest]
