"""A system's file scored against a gold file."""

import logging
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from docdater.chronology.days import Calendar
from docdater.chronology.timeline import TASKS, five_year_span
from docdater.corpus.problems import counted, some_of
from docdater.corpus.reading.answer_files import Dated, read_answer_file
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.submission import label_years
from docdater.errors import InputError
from docdater.scoring.bootstrap import bootstrap
from docdater.scoring.days import day_figures
from docdater.scoring.f1 import macro_f1
from docdater.scoring.years import estimates, year_figures

logger = logging.getLogger(__name__)

_OPEN = 10_000


class Score(NamedTuple):
    """One figure of a comparison.

    Args:
        task: ``period``, ``five_years``, ``year`` or ``day``.
        metric: Such as ``f1`` or ``mean_error``.
        value: The figure.
        ci_low: The lower end of its 95% bootstrap interval.
        ci_high: The upper end.
        documents: How many it rests on.
    """

    task: str
    metric: str
    value: float
    ci_low: float
    ci_high: float
    documents: int


def score_files(
    gold_path: Path,
    system_path: Path,
    periods: Sequence[int] = (),
    by_day: bool = False,
    options: ReadOptions = ReadOptions(),
) -> list[Score]:
    """``periods`` gives each period's first year, for a gold file that has only dates."""
    gold = {
        id_: row
        for id_, row in read_answer_file(gold_path, options).items()
        if row.labels or not row.date.undated
    }
    system = read_answer_file(system_path, options)
    # An id that only lacks its partner's letter case takes it.
    unmatched = {id_.casefold(): id_ for id_ in gold if id_ not in system}
    system = {
        id_ if id_ in gold else unmatched.get(id_.casefold(), id_): row
        for id_, row in system.items()
    }
    if missing := [id_ for id_ in gold if id_ not in system]:
        raise InputError(
            f"{system_path} has no row for {counted(len(missing), 'document')} of {gold_path}: "
            f"{some_of(missing, 5)}. Date them too, or remove them from the gold file."
        )
    if unscored := len(system) - len(gold):
        logger.info("Not scored, for want of a gold date: %s.", counted(unscored, "document"))
    pairs = [(row, system[id_]) for id_, row in gold.items()]
    scores = [*_f1_scores(pairs, periods), *_year_scores(pairs)]
    if by_day:
        if not any(ours.best for _, ours in pairs):
            raise InputError(f"{system_path} has no best_date. Predict with --precision day.")
        scores += _day_scores(pairs, options.calendar or "gregorian")
    if not scores:
        raise InputError(
            f"{gold_path} and {system_path} answer no task in common. Both need a year, a period "
            "or a five-year span."
        )
    return scores


def _f1_scores(pairs: list[tuple[Dated, Dated]], periods: Sequence[int]) -> Iterator[Score]:
    spans = [
        row.labels["five_years"] for pair in pairs for row in pair if "five_years" in row.labels
    ]
    origin = label_years(spans[0])[0] if spans else None
    if origin and any(five_year_span(label_years(s)[0], origin) != label_years(s) for s in spans):
        logger.warning("The files count five-year spans from different years; see --spans-from.")
        origin = None
    for task in TASKS if origin is not None else ("period", "year"):
        named = [[_class(row, task, periods, origin or 1) for row in pair] for pair in pairs]
        answered = [pair for pair in named if pair[0]]
        if any(system for _, system in answered):
            # A row without an answer counts as a class of its own, and so as wrong.
            gold, system = np.unique(answered, return_inverse=True)[1].reshape(-1, 2).T
            yield Score(task, "f1", *bootstrap(macro_f1, gold, system), len(gold))
        elif task == "period" and any(system for _, system in named):
            logger.info("No score for period: the gold file names none. Give --periods.")


def _class(row: Dated, task: str, periods: Sequence[int], origin: int) -> str:
    """The row's own label, or else the one class that holds all its years; or nothing."""
    if task in row.labels:
        return row.labels[task]
    names = set()
    for year in _years(row) or ():
        start, end = five_year_span(year, origin)
        period = f"Class{bisect_right(periods, year)}" if periods else ""
        names.add({"period": period, "five_years": f"{start}-{end}"}.get(task, str(year)))
    return names.pop() if len(names) == 1 else ""


def _years(row: Dated) -> tuple[int, int] | None:
    if "year" in row.labels:
        return int(row.labels["year"]), int(row.labels["year"])
    if not row.date.undated:
        return row.date.earliest or -_OPEN, row.date.latest or _OPEN
    if "five_years" in row.labels:
        return label_years(row.labels["five_years"])
    return None


def _year_scores(pairs: list[tuple[Dated, Dated]]) -> Iterator[Score]:
    dated = [(_years(gold), ours) for gold, ours in pairs if _years(gold) and "year" in ours.labels]
    if not dated:
        return
    gold = np.array([years for years, _ in dated])
    years = np.array([int(ours.labels["year"]) for _, ours in dated])
    ends = np.array([[ours.date.earliest, ours.date.latest] for _, ours in dated], dtype=float)
    has_ranges = not np.isnan(ends).any() and (ends[:, 0] < ends[:, 1]).any()
    ranges = ends.astype(np.int64) if has_ranges else None
    for metric, estimate in estimates(year_figures(gold, years, ranges)).items():
        yield Score("year", metric, *estimate, len(gold))


def _day_scores(pairs: list[tuple[Dated, Dated]], calendar: Calendar) -> Iterator[Score]:
    answered = [(gold.date, (ours.best, ours.date)) for gold, ours in pairs if ours.best]
    gold, answers = zip(*answered, strict=True)
    for task, figures in day_figures(gold, answers, calendar):
        for metric, estimate in estimates(figures).items():
            yield Score(task, metric, *estimate, len(figures[metric][1]))
