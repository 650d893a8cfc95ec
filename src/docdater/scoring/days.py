"""Scores of answers to the day."""

from collections.abc import Iterator, Sequence

import numpy as np

from docdater.chronology.days import Calendar, Day
from docdater.chronology.interval import Interval
from docdater.scoring.years import Figures, year_figures

DayAnswer = tuple[Day, Interval]
"""The best date and the range."""


def day_figures(
    gold: Sequence[Interval], answers: Sequence[DayAnswer], calendar: Calendar
) -> Iterator[tuple[str, Figures]]:
    """For the task ``year``, of gold dates within one year; for ``day``, of those of one day."""
    pairs = list(zip(gold, answers, strict=True))
    right = [
        date.earliest == best.year
        for date, (best, _) in pairs
        if date.earliest == date.latest and not date.undated
    ]
    if right:
        yield "year", {"exact": (np.mean, np.array(right))}
    rows = [
        (date.not_before, best, *span.days)
        for date, (best, span) in pairs
        if date.not_before and date.not_before == date.not_after
    ]
    if rows:
        days = np.array([[day.number(calendar) if day else 0 for day in row] for row in rows])
        ranges = days[:, 2:] if days.all() else None
        exact: Figures = {"exact": (np.mean, days[:, 0] == days[:, 1])}
        yield "day", exact | year_figures(days[:, [0, 0]], days[:, 1], ranges)
