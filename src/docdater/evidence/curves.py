"""What each learnt source says of a case by itself."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.evidence.base import Case
from docdater.evidence.combination import Combination, gates_of

_ROUNDING = 1e-4


def own_curves(combination: Combination, case: Case) -> Iterator[tuple[str, NDArray[np.floating]]]:
    """By name, each source's weighted likelihood over the years. Silent ones are left out."""
    for written in combination.written:
        likelihood = written.likelihood(case, combination.archive.almanac, True)
        if likelihood is not None:
            on_real_days = likelihood * combination.archive.almanac.exists
            yield written.name, normalised(combination.written_years([on_real_days]))[0]
    if not combination.related:
        return
    measured = combination.measure([case])
    layers, gates = measured.year_layers(), gates_of(measured.written)
    even = np.ones((1, combination.archive.years))
    weights = combination.weights.years[2 if case.own is None else combination.half(case.own)]

    def with_only(chosen: int | None) -> NDArray[np.floating]:
        kept = [own * (number == chosen) for number, own in enumerate(layers)]
        return combination.year_layers(kept, gates, even).distribution(weights)[0].astype(float)

    without = with_only(None)
    for number, related in enumerate(combination.related):
        if np.abs(layers[number]).max() > _ROUNDING:
            yield related.name, normalised(with_only(number) / without)
