"""The study's tables, as Markdown."""

import pandas as pd

from docdater.chronology.timeline import TASKS
from docdater.reporting.markdown import markdown_table

_FIGURES = {
    "sentences_a_second": "Sentences/s",
    "seconds_for_all": "Seconds for all",
    "epochs": "Best epoch",
}


def describe_study(
    trials: pd.DataFrame, ranking: pd.DataFrame, first_sentences: int | None = None
) -> str:
    parts = []
    if first_sentences:
        parts.append(f"Each document was cut after sentence {first_sentences}.")
    for table, rows in trials.groupby("table", sort=False):
        parts += [f"## {table}", _table(rows.dropna(axis=1, how="all"))]
        if "reason" in rows:
            failed = rows.dropna(subset="reason").itertuples()
            parts += [f"{row.candidate} was not measured. {row.reason}" for row in failed]
    parts.append("Macro-F1 is the mean ± the standard deviation over the seeds.")
    if ranking.empty:
        parts.append("There is no winner: no candidate answers every task that has a weight.")
    else:
        winner = ranking.iloc[0]
        parts.append(
            f"The winner is '{winner.candidate}' of {winner.table}, with a weighted validation F1 "
            f"of {winner.merit:.3f} and {winner.weights:,.0f} weights. The best F1 is "
            f"{ranking['merit'].max():.3f}. Train it with --params use_winner=true."
        )
    return "\n\n".join(parts) + "\n"


def _table(trials: pd.DataFrame) -> str:
    every = (f"f1/{part}/{task}" for part in ("validation", "train") for task in TASKS)
    scores = [column for column in every if column in trials]
    figures = [column for column in _FIGURES if column in trials]
    header = [*(_FIGURES[name] for name in figures), *(name[3:] for name in scores)] or ["Result"]
    rows = []
    for candidate, runs in trials.groupby("candidate", sort=False):
        cells = [f"{runs[name].mean():.0f}" for name in figures]
        cells += [_spread(runs[name].dropna()) for name in scores]
        if "reason" in runs and runs["reason"].notna().all():
            cells = ["not measured"] * len(header)
        rows.append([str(candidate), *cells])
    return markdown_table(["Candidate", *header], rows)


def _spread(values: pd.Series) -> str:
    if values.empty:
        return ""
    return f"{values.mean():.3f}" + (f" ± {values.std():.3f}" if len(values) > 1 else "")
