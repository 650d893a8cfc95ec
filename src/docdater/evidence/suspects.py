"""Catalogue dates that the evidence contradicts, and what speaks against each."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.places import PLACES
from docdater.evidence.base import Case
from docdater.evidence.combination import Combination
from docdater.evidence.wording import wording_remark

# A written date contradicts a label if it is this many times likelier on some other day.
CONTRADICTED = 200


def is_contradicted(case: Case, likelihood: NDArray | None, combination: Combination) -> bool:
    """Whether the written dates, taken together, rule the label out and none of them confirms it.

    An editor who inferred a date has seen what the document bears, and has set it aside.
    """
    if likelihood is None or case.own is None or case.document.date.inferred:
        return False
    first, last = combination.archive.spans[case.own]

    def fit(written: NDArray) -> float:
        return float(written.ravel()[first : last + 1].max() / written.max())

    if fit(likelihood) * CONTRADICTED > 1:
        return False
    days = combination.archive.almanac
    each = (source.likelihood(case, days, True) for source in combination.written)
    return not any(own is not None and own.max() > PLACES and fit(own) > 0.1 for own in each)


def objections(case: Case, text: NDArray[np.floating], combination: Combination) -> Iterator[str]:
    """What each source says against the catalogue's date."""
    archive = combination.archive
    first, last = archive.spans[case.own]
    label = np.zeros(archive.years * PLACES)
    label[first : last + 1] = 1 / (last - first + 1)
    by_place = label.reshape(-1, PLACES)
    years = np.flatnonzero(by_place.any(axis=1)).tolist()
    catalogued = DayDistribution(archive.almanac, by_place.sum(1), {y: by_place[y] for y in years})
    remarks = [
        *(
            own
            for source in combination.sources
            for own in source.remarks(case, catalogued, archive)
        ),
        wording_remark(text, {}, catalogued, archive),
    ]
    yield from [remark.text for remark in remarks if remark.against] or [remarks[-1].text]
