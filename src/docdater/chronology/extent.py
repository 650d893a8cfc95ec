"""The timeline that a collection's own dates suggest."""

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.years import to_astronomical, to_historical
from docdater.errors import TooLittleError

FINE_YEARS = 5
"""The widest label that counts as fine; ``ca. 1930`` just does."""
LONG_GAP = 10
SHORT_GAP = 3
MISSED_DOCUMENTS = 10
"""A shorter gap counts where the collection's usual density would put this many in it."""
STRAY_SHARE = 0.01
STRAY_GAP = 50


def finely_dated(labels: NDArray[np.floating]) -> NDArray[np.bool_]:
    """``labels`` are ``[earliest, latest]`` rows, with NaN for an open end."""
    return np.diff(to_astronomical(labels), axis=1)[:, 0] < FINE_YEARS


def span_of(labels: NDArray[np.floating]) -> tuple[int, int]:
    """The span of the finely dated documents, or of all where it would miss over a tenth."""
    closed = labels[~np.isnan(labels).any(axis=1)]
    fine = closed[finely_dated(closed)]
    if len(fine) and fine.min() < fine.max():
        missed = (closed[:, 1] < fine.min()) | (closed[:, 0] > fine.max())
        if missed.mean() <= 0.1:
            return int(fine.min()), int(fine.max())
    if not len(closed) or closed.min() == closed.max():
        raise TooLittleError(
            "The dates do not span two years, so there is nothing to learn. Add documents of "
            "other years."
        )
    return int(closed.min()), int(closed.max())


def strays(labels: NDArray[np.floating]) -> NDArray[np.bool_]:
    """The few dates that lie further from all the rest than the rest reach, as 1091 for 1901."""
    years = to_astronomical(labels)
    middles = years.mean(axis=1)
    ranked = np.sort(middles[~np.isnan(middles)])
    few = max(int(STRAY_SHARE * len(ranked)), min(len(ranked) // 4, 3))
    if not few:
        return np.zeros(len(labels), bool)
    reach = max(ranked[-1 - few] - ranked[few], STRAY_GAP)
    apart = np.flatnonzero(np.diff(ranked) > reach)
    low = ranked[apart[apart < few] + 1].max(initial=-np.inf)
    high = ranked[apart[apart >= len(ranked) - 1 - few]].min(initial=np.inf)
    return (years[:, 1] < low - reach) | (years[:, 0] > high + reach)


def long_gaps(labels: NDArray[np.floating], first: int, last: int) -> list[tuple[int, int]]:
    """Runs of ten years or more that no label touches."""
    return _named(_gaps(labels, first, last), LONG_GAP)


def notable_gaps(labels: NDArray[np.floating], first: int, last: int) -> list[tuple[int, int]]:
    """Runs of years without a label that neither chance nor dates in round steps would leave."""
    gaps = _gaps(labels, first, last)
    years = to_astronomical(last) - to_astronomical(first) + 1
    step = np.median(gaps[:, 1] - gaps[:, 0] + 2)
    return _named(gaps, max(SHORT_GAP * step, MISSED_DOCUMENTS * years / len(labels)))


def _gaps(labels: NDArray[np.floating], first: int, last: int) -> NDArray[np.int64]:
    """What lies between touched years, perhaps nothing. Coarse labels count if most are coarse."""
    fine = finely_dated(labels)
    counted = labels[fine] if fine.mean() >= 0.5 else labels[~np.isnan(labels).any(axis=1)]
    years = np.arange(to_astronomical(first) - 1, to_astronomical(last) + 2)
    touched = np.zeros(len(years), bool)
    touched[[0, -1]] = True
    for start, end in np.unique(to_astronomical(counted), axis=0):
        touched |= (start <= years) & (years <= end)
    return np.column_stack([years[touched][:-1] + 1, years[touched][1:] - 1])


def _named(gaps: NDArray[np.int64], least: float) -> list[tuple[int, int]]:
    kept = to_historical(gaps[gaps[:, 1] - gaps[:, 0] + 1 >= least])
    return [(start, end) for start, end in kept.tolist()]
