"""The one stage between a model's scores and an answer, in which all sources are combined."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac, almanac_of
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Calendar
from docdater.chronology.distribution import normalised
from docdater.chronology.places import PLACES
from docdater.chronology.timeline import Timeline
from docdater.evidence import catalogue
from docdater.evidence.base import Case, Remark
from docdater.evidence.combination import Combination, Measured
from docdater.evidence.limits import Limit, contradictions, is_outside
from docdater.evidence.wording import wording_remark
from docdater.models.base import WithinYear
from docdater.options import Settings

WithinYears = Callable[[NDArray[np.floating]], Sequence[Mapping[int, WithinYear]]]
"""From each case's distribution over the years, what its wording says of their days."""

# It keeps an answer where the model gave the years within a limit no weight at all.
_FLOOR = 1e-300


class PosteriorSettings(Settings):
    """The numbers that this stage reads. A model saves them."""

    unlikely: float = 0.005
    """The tail in which a catalogue's date is warned of."""
    detailed_years: int = 30
    """The likeliest years, in which days are told apart."""
    detailed_chance: float = 0.002


@dataclass(frozen=True)
class Posterior:
    by_year: NDArray[np.floating] | None
    """``None`` from a model without a distribution."""
    limits: list[Limit]
    """Those that were applied."""
    warnings: list[str]
    days: DayDistribution | None = None
    remarks: list[Remark] = field(default_factory=list)

    @property
    def warning(self) -> str:
        return "; ".join(filter(None, self.warnings))


@dataclass(frozen=True)
class PosteriorStage:
    timeline: Timeline
    calendar: Calendar
    combination: Combination | None
    settings: PosteriorSettings

    def __call__(
        self,
        cases: Sequence[Case],
        text: NDArray[np.floating] | None,
        facts: Sequence[Sequence[Limit]],
        within_years: WithinYears | None = None,
    ) -> list[Posterior]:
        """``text`` is cases × years. With ``within_years``, the answer is by the day."""
        by_day, combination = within_years is not None, self.combination
        known = [self._limits(case, own, by_day) for case, own in zip(cases, facts, strict=True)]
        if text is None:
            return known
        measured = combination.measure(cases) if combination else None
        learnt = combination.by_year(measured, text) if combination and measured else text
        posteriors = list(map(self._in_years, known, cases, text, learnt))
        if within_years is None:
            return posteriors
        wording = within_years(np.array([posterior.by_year for posterior in posteriors]))
        for row, (case, posterior) in enumerate(zip(cases, posteriors, strict=True)):
            days = self._in_days(posterior, learnt[row], wording[row], measured, row)
            remarks = list(self._remarks(case, posterior, days, text[row], wording[row]))
            posteriors[row] = replace(posterior, by_year=days.by_year, days=days, remarks=remarks)
        return posteriors

    @property
    def almanac(self) -> Almanac:
        return almanac_of(self.timeline.first, len(self.timeline.years), self.calendar)

    def _limits(self, case: Case, facts: Sequence[Limit], by_day: bool) -> Posterior:
        """A fact that contradicts another, or the catalogue, is reported and left out."""
        date, timeline = case.document.date, self.timeline
        if date.undated and not facts:
            return Posterior(None, [], [])
        own = [] if date.undated else [catalogue.catalogue_limit(date)]
        pairs = contradictions([*own, *facts])
        outside = [fact for fact in facts if is_outside(fact.date, timeline)]
        warnings = [
            catalogue.off_the_timeline(date, timeline),
            *(f"{one.name} contradicts {other.name}" for one, other in pairs),
            *(f"{fact.name} is outside the model's timeline, {timeline}" for fact in outside),
        ]
        unusable = {id(limit) for limit in (*outside, *(one for pair in pairs for one in pair))}
        binds = catalogue.is_bound(date, by_day) and not is_outside(date, timeline)
        limits = own * binds + [fact for fact in facts if id(fact) not in unusable]
        return Posterior(None, limits, warnings)

    def _in_years(
        self, known: Posterior, case: Case, text: NDArray[np.floating], learnt: NDArray[np.floating]
    ) -> Posterior:
        date, unlikely = case.document.date, self.settings.unlikely
        if conflict := catalogue.against_catalogue(date, learnt, self.timeline, unlikely):
            alone = conflict == catalogue.against_catalogue(date, text, self.timeline, unlikely)
            conflict = f"the {'text alone' if alone else 'evidence'} {conflict}"
        if known.limits:
            allowed = np.prod([limit.by_year(self.timeline) for limit in known.limits], axis=0)
            learnt = normalised((learnt + _FLOOR) * (allowed / allowed.max()))
        return replace(known, by_year=learnt, warnings=[*known.warnings, conflict])

    def _in_days(
        self,
        posterior: Posterior,
        learnt: NDArray[np.floating],
        wording: Mapping[int, WithinYear],
        measured: Measured | None,
        row: int,
    ) -> DayDistribution:
        by_year, exists = posterior.by_year, self.almanac.exists
        assert by_year is not None
        likeliest = np.argsort(-by_year, kind="stable")[: self.settings.detailed_years]
        years = likeliest[by_year[likeliest] >= min(self.settings.detailed_chance, by_year.max())]
        even = np.full(PLACES, 1 / PLACES)
        shares = np.array([wording[at].shares if at in wording else even for at in years.tolist()])
        if self.combination and measured:
            shares = self.combination.within_years(measured, row, years, shares)
        if not posterior.limits:
            return DayDistribution(
                self.almanac, by_year, dict(zip(years.tolist(), shares, strict=True))
            )
        allowed = np.prod([limit.by_place(self.timeline) for limit in posterior.limits], axis=0)
        weights = exists.astype(float)
        weights[years] *= shares
        # A limit to 29 February of a common year is taken for the day before.
        weights = normalised(np.maximum(weights, 1e-30)) * allowed
        by_year = normalised((learnt + _FLOOR) * normalised(weights.sum(axis=1)))
        cut = np.flatnonzero((allowed == 0).any(axis=1) & (by_year > 0))
        detailed = [at for at in np.union1d(years, cut).tolist() if by_year[at] > 0]
        return DayDistribution(self.almanac, by_year, {at: weights[at] for at in detailed})

    def _remarks(
        self,
        case: Case,
        posterior: Posterior,
        days: DayDistribution,
        text: NDArray[np.floating],
        wording: Mapping[int, WithinYear],
    ) -> Iterator[Remark]:
        archive = self.combination.archive if self.combination else None
        if self.combination and archive:
            for source in self.combination.sources:
                yield from source.remarks(case, days, archive)
        yield wording_remark(text, wording, days, archive)
        yield from (limit.remark for limit in posterior.limits)
