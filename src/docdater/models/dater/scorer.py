"""Scoring documents with what the regressions have learnt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logsumexp

from docdater.chronology.datelines import mask_dateline
from docdater.chronology.timeline import Timeline
from docdater.features.casing import Casing
from docdater.features.ngrams import Counts, tokenize
from docdater.models.base import Inputs
from docdater.models.dater.cells import Cells
from docdater.models.dater.familiarity import Style, known_share, lengths
from docdater.models.dater.features import (
    SENTENCE_BLOCKS,
    Batch,
    Emphases,
    Terms,
    Vocabulary,
    emphases,
    look_up,
    tf_idf,
)
from docdater.models.dater.hyperparameters import Hyperparameters
from docdater.models.dater.mentions import count_mentions
from docdater.models.dater.options import DaterOptions
from docdater.models.dater.regression.network import Network
from docdater.models.dater.regression.weights import Weights
from docdater.models.dater.scores import Background, Scores
from docdater.models.loglinear import Matrix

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

    @property
    def text_view(self) -> Emphases:
        """The part of the full view that needs only the text."""
        return {name: own for name, own in self.view("full").items() if name not in SENTENCE_BLOCKS}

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
    background: Background
    vocabularies: dict[str, Vocabulary]
    weights: dict[str, Weights]
    """Of each view."""
    networks: dict[str, Network]
    """One for each fold, where the training texts are many and short."""
    style: Style
    usually_known: float

    def batch(self, inputs: Inputs, setup: Setup) -> Batch:
        inputs = setup.masked(inputs)
        tokens = tokenize(inputs.texts)
        return Batch(inputs, self.casing.restore(tokens) if self.casing else tokens, setup.hyper)

    def score(self, batch: Batch, counts: Mapping[str, Counts], setup: Setup) -> Scores:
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
