"""The one stage between a model's scores and an answer, in which all sources are combined."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.distribution import normalised
from docdater.evidence.case import Question
from docdater.evidence.combination import Combination, Measured
from docdater.evidence.conflicts import against_limits, conflicts, unseen_years
from docdater.evidence.related import Proposal, propose
from docdater.evidence.stated import Stated
from docdater.evidence.statements import Caveat, Limit, Mentioned, Remark, Written
from docdater.options import Settings

UNBOUNDED = Caveat("unbounded", "nothing bounds its year: give the first and last possible year")
# It keeps an answer where the model gave the years within a limit no weight at all.
_LEAST = 1e-300
_CITED_LIMITS = 5
_MOST_DETAILED = 200
_SETTLED = 0.8
_NEGLIGIBLE = 1e-6


class PosteriorSettings(Settings):
    """The numbers that this stage reads. A model saves them."""

    unlikely: float = 0.005
    """The tail of the evidence in which a catalogue's date or a fact is warned of."""
    detailed_share: float = 0.97
    """The probability of the likeliest years, in which written days are told apart."""
    detailed_years: int = 8
    """The most years in which the other documents tell days apart."""


@dataclass(frozen=True)
class Posterior:
    days: DayDistribution | None
    """On the question's own axis. ``None`` without a distribution, or if nothing bounds it."""
    limits: list[Limit]
    """Those that were applied."""
    caveats: list[Caveat]
    remarks: list[Remark] = field(default_factory=list)
    support: dict[str, float] = field(default_factory=dict)
    """By the name of a source or a limit: how many times likelier it has made the best year."""
    related: Sequence[Proposal] = ()


def posteriors(
    evidence: Combination, questions: Sequence[Question], settings: PosteriorSettings
) -> Iterator[Posterior]:
    for rows in evidence.batches(len(questions)):
        measured = evidence.measure(questions[rows])
        priors = _priors(evidence, measured)
        found = [
            _in_years(evidence, *each, settings)
            for each in zip(measured.questions, measured.stated, priors, strict=True)
        ]
        yield from _in_days(evidence, measured, found, settings)


def limits_alone(evidence: Combination, question: Question) -> Posterior:
    """For a model that gives classes and no distribution."""
    stated = evidence.state_of(question)
    return Posterior(None, stated.binding, conflicts(stated, None))


def curves(evidence: Combination, question: Question) -> Iterator[tuple[str, NDArray[np.floating]]]:
    """By name, what each source says alone over the question's axis. Silent ones are left out."""
    measured = evidence.measure([question])
    if (days := measured.stated[0].days) is None:
        return
    for source in evidence.sources:
        statements = source.statements(question)
        alone = replace(Stated.of(statements, replace(evidence.axis, limited=False)), days=days)
        layers = [one.values for one in measured.year_layers.values() if one.source == source.name]
        if alone.written or alone.mentioned or alone.limits:
            alone = replace(alone, limits=[replace(one, binds=True) for one in alone.limits])
            if (said := alone.by_year * alone.allowed()[0]).any():
                yield source.name, normalised(said)
        elif any(np.ptp(layer) > 1e-4 for layer in layers) or source.name == "wording":
            inferred = question.wording if evidence.density is None else None
            if evidence.density is not None:
                inferred = evidence.inferred(measured, source.name)[0]
            if inferred is not None and evidence.index.timeline:
                yield source.name, _placed(inferred, evidence.index.timeline.first, days)


def _priors(evidence: Combination, measured: Measured) -> Sequence[NDArray[np.floating] | None]:
    """Over the axis's usual years: all that is inferred."""
    if evidence.density is None:
        return [question.wording for question in measured.questions]
    return list(evidence.widened(measured))


def _in_years(
    evidence: Combination,
    question: Question,
    stated: Stated,
    inferred: NDArray[np.floating] | None,
    settings: PosteriorSettings,
) -> Posterior:
    if (days := stated.days) is None:
        read = [f"“{one.date.written}” is its {one.source}." for one in stated.written]
        remarks = [Remark(one.source, text) for one, text in zip(stated.written, read, strict=True)]
        remarks += _of_limits(stated)
        return Posterior(None, [], [*conflicts(stated, None), UNBOUNDED], remarks)
    axis, prior, wording = evidence.axis, np.ones(days.count), None
    floor = np.zeros(days.count)
    if inferred is not None and axis.usual and axis.timeline:
        share = evidence.weights.cap.floor
        prior = _with_named_years(_placed(inferred, axis.usual.first, days), stated, evidence)
        prior, floor = prior * (1 - share), share * axis.background(days) if share else floor
        if question.wording is not None:
            wording = _placed(question.wording, axis.timeline.first, days)
    # Whether the evidence is against a limit does not depend on how little it is trusted.
    opinion = normalised(prior * stated.by_year + _LEAST)
    by_year = normalised((prior + floor) * stated.by_year)
    if stated.binding:
        parts = stated.allowed()[0]
        by_year = normalised((by_year + _LEAST) * (parts / parts.max()))
    caveats = conflicts(stated, by_year)
    warned = {source for caveat in caveats for source in caveat.sources}
    # From a handful of dated documents, no evidence is strong enough to doubt a limit.
    if wording is not None:
        doubted = against_limits(stated, opinion, wording, settings.unlikely)
        caveats += [one for one in doubted if warned.isdisjoint(one.sources)]
    caveats += unseen_years(stated, by_year, opinion, axis)
    chosen = question.ties.best_day if question.by_day else None
    if chosen and not by_year[days.years == chosen.year].any():
        chosen = None
    answer = DayDistribution(days, by_year, {}, chosen)
    support = _of_statements(stated, opinion, wording, answer) if question.linked else {}
    return Posterior(answer, stated.binding, [*caveats, *question.ties.caveats], support=support)


def _of_statements(
    stated: Stated, opinion: NDArray, wording: NDArray | None, answer: DayDistribution
) -> dict[str, float]:
    """``opinion`` is the answer without the limits."""
    support, best = dict[str, float](), answer.likeliest_year
    dates: list[Written | Mentioned] = [*stated.written, *stated.mentioned]
    for one in dates:
        by_year = one.likelihood(answer.almanac).mean(axis=1, dtype=float)
        support[one.source] = max(
            _support(answer.by_year, wording, by_year, best), support.get(one.source, 0)
        )
    for limit in stated.binding:
        allowed = replace(stated, limits=[limit]).allowed()[0]
        support[limit.name] = float(allowed[best] / (opinion @ allowed + _LEAST))
    return support


def _support(chances: NDArray, wording: NDArray | None, likelihood: NDArray, best: int) -> float:
    """How many times likelier a source makes the ``best`` year: beside all others, or the wording.

    Sources that repeat each other would each seem idle by the first measure alone.
    """
    beside_all = chances @ (likelihood[best] / likelihood) / chances.sum()
    return float(
        beside_all
        if wording is None
        else max(beside_all, likelihood[best] / (wording @ likelihood))
    )


def _placed(values: NDArray, first: int, days: Almanac) -> NDArray[np.floating]:
    """Values for the years from ``first`` on, on an axis that holds them all."""
    placed, start = np.zeros(days.count), days.position(first)
    placed[start : start + len(values)] = values
    return placed


def _with_named_years(prior: NDArray, stated: Stated, evidence: Combination) -> NDArray:
    """Of an unseen year that is written on the document, the inferred sources say nothing."""
    naming, timeline = (
        [one for one in stated.written if one.date.year_digits],
        evidence.axis.timeline,
    )
    if not (naming and timeline and stated.days):
        return prior
    years = stated.days.years
    unseen = (years < timeline.first) | (years > timeline.last)
    for first, last in evidence.axis.gaps:
        unseen |= (first <= years) & (years <= last)
    for written in naming:
        named = (years - (written.date.year or 0)) % 10**written.date.year_digits == 0
        # Where a short year fits one that is seen, that is its century.
        if not (named & ~unseen).any():
            prior = np.maximum(prior, named / evidence.index.years)
    return prior


def _in_days(
    evidence: Combination, measured: Measured, found: list[Posterior], settings: PosteriorSettings
) -> list[Posterior]:
    asked = {
        row: _detailed_years(
            posterior.days, measured.stated[row], settings, bool(measured.questions[row].ties)
        )
        for row, posterior in enumerate(found)
        if measured.questions[row].by_day and posterior.days
    }
    inferred = _inferred_days(evidence, measured, asked, settings.detailed_years)
    found = list(found)
    for row, (posterior, stated) in enumerate(zip(found, measured.stated, strict=True)):
        if row in asked and posterior.days:
            weights = zip(asked[row], stated.within(np.array(asked[row])), strict=True)
            within = {year: by_place * inferred.get((row, year), 1) for year, by_place in weights}
            days = replace(posterior.days, within=within)
            posterior = replace(posterior, days=days)
            if measured.questions[row].remarked:
                remarks = evidence.remarks(measured.batch, row, days) + _of_limits(stated)
                posterior = replace(posterior, remarks=remarks)
            found[row] = posterior
    return _linked(evidence, measured, found) if measured.questions[0].linked else found


def _linked(evidence: Combination, measured: Measured, found: list[Posterior]) -> list[Posterior]:
    """With the related documents, and with what each inferred source has done for the answer."""
    timeline, answers = evidence.index.timeline, [posterior.days for posterior in found]
    if timeline is None or evidence.density is None:
        return found
    pulls, linked = evidence.pulls(measured), []
    linking = evidence.parallels and evidence.parallels.linking(measured.batch)
    related = propose(linking, answers) if linking else [[] for _ in found]
    for row, (posterior, days) in enumerate(zip(found, answers, strict=True)):
        assert days is not None
        start, support = days.almanac.position(timeline.first), dict(posterior.support)
        if 0 <= (best := days.likeliest_year - start) < evidence.index.years:
            chances = days.by_year[start : start + evidence.index.years]
            for name, pull in pulls.items():
                support[name] = _support(
                    chances,
                    measured.questions[row].wording,
                    np.exp((pull[row] - pull[row, best]).clip(-30, 30)),
                    best,
                )
        linked.append(replace(posterior, support=support, related=related[row]))
    return linked


def _detailed_years(
    days: DayDistribution, stated: Stated, settings: PosteriorSettings, is_tied: bool
) -> list[int]:
    """The likeliest first, and then those that a limit cuts into. A tie may single out any."""
    by_year = days.by_year
    ranked = np.argsort(-by_year, kind="stable")
    least = by_year[ranked[np.searchsorted(by_year[ranked].cumsum()[:-1], settings.detailed_share)]]
    years = ranked[by_year[ranked] >= least * 0.99 * (not is_tied)]
    years = years[: _MOST_DETAILED if stated.written else settings.detailed_years]
    cut = stated.allowed()[1] if stated.binding else ranked[:0]
    further = [days.likeliest_year, *cut[by_year[cut] > _NEGLIGIBLE].tolist()]
    return [year for year in dict.fromkeys(years.tolist() + further) if by_year[year] > 0]


def _inferred_days(
    evidence: Combination, measured: Measured, asked: dict[int, list[int]], most: int
) -> dict[tuple[int, int], NDArray[np.floating]]:
    """By case and position on its axis. Where a day is written, they could add next to nothing."""
    index, pairs = evidence.index, []
    if evidence.density is None or index.timeline is None or index.slots == 1:
        return {}
    for row, years in asked.items():
        stated = measured.stated[row]
        if stated.days and stated.by_place.max() < _SETTLED:
            start = stated.days.position(index.timeline.first)
            pairs += [(row, y, y - start) for y in years[:most] if 0 <= y - start < index.years]
    if not pairs:
        return {}
    cases, _, positions = np.array(pairs).T
    weights = evidence.within_years(measured, cases, positions)
    return {pair[:2]: by_place for pair, by_place in zip(pairs, weights, strict=True)}


def _of_limits(stated: Stated) -> list[Remark]:
    cited = [one for one in stated.limits if one.binds]
    cited = cited if len(cited) <= _CITED_LIMITS else stated.binding[:_CITED_LIMITS]
    return [limit.remark for limit in cited if limit.remark]
