"""Where the sources disagree with each other or with the answer, and where it is a guess."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import likeliest
from docdater.chronology.years import span_name, year_name
from docdater.evidence.axis import Axis
from docdater.evidence.stated import YEARS, Stated
from docdater.evidence.statements import Caveat, Limit, Written

CONFLICT, UNSEEN = "conflict", "unseen years"
WORTH_A_WARNING = 0.18
"""The chance of a run of unseen years."""
_LISTED = 3
_OVERRULED = 0.002


def conflicts(stated: Stated, by_year: NDArray | None) -> list[Caveat]:
    """The first few, among what is stated and with the answer ``by_year``."""
    found = list(_among_limits(stated))
    if by_year is not None:
        found += (one for written in stated.written for one in _against(written, stated, by_year))
        found += _far_from(stated, by_year)
    more = Caveat(CONFLICT, f"and {len(found) - _LISTED:,} more such conflicts")
    return found if len(found) <= _LISTED + 1 else [*found[:_LISTED], more]


def against_limits(
    stated: Stated, opinion: NDArray, wording: NDArray, unlikely: float
) -> Iterator[Caveat]:
    """``opinion`` is the answer without the limits, and ``wording`` that of the text alone."""
    assert stated.days is not None
    years = stated.days.years
    for limit in (one for one in stated.compared if one.source != YEARS):
        if year := _rather(limit, opinion, years, unlikely):
            alone = year == _rather(limit, wording, years, unlikely)
            text = f"the {'text alone' if alone else 'evidence'} points to {year_name(year)}"
            yield Caveat(CONFLICT, f"{text}, against {limit.name}", (limit.source,))


def unseen_years(
    stated: Stated, by_year: NDArray, opinion: NDArray, axis: Axis
) -> Iterator[Caveat]:
    """``opinion`` is the answer without the limits."""
    if (timeline := axis.timeline) is None:
        return
    assert stated.days is not None
    years, best = stated.days.years, int(stated.days.years[likeliest(by_year)])
    if not timeline.first <= best <= timeline.last and (stated.binding or by_year.max() > 0.5):
        text = f"{year_name(best)} is outside the model's timeline, {timeline}"
        yield Caveat(UNSEEN, f"{text}, so no dated document bears it out")
        return
    if not axis.shares or any(one.date.year_digits for one in stated.written):
        return
    # The user's timeline keeps the answer from going where the evidence would take it.
    is_free = [one.source for one in stated.binding] in ([], [YEARS])
    beyond = opinion if is_free else by_year
    first, last = year_name(timeline.first), year_name(timeline.last)
    runs = {
        f"may be earlier than {first}, where the model's timeline starts": beyond[
            years < timeline.first
        ],
        f"may be later than {last}, where the model's timeline ends": beyond[years > timeline.last],
    }
    for start, end in axis.gaps:
        text = f"may be from {span_name(start, end)}, of which the model has seen no document"
        runs[text] = by_year[(start <= years) & (years <= end)]
    text, chance = max(((text, run.sum()) for text, run in runs.items()), key=lambda p: p[1])
    if chance > WORTH_A_WARNING:
        yield Caveat(UNSEEN, text)


def _among_limits(stated: Stated) -> Iterator[Caveat]:
    seen = set()
    for one, other in stated.contradicted:
        if (pair := frozenset([one.name, other.name])) in seen:
            continue
        seen.add(pair)
        if other.source != YEARS:
            first, second = (other, one) if other.source != one.source else (one, other)
            text = f"{first.name} contradicts {second.name}"
        elif one.source == "catalogue":
            text = f"the catalogue's date, {one.date}, is outside {other.name}"
            text += ", so this answer cannot be right"
        else:
            text = f"{one.name} is outside {other.name}"
        yield Caveat(CONFLICT, text, (one.source, other.source))


def _far_from(stated: Stated, by_year: NDArray) -> Iterator[Caveat]:
    """The limits that rule no day out, and that the answer has all but overruled."""
    assert stated.days is not None
    year = stated.days.years[[likeliest(by_year)]]
    for limit in stated.binding:
        if limit.around and limit.likelihood(year).max() < _OVERRULED:
            text = f"{limit.name} does not fit the answer, {year_name(int(year[0]))}"
            yield Caveat(CONFLICT, text, (limit.source,))


def contradicts(written: Written, limit: Limit, stated: Stated) -> bool:
    """Whether it is right on none of the limit's days. Days beyond the axis are not known."""
    assert stated.days is not None
    years = stated.days.years
    shared = (limit.date.earliest or years[0]) <= years
    shared &= years <= (limit.date.latest or years[-1])
    if not shared.any():
        return bool(written.date.year_digits)
    return not (written.fits(stated.days)[shared] * limit.likelihood(years[shared])).any()


def _against(written: Written, stated: Stated, by_year: NDArray) -> Iterator[Caveat]:
    assert stated.days is not None
    if limit := next((one for one in stated.compared if contradicts(written, one, stated)), None):
        verb = "is outside" if limit.source == YEARS else "speaks against"
        text = f"{written.name} {verb} {limit.name}"
        yield Caveat(CONFLICT, text, (written.source, limit.source))
        return
    year = likeliest(by_year)
    place = stated.within(np.array([year]))[0].argmax()
    if written.fits(stated.days)[year, place]:
        return
    rivals = (one for one in stated.written if one.fits(stated.days)[year, place])
    for rival in rivals:
        if not (rival.fits(stated.days) & written.fits(stated.days)).any():
            text = f"{written.name} contradicts {rival.name}"
            yield Caveat(CONFLICT, text, (written.source, rival.source))
            return
    text = f"{written.name} does not fit the answer, {year_name(int(stated.days.years[year]))}"
    yield Caveat(CONFLICT, text, (written.source,))


def _rather(limit: Limit, by_year: NDArray, years: NDArray, unlikely: float) -> int | None:
    """The median year, if the limit lies in an unlikely tail."""
    before = by_year[years <= (limit.date.latest or years[-1])].sum()
    after = by_year[years >= (limit.date.earliest or years[0])].sum()
    if min(before, after) >= unlikely:
        return None
    return int(years[(by_year.cumsum()[:-1] < 0.5 - 1e-9).sum()])
