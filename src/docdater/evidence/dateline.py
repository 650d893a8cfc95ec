"""The date that the writer put at the head or the foot of the text, whole or in part."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import DAYS, MONTHS, Almanac
from docdater.chronology.datelines import PartialDate
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import day_name, listed
from docdater.chronology.places import PLACES, place_of
from docdater.chronology.years import year_name
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, Remark, Training
from docdater.evidence.mistakes import Ways, learn_rates, mixture, places_named, years_named

# The rates before any document is seen, in the order of the functions below.
USUAL_DAYS = (0.93, 0.005, 0.03, 0.015, 0.02)
USUAL_WEEKDAYS = (0.96, 0.04)
USUAL_YEARS = (0.87, 0.1, 0.01, 0.01, 0.01)
NEAR_DAYS = 3
_LISTED_YEARS = 5
_STILL_POSSIBLE = 0.1

_JANUARY = MONTHS == 1
_BEFORE_LADY_DAY = (MONTHS < 3) | ((MONTHS == 3) & (DAYS < 25))


@dataclass(frozen=True)
class DatelineSource:
    day_rates: NDArray[np.floating]
    weekday_rates: NDArray[np.floating]
    year_rates: NDArray[np.floating]
    near_days: int

    name: ClassVar[str] = "dateline"

    @classmethod
    def propose(cls, training: Training) -> Iterator[Self]:
        """Also where no training text has one, since an undated text may."""
        archive = training.archive
        written = [(row, case.dateline) for row, case in enumerate(training.cases) if case.dateline]
        yield cls(
            learn_rates(written, partial(_days, near=NEAR_DAYS), USUAL_DAYS, archive),
            learn_rates(written, _weekdays, USUAL_WEEKDAYS, archive),
            learn_rates(written, partial(_years, years=archive.years), USUAL_YEARS, archive),
            NEAR_DAYS,
        )

    def likelihood(self, case: Case, days: Almanac, with_year: bool) -> NDArray[np.float32] | None:
        if (date := case.dateline) is None:
            return None
        likelihood = mixture(_days(date, days, self.near_days), self.day_rates)
        likelihood = likelihood * mixture(_weekdays(date, days), self.weekday_rates)
        if with_year:
            likelihood = likelihood * mixture(_years(date, days, days.count), self.year_rates)
        return np.broadcast_to(likelihood, days.exists.shape) if np.ndim(likelihood) else None

    def remarks(self, case: Case, answer: DayDistribution, archive: Archive) -> Iterator[Remark]:
        if (date := case.dateline) is None:
            return
        days, position = archive.almanac, answer.likeliest_year
        flawless = replace(self, **{name: np.eye(len(rates))[0] for name, rates in self._rates})
        fits = flawless.likelihood(case, days, with_year=True)
        if fits is None:
            return
        fitting = np.flatnonzero((fits * days.exists).any(axis=1))
        text, years = f"It is dated “{date.written}”", list[int]()
        against = not fits[position, place_of(answer.best_day)]
        if against and (answer.by_place() * (fits > 0)).sum() > _STILL_POSSIBLE:
            against = position not in fitting
        if against:
            text += f", which does not fit {day_name(answer.best_day)} as it stands"
        elif date.year_digits < 4 and len(fitting) < days.count / 2:
            nearest = np.sort(fitting[np.argsort(abs(fitting - position))[:_LISTED_YEARS]])
            years = days.years[nearest].tolist()
            text += f", which fits {listed([year_name(year) for year in years])}"
            text += ", among other years" * (len(fitting) > len(nearest))
        yield Remark(self.name, f"{text}.", {"quotation": date.written, "fits": years}, against)

    @property
    def _rates(self) -> list[tuple[str, NDArray[np.floating]]]:
        return [(name, value) for name, value in vars(self).items() if name.endswith("_rates")]


def _days(date: PartialDate, days: Almanac, near: int) -> Ways | None:
    """Right; in the other calendar; a few days off; a month off; or anything."""
    if date.after_easter is not None:
        since = np.abs(days.after_easter - date.after_easter)
        feast, about = (since == 0) * np.float32(PLACES), (since <= near) * np.float32(PLACES)
        return [feast, feast, about / (2 * near + 1), 1, 1]
    if (tables := _near_places(date.month_days, near)) is None:
        return None
    named, about, month = tables
    if date.calendar not in (None, days.calendar):
        return [way[days.other_places] for way in (named, named, about, month)] + [1]
    return [named, named if date.calendar else named[days.other_places], about, month, 1]


@lru_cache(maxsize=1024)
def _near_places(month_days: tuple, near: int) -> list[NDArray[np.float32]] | None:
    """The places that are named, those a few days from them, and those a month from them."""
    if (named := places_named(month_days)) is None:
        return None
    slips = [0], [*range(-near, 0), *range(1, near + 1)], [-31, -30, 30, 31]
    return [np.mean([np.roll(named, by) for by in own], axis=0) for own in slips]


def _weekdays(date: PartialDate, days: Almanac) -> Ways | None:
    """Right, or anything. A feast says its weekday already."""
    if date.weekday is None or date.after_easter is not None:
        return None
    return [(days.weekdays == date.weekday) * np.float32(7), 1]


def _years(date: PartialDate, days: Almanac, years: int) -> Ways | None:
    """Right; last year's in January; last year's until 25 March; one off; or anything."""
    if not date.year_digits:
        return None
    before, right, after = (years_named(date, days, later, years) for later in (-1, 0, 1))
    lagging = [np.where(season, after, right) for season in (_JANUARY, _BEFORE_LADY_DAY)]
    return [right, *lagging, (before + after) / 2, 1]
