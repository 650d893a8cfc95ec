"""What each term adds to the score of each cell."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, hstack

from docdater.models.dater.features import Emphases, Terms
from docdater.models.dater.regression.ridge import some_columns
from docdater.models.loglinear import Matrix

# A pointer to a document takes as much room as this many numbers of a row.
POINTER_SIZE = 3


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
class Weights:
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
        along = np.hstack(self._tables) @ (self.basis @ direction).astype(np.float32)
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
