"""The date that the writer put at the head or the foot of the text, whole or in part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import DAYS, MONTHS, Almanac
from docdater.chronology.datelines import PartialDate
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.naming import day_name, listed
from docdater.chronology.places import PLACES, place_of
from docdater.chronology.years import year_name
from docdater.evidence.case import Case, Question
from docdater.evidence.index import Index, Origin
from docdater.evidence.source import Batch, Source
from docdater.evidence.sources.slips import (
    Ways,
    learn_rates,
    mixture,
    on_days,
    places_named,
    years_named,
)
from docdater.evidence.statements import Remark, Statement, Written

Rates = NDArray[np.floating]

# The rates before any document is seen, in the order of the functions below.
USUAL_DAYS = np.array([0.965, 0.005, 0.015, 0.005, 0.01])
USUAL_WEEKDAYS = np.array([0.97, 0.03])
USUAL_YEARS = np.array([0.972, 0.02, 0.004, 0.002, 0.002])
_LISTED_YEARS = 5
_WORTH_NAMING = 0.02
"""The chance of a year beyond the timeline."""
_STILL_POSSIBLE = 0.1
_JANUARY = MONTHS == 1
_BEFORE_LADY_DAY = (MONTHS < 3) | ((MONTHS == 3) & (DAYS < 25))


@dataclass(frozen=True)
class DatelineSource(Source):
    day_rates: Rates = field(default_factory=USUAL_DAYS.copy)
    weekday_rates: Rates = field(default_factory=USUAL_WEEKDAYS.copy)
    year_rates: Rates = field(default_factory=USUAL_YEARS.copy)
    near_days: int = 3

    name: ClassVar[str] = "dateline"
    reads_dates = True

    def fitted(self, cases: Sequence[Case], index: Index, calendar: Calendar) -> Self:
        """A date that was read from the dateline cannot show how often datelines are right."""
        written = [
            (row, case.dateline)
            for row, case in enumerate(cases)
            if case.dateline and index.dates.origins[row] != Origin.TEXT
        ]
        learn = partial(learn_rates, written, index=index, calendar=calendar)
        return replace(
            self,
            day_rates=learn(partial(_days, near=self.near_days), self.day_rates),
            weekday_rates=learn(_weekdays, self.weekday_rates),
            year_rates=learn(partial(_years, years=index.years), self.year_rates),
        )

    def statements(self, question: Question) -> Iterator[Statement]:
        date = question.case.dateline
        if date and not question.with_year:
            date = replace(date, year=None, year_digits=0)
        if date and _says_something(date):
            likelihood = partial(self._likelihood, date)
            yield Written(self.name, date, likelihood, partial(fitting_days, date))

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        question, index = batch.questions[number], batch.index
        case, days, position = question.case, answer.almanac, answer.likeliest_year
        if (date := case.dateline) is None or not _says_something(date):
            return
        fits = fitting_days(date, days)
        weighed = answer.by_year > 0
        if (timeline := index.timeline) and question.wording is not None:
            within = (timeline.first <= days.years) & (days.years <= timeline.last)
            weighed &= within | (answer.by_year > _WORTH_NAMING)
        fitting = np.flatnonzero(fits.any(axis=1) & weighed)
        text, years = f"It is dated “{date.written}”", list[int]()
        against = not fits[position, place_of(answer.best_day)]
        if against and (answer.by_place() * fits).sum() > _STILL_POSSIBLE:
            against = position not in fitting
        if against:
            text += f", which does not fit {day_name(answer.best_day)} as it stands"
        elif date.year_digits < 4 and 0 < len(fitting) < weighed.sum() / 2:
            nearest = np.sort(fitting[np.argsort(abs(fitting - position))[:_LISTED_YEARS]])
            years = days.years[nearest].tolist()
            text += f", which fits {listed([year_name(year) for year in years])}"
            text += ", among other years" * (len(fitting) > len(nearest))
        details = {"quotation": date.written, "fits": years}
        yield Remark(self.name, f"{text}.", details, against)
        if case.row is not None and index.dates.origins[case.row] == Origin.TEXT and not against:
            text = "That date is read from the text, since the catalogue gives none."
            yield Remark(self.name, text, {"from_text": True})

    def _likelihood(self, date: PartialDate, days: Almanac) -> NDArray[np.float32]:
        likelihood = mixture(_days(date, days, self.near_days), self.day_rates)
        likelihood = likelihood * mixture(_weekdays(date, days), self.weekday_rates)
        return on_days(likelihood * mixture(_years(date, days, days.count), self.year_rates), days)


def fitting_days(date: PartialDate, days: Almanac) -> NDArray[np.bool_]:
    """Years × places: the days on which a dateline is right as it stands."""
    fits = days.exists
    if date.after_easter is not None:
        fits = days.after_easter == date.after_easter
    elif (named := places_named(date.month_days)) is not None:
        is_other = date.calendar not in (None, days.calendar)
        fits = fits & ((named > 0)[days.other_places] if is_other else named > 0)
    if date.weekday is not None and date.after_easter is None:
        fits = fits & (days.weekdays == date.weekday)
    return fits & (years_named(date, days, 0, 1) > 0) if date.year_digits else fits


def _says_something(date: PartialDate) -> bool:
    named = places_named(date.month_days), date.weekday, date.after_easter, date.year
    return any(part is not None for part in named)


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
    return [named, named if date.calendar else named.take(days.other_places), about, month, 1]


@lru_cache(maxsize=1024)
def _near_places(month_days: tuple, near: int) -> list[NDArray[np.float32]] | None:
    """The places that are named, those a few days from them, and those a month from them."""
    if (named := places_named(month_days)) is None:
        return None
    slips = [0], [*range(-near, 0), *range(1, near + 1)], [-31, -30, 30, 31]
    places = np.arange(PLACES)[:, None]
    return [named.take(places - shifts, mode="wrap").mean(axis=1) for shifts in slips]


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
