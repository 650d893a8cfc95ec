"""Learning how often a written date is right, and in which ways it is not.

Each way is a likelihood over the days, in parts of pure chance. What is written follows a mixture
of the ways, whose rates are learnt from the dated documents by expectation-maximisation.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from docdater.chronology.almanac import DAYS, MONTHS, Almanac, almanac_of
from docdater.chronology.datelines import PartialDate
from docdater.chronology.days import Calendar
from docdater.chronology.places import PLACES
from docdater.chronology.years import shift_year
from docdater.evidence.index import Index

Ways: TypeAlias = Sequence[NDArray | float]
"""Each can be broadcast to years × places."""

# The usual rates count as much as this many documents.
PRIOR_DOCUMENTS = 10
MOST_EXAMPLES = 2000
WIDEST_LABEL = 10


def learn_rates(
    written: Sequence[tuple[int, PartialDate]],
    ways: Callable[[PartialDate, Almanac], Ways | None],
    usual: NDArray[np.floating],
    index: Index,
    calendar: Calendar,
) -> NDArray[np.floating]:
    """``written`` pairs a row of the index with a date in it, of which ``ways`` may say nothing."""
    fits, dated = [], [(row, date) for row, date in written if index.closed[row]]
    for row, date in dated[:: len(dated) // MOST_EXAMPLES + 1]:
        (first, start), (last, end) = index.dates.ends[row].tolist()
        if last - first < WIDEST_LABEL:
            days = almanac_of(shift_year(first, -1), last - first + 3, calendar)
            places = np.arange(PLACES + start, days.position(last) * PLACES + end + 1)
            inside = np.divmod(places, PLACES)
            if each := ways(date, days):
                fits.append([on_days(way, days)[inside].mean() for way in each])
    likelihoods, rates = np.reshape(fits, (-1, len(usual))), usual
    for _ in range(30):
        counts = (likelihoods * rates / (likelihoods @ rates)[:, None]).sum(axis=0)
        rates = (counts + PRIOR_DOCUMENTS * usual) / (len(fits) + PRIOR_DOCUMENTS)
    return rates


def mixture(ways: Ways | None, rates: NDArray[np.floating]) -> NDArray[np.float32] | float:
    if not ways:
        return 1
    # With the small ones first, few of the sums are over all the axis's days.
    pairs = sorted(zip(ways, rates.tolist(), strict=True), key=lambda pair: np.size(pair[0]))
    return sum(rate * way for way, rate in pairs)


def at_delays(fits: NDArray, days: Almanac, delays: NDArray[np.int64]) -> list[NDArray[np.float32]]:
    """For each first and last delay: the mean of ``fits`` over the days that much later."""
    margin, total = np.abs(delays).max(), days.exists.sum()
    running = np.pad(fits[days.exists], (margin + 1, margin)).cumsum(dtype=float)
    at, ways = days.numbers - days.starts[0], []
    for first, last in (delays + margin).tolist():
        sums = running[last + 1 : last + 1 + total] - running[first : first + total]
        ways.append((sums / (last - first + 1)).astype(np.float32)[at])
    return ways


def on_days(way: ArrayLike, days: Almanac) -> NDArray:
    return np.broadcast_to(way, (days.count, PLACES))


@lru_cache(maxsize=1024)
def places_named(
    month_days: tuple[tuple[int | None, int | None], ...],
) -> NDArray[np.float32] | None:
    """For each place, whether the month and day fit it, in parts of chance."""
    fits = np.zeros(PLACES, bool)
    for month, day in month_days:
        fits |= ((month is None) | (month == MONTHS)) & ((day is None) | (day == DAYS))
    return (fits / fits.mean()).astype(np.float32) if fits.any() else None


def years_named(date: PartialDate, days: Almanac, later: int, years: int) -> NDArray[np.float32]:
    """Whether each year is ``later`` years after the written one, in parts of chance.

    It is years × 1, or years × places where the date is of the other calendar.
    """
    assert date.year is not None
    step, is_other = 10**date.year_digits, date.calendar not in (None, days.calendar)
    own = days.other_years if is_other else days.years[:, None]
    return ((own > 0) & ((own - later - date.year) % step == 0)) * np.float32(min(years, step))
