"""The steps of learning, in their order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import level_out
from docdater.chronology.places import PLACES
from docdater.chronology.timeline import Labels
from docdater.models.base import Examples
from docdater.models.dater import days
from docdater.models.dater.calibration import Calibrated, Calibration
from docdater.models.dater.cells import pieces
from docdater.models.dater.classes import ClassRule
from docdater.models.dater.days import DayModel, DayRegression
from docdater.models.dater.features import tf_idf
from docdater.models.dater.fitted import Parameters, YearModel
from docdater.models.dater.layers import LayerMaker
from docdater.models.dater.novelty import Novelty
from docdater.models.dater.regression.weights import Compact
from docdater.models.dater.scorer import Setup
from docdater.models.dater.training import Trainer
from docdater.models.loglinear import Matrix
from docdater.models.suspects import odds_of_error, rank_suspects

_DOCUMENTS_AT_ONCE = 3000


@dataclass(frozen=True)
class OutOfFold:
    """The answer of each training document, made without its fold."""

    folds: NDArray[np.int64]
    by_cell: Matrix
    caution: NDArray[np.floating]
    warnings: NDArray[np.str_]
    """The distinct ones."""
    warning_numbers: NDArray[np.int64]
    suspects: NDArray[np.int64]


def learn(
    examples: Examples, setup: Setup, seed: int
) -> tuple[Parameters, DayModel | None, OutOfFold]:
    trainer = Trainer(examples, setup, seed)
    scorer, held = trainer.fit()
    cells, spans = scorer.cells, trainer.spans
    maker = LayerMaker(setup.timeline, cells, setup.hyper)
    calibration, by_cell = Calibration.fit(held, maker)
    scores = held.scores.take(slice(held.documents))

    starts = pieces(spans, len(setup.timeline.years))
    sample = by_cell[:: -(-len(by_cell) // _DOCUMENTS_AT_ONCE)]
    classes = ClassRule.fit(
        level_out(cells.by_year(sample), starts),
        examples.labels,
        cells.by_year(scorer.background.prior[0]),
        setup.timeline,
        (setup.options.balance, setup.hyper.rarest_class),
    )
    novelty = Novelty.fit(scores, by_cell, examples.labels, maker)
    learnt = Parameters(scorer, calibration, starts, classes, novelty)
    widened, warnings = YearModel(setup, learnt).widened(by_cell, scores)
    out_of_fold = OutOfFold(
        trainer.folds,
        widened.astype(np.float32),
        Calibrated(calibration, maker).caution(scores),
        *np.unique(warnings, return_inverse=True),
        _suspects(by_cell, examples.labels, maker),
    )
    return learnt, _learn_days(trainer, examples), out_of_fold


def _suspects(
    by_cell: NDArray[np.floating], labels: Labels, maker: LayerMaker
) -> NDArray[np.int64]:
    parts = np.array_split(np.arange(len(labels)), -(-len(labels) // _DOCUMENTS_AT_ONCE))
    odds = [
        odds_of_error(maker.cells.by_year(by_cell[rows]), labels[rows], maker.timeline)
        for rows in parts
    ]
    return rank_suspects(np.concatenate(odds))


def _learn_days(trainer: Trainer, examples: Examples) -> DayModel | None:
    view, hyper = trainer.setup.text_view, trainer.setup.hyper
    if examples.days is None or not view:
        return None
    spans = trainer.spans * PLACES + examples.days
    fine = np.flatnonzero(days.is_within_a_year(spans))
    if len(fine) < days.MIN_DOCUMENTS:
        return None
    rows = Compact.of(days.heaviest(tf_idf(trainer.terms, view)[fine], hyper.day_terms))
    known = spans[fine], trainer.folds[fine], trainer.penalties[fine]
    return DayModel.fit(DayRegression(fine, *known, rows), hyper)
