"""Which words of a text pull its date earlier or later."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.timeline import Timeline
from docdater.features import ngrams
from docdater.features.ngrams import Counts
from docdater.features.years import find_years
from docdater.models.base import Evidence
from docdater.models.dater.calibration import Calibrated, odd
from docdater.models.dater.features import SENTENCE_BLOCKS, TextBatch, look_up
from docdater.models.dater.scores import Scorer, Scores, Setup


def token_pulls(
    batch: TextBatch, counts: Mapping[str, Counts], scores: Scores, scorer: Scorer, setup: Setup
) -> NDArray[np.floating]:
    """Split exactly among the tokens how far each text's ridge scores move the mean year."""
    terms, topical = look_up(counts, scorer.vocabularies), odd(scores, setup.hyper)
    years = scorer.cells.middles - scorer.background.even[0] @ scorer.cells.middles
    by_block = {block: np.zeros(counts[block].matrix.nnz) for block in setup.blocks}
    for name, shares in {"full": 1 - topical, "topical": topical}.items():
        view = setup.view(name)
        for block, by_term in scorer.weights[name].project(terms, view, years).items():
            matrix = counts[block].matrix
            values = terms[block].values(view[block]) * by_term[matrix.indices]
            by_block[block] += values * np.repeat(shares, np.diff(matrix.indptr))
    pulls = np.zeros(len(batch.tokens.ids))
    for block, together in by_block.items():
        if block not in SENTENCE_BLOCKS:
            matrix = counts[block].matrix
            each = csr_array((together / matrix.data, matrix.indices, matrix.indptr), matrix.shape)
            pulls += _by_token(batch, block, each.sorted_indices())
    return pulls


def mention_pulls(scores: Scores, calibrated: Calibrated) -> NDArray[np.floating]:
    """How far the years that each text names, all together, move the mean of its distribution."""
    silent = replace(scores, mentions=np.zeros_like(scores.mentions))
    moved = calibrated.distribution(scores) - calibrated.distribution(silent)
    return moved @ calibrated.maker.cells.middles


def locate_evidence(
    text: str, pulls: NDArray[np.floating], named: float, timeline: Timeline, limit: int | None
) -> list[Evidence]:
    """The strongest of a text's token pulls, after its mentions of years have shared ``named``."""
    spans = np.array([token.span() for token in ngrams.TOKEN.finditer(text)]).reshape(-1, 2)
    if named:
        starts = [mention.start for mention in find_years(text, timeline)]
        holders = np.searchsorted(spans[:, 0], starts, side="right") - 1
        pulls = pulls + np.bincount(holders, minlength=len(pulls)) * named / max(len(starts), 1)
    strongest = np.sort(np.argsort(-np.abs(pulls))[:limit])
    found = zip(spans[strongest].tolist(), pulls[strongest].tolist(), strict=True)
    return [Evidence(start, end, pull) for (start, end), pull in found if pull]


def _by_token(batch: TextBatch, block: str, pulls: csr_array) -> NDArray:
    """``pulls`` is texts × terms: the pull of one occurrence of the term in the text."""
    tokens = batch.tokens
    if block == "characters":
        width = max(len(tokens.words), 1)
        distinct, back = np.unique(
            tokens.owners * np.int64(width) + tokens.ids, return_inverse=True
        )
        by_word = ngrams.word_characters(tokens.words, batch.hyper.character_lengths).matrix
        grams = by_word[distinct % width].tocoo()
        each = _entries(pulls, (distinct // width)[grams.row], grams.col) * grams.data
        return np.bincount(grams.row, each, len(distinct))[back]
    found = batch.occurrences(block)
    shares = _entries(pulls, tokens.owners[found.firsts], found.columns) / found.length
    holders = found.firsts[:, None] + np.arange(found.length)
    return np.bincount(holders.ravel(), np.repeat(shares, found.length), len(tokens.ids))


def _entries(matrix: csr_array, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> NDArray:
    stored, width = matrix.tocoo(), matrix.shape[1]
    places = stored.row.astype(np.int64) * width + stored.col
    return stored.data[np.searchsorted(places, rows.astype(np.int64) * width + columns)]
