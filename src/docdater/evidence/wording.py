"""The text's wording, as the model judges it: the source that all others are combined with."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.naming import date_name, iso_ends, listed
from docdater.chronology.years import year_name
from docdater.evidence.archive import Archive
from docdater.evidence.base import Remark
from docdater.models.base import WithinYear

# The wording speaks against a year to which it gives less than this part of its best year's chance.
_AGAINST = 0.05


def wording_remark(
    by_year: NDArray[np.floating],
    within: Mapping[int, WithinYear],
    answer: DayDistribution,
    archive: Archive | None,
) -> Remark:
    years, chosen = answer.almanac.years, answer.likeliest_year
    best = DayDistribution(answer.almanac, by_year, {}).likeliest_year
    chances = {int(years[at]): round(float(by_year[at]), 4) for at in (best, chosen)}
    named = [
        f"{year_name(year)} a chance of {_percent(chance)}" for year, chance in chances.items()
    ]
    text = f"The wording alone gives {listed(named)}"
    details: dict = {"chances": [{"year": year, "chance": own} for year, own in chances.items()]}
    if archive and chosen in within and within[chosen].parallels:
        row = within[chosen].parallels[0]
        date = archive.date_of([row])
        text += f"; of the documents of about that time, it is most like {archive.ids[row]} of "
        text += date_name(date)
        details |= {"id": archive.ids[row], **iso_ends(date)}
    return Remark("wording", f"{text}.", details, bool(by_year[chosen] < _AGAINST * by_year[best]))


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{min(chance, 0.99):.0%}"
