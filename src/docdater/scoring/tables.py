"""Tables of scores from a table of predictions.

Predictions have a row for each model and document, with the columns ``model``, ``seed``,
``test_set``, ``id``, ``words``, the gold ``earliest`` and ``latest``, a class number for each
task (-1 where the model has none), ``estimate`` (a year, if it gives one), and, from a
model with a distribution, ``distribution``, ``low`` and ``high``.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from docdater.chronology.timeline import TASKS, Labels, Timeline
from docdater.scoring.bootstrap import Estimate, bootstrap, f1_gain
from docdater.scoring.f1 import class_scores, macro_f1
from docdater.scoring.years import estimates, year_errors, year_figures

SCORE_COLUMNS = ["model", "seed", "test_set", "task", "metric", "value", "ci_low", "ci_high"]
CLASS_COLUMNS = [*SCORE_COLUMNS[:4], "class", "precision", "recall", "f1", "support"]
PEER = "ngram_svm"


def class_columns(classes: Mapping[str, ArrayLike], timeline: Timeline) -> pd.DataFrame:
    """With the ``estimate`` of a model that gives no distribution."""
    table = pd.DataFrame(classes).reindex(columns=list(TASKS), fill_value=-1)
    years, lacking = pd.Series(timeline.years[table["year"]]), table["year"] < 0
    return table.assign(estimate=years.astype("Int64").mask(lacking) if lacking.any() else years)


def labelled_runs(predictions: pd.DataFrame) -> Iterator[tuple[Any, pd.DataFrame]]:
    """The documents with a gold label, for each ``(model, seed, test_set)``."""
    labelled = predictions.dropna(subset=["earliest", "latest"])
    yield from labelled.groupby(SCORE_COLUMNS[:3], sort=False)


def gold_of(run: pd.DataFrame) -> Labels:
    return run[["earliest", "latest"]].to_numpy(dtype=np.int64)


def gives_years(run: pd.DataFrame) -> bool:
    return bool((run["year"] >= 0).all())


def gives_ranges(run: pd.DataFrame) -> bool:
    return gives_years(run) and "low" in run and bool(run["low"].notna().all())


def errors_of(run: pd.DataFrame) -> NDArray[np.int64]:
    return year_errors(gold_of(run), run["estimate"].to_numpy(np.int64))


def scorable(run: pd.DataFrame, timeline: Timeline) -> Iterator[tuple[str, NDArray, pd.DataFrame]]:
    """Each task that the model answers, with the gold classes and rows dated finely enough."""
    for task, partition in timeline.partitions.items():
        gold = partition.classes(gold_of(run))
        fine = (gold >= 0) & (run[task].to_numpy() >= 0)
        if fine.any():
            yield task, gold[fine], run[fine]


def score_table(predictions: pd.DataFrame, timeline: Timeline, samples: int) -> pd.DataFrame:
    rows = []
    for key, run in labelled_runs(predictions):
        peer = predictions[(predictions["model"] == PEER) & (predictions["test_set"] == key[2])]
        paired = peer.set_index("id") if key[0] != PEER and len(peer) else None
        for task, metric, estimate in _scores(run, paired, timeline, samples):
            rows.append((*key, task, metric, *estimate))
    return pd.DataFrame(rows, columns=SCORE_COLUMNS)


def class_table(predictions: pd.DataFrame, timeline: Timeline) -> pd.DataFrame:
    rows = [
        (*key, task, timeline.partitions[task].names[number], *figures)
        for key, run in labelled_runs(predictions)
        for task, gold, fine in scorable(run, timeline)
        for number, *figures in zip(*class_scores(gold, fine[task].to_numpy()), strict=True)
    ]
    return pd.DataFrame(rows, columns=CLASS_COLUMNS)


def _scores(
    run: pd.DataFrame, peer: pd.DataFrame | None, timeline: Timeline, samples: int
) -> Iterator[tuple[str, str, Estimate]]:
    for task, gold, fine in scorable(run, timeline):
        ours = fine[task].to_numpy()
        yield task, "f1", bootstrap(macro_f1, gold, ours, samples=samples)
        if peer is not None and ((theirs := peer.loc[fine["id"], task].to_numpy()) >= 0).all():
            gain = bootstrap(f1_gain, gold, ours, theirs, samples=samples)
            yield task, f"f1_minus_{PEER}", gain
    if not gives_years(run):
        return
    ranges = run[["low", "high"]].to_numpy(dtype=np.int64) if gives_ranges(run) else None
    figures = year_figures(gold_of(run), run["estimate"].to_numpy(np.int64), ranges)
    for figure in estimates(figures, samples).items():
        yield "year", *figure
    if peer is not None and gives_years(peer):
        differences = errors_of(run) - errors_of(peer.loc[run["id"]])
        yield "year", f"mean_error_minus_{PEER}", bootstrap(np.mean, differences, samples=samples)
