"""A ``dater`` of format 1, whose arrays are rearranged so that today's code gives its answers.

That format cut the timeline wherever a label began or ended. Here each year is a cell, and the old
cells live on as the basis of the weights and as the background's resolution.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy.sparse import block_diag

from docdater.errors import FormatError
from docdater.models.base import Examples, State
from docdater.models.dater.calibration import Calibration
from docdater.models.dater.cells import Cells
from docdater.models.dater.classes import ClassRule
from docdater.models.dater.features import Style, Vocabulary
from docdater.models.dater.inference import Learnt, YearModel
from docdater.models.dater.model import YearDater
from docdater.models.dater.ridge import Compact, TermWeights
from docdater.models.dater.scores import RIDGE_VIEWS, LabelShares, Scorer, Setup
from docdater.models.dater.settings import LENDING_ALONE, DaterOptions, Hyperparameters
from docdater.models.packing import unpack
from docdater.options import Settings

Arrays = Mapping[str, NDArray[Any]]

# What that release had as constants.
HYPERPARAMETERS = Hyperparameters.model_validate(
    {
        "masks_dateline": False,
        "character_lengths": (3, 4, 5),
        "views": {
            "full": {
                "words": (1, 2),
                "pairs": (1.5, 1),
                "characters": (1, 2),
                "entities": (0.5, 1),
                "embeddings": (0.5, 0),
            },
            "topical": {"words": (1, 3), "characters": (1, 3), "entities": (0.5, 2)},
        },
        "year_widths": (1, 3, 8, 24, 72),
        "length_knots": (10, 1000),
        "mention_spans": (1, 2, 6),
        "mention_decay": 4,
        "odd": 2.5,
        "odd_slope": 3,
        "odd_sharpness": 0.8,
        "odd_warning": 3.5,
        "short": (30, 60),
        "weak": (20, 50),
        "cautious_prior": 0.75,
        "foreign": (0.45, 0.65),
        "few_tokens": 10,
        "unseen_documents": 4,
        "rarest_class": 0.3,
        "adapt_least": 20,
        "adapt_centring": 0.8,
        "adapt_penalty": 1,
        **LENDING_ALONE,
        "adapt_sharpness": 0.7,
        "adapt_parts": 5,
        "adapt_warning": 0.42,
        "adapt_fading": (0.5, 0.7),
    }
)
USUAL_SHARPNESS = 1.15
LEAST_SCATTER = 0.02
MENTION_LAYERS = 7


class FormatOneOptions(DaterOptions):
    """With that release's defaults, which the fingerprints in its catalogs were made from."""

    penalty: float = Field(default=0.1, ge=0.01)
    shard_size: int = Field(default=4000, ge=20, le=20_000)


class FormatOneDater(YearDater):
    Options: ClassVar[type[Settings]] = FormatOneOptions

    def learn(self, examples: Examples, validation: Examples | None = None) -> None:
        raise FormatError("A dater of format 1 only dates. Train a new Dater instead.")

    def state(self) -> State:
        return self._state

    def restore(self, state: State) -> Self:
        setup, arrays = Setup(self.timeline, self.options, HYPERPARAMETERS), state.arrays
        try:
            old = Cells(arrays["reader.cells.edges"] - self.timeline.first)
            confidence = unpack(dict[str, float], arrays, "verdict.confidence")
            rarest = HYPERPARAMETERS.rarest_class
            classes = ClassRule(arrays["reader.prior"], confidence, self.options.balance, rarest)
            fine = np.flatnonzero(np.repeat(~arrays["verdict.coarse"], old.widths))
            pieces = np.union1d(old.edges[:-1], fine)
            parts = _scorer(arrays, old, setup), _calibration(arrays), pieces, classes
        except KeyError as missing:
            raise FormatError(f"The saved dater lacks {missing}. Train it again.") from None
        self._state, self._year_model = state, YearModel(setup, Learnt(*parts, None))
        return self


def _scorer(arrays: Arrays, old: Cells, setup: Setup) -> Scorer:
    prior = arrays["reader.prior"]
    flattened = np.add.reduceat(prior, old.edges[:-1]) ** setup.hyper.cautious_prior
    rows = old.by_year(arrays["reader.mean"]), prior, old.by_year(flattened)
    background = np.array([*rows, np.repeat(old.widths, old.widths)], np.float32)
    spread = old.by_year(np.eye(len(old))).astype(np.float32)
    style = {**arrays, "reader.style.least_scatter": np.array([LEAST_SCATTER])}
    return Scorer(
        None,
        Cells(np.arange(len(prior) + 1)),
        LabelShares(*background[:, None]),
        unpack(dict[str, Vocabulary], arrays, "reader.vocabularies"),
        {view: _weights(arrays, view, spread, setup) for view in RIDGE_VIEWS},
        {},
        unpack(Style, style, "reader.style"),
        arrays["reader.usually_known"].item(),
    )


def _weights(arrays: Arrays, view: str, spread: NDArray[np.float32], setup: Setup) -> TermWeights:
    """Each block had an index and a table of its own."""
    indices, tables = [], []
    for block in setup.view(view):
        names = ("values", "rows", "starts", "table")
        values, rows, starts, table = (arrays[f"reader.views.{view}.{block}.{n}"] for n in names)
        indices.append(Compact(values, rows, starts, len(table)).matrix)
        tables.append(table)
    return TermWeights(Compact.of(block_diag(indices, format="csr")), np.vstack(tables), spread)


def _calibration(arrays: Arrays) -> Calibration:
    """The weights were in one row: for short texts, for long ones, and then those for both."""

    def by_gate(weights: NDArray[np.floating], shared: int) -> NDArray[np.floating]:
        return np.hstack([weights[:-shared].reshape(2, -1), np.tile(weights[-shared:], (2, 1))])

    usual = by_gate(arrays["verdict.usual"] * USUAL_SHARPNESS, MENTION_LAYERS + 1)
    # Today's standardised layers, one for each smoothing, come last and get no weight.
    smoothings = (usual.shape[1] - MENTION_LAYERS - 3) // 2
    return Calibration(
        np.pad(usual, [(0, 0), (0, smoothings)]),
        by_gate(arrays["verdict.cautious"], MENTION_LAYERS),
        arrays["verdict.lengths"],
        arrays["verdict.strengths"],
        arrays["verdict.documents"].item(),
    )
