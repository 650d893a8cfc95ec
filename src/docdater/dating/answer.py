"""One document's answer, read from its posterior."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import Candidate
from docdater.chronology.days import Day
from docdater.chronology.distribution import median_year, year_range
from docdater.chronology.timeline import Timeline
from docdater.chronology.years import iso_year
from docdater.evidence.base import Remark
from docdater.evidence.posterior import Posterior

Precision: TypeAlias = Literal["year", "day"]

COLUMNS = ("id", "year", "earliest", "latest", "period", "five_years", "edtf", "warning")
DAY_COLUMNS = ("best_date", "year_chance", "not_before", "not_after", "candidates", "reason")


@dataclass(frozen=True)
class Answer:
    """When a document was written. What the model cannot give, or was not asked for, is ``None``.

    Args:
        id: The document's.
        year: The median year. Negative is BCE.
        earliest: The first year of the range.
        latest: Its last year.
        period: The period that holds ``year``, such as ``Class2``.
        five_years: The five-year span that holds it.
        classes: For a submission: the class that does most for F1, in each task.
        warning: What to know before trusting it. An empty text gets only this.
        distribution: The probability of each year of the model's timeline.
        best_date: By the day: the median day of the likeliest year.
        year_chance: That year's probability.
        not_before: The first day of the range.
        not_after: Its last day.
        candidates: The likeliest separate dates, up to the level.
        remarks: What each source says; ``reason`` joins their sentences.
    """

    id: str
    year: int | None = None
    earliest: int | None = None
    latest: int | None = None
    period: str | None = None
    five_years: str | None = None
    classes: dict[str, str] = field(default_factory=dict)
    warning: str = ""
    distribution: NDArray[np.floating] | None = field(default=None, repr=False, compare=False)
    best_date: Day | None = None
    year_chance: float | None = None
    not_before: Day | None = None
    not_after: Day | None = None
    candidates: tuple[Candidate, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def edtf(self) -> str | None:
        """In the Extended Date/Time Format: one year of the range, or an uncertain year."""
        if self.year is None:
            return None
        if self.earliest is None or self.latest is None or self.earliest == self.latest:
            return f"{iso_year(self.year)}?"
        return f"[{iso_year(self.earliest)}..{iso_year(self.latest)}]"

    @property
    def reason(self) -> str:
        """A paragraph that can be cited: what speaks for the answer, and then against it."""
        sides = [[one.text for one in self.remarks if one.against == side] for side in (0, 1)]
        return " ".join([*sides[0], *["Against this:"] * bool(sides[1]), *sides[1]])

    def row(self, precision: Precision = "year") -> dict[str, Any]:
        """The cells of ``predict``'s table at that ``precision``."""
        row = {column: getattr(self, column) for column in COLUMNS}
        if precision == "year":
            return row
        best, first, last = (day and str(day) for day in self.days)
        chance = self.year_chance and round(self.year_chance, 4)
        candidates = "; ".join(map(str, self.candidates)) or None
        cells = best, chance, first, last, candidates, self.reason or None
        return row | dict(zip(DAY_COLUMNS, cells, strict=True))

    @property
    def days(self) -> tuple[Day | None, Day | None, Day | None]:
        return self.best_date, self.not_before, self.not_after


def columns_at(precision: Precision) -> tuple[str, ...]:
    return COLUMNS + DAY_COLUMNS * (precision == "day")


def read_answer(
    id_: str, posterior: Posterior, classes: dict[str, int], timeline: Timeline, level: float
) -> Answer:
    shown = best = _named(classes, timeline)
    found: dict[str, Any] = {"year": int(best["year"]) if "year" in best else None}
    if (mass := posterior.by_year) is not None:
        year = int(median_year(mass[None], timeline)[0])
        earliest, latest = year_range(mass[None], timeline, level)[0].tolist()
        found = {"year": year, "earliest": earliest, "latest": latest, "distribution": mass}
        if "year" in best:
            # The best class for F1 can lie far from the median, and a row should agree with itself.
            holding = {task: int(timeline.partitions[task].class_of(year)) for task in best}
            shown = _named(holding, timeline)
    if days := posterior.days:
        first, last = days.range(level, (timeline.position(earliest), timeline.position(latest)))
        found |= {
            "best_date": days.best_day,
            "year_chance": float(days.by_year[days.likeliest_year]),
            "not_before": first,
            "not_after": last,
            "candidates": tuple(days.candidates(level)),
            "remarks": tuple(posterior.remarks),
        }
    return Answer(
        id_,
        period=shown.get("period"),
        five_years=shown.get("five_years"),
        classes=best,
        warning=posterior.warning,
        **found,
    )


def _named(classes: dict[str, int], timeline: Timeline) -> dict[str, str]:
    return {task: timeline.partitions[task].names[number] for task, number in classes.items()}
