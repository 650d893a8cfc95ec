"""Errors and ranges, measured in years or days against gold intervals."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels
from docdater.chronology.years import to_astronomical
from docdater.scoring.bootstrap import Estimate, bootstrap

Figures: TypeAlias = dict[str, tuple[Callable[..., Any], NDArray]]
"""For each metric, how it is summed up, and its value for each document."""


def year_errors(gold: NDArray[np.number], years: NDArray[np.integer]) -> NDArray:
    """The distance to the gold interval, which is zero anywhere inside it. NaN is an open end."""
    gold, years = to_astronomical(gold), to_astronomical(years)
    return np.fmax(0, np.fmax(gold[:, 0] - years, years - gold[:, 1]))


def covered(gold: Labels, ranges: Labels) -> NDArray[np.bool_]:
    """Whether each range shares a year with the gold interval."""
    return (ranges[:, 0] <= gold[:, 1]) & (ranges[:, 1] >= gold[:, 0])


def widths(ranges: Labels) -> NDArray[np.int64]:
    """The years in each range, counting both ends."""
    return np.diff(to_astronomical(ranges), axis=1)[:, 0] + 1


def year_figures(gold: Labels, years: NDArray[np.integer], ranges: Labels | None) -> Figures:
    """Day numbers, which are all positive, serve as well as years."""
    errors = year_errors(gold, years)
    figures: Figures = {"mean_error": (np.mean, errors), "median_error": (np.median, errors)}
    if ranges is not None:
        figures |= {
            "coverage": (np.mean, covered(gold, ranges)),
            "width": (np.mean, widths(ranges)),
        }
    return figures


def estimates(figures: Figures, samples: int = 1000) -> dict[str, Estimate]:
    return {name: bootstrap(*figure, samples=samples) for name, figure in figures.items()}
