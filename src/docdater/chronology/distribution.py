"""Reading a probability distribution over the timeline's years, one row a document."""

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels, Timeline
from docdater.errors import SettingsError


def quantile_year(
    distribution: NDArray[np.floating], timeline: Timeline, share: float
) -> NDArray[np.int64]:
    """The first year by which ``share`` of the probability has gathered."""
    short = distribution.cumsum(axis=1) < share - 1e-9
    return timeline.years[short[:, :-1].sum(axis=1)]


def median_year(distribution: NDArray[np.floating], timeline: Timeline) -> NDArray[np.int64]:
    return quantile_year(distribution, timeline, 0.5)


def check_level(level: float) -> None:
    if not 0 < level < 1:
        raise SettingsError(f"The level must lie between 0 and 1, such as 0.9, not {level}.")


def year_range(distribution: NDArray[np.floating], timeline: Timeline, level: float) -> Labels:
    """The shortest run of years that holds the median and ``level`` of the probability."""
    check_level(level)
    edges = np.arange(distribution.shape[1] + 1)
    medians = timeline.position(median_year(distribution, timeline))
    runs = [
        shortest_run(mass / mass.sum(), edges, (median, median), level)
        for mass, median in zip(distribution, medians, strict=True)
    ]
    return timeline.years[np.array(runs, dtype=np.int64).reshape(-1, 2)]


def shortest_run(
    mass: NDArray[np.floating], edges: NDArray[np.integer], holding: tuple[int, int], level: float
) -> tuple[int, int]:
    """The first and last piece of the shortest run with ``level`` of the mass.

    Piece ``n`` reaches from ``edges[n]`` to ``edges[n + 1]``. The run takes in the pieces from
    ``holding[0]`` to ``holding[1]``.
    """
    total = np.concatenate([[0.0], np.cumsum(mass, dtype=float)])
    before = total[: holding[0] + 1]
    ends = np.maximum(np.searchsorted(total, before + level - 1e-6), holding[1] + 1)
    usable, ends = ends <= len(mass), np.minimum(ends, len(mass))
    # Among runs of one length, the one that holds more wins.
    cost = edges[ends] - edges[: len(ends)] - (total[ends] - before) / 2
    start = int(np.where(usable, cost, np.inf).argmin())
    return start, int(ends[start]) - 1


def level_out(mass: NDArray[np.floating], starts: NDArray[np.integer]) -> NDArray[np.floating]:
    """Share the mass evenly within each piece of the last axis. The pieces begin at ``starts``."""
    widths = np.diff(starts, append=mass.shape[-1])
    return np.repeat(np.add.reduceat(mass, starts, axis=-1) / widths, widths, axis=-1)


def normalised(mass: NDArray[np.floating]) -> NDArray[np.floating]:
    return mass / mass.sum(axis=-1, keepdims=True)
