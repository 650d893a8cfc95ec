"""The closing table of a run."""

from collections.abc import Sequence

import pandas as pd

from docdater.chronology.naming import listed
from docdater.chronology.timeline import TASKS, Timeline
from docdater.corpus.documents import SCORED_SETS
from docdater.reporting.markdown import markdown_table
from docdater.scoring.tables import labelled_runs, scorable

Published = dict[str, dict[str, dict[str, float]]]
"""Macro-F1 by source, test set and task."""

_CLASSES = {"period": "periods", "five_years": "five-year spans", "year": "years"}
_YEAR_FIGURES = {"mean_error": "Error (years)", "coverage": "Coverage", "width": "Width"}


def summarise(scores: pd.DataFrame, published: Published, notes: Sequence[str]) -> str:
    rows = []
    for name in SCORED_SETS:
        of_set = scores[scores["test_set"] == name]
        for model, run in of_set.groupby("model", sort=False):
            rows.append({"Set": name, "Model": str(model), **_cells(run)})
        for source, sets in published.items() if len(of_set) else ():
            if figures := {f"F1 {task}": f"{f1:.3f}" for task, f1 in sets.get(name, {}).items()}:
                rows.append({"Set": name, "Model": f"published: {source}", **figures})
    columns = ["Set", "Model", *(f"F1 {task}" for task in TASKS), *_YEAR_FIGURES.values()]
    shown = [column for column in columns if any(column in row for row in rows)]
    table = markdown_table(shown, [[row.get(column, "") for column in shown] for row in rows])
    parts = [table, "F1 is macro-averaged, with its 95% bootstrap interval."] if rows else []
    return "\n\n".join([*parts, *notes]) + "\n"


def lacking_classes(predictions: pd.DataFrame, timeline: Timeline) -> list[str]:
    """A note on the sets whose gold labels leave out some classes, if there are any."""
    lacking: dict[str, dict[str, str]] = {}
    for (_, _, name), run in labelled_runs(predictions):
        for task, gold, _ in scorable(run, timeline):
            held, classes = len(set(gold)), len(timeline.partitions[task])
            if held < classes:
                lacking.setdefault(name, {})[task] = f"{held} of {classes} {_CLASSES[task]}"
    if not lacking:
        return []
    lines = [f"- {name} has {listed(list(counts.values()))}." for name, counts in lacking.items()]
    return [
        "Some sets lack classes. One stray answer in a class that a set lacks adds a zero to the "
        "macro-average, so F1 can jump between runs.",
        "\n".join(lines),
    ]


def _cells(run: pd.DataFrame) -> dict[str, str]:
    cells = {}
    for row in run.itertuples():
        if row.metric == "f1":
            cells[f"F1 {row.task}"] = f"{row.value:.3f} ({row.ci_low:.2f}-{row.ci_high:.2f})"
        elif row.metric in _YEAR_FIGURES:
            cells[_YEAR_FIGURES[row.metric]] = f"{row.value:.2f}"
    return cells
