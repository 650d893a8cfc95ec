"""Scoring documents with the regressions, before any score is turned into a probability."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from docdater.chronology.datelines import mask_dateline
from docdater.chronology.distribution import normalised
from docdater.chronology.timeline import Timeline
from docdater.features.casing import Casing
from docdater.features.ngrams import Counts, tokenize
from docdater.models.base import Inputs
from docdater.models.dater.cells import Cells, gaussian
from docdater.models.dater.features import (
    Emphases,
    Style,
    Terms,
    TextBatch,
    Vocabulary,
    emphases,
    known_share,
    lengths,
    look_up,
    tf_idf,
)
from docdater.models.dater.mentions import count_mentions
from docdater.models.dater.network import Network
from docdater.models.dater.ridge import TermWeights
from docdater.models.dater.settings import DaterOptions, Hyperparameters
from docdater.models.loglinear import Matrix

Rows = NDArray[np.integer] | NDArray[np.bool_] | slice


@dataclass(frozen=True)
class LabelShares:
    """What the training labels say of each cell, whatever the text.

    A model has one row. While it is calibrated, each fold has its own, made without that fold.
    """

    mean: Matrix
    """The mean target of the regression."""
    prior: Matrix
    """That mean smoothed, with room for years that the labels lack."""
    flattened_prior: Matrix
    """The prior of a text from another genre."""
    resolution: Matrix
    """How many cells a label usually spans there: 1 for exact years, more for periods."""

    @classmethod
    def of(cls, mean: Matrix, shares: Matrix, cells: Cells, flattening: float) -> Self:
        """``shares`` are the labels', before any coarse one is placed within its interval."""
        years, doubt = cells.edges[-1], 1 / np.sqrt(len(shares))
        spreading = gaussian(cells.middles[:, None] - cells.middles, max(years * doubt, 0.5))
        smooth = mean @ normalised(spreading * cells.widths)
        prior = (smooth + doubt * cells.widths / years) / (1 + doubt)
        touched, usual = (shares > 0).sum(axis=0), np.median((shares > 0).sum(axis=1))
        resolution = (touched + 0.01) / (shares.sum(axis=0) + 0.01 / usual)
        flattened = (prior * resolution) ** flattening / resolution
        return cls(*np.array([mean, prior, flattened, resolution], np.float32)[:, None])

    @classmethod
    def stack(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.vstack, zip(*(vars(part).values() for part in parts), strict=True)))

    @property
    def even(self) -> Matrix:
        """The distribution that favours none of the runs of cells that labels tell apart."""
        return normalised(1 / self.resolution).astype(np.float32)

    def take(self, rows: Rows) -> "LabelShares":
        if len(self.mean) == 1:
            return self
        return LabelShares(*(values[rows] for values in vars(self).values()))


@dataclass(frozen=True)
class Scores:
    background: LabelShares
    full: Matrix
    """Documents × cells: what the text adds to the mean, in the full view."""
    topical: Matrix
    """The same in the topical view."""
    network: Matrix
    """Documents × cells: the network's log-probabilities. Without a network, no columns."""
    mentions: Matrix
    """Documents × cells: how often the text names a year of the cell."""
    lengths: NDArray[np.floating]
    """In tokens."""
    oddness: NDArray[np.floating]
    """How unusual the style is, in standard deviations."""
    known: NDArray[np.floating]
    """The share of known words, as a part of the share that is usual."""

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def strength(self) -> NDArray[np.floating]:
        """How far each text moves the scores from the mean."""
        return np.sqrt((self.full**2 * self.background.resolution).sum(axis=1))

    def take(self, rows: Rows) -> "Scores":
        background, *others = vars(self).values()
        return Scores(background.take(rows), *(values[rows] for values in others))


RIDGE_VIEWS = ("full", "topical")


@dataclass(frozen=True)
class Setup:
    """All that is settled before a model learns."""

    timeline: Timeline
    options: DaterOptions
    hyper: Hyperparameters

    @property
    def blocks(self) -> list[str]:
        return list(self.view("full"))

    def view(self, name: str) -> Emphases:
        return emphases(name, self.options.blocks, self.hyper)

    def masked(self, inputs: Inputs) -> Inputs:
        """The texts as the regressions read them. Every character keeps its offset."""
        if not self.hyper.masks_dateline:
            return inputs
        return replace(inputs, texts=[mask_dateline(text) for text in inputs.texts])

    def mentions(self, texts: Sequence[str], cells: Cells) -> Matrix:
        read = texts if self.options.years else [""] * len(texts)
        return count_mentions(read, self.timeline, cells)


@dataclass(frozen=True)
class Scorer:
    casing: Casing | None
    cells: Cells
    background: LabelShares
    vocabularies: dict[str, Vocabulary]
    weights: dict[str, TermWeights]
    """Of each view."""
    networks: dict[str, Network]
    """One for each fold, where the training texts are many and short."""
    style: Style
    usually_known: float

    def batch(self, inputs: Inputs, setup: Setup) -> TextBatch:
        inputs = setup.masked(inputs)
        tokens = tokenize(inputs.texts)
        return TextBatch(
            inputs, self.casing.restore(tokens) if self.casing else tokens, setup.hyper
        )

    def score(self, batch: TextBatch, counts: Mapping[str, Counts], setup: Setup) -> Scores:
        terms, words = look_up(counts, self.vocabularies), counts["words"]
        full, topical = (self.weights[view].score(terms, setup.view(view)) for view in RIDGE_VIEWS)
        return Scores(
            self.background,
            full,
            topical,
            self._network_scores(terms, setup) if self.networks else full[:, :0],
            mentions=setup.mentions(batch.inputs.texts, self.cells),
            lengths=lengths(words),
            oddness=self.style.oddness(words),
            known=known_share(words, terms["words"].places >= 0) / self.usually_known,
        )

    def _network_scores(self, terms: Mapping[str, Terms], setup: Setup) -> Matrix:
        """The logarithm of the networks' mean probability."""
        rows = tf_idf(terms, setup.view("network"))
        each = [self.networks[fold].log_probabilities(rows) for fold in sorted(self.networks)]
        return (logsumexp(each, axis=0) - np.log(len(each))).astype(np.float32)
