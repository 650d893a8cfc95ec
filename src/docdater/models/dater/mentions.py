"""What the years named in a text say about its date."""

from collections.abc import Sequence

import numpy as np

from docdater.chronology.timeline import Timeline
from docdater.features.years import find_years
from docdater.models.dater.cells import Cells, Spans
from docdater.models.dater.settings import Hyperparameters
from docdater.models.loglinear import Layers, Matrix

_ENTRIES_AT_ONCE = 600_000


def count_mentions(texts: Sequence[str], timeline: Timeline, cells: Cells) -> Matrix:
    """Documents × cells: how often the text names a year of the cell."""
    counts = np.zeros((len(texts), len(cells)), np.float32)
    cell_of = np.repeat(np.arange(len(cells)), cells.widths)
    for row, text in enumerate(texts):
        for mention in find_years(text, timeline):
            counts[row, cell_of[timeline.position(mention.year)]] += 1
    return counts


def mention_layers(counts: Matrix, hyper: Hyperparameters) -> list[Matrix]:
    """A text is mostly written in a year that it names or soon after, and seldom before."""
    cells = np.arange(counts.shape[1], dtype=np.float32)
    since_latest = cells - np.where(counts > 0, cells, -np.inf).max(axis=1, keepdims=True)
    return [
        *(np.log1p(_named_within(counts, span)) for span in hyper.mention_spans),
        (since_latest == 0).astype(np.float32),
        (since_latest >= 0).astype(np.float32),
        (since_latest >= -1).astype(np.float32),
        np.exp(-np.abs(since_latest) / hyper.mention_decay),
    ]


def hints(
    counts: Matrix, spans: Spans, prior: Matrix, cells: Cells, hyper: Hyperparameters
) -> Matrix:
    """Documents × cells: the factor by which its mentions alone favour each cell."""

    def layers(rows: np.ndarray, offset: Matrix) -> Layers:
        values = np.stack(mention_layers(counts[rows], hyper), axis=1)
        return Layers(values, np.ones((len(rows), 1), np.float32), offset)

    naming, favoured = np.flatnonzero(counts.any(axis=1)), np.ones_like(counts)
    if len(naming):
        some = naming[: _ENTRIES_AT_ONCE // len(cells)]
        weights = layers(some, np.log(prior)).fit(cells.inside(spans[some]), np.ones(len(some)))
        favoured[naming] = layers(naming, np.zeros_like(prior)).distribution(weights) + 1e-9
    return favoured


def _named_within(counts: Matrix, span: int) -> Matrix:
    """The mentions of each cell and of the ``span - 1`` cells before it."""
    running = counts.cumsum(axis=1)
    running[:, span:] = running[:, span:] - running[:, :-span]
    return running
