"""What the regression is to predict, from labels of mixed precision."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.distribution import normalised
from docdater.models.dater.cells import Cells
from docdater.models.dater.ridge import Mask, ridge_for, through_terms
from docdater.models.loglinear import Matrix

# Fewer finely dated documents than this say too little about where the coarse ones lie.
MIN_FINE = 10
# Ridge scores are too timid to be used as probabilities.
GUESS_POWER = 2
GUESS_WIDTH = 1.5


@dataclass(frozen=True)
class Targets:
    """Documents × cells, as ``mean + centred @ basis``."""

    mean: Matrix
    centred: Matrix
    basis: Matrix

    @classmethod
    def of(cls, shares: Matrix, out: Mask) -> Self:
        """Cells that no label tells apart share a row of the basis, and so one column of work."""
        mean = shares[~out].mean(axis=0)
        centred = np.where(out[:, None], np.float32(0), shares - mean)
        spreads, directions = np.linalg.eigh(centred.T.astype(float) @ centred)
        basis = directions[:, spreads >= spreads[-1] * 1e-7].T.astype(np.float32)
        return cls(mean, centred @ basis.T, basis)


def is_fine(shares: Matrix) -> NDArray[np.bool_]:
    return np.count_nonzero(shares, axis=1) == 1


def is_mixed(shares: Matrix) -> bool:
    return MIN_FINE <= is_fine(shares).sum() < len(shares)


class Imputer:
    """Guesses where in its interval each coarsely dated document lies.

    Spreading a coarse label evenly would teach that its words belong to no year in particular,
    and drown what the fine labels teach. So a regression on the finely dated documents comes first.
    """

    def __init__(
        self, rows: csr_array, shares: Matrix, penalties: Matrix, cells: Cells, most: int
    ) -> None:
        self.shares, self.cells, self.fine = shares, cells, is_fine(shares)
        self.fine_rows, self.coarse_rows = (
            rows[np.flatnonzero(kind)] for kind in (self.fine, ~self.fine)
        )
        self.ridge = ridge_for(self.fine_rows, penalties[self.fine], most)

    def impute(self, out: Mask, hints: Matrix) -> Matrix:
        """``hints`` is the factor by which the years that each text names favour each cell."""
        fine, cells = self.fine, self.cells
        if out[fine].all():
            return self.shares
        targets = Targets.of(self.shares[fine], out[fine])
        duals = self.ridge.solve(targets.centred, out[fine])
        scores = through_terms(self.coarse_rows, self.fine_rows, duals) @ targets.basis
        # A few exact dates must not draw all the coarse documents of their period to themselves.
        floor = np.float32(1 / fine.sum())
        near = (np.eye(len(cells), dtype=np.float32) + cells.blur(GUESS_WIDTH)) / 2
        prior = targets.mean @ near + floor
        ratio = (np.maximum((targets.mean + scores) @ near, 0) + floor) / prior
        allowed = hints[~fine] * self.shares[~fine] / cells.widths
        imputed = self.shares.copy()
        imputed[~fine] = normalised(prior * ratio**GUESS_POWER * allowed)
        return imputed
