"""A log-linear model over time, fitted so that held-out labels get the most probability."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]

# The share of labels taken to be plain wrong. Without it, a few would flatten every answer.
MISLABELLED = 0.01


@dataclass(frozen=True)
class Layers:
    values: Matrix
    """Documents × layers × cells."""
    gates: Matrix
    """Documents × gates, each row summing to one. A layer has a weight for each gate."""
    offset: Matrix
    """Documents × cells, or one row for all: what is added with no weight."""

    def take(self, rows: NDArray[np.bool_]) -> "Layers":
        offset = self.offset if len(self.offset) == 1 else self.offset[rows]
        return Layers(self.values[rows], self.gates[rows], offset)

    def distribution(self, weights: NDArray[np.floating]) -> Matrix:
        """``weights`` is gates × layers."""
        own = self.gates @ weights.astype(np.float32)
        logits = (own[:, None] @ self.values)[:, 0] + self.offset
        # The floor keeps every cell possible, and denormal numbers out.
        mass = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40))
        return mass / mass.sum(axis=1, keepdims=True)

    def fit(
        self,
        inside: Matrix,
        importance: NDArray[np.floating],
        start: NDArray | None = None,
        prior: tuple[NDArray, float] | None = None,
    ) -> NDArray[np.floating]:
        """The weights that maximise the likelihood of the labels, whose cells ``inside`` marks.

        No weight may be negative: on a small corpus, held-out scores lean against their own label,
        and a free fit would learn to trust the opposite of what the text says.

        ``prior`` is the usual weights and how far a weight may be expected to stray from its own.
        Without it, weights are drawn towards zero, each in units of its layer's deviation.
        """
        from scipy.optimize import minimize

        scales = np.sqrt(self.gates.T**2 @ self.values.var(axis=2) / len(inside)).astype(float)
        scales[scales < 1e-4] = np.inf
        usual = np.zeros(scales.size)
        if prior is not None:
            scales = np.full(scales.shape, 1 / prior[1])
            usual = (prior[0] * scales).ravel()
        by_chance = MISLABELLED * inside.mean(axis=1)

        def loss(scaled: NDArray[np.floating]) -> tuple[float, NDArray[np.floating]]:
            distribution = self.distribution(scaled.reshape(scales.shape) / scales)
            held = np.einsum("ij,ij->i", distribution, inside)
            likelihood = (1 - MISLABELLED) * held.astype(float) + by_chance
            trust = importance * (1 - MISLABELLED) / likelihood
            slope = (self.values @ (distribution * (held[:, None] - inside))[:, :, None])[:, :, 0]
            strayed = scaled - usual
            gradient = ((self.gates.T * trust) @ slope / scales).ravel() + strayed
            return strayed @ strayed / 2 - importance @ np.log(likelihood), gradient

        first = np.nan_to_num(scales, posinf=0) * (0 if start is None else start)
        bounds = [(0, None)] * scales.size
        options = {"maxiter": 100, "ftol": 1e-5, "maxcor": 30}
        best = minimize(loss, first.ravel(), jac=True, bounds=bounds, options=options)
        return best.x.reshape(scales.shape) / scales


def length_gates(lengths: NDArray[np.floating], knots: tuple[float, ...]) -> Matrix:
    """Each text's nearness to each knot, in the logarithm of its length."""
    at, sizes = np.log(knots), np.log(np.maximum(lengths, 1))
    return np.array([np.interp(sizes, at, one) for one in np.eye(len(knots))], np.float32).T
