"""Plots of predictions against gold dates. Each is ``None`` where there is nothing to show."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from docdater.chronology.distribution import year_range
from docdater.chronology.timeline import Timeline
from docdater.reporting.figures import name_ticks, panels
from docdater.scoring import tables
from docdater.scoring.years import covered

_LEVELS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_LENGTH_BINS = 5


def plot_confusions(predictions: pd.DataFrame, timeline: Timeline) -> Figure | None:
    """One model's confusion matrices: a row for each set, a column for each task."""
    cells = {
        (key[2], task): (gold, fine[task].to_numpy())
        for key, run in tables.labelled_runs(predictions)
        for task, gold, fine in tables.scorable(run, timeline)
    }
    if not cells:
        return None
    sets, tasks = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    title = f"{predictions['model'].iloc[0]}: darker is a larger share of the true class"
    figure, axes = panels(title, len(sets), len(tasks), size=(4.2, 4))
    for (name, task), (gold, predicted) in cells.items():
        axis, classes = axes[sets.index(name), tasks.index(task)], timeline.partitions[task]
        counts = np.zeros((len(classes), len(classes)), dtype=int)
        np.add.at(counts, (gold, predicted), 1)
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        axis.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axis.set(title=f"{name}, {task}", xlabel="Predicted", ylabel="True")
        name_ticks(axis.xaxis, classes, rotation=90)
        name_ticks(axis.yaxis, classes)
        for row, column in np.argwhere(counts) if len(classes) <= 12 else ():
            colour = "white" if shares[row, column] > 0.55 else "black"
            axis.text(column, row, counts[row, column], ha="center", va="center", c=colour, size=8)
    return figure


def plot_calibration(predictions: pd.DataFrame, timeline: Timeline) -> Figure | None:
    runs = [
        (key, run) for key, run in tables.labelled_runs(predictions) if tables.gives_ranges(run)
    ]
    if not runs:
        return None
    figure, [[axis]] = panels("How often the range holds the true date", size=(6.5, 5))
    axis.plot([0, 1], [0, 1], color="grey", linestyle=":", label="as promised")
    for (model, _, name), run in runs:
        distribution, gold = np.stack(run["distribution"].tolist()), tables.gold_of(run)
        held = [covered(gold, year_range(distribution, timeline, at)).mean() for at in _LEVELS]
        axis.plot(_LEVELS, held, marker="o", markersize=4, label=f"{model}, {name}")
    axis.set(xlabel="Level of the range", ylabel="Share of documents covered")
    axis.legend(fontsize=8)
    return figure


def plot_error_by_length(predictions: pd.DataFrame) -> Figure | None:
    runs = [(key, run) for key, run in tables.labelled_runs(predictions) if tables.gives_years(run)]
    if not runs:
        return None
    models, _, sets = (list(dict.fromkeys(part)) for part in zip(*dict(runs), strict=True))
    figure, [axes] = panels("Error by text length, in fifths of each set", columns=len(sets))
    for (model, _, name), run in runs:
        fifth = (run["words"].rank(method="first") - 1) * _LENGTH_BINS // len(run)
        groups = run.assign(error=tables.errors_of(run)).groupby(fifth)
        axis, colour = axes[sets.index(name)], f"C{models.index(model)}"
        axis.plot(groups["words"].median(), groups["error"].mean(), "o-", c=colour, label=model)
        axis.set(title=name, xlabel="Words (median)", ylabel="Mean error in years")
    lines = {line.get_label(): line for axis in axes for line in axis.lines}
    for axis in axes:
        axis.set_ylim(bottom=0)
    figure.legend(lines.values(), lines, loc="outside lower center", ncols=len(lines))
    return figure
