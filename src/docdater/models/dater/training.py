"""Fitting the regressions, and scoring each training document without its fold."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.corpus.split import deal_folds
from docdater.features.casing import Casing
from docdater.features.ngrams import tokenize
from docdater.models.base import Examples
from docdater.models.dater.calibration import HeldOut
from docdater.models.dater.cells import Cells
from docdater.models.dater.familiarity import Style, known_share, lengths
from docdater.models.dater.features import Batch, Vocabulary, look_up, tf_idf
from docdater.models.dater.mentions import hints
from docdater.models.dater.passages import with_passages
from docdater.models.dater.regression.network import Network
from docdater.models.dater.regression.ridge import Mask, ridge_for
from docdater.models.dater.regression.targets import Imputer, Targets, is_mixed
from docdater.models.dater.regression.weights import Weights
from docdater.models.dater.scorer import RIDGE_VIEWS, Scorer, Setup
from docdater.models.dater.scores import Background, Scores
from docdater.models.loglinear import Matrix

PENALTY_RANGE = 8
MAX_CELLS = 400
# With an exact solve, a fold or a cell costs next to nothing. Otherwise each costs a whole fit.
FOLDS_AT_SCALE = 4
CELLS_AT_SCALE = 128
# On fewer or longer texts than these, calibration finds the network not worth its time.
NETWORK_DOCUMENTS = 3000
NETWORK_TOKENS = 50


class Trainer:
    """The training documents, counted and dealt into folds. Rows are these, then passages."""

    def __init__(self, examples: Examples, setup: Setup, seed: int) -> None:
        assert examples.groups is not None
        self.setup, self.rng = setup, np.random.default_rng(seed)
        self.documents = documents = len(examples.labels)
        inputs, self.sources = with_passages(setup.masked(examples.inputs), self.rng)
        tokens = tokenize(inputs.texts)
        self.casing = Casing.learn(tokens.first(documents))
        counts = Batch(inputs, self.casing.restore(tokens), setup.hyper).counts(setup.blocks)
        self.vocabularies = {block: Vocabulary.of(own, documents) for block, own in counts.items()}
        self.terms, self.words = look_up(counts, self.vocabularies), counts["words"]
        self.lengths = lengths(self.words)

        short = np.median(self.lengths[:documents]) <= NETWORK_TOKENS
        self.many_short = bool(short and documents >= NETWORK_DOCUMENTS)
        at_scale = documents > setup.options.shard_size
        folds = setup.options.folds
        if at_scale or self.many_short:
            folds = min(folds, FOLDS_AT_SCALE)
        self.folds = deal_folds(examples.labels, examples.groups, folds, seed)
        self.spans = setup.timeline.position(examples.labels)
        self.cells = Cells.over(
            setup.timeline, self.spans, CELLS_AT_SCALE if at_scale else MAX_CELLS
        )
        self.shares = self.cells.shares(self.spans)
        self.mentions = setup.mentions(inputs.texts, self.cells)

    def fit(self) -> tuple[Scorer, HeldOut]:
        outs = [self.folds == fold for fold in range(self.folds.max() + 1)]
        outs.append(np.zeros(self.documents, bool))
        targets = self._targets(outs)
        backgrounds = [
            self._background(own.mean, self.shares[~out])
            for own, out in zip(targets, outs, strict=True)
        ]
        weights, scores = {}, {}
        for view in RIDGE_VIEWS:
            weights[view], scores[view] = self._fit_view(view, targets, outs)
        networks, network_scores = self._fit_networks()

        words, folds = self.vocabularies["words"], self.folds[self.sources]
        style = Style.fit(self.words, self.documents, words)
        # A document holds its own words, so they are known only if another holds them too.
        places = self.terms["words"].places
        known = known_share(self.words, (places >= 0) & (words.frequency[places] > 1))
        usually_known = max(float(np.median(known[: self.documents])), 0.01)
        held_out = Scores(
            Background.stack(backgrounds).take(folds),
            scores["full"],
            scores["topical"],
            network_scores,
            self.mentions,
            self.lengths,
            style.oddness(self.words),
            known / usually_known,
        )
        learnt = self.vocabularies, weights, networks, style, usually_known
        return (
            Scorer(self.casing, self.cells, backgrounds[-1], *learnt),
            HeldOut(held_out, self.spans[self.sources], folds, self.documents),
        )

    def rows(self, view: str) -> csr_array:
        return tf_idf(self.terms, self.setup.view(view))

    @cached_property
    def penalties(self) -> Matrix:
        """A short document is a noisier sample of its year's language, so is fitted loosely."""
        sizes = self.lengths[: self.documents]
        looseness = ((np.median(sizes) + 1) / (sizes + 1)).clip(1 / PENALTY_RANGE, PENALTY_RANGE)
        return (self.setup.options.penalty * looseness).astype(np.float32)

    def _targets(self, outs: list[Mask]) -> list[Targets]:
        if not is_mixed(self.shares):
            return [Targets.of(self.shares, out) for out in outs]
        most = self.setup.options.shard_size
        imputer = Imputer(self.rows("full"), self.shares, self.penalties, self.cells, most)
        prior = self._background(self.shares.mean(axis=0), self.shares).prior
        mentions = self.mentions[: self.documents]
        favoured = hints(mentions, self.spans, prior, self.cells, self.setup.hyper)
        return [Targets.of(imputer.impute(out, favoured), out) for out in outs]

    def _background(self, mean: Matrix, shares: Matrix) -> Background:
        return Background.of(mean, shares, self.cells, self.setup.hyper.cautious_prior)

    def _fit_view(
        self, view: str, targets: list[Targets], outs: list[Mask]
    ) -> tuple[Weights, Matrix]:
        rows = self.rows(view)
        ridge = ridge_for(rows, self.penalties, self.setup.options.shard_size)
        held_out = np.zeros((len(self.sources), len(self.cells)), np.float32)
        for own, out in zip(targets[:-1], outs[:-1], strict=True):
            held = self._rows_of(out)
            held_out[held] = ridge.score(ridge.solve(own.centred, out), held) @ own.basis
        duals = ridge.solve(targets[-1].centred, outs[-1])
        del ridge
        return Weights.of(rows[: self.documents], duals, targets[-1].basis), held_out

    def _fit_networks(self) -> tuple[dict[str, Network], Matrix]:
        if not self.many_short:
            return {}, np.zeros((len(self.sources), 0), np.float32)
        rows, networks = self.rows("network"), {}
        held_out = np.zeros((len(self.sources), len(self.cells)), np.float32)
        for fold in np.unique(self.folds):
            kept, held = np.flatnonzero(self.folds != fold), self._rows_of(self.folds == fold)
            networks[str(fold)] = network = Network.fit(rows[kept], self.shares[kept], self.rng)
            held_out[held] = network.log_probabilities(rows[held])
        return networks, held_out

    def _rows_of(self, documents: Mask) -> NDArray[np.int64]:
        return np.flatnonzero(documents[self.sources])
