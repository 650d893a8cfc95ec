"""A small network, for collections of many short texts.

A short text holds few terms, and what they say together matters more than in a long one. The
network sums an embedding of each term, and has one hidden layer and a softmax over the cells.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax

from docdater.lazy import cached_property
from docdater.models.loglinear import Matrix

DIMENSIONS = 64
HIDDEN = 256
TERM_DROPOUT = 0.4
EPOCHS = 2
BATCH = 128
EMBEDDING_RATE = 0.03
DENSE_RATE = 0.002


@dataclass(frozen=True)
class Network:
    terms: NDArray[np.int32]
    """The columns that it reads: those of at least two training documents."""
    embeddings: NDArray[np.float16]
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    @classmethod
    def fit(cls, rows: csr_array, targets: Matrix, rng: np.random.Generator) -> Self:
        terms = np.flatnonzero(np.bincount(rows.indices, minlength=rows.shape[1]) > 1)
        rows, learner = rows[:, terms], _Learner(len(terms), targets.mean(axis=0), rng)
        steps = -(-len(targets) // BATCH)
        orders = [np.array_split(rng.permutation(len(targets)), steps) for _ in range(EPOCHS)]
        for step, batch in enumerate(batch for order in orders for batch in order):
            slowing = min(1, 2 * (1 - step / (steps * EPOCHS)))
            learner.step(_dropped(rows[batch], rng), targets[batch], slowing)
        return cls(terms.astype(np.int32), learner.embeddings.astype(np.float16), *learner.dense)

    def log_probabilities(self, rows: csr_array) -> Matrix:
        summed = rows[:, self.terms] @ self._embeddings
        hidden = np.maximum(summed @ self.hidden + self.hidden_bias, 0)
        return log_softmax(hidden @ self.output + self.output_bias, axis=1)

    @cached_property
    def _embeddings(self) -> Matrix:
        return self.embeddings.astype(np.float32)


class _Learner:
    """Cross-entropy, by AdaGrad for the embeddings that a batch uses and by Adam for the rest."""

    def __init__(self, terms: int, mean: Matrix, rng: np.random.Generator) -> None:
        self.embeddings = np.zeros((terms, DIMENSIONS), np.float32)
        self.squares = np.full(terms, 1e-8, np.float32)
        dense = [
            rng.normal(0, np.sqrt(2 / DIMENSIONS), (DIMENSIONS, HIDDEN)),
            np.full(HIDDEN, 0.01),
            rng.normal(0, np.sqrt(1 / HIDDEN), (HIDDEN, len(mean))),
            np.log(mean + 1e-5),
        ]
        self.dense = [part.astype(np.float32) for part in dense]
        self.moments = [np.zeros((2, *part.shape), np.float32) for part in dense]
        self.steps = 0

    def step(self, rows: csr_array, targets: Matrix, slowing: float) -> None:
        used, columns = np.unique(rows.indices, return_inverse=True)
        rows = csr_array((rows.data, columns, rows.indptr), (len(targets), len(used)))
        weights, bias, output, output_bias = self.dense
        summed = rows @ self.embeddings[used]
        hidden = np.maximum(summed @ weights + bias, 0)
        by_logit = (softmax(hidden @ output + output_bias, axis=1) - targets) / len(targets)
        by_hidden = (by_logit @ output.T) * (hidden > 0)
        by_term = rows.T @ (by_hidden @ weights.T)
        self.squares[used] += np.square(by_term).mean(axis=1)
        rates = EMBEDDING_RATE * slowing / np.sqrt(self.squares[used])
        self.embeddings[used] -= rates[:, None] * by_term
        slopes = summed.T @ by_hidden, by_hidden.sum(0), hidden.T @ by_logit, by_logit.sum(0)
        self._adam(slopes, DENSE_RATE * slowing)

    def _adam(self, slopes: tuple[Matrix, ...], rate: float) -> None:
        self.steps += 1
        for part, (mean, square), slope in zip(self.dense, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8)


def _dropped(rows: csr_array, rng: np.random.Generator) -> csr_array:
    rows.data *= (rng.random(rows.nnz, np.float32) > TERM_DROPOUT) / np.float32(1 - TERM_DROPOUT)
    rows.eliminate_zeros()
    return rows
