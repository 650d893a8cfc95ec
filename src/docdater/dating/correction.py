"""What decided documents teach about the wording, without fitting the regression again.

A ridge regression on the decided documents alone predicts where the model errs. A log-linear
model, fitted on decisions that this regression did not see, says how far to follow it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.sparse import csr_array

from docdater.chronology.datelines import mask_dateline
from docdater.chronology.distribution import normalised
from docdater.features.ngrams import tokenize
from docdater.models.dater.days import heaviest
from docdater.models.dater.features import Batch, Vocabulary, emphases, look_up, texts_alone, tf_idf
from docdater.models.dater.hyperparameters import Hyperparameters
from docdater.models.dater.options import DaterOptions
from docdater.models.dater.regression.ridge import PairInverse
from docdater.models.loglinear import Layers, Matrix

FEWEST = 20
MOST = 4000
"""Decisions in the regression, which holds a matrix of their pairs."""
PENALTY = 0.2
FOLDS = 10
WIDTHS = (1, 4)
_AT_ONCE = 1000


def wording_rows(texts: Sequence[str]) -> csr_array:
    """Texts × terms: the TF-IDF of each text's heaviest terms, with its dateline masked."""
    hyper, masked = Hyperparameters(), [mask_dateline(text) for text in texts]
    view = emphases("full", DaterOptions().blocks, hyper)
    counts = Batch(texts_alone(masked), tokenize(masked), hyper).counts(view)
    vocabularies = {block: Vocabulary.of(own, len(texts)) for block, own in counts.items()}
    return heaviest(tf_idf(look_up(counts, vocabularies), view), hyper.day_terms)


def corrected(
    by_year: Matrix, rows: csr_array, decided: NDArray[np.int64], inside: Matrix, groups: NDArray
) -> Matrix:
    """Each text's distribution after the decisions. A decided text's is made without its group.

    Args:
        by_year: Texts × years, as the model has it.
        rows: From ``wording_rows``.
        decided: The texts that have a decision.
        inside: Decisions × years: 1 for the years that each allows.
        groups: A number for each decision, which copies of a text share.
    """
    if len(decided) < FEWEST:
        return by_year
    shown, inside, folds = decided[-MOST:], inside[-MOST:], groups[-MOST:] % FOLDS
    labels = normalised(inside * (by_year[shown] + np.float32(1e-9)))
    targets = np.hstack([labels - by_year[shown], labels - labels.mean(axis=0)])
    scores = _regress(rows, shown, targets, folds)
    weights = _layers(by_year[shown], scores[shown]).fit(inside, np.ones(len(shown)))
    parts = (slice(start, start + _AT_ONCE) for start in range(0, len(by_year), _AT_ONCE))
    return np.vstack([_layers(by_year[p], scores[p]).distribution(weights) for p in parts])


def _regress(rows: csr_array, shown: NDArray[np.int64], targets: Matrix, folds: NDArray) -> Matrix:
    postings = rows[shown].T.tocsr()
    kernel = (rows[shown] @ postings).toarray()
    # The terms that were dropped still count in a document's likeness to itself.
    inverse = PairInverse(kernel, (PENALTY + 1 - kernel.diagonal()).astype(np.float32))
    duals = inverse.solve(targets, np.zeros(len(shown), bool))
    parts = (rows[start : start + _AT_ONCE] for start in range(0, rows.shape[0], _AT_ONCE))
    scores = np.vstack([(part @ postings).toarray() @ duals for part in parts])
    for out in (folds == fold for fold in np.unique(folds)):
        scores[shown[out]] = kernel[out] @ inverse.solve(targets, out)
    return scores


def _layers(by_year: Matrix, scores: Matrix) -> Layers:
    """Of the model's errors and of the labels themselves, each as it is and smoothed."""
    wording = np.log(np.maximum(by_year, np.float32(1e-12)))
    layers = [-wording]
    for own in np.hsplit(scores, 2):
        layers += [own, *(gaussian_filter1d(own, width, axis=1) for width in WIDTHS)]
    return Layers(np.stack(layers, axis=1), np.ones((len(by_year), 1), np.float32), wording)
