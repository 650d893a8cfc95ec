"""Learning how often a written date is right, and in which ways it is not.

Each way is a likelihood over the days, in parts of pure chance. What is written follows a mixture
of the ways, whose rates are learnt from the dated documents by expectation-maximisation.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import DAYS, MONTHS, Almanac, almanac_of
from docdater.chronology.datelines import PartialDate
from docdater.chronology.places import PLACES
from docdater.evidence.archive import Archive

Ways: TypeAlias = Sequence[NDArray[np.float32] | float]
"""Each can be broadcast to years × places."""

# The usual rates count as much as this many documents.
PRIOR_DOCUMENTS = 10
MOST_EXAMPLES = 3000
WIDEST_LABEL = 10


def learn_rates(
    written: Iterable[tuple[int, PartialDate]],
    ways: Callable[[PartialDate, Almanac], Ways | None],
    usual: Sequence[float],
    archive: Archive,
) -> NDArray[np.floating]:
    """``written`` pairs a training row with a date in it; ``ways`` is ``None`` if that is silent."""
    fits = []
    for row, date in written:
        first, last = archive.spans[row] // PLACES
        if len(fits) < MOST_EXAMPLES and archive.closed[row] and last - first < WIDEST_LABEL:
            year = int(archive.almanac.years[max(first - 1, 0)])
            days = almanac_of(year, int(last - first) + 3, archive.calendar)
            start, end = archive.spans[row] - max(first - 1, 0) * PLACES
            inside = np.divmod(np.arange(start, end + 1), PLACES)
            if each := ways(date, days):
                fits.append(
                    [np.broadcast_to(way, days.exists.shape)[inside].mean() for way in each]
                )
    likelihoods, rates = np.reshape(fits, (-1, len(usual))), np.array(usual)
    for _ in range(30):
        counts = (likelihoods * rates / (likelihoods @ rates)[:, None]).sum(axis=0)
        rates = (counts + PRIOR_DOCUMENTS * np.array(usual)) / (len(fits) + PRIOR_DOCUMENTS)
    return rates


def mixture(ways: Ways | None, rates: NDArray[np.floating]) -> NDArray[np.float32] | float:
    return sum(rate * way for rate, way in zip(rates.tolist(), ways, strict=True)) if ways else 1


def places_named(date: PartialDate) -> NDArray[np.float32] | None:
    """For each place, whether the month and day fit it, in parts of chance."""
    fits = np.zeros(PLACES, bool)
    for month, day in date.month_days:
        fits |= ((month is None) | (month == MONTHS)) & ((day is None) | (day == DAYS))
    return (fits / fits.mean()).astype(np.float32) if fits.any() else None


def years_named(date: PartialDate, days: Almanac, later: int, years: int) -> NDArray[np.float32]:
    """Years × 1: whether each is ``later`` years after the written one, in parts of chance."""
    assert date.year is not None
    step = 10**date.year_digits
    fits = (days.years > 0) & ((days.years - later - date.year) % step == 0)
    return (fits * np.float32(min(years, step)))[:, None]
