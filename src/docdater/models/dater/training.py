"""Fitting the regressions, and scoring each training document without its fold or its era."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.distribution import normalised
from docdater.corpus.split import deal_folds
from docdater.features.casing import Casing
from docdater.features.ngrams import tokenize
from docdater.lazy import cached_property
from docdater.models.base import Examples, Inputs
from docdater.models.dater.calibration import HeldOut
from docdater.models.dater.cells import Cells
from docdater.models.dater.features import (
    Style,
    TextBatch,
    Vocabulary,
    known_share,
    lengths,
    look_up,
    tf_idf,
)
from docdater.models.dater.mentions import hints
from docdater.models.dater.network import Network
from docdater.models.dater.novelty import Eras
from docdater.models.dater.ridge import Mask, TermWeights, first_rows, ridge_for
from docdater.models.dater.scores import RIDGE_VIEWS, LabelShares, Scorer, Scores, Setup
from docdater.models.dater.targets import Imputer, Targets, is_mixed
from docdater.models.loglinear import Matrix

PENALTY_RANGE = 8
MAX_CELLS = 400
ERAS = 5
# With an exact solve, a fold or a cell costs next to nothing. Otherwise each costs a whole fit.
FOLDS_AT_SCALE = 4
CELLS_AT_SCALE = 128
# On fewer or longer texts than these, calibration finds the network not worth its time.
NETWORK_DOCUMENTS = 3000
NETWORK_TOKENS = 50


class Regression:
    """The training documents, counted and dealt into folds. Rows are these, then passages."""

    def __init__(self, examples: Examples, setup: Setup, seed: int) -> None:
        assert examples.groups is not None
        self.setup, self.rng = setup, np.random.default_rng(seed)
        self.documents = documents = len(examples.labels)
        inputs, self.sources = with_passages(setup.masked(examples.inputs), self.rng)
        tokens = tokenize(inputs.texts)
        self.casing = Casing.learn(tokens.first(documents))
        counts = TextBatch(inputs, self.casing.restore(tokens), setup.hyper).counts(setup.blocks)
        self.vocabularies = {
            block: Vocabulary.of(terms, documents) for block, terms in counts.items()
        }
        self.terms, self.words = look_up(counts, self.vocabularies), counts["words"]
        self.lengths = lengths(self.words)

        short = np.median(self.lengths[:documents]) <= NETWORK_TOKENS
        self.many_short = bool(short and documents >= NETWORK_DOCUMENTS)
        self.at_scale = at_scale = documents > setup.options.shard_size
        folds = setup.options.folds
        if at_scale or self.many_short:
            folds = min(folds, FOLDS_AT_SCALE)
        self.folds = deal_folds(examples.labels, examples.groups, folds, seed)
        self.spans = setup.timeline.position(examples.labels)
        self.cells = Cells.over(
            setup.timeline, self.spans, CELLS_AT_SCALE if at_scale else MAX_CELLS
        )
        self.shares = self.cells.shares(self.spans)
        for row, parts in examples.alternatives.items():
            within = self.cells.inside(setup.timeline.position(parts)).max(axis=0)
            self.shares[row] = normalised(within * self.cells.widths)
        self.mentions = setup.mentions(inputs.texts, self.cells)

    def fit(self) -> tuple[Scorer, HeldOut, Eras]:
        folds = [self.folds == fold for fold in range(self.folds.max() + 1)]
        eras = self._eras()
        outs = [*folds, *eras, np.zeros(self.documents, bool)]
        targets = self._targets(outs)
        backgrounds = [
            self._background(target.mean, self.shares[~out])
            for target, out in zip(targets, outs, strict=True)
        ]
        # The rows that each of the parts scores. Only a fold takes its passages along.
        scored = [*map(self._rows_of, folds), *map(np.flatnonzero, eras)]
        weights, scores = {}, {}
        for view in RIDGE_VIEWS:
            weights[view], scores[view] = self._fit_view(view, targets, outs, scored)
        networks, network_scores = self._fit_networks()
        style = Style.fit(self.words, self.documents, self.vocabularies["words"])
        known = np.concatenate([self._known(*pair) for pair in zip(outs, scored, strict=False)])
        rows = np.concatenate(scored)
        parts = np.repeat(np.arange(len(scored)), list(map(len, scored)))
        by_fold, by_era = np.argsort(rows[: len(self.sources)]), np.flatnonzero(parts >= len(folds))
        usually_known = max(float(np.median(known[by_fold[: self.documents]])), 0.01)
        background = LabelShares.stack(backgrounds).take(parts)
        network = network_scores[rows]
        if network.size:
            # No network is fitted without an era, so there it says no more than the prior.
            network[by_era] = np.log(background.prior[by_era])
        every = Scores(
            background,
            scores["full"],
            scores["topical"],
            network,
            self.mentions[rows],
            self.lengths[rows],
            style.oddness(self.words)[rows],
            known / usually_known,
        )
        spans = np.array([[self.spans[out].min(), self.spans[out].max()] for out in eras], np.int64)
        learnt = self.vocabularies, weights, networks, style, usually_known
        return (
            Scorer(self.casing, self.cells, backgrounds[-1], *learnt),
            HeldOut(every.take(by_fold), self.spans[self.sources], parts[by_fold], self.documents),
            Eras(every.take(by_era), spans.reshape(-1, 2)[parts[by_era] - len(folds)]),
        )

    def rows(self, view: str) -> csr_array:
        return tf_idf(self.terms, self.setup.view(view))

    @cached_property
    def penalties(self) -> Matrix:
        """A short document is a noisier sample of its year's language, so is fitted loosely."""
        sizes = self.lengths[: self.documents]
        looseness = ((np.median(sizes) + 1) / (sizes + 1)).clip(1 / PENALTY_RANGE, PENALTY_RANGE)
        return (self.setup.options.penalty * looseness).astype(np.float32)

    def _eras(self) -> list[Mask]:
        """Runs of whole years, each with about as many documents. At scale, only the middle one."""
        middles = self.spans.mean(axis=1)
        numbers = np.searchsorted(np.quantile(middles, np.arange(1, ERAS) / ERAS), middles)
        eras = [numbers == number for number in np.unique(numbers)]
        eras = [era for era in eras if era.mean() <= 0.5]
        return eras[len(eras) // 2 :][:1] if self.at_scale else eras

    def _known(self, out: Mask, rows: NDArray[np.int64]) -> NDArray[np.floating]:
        """The share of those rows' words that the documents which are not ``out`` hold."""
        held = self.words.matrix[np.flatnonzero(~out)].indices
        known = np.bincount(held, minlength=len(self.words.keys)) > 0
        return known_share(replace(self.words, matrix=self.words.matrix[rows]), known)

    def _targets(self, outs: list[Mask]) -> list[Targets]:
        if not is_mixed(self.shares):
            return [Targets.of(self.shares, out) for out in outs]
        most = self.setup.options.shard_size
        imputer = Imputer(self.rows("full"), self.shares, self.penalties, self.cells, most)
        prior = self._background(self.shares.mean(axis=0), self.shares).prior
        mentions = self.mentions[: self.documents]
        favoured = hints(mentions, self.spans, prior, self.cells, self.setup.hyper)
        return [Targets.of(imputer.impute(out, favoured), out) for out in outs]

    def _background(self, mean: Matrix, shares: Matrix) -> LabelShares:
        return LabelShares.of(mean, shares, self.cells, self.setup.hyper.cautious_prior)

    def _fit_view(
        self, view: str, targets: list[Targets], outs: list[Mask], scored: list[NDArray[np.int64]]
    ) -> tuple[TermWeights, Matrix]:
        rows = self.rows(view)
        ridge = ridge_for(rows, self.penalties, self.setup.options.shard_size)
        held_out = [
            ridge.held_out(target.centred, out, held) @ target.basis
            for target, out, held in zip(targets, outs, scored, strict=False)
        ]
        duals = ridge.solve(targets[-1].centred, outs[-1])
        del ridge
        weights = TermWeights.of(first_rows(rows, self.documents), duals, targets[-1].basis)
        return weights, np.vstack(held_out)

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


PASSAGES = 1500
PASSAGE_CHARACTERS = (30, 2500)

Sentences = TypeVar("Sentences", Sequence[Sequence[str]], NDArray[np.float32])


def with_passages(inputs: Inputs, rng: np.random.Generator) -> tuple[Inputs, NDArray[np.int64]]:
    """The documents and then passages of some, with the document that each is or is cut from."""
    documents = np.arange(len(inputs))
    drawn = rng.choice(documents, min(PASSAGES, 3 * len(documents)))
    shortest, longest = np.log(PASSAGE_CHARACTERS)
    wanted = np.exp(rng.uniform(shortest, longest, len(drawn)))
    parts = wanted / np.array([max(len(inputs.texts[row]), 1) for row in drawn])
    drawn, parts = drawn[parts < 0.7], parts[parts < 0.7]
    starts = rng.uniform(0, 1 - parts)
    cuts = [
        *((row, 0.0, 1.0) for row in documents.tolist()),
        *zip(drawn.tolist(), starts, starts + parts, strict=True),
    ]
    texts, embeddings, entities = inputs.texts, inputs.embeddings, inputs.entities
    cut = Inputs(
        [_passage(texts[row], a, b) for row, a, b in cuts],
        None if embeddings is None else [_sentences(embeddings[row], a, b) for row, a, b in cuts],
        None if entities is None else [_sentences(entities[row], a, b) for row, a, b in cuts],
    )
    return cut, np.concatenate([documents, drawn])


def _passage(text: str, start: float, end: float) -> str:
    passage = text[int(start * len(text)) : int(end * len(text))]
    if start == 0:
        return passage
    # The cut leaves a broken word at either end.
    return " ".join(passage.split()[1:-1]) or passage


def _sentences(sentences: Sentences, start: float, end: float) -> Sentences:
    first = int(start * len(sentences))
    return sentences[first : max(int(end * len(sentences)), first + 1)]
