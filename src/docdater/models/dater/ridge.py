"""Ridge regression in its dual form, solved exactly or by iteration, and the weights it gives."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import iadd
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve, inv
from scipy.sparse import csr_array, eye_array, hstack

from docdater.lazy import cached_property
from docdater.models.dater.features import Emphases, Terms
from docdater.models.loglinear import Matrix

Mask = NDArray[np.bool_]

# Above this share of the documents, a term's column multiplies faster dense than sparse.
DENSE_SHARE = 0.03
DENSE_COLUMNS = 1024
BAND = 256
MAX_THREADS = 4
# Terms × this many targets is the largest dense matrix that a product goes through.
TARGETS_AT_ONCE = 64

BLOCK = 3000
TERM_BANDS = 16
TOLERANCE = 0.03
"""The part of the first residual at which iteration stops. Answers settle long before it is 0."""
MAX_ITERATIONS = 8


class Ridge(Protocol):
    """The first rows are documents, one for each penalty. Any further rows are only scored."""

    def solve(self, targets: Matrix, out: Mask) -> Matrix:
        """The dual coefficients, as if the ``out`` documents were absent."""

    def held_out(self, targets: Matrix, out: Mask, rows: NDArray[np.integer]) -> Matrix:
        """What that regression gives those rows, which are ``out`` or no documents."""


def ridge_for(rows: csr_array, penalties: Matrix, most: int) -> Ridge:
    """``most`` is the number of documents that one matrix of document pairs may have."""
    if len(penalties) <= most:
        return ExactRidge(likeness(rows, len(penalties)), penalties)
    return IterativeRidge(rows, penalties, min(most, BLOCK))


def likeness(rows: csr_array, documents: int) -> Matrix:
    """The inner product of every row with each of the first ``documents``."""
    frequency, lengths = np.bincount(rows.indices, minlength=rows.shape[1]), _squares(rows)
    common = frequency > max(DENSE_SHARE * rows.shape[0], 1)
    products = np.zeros((rows.shape[0], documents), np.float32)
    bands = [slice(start, start + BAND) for start in range(0, len(products), BAND)]
    _add_sparse(products, rows[:, np.flatnonzero(~common & (frequency > 1))], bands)
    for some in np.array_split(np.flatnonzero(common), common.sum() // DENSE_COLUMNS + 1):
        dense = rows[:, some].toarray()
        for band in bands:
            end = min(band.stop, documents)
            products[band, :end] += dense[band] @ dense[:end].T
    square = products[:documents]
    for band in bands[: -(-documents // BAND)]:
        square[: band.start, band] = square[band, : band.start].T
    square[np.diag_indices(documents)] = lengths[:documents]
    return products


def _add_sparse(products: Matrix, rare: csr_array, bands: list[slice]) -> None:
    """The matrix is symmetric, so each band of rows is only multiplied as far as the diagonal."""

    def fill(band: slice) -> None:
        end = min(band.stop, products.shape[1])
        products[band, :end] = (first_rows(rare, end) @ rare[band].T.tocsr()).toarray().T

    with ThreadPoolExecutor(min(os.cpu_count() or 1, len(bands), MAX_THREADS)) as pool:
        list(pool.map(fill, bands))


class PairInverse:
    """The inverse of the penalised pair matrix, which makes it cheap to leave documents out.

    It is worked out in the place of ``kernel``, which is the largest thing that training holds.
    """

    def __init__(self, kernel: Matrix, penalties: Matrix) -> None:
        system = kernel[: len(penalties)]
        system[np.diag_indices(len(penalties))] += penalties
        self.inverse = inv(system.T, overwrite_a=True, assume_a="pos", check_finite=False).T

    def solve(self, targets: Matrix, out: Mask) -> Matrix:
        return self._without(targets, out)[0]

    def leave_one_out(self, targets: Matrix) -> Matrix:
        """Each document's centred targets, as the other documents predict them."""
        return targets - self.inverse @ targets / np.diag(self.inverse)[:, None]

    def _without(self, targets: Matrix, out: Mask) -> tuple[Matrix, Matrix]:
        """The dual coefficients, and the fit of those that are ``out``: what makes theirs zero."""
        duals = self.inverse @ np.where(out[:, None], 0, targets)
        fitted = np.zeros_like(duals)
        if out.any():
            rows = np.flatnonzero(out)
            factor = cho_factor(
                self.inverse[np.ix_(rows, rows)].T, overwrite_a=True, check_finite=False
            )
            fitted[out] = -cho_solve(factor, duals[out], check_finite=False)
            for some in np.array_split(rows, len(rows) // BAND + 1):
                duals += self.inverse[some].T @ fitted[some]
            duals[out] = 0
        return duals, fitted


class ExactRidge(PairInverse):
    def __init__(self, kernel: Matrix, penalties: Matrix) -> None:
        super().__init__(kernel, penalties)
        self.further = kernel[len(penalties) :]

    def held_out(self, targets: Matrix, out: Mask, rows: NDArray[np.integer]) -> Matrix:
        duals, fitted = self._without(targets, out)
        further = rows >= len(out)
        scores = fitted[np.where(further, 0, rows)]
        scores[further] = self.further[rows[further] - len(out)] @ duals
        return scores


class IterativeRidge:
    """Conjugate gradients on the whole system, preconditioned by the exact inverses of blocks.

    No matrix of all document pairs is formed, so time and memory grow with the text.
    """

    def __init__(self, rows: csr_array, penalties: Matrix, block: int) -> None:
        documents = len(penalties)
        held = rows.indices[: rows.indptr[documents]]
        shared = np.flatnonzero(np.bincount(held, minlength=rows.shape[1]) > 1)
        joint = rows[:, shared]
        # A term of one document only adds to that document's likeness to itself.
        self.penalties = penalties + (_squares(rows) - _squares(joint))[:documents]
        count = -(-documents // block)
        self.blocks = [slice(start, documents, count) for start in range(count)]
        parts = ((joint[some], self.penalties[some]) for some in self.blocks)
        self.inverses = [
            PairInverse(likeness(part, len(diagonal)), diagonal) for part, diagonal in parts
        ]
        # Term by term, a product reaches at random only into the far smaller table of documents.
        entries = np.bincount(joint.indices, minlength=len(shared)).cumsum()
        cuts = np.searchsorted(entries, np.linspace(0, joint.nnz, TERM_BANDS + 1)[1:-1])
        self.bands = [joint[:, a:b].T.tocsr() for a, b in pairwise([0, *cuts, len(shared)])]

    def solve(self, targets: Matrix, out: Mask) -> Matrix:
        residual = np.where(out[:, None], np.float32(0), targets)
        duals, direction = np.zeros_like(residual), np.zeros_like(residual)
        previous, first = np.ones(targets.shape[1], np.float32), None
        for _ in range(MAX_ITERATIONS):
            guess = self._precondition(residual, out)
            energy = (residual * guess).sum(axis=0) + np.float32(1e-20)
            first = first or energy.sum()
            if energy.sum() <= TOLERANCE**2 * first:
                break
            direction, previous = guess + energy / previous * direction, energy
            image = self.penalties[:, None] * direction
            image[~out] += self._fitted(direction)[: len(out)][~out]
            step = energy / ((direction * image).sum(axis=0) + np.float32(1e-20))
            duals += step * direction
            residual -= step * image
        return duals

    def held_out(self, targets: Matrix, out: Mask, rows: NDArray[np.integer]) -> Matrix:
        return self._fitted(self.solve(targets, out))[rows]

    def _fitted(self, duals: Matrix) -> Matrix:
        """Of every row, by way of the terms' weights."""
        padded = np.pad(duals, [(0, self.bands[0].shape[1] - len(duals)), (0, 0)])
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
            return reduce(iadd, pool.map(lambda band: band.T @ (band @ padded), self.bands))

    def _precondition(self, residual: Matrix, out: Mask) -> Matrix:
        guess = np.empty_like(residual)
        for some, inverse in zip(self.blocks, self.inverses, strict=True):
            guess[some] = inverse.solve(residual[some], out[some])
        return guess


def through_terms(rows: csr_array, documents: csr_array, duals: Matrix) -> Matrix:
    """``rows @ documents.T @ duals``, by way of the terms' weights."""
    return np.hstack([rows @ (documents.T @ part) for part in some_columns(duals)])


def some_columns(matrix: Matrix) -> Iterator[Matrix]:
    for start in range(0, matrix.shape[1], TARGETS_AT_ONCE):
        yield np.ascontiguousarray(matrix[:, start : start + TARGETS_AT_ONCE])


def first_rows(rows: csr_array, count: int) -> csr_array:
    """Unlike a slice, this copies nothing."""
    end = rows.indptr[count]
    parts = rows.data[:end], rows.indices[:end], rows.indptr[: count + 1]
    return csr_array(parts, shape=(count, rows.shape[1]))


def _squares(rows: csr_array) -> Matrix:
    return csr_array((rows.data**2, rows.indices, rows.indptr), rows.shape).sum(axis=1)


# A pointer to a document takes as much room as this many numbers of a row.
POINTER_SIZE = 2


@dataclass(frozen=True)
class Compact:
    """A sparse matrix as a model file holds it, with its values in half precision."""

    values: NDArray[np.float16]
    columns: NDArray[np.int32]
    starts: NDArray[np.int64]
    width: int

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        columns = matrix.indices.astype(np.int32)
        return cls(matrix.data.astype(np.float16), columns, matrix.indptr, matrix.shape[1])

    @cached_property
    def matrix(self) -> csr_array:
        parts = self.values.astype(np.float32), self.columns, self.starts
        return csr_array(parts, (len(self.starts) - 1, self.width))


@dataclass(frozen=True)
class TermWeights:
    """Terms × cells, kept as the product ``index @ table @ basis``.

    Most terms occur in a few documents, and their weights are sums of those documents' dual
    coefficients. They point to the documents' rows of the table, and only common terms have rows
    of their own. That keeps every term at about a tenth of the size. The basis has a row for each
    direction in which targets differ: five periods need no more than five.
    """

    index: Compact
    table: NDArray[np.float16]
    basis: Matrix

    @classmethod
    def of(cls, rows: csr_array, duals: Matrix, basis: Matrix) -> Self:
        frequency = np.bincount(rows.indices, minlength=rows.shape[1])
        common = frequency > max(len(basis) / POINTER_SIZE, 1)
        rare = rows.copy()
        rare.data[common[rare.indices]] = 0
        rare.eliminate_zeros()
        own_rows = eye_array(len(common), dtype=np.float32, format="csc")[:, common].tocsr()
        index = hstack([rare.T.tocsr(), own_rows], format="csr")
        table = np.vstack([duals, rows[:, np.flatnonzero(common)].T @ duals])
        return cls(Compact.of(index), table.astype(np.float16), basis)

    def score(self, terms: Mapping[str, Terms], view: Emphases) -> Matrix:
        """Texts × cells."""
        parts = []
        for block, pointers in self._pointers(terms, view):
            by_row, by_column = terms[block].factors(view[block])
            pointers.data *= np.repeat(by_column, np.diff(pointers.indptr))
            sums = [terms[block].frequencies @ (pointers @ table) for table in self._tables]
            parts.append(np.hstack(sums) * by_row[:, None])
        return np.sum(parts, axis=0) @ self.basis

    def project(
        self, terms: Mapping[str, Terms], view: Emphases, direction: NDArray[np.floating]
    ) -> dict[str, NDArray[np.floating]]:
        """For each block's terms, the product of their weights with a vector over the cells."""
        ends = np.cumsum([table.shape[1] for table in self._tables])
        parts = np.split((self.basis @ direction).astype(np.float32), ends[:-1])
        along = sum(table @ part for table, part in zip(self._tables, parts, strict=True))
        return {block: pointers @ along for block, pointers in self._pointers(terms, view)}

    def _pointers(
        self, terms: Mapping[str, Terms], view: Emphases
    ) -> Iterator[tuple[str, csr_array]]:
        """For each block, the rows of the index for the batch's terms; empty for unknown ones."""
        offset = 0
        for block in view:
            known = terms[block].places >= 0
            rows = self.index.matrix[terms[block].places[known] + offset]
            starts = rows.indptr[np.concatenate([[0], known.cumsum()])]
            yield block, csr_array((rows.data, rows.indices, starts), (len(known), rows.shape[1]))
            offset += terms[block].vocabulary_size

    @cached_property
    def _tables(self) -> list[Matrix]:
        return list(some_columns(self.table.astype(np.float32)))
