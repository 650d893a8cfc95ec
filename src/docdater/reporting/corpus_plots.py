"""Plots of a corpus, before any model."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels, Partition, Timeline
from docdater.chronology.years import to_astronomical, year_name
from docdater.reporting.figures import name_ticks, panels


def plot_documents_per_year(labels_by_set: dict[str, Labels], timeline: Timeline) -> Figure:
    title = "Documents per year (a coarse date is spread evenly over its years)"
    figure, axes = panels(title, len(labels_by_set), size=(9, 1.7), sharex=True)
    for number, (name, labels) in enumerate(labels_by_set.items()):
        axis = axes[number, 0]
        counts = _counts(labels, timeline.partitions["year"])
        axis.bar(to_astronomical(timeline.years), counts, color=f"C{number}")
        axis.set_title(f"{name}: {len(labels):,} dated documents", loc="left", fontsize=10)
        for start in timeline.periods[1:]:
            axis.axvline(to_astronomical(start) - 0.5, color="grey", linestyle=":")
    if timeline.first < 0:
        ticks = MaxNLocator(integer=True).tick_values(timeline.first, timeline.last)
        years = [int(year) or 1 for year in ticks if timeline.first <= year <= timeline.last]
        axes[-1, 0].set_xticks([to_astronomical(year) for year in years], map(year_name, years))
    axes[-1, 0].set_xlabel("Year" + (" (dotted lines part the periods)" * bool(timeline.periods)))
    return figure


def plot_class_distribution(before: Labels, after: Labels, timeline: Timeline) -> Figure:
    title = f"Truncation-split: {len(before):,} training documents become {len(after):,} pieces"
    figure, axes = panels(title, len(timeline.partitions), size=(9, 2.3))
    for axis, (task, partition) in zip(axes[:, 0], timeline.partitions.items(), strict=True):
        places = np.arange(len(partition))
        axis.bar(places - 0.2, _counts(before, partition), 0.4, label="before")
        axis.bar(places + 0.2, _counts(after, partition), 0.4, label="after")
        axis.set_title(task, loc="left", fontsize=10)
        axis.set_ylabel("Examples")
        name_ticks(axis.xaxis, partition.names, most=11)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def _counts(labels: Labels, partition: Partition) -> NDArray[np.float64]:
    return partition.shares(labels).sum(axis=0)
