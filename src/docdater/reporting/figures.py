"""What all plots share."""

from typing import Any

from matplotlib.figure import Figure

from docdater.chronology.timeline import Partition
from docdater.chronology.years import span_name


def panels(
    title: str, rows: int = 1, columns: int = 1, size: tuple[float, float] = (4.2, 3.6), **how: Any
) -> tuple[Figure, Any]:
    """A figure that needs no screen, with a grid of axes of ``size`` inches each."""
    figure = Figure((max(size[0] * columns, 6), size[1] * rows + 0.4), layout="constrained")
    figure.suptitle(title)
    axes = figure.subplots(rows, columns, squeeze=False, **how)
    for axis in axes.flat:
        axis.spines[["top", "right"]].set_visible(False)
        # With nothing above the axes to avoid, a fixed height spares measuring every tick.
        axis.set_title("", y=1)
    return figure, axes


def name_ticks(axis: Any, partition: Partition, most: int = 12, **style: Any) -> None:
    """Label classes by their years along an x or y axis, thinned out until they fit."""
    names = [span_name(*years) for years in partition.bounds.tolist()]
    step = -(-len(names) // most)
    axis.set_ticks(range(0, len(names), step), names[::step], fontsize=8, **style)
