"""Adapting to a new genre from a batch of undated documents."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.features.ngrams import Counts
from docdater.models.dater.calibration import Calibrated, steady_scores
from docdater.models.dater.features import Vocabulary, emphases, look_up, tf_idf
from docdater.models.dater.ridge import PairInverse, likeness
from docdater.models.dater.scores import Scores
from docdater.models.dater.settings import Hyperparameters
from docdater.models.loglinear import Matrix

TOO_FEW = "not adapted: that takes at least {} readable documents"
ONE_PERIOD = "adapting may mislead: much of this batch seems to come from one period"


def adapt(
    scores: Scores, counts: Mapping[str, Counts], usable: NDArray[np.int64], calibrated: Calibrated
) -> tuple[NDArray[np.floating], bool]:
    """Remove what the batch's scores share, and let its documents teach each other.

    A genre shifts every document's scores alike, but so does a common date, and the scores alone
    cannot tell the two apart. So the shift is removed, and the batch's years are believed, only as
    far as it looks spread out.

    Gives the distributions over the cells, and whether the batch looks crowded.
    """
    hyper = calibrated.maker.hyper

    def answers(added: Matrix) -> NDArray[np.floating]:
        sharp = calibrated.cautious(scores, added)
        return calibrated.hedged(calibrated.tempered(sharp, hyper.adapt_sharpness), scores)

    added, batch = steady_scores(scores, hyper), _regression(counts, usable, hyper)
    before = calibrated.cautious(scores, added)[usable]
    crowding = _crowding(before, scores.background.prior[0], calibrated)
    shared, spread_out = added[usable].mean(axis=0), np.interp(crowding, hyper.adapt_fading, [1, 0])
    added[usable] += hyper.adapt_lending * batch.leave_one_out(added[usable] - shared)
    added[usable] -= spread_out * hyper.adapt_centring * shared
    # The genre has habits of its own that change with the years, which only the batch can show.
    trust = min(2 * len(usable) / (len(usable) + hyper.adapt_enough), 1)
    first = answers(added)[usable].astype(np.float32)
    added[usable] += trust * hyper.adapt_teaching * batch.leave_one_out(first - first.mean(axis=0))
    adapted = answers(added)
    spread = _batch_years(adapted[usable], answers(0 * added)[usable], calibrated)
    adapted[usable] *= spread ** (spread_out * trust * hyper.adapt_prior)
    return normalised(adapted), crowding > hyper.adapt_warning


def _regression(
    counts: Mapping[str, Counts], rows: NDArray[np.int64], hyper: Hyperparameters
) -> PairInverse:
    """On the batch's own terms."""
    counts = {block: replace(part, matrix=part.matrix[rows]) for block, part in counts.items()}
    vocabularies = {block: Vocabulary.of(part, len(rows)) for block, part in counts.items()}
    weighted = tf_idf(look_up(counts, vocabularies), emphases("full", list(counts), hyper))
    penalties = np.full(len(rows), hyper.adapt_penalty, np.float32)
    return PairInverse(likeness(weighted, len(rows)), penalties)


def _batch_years(answers: NDArray, silent: NDArray, calibrated: Calibrated) -> NDArray[np.floating]:
    """For each cell, how much more the batch favours its era than texts that say nothing would."""
    cells, hyper = calibrated.maker.cells, calibrated.maker.hyper
    blur = cells.blur(cells.edges[-1] * hyper.adapt_era)
    return answers.mean(axis=0) @ blur / (silent.mean(axis=0) @ blur)


def _crowding(distribution: NDArray[np.floating], prior: Matrix, calibrated: Calibrated) -> float:
    """The batch's largest share in one part of the timeline; sure documents count for more.

    The parts are the periods, if there are about as many of those.
    """
    maker = calibrated.maker
    hyper, cells = maker.hyper, maker.cells
    if abs(len(maker.timeline.periods) - hyper.adapt_parts) <= 1:
        partition = maker.timeline.partitions["period"]
        chances, usual = (partition.pool(cells.by_year(mass)) for mass in (distribution, prior))
        usual = np.maximum(usual, hyper.rarest_class / len(partition))
        chances = normalised(chances / usual**hyper.cautious_prior)
        overlaps = np.eye(len(partition))
    else:
        reach = cells.edges[-1] / hyper.adapt_parts / 2
        overlaps = np.abs(cells.middles[:, None] - cells.middles) <= reach
        chances = distribution @ overlaps
    votes = chances.max(axis=1) ** 2
    return float((votes @ overlaps[chances.argmax(axis=1)]).max() / votes.sum())
