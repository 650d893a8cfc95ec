"""Turning the facts that tie documents together into limits on each of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from docdater.chronology.almanac import Almanac, almanac_of
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES
from docdater.chronology.years import shift_year, to_astronomical
from docdater.dating.dating_model import DatingModel
from docdater.evidence.case import Case, questions_of
from docdater.evidence.chains import Days, Solution, Spread, solve
from docdater.evidence.conflicts import CONFLICT
from docdater.evidence.facts import Fact
from docdater.evidence.gaps import USUAL_LINKED, USUAL_LINKS, USUAL_WIDTHS
from docdater.evidence.posterior import Posterior, posteriors
from docdater.evidence.relations import ANSWERED, ANSWERS, SAME_DAY, UNRELATED, Edge, Tie, edges_of
from docdater.evidence.sources.catalogue import catalogue_limit
from docdater.evidence.statements import Caveat, Known, Limit, Ties
from docdater.lazy import cached_property

_UNFORESEEN = 1e-12
"""The chance of a day that is not ruled out, though nothing that the document bears allows it."""


class TieLimits:
    def __init__(
        self,
        ties: Sequence[Tie],
        cases: Mapping[str, Case],
        model: DatingModel,
        dated: Callable[[Case], Sequence[Limit]],
    ) -> None:
        """``cases`` are the tied documents, and ``dated`` gives the limits of other facts."""
        self._cases, self._model, self._dated = cases, model, dated
        self._edges = edges_of(ties)
        self._relations: dict[str, dict[str, str]] = {id_: {} for id_ in cases}
        # Of several facts about one pair, that which says that they belong together is shown.
        for tie in sorted(
            ties, key=lambda tie: (tie.relation.kind != UNRELATED, tie.relation.is_close, tie)
        ):
            for one in (tie, tie.turned()):
                self._relations[one.id][one.relation.other] = one.relation.kind
        self._sets = DisjointSet(cases)
        for edge in self._edges:
            if _is_in_doubt(cases[edge.id]) and _is_in_doubt(cases[edge.other]):
                self._sets.merge(edge.id, edge.other)
        self._reached = {id_: reached for reached in self._sets.subsets() for id_ in reached}

    def worked_out(self) -> dict[str, list[Known]]:
        known: dict[str, list[Known]] = {id_: [] for id_ in self._cases}
        ties = {id_: self._ties(id_) for id_ in self._cases}
        for days, solution in self._solutions():
            for edge, message in solution.messages:
                known[edge.id].append(_limit(edge, message, days))
            for id_, day in solution.best_days.items():
                if _is_in_doubt(self._cases[id_]):
                    ties[id_] = replace(ties[id_], best_day=days.days_of([days.starts[0] + day])[0])
            for edge in (*solution.broken, *map(Edge.turned, solution.broken)):
                text = f"the fact {_fact(edge)} contradicts other dates or facts, and is left out"
                caveats = (*ties[edge.id].caveats, Caveat(CONFLICT, text, ("fact",)))
                ties[edge.id] = replace(ties[edge.id], caveats=caveats)
        return {id_: [*limits, ties[id_]] for id_, limits in known.items()}

    def _ties(self, id_: str) -> Ties:
        return Ties(self._relations[id_], self._reached[id_])

    def _solutions(self) -> Iterator[tuple[Almanac, Solution]]:
        """Of each set of documents that hear of each other, with the dated ones at its rim."""
        groups: dict[str, list[Edge]] = {}
        for edge in self._edges:
            inner = edge.id if _is_in_doubt(self._cases[edge.id]) else edge.other
            groups.setdefault(self._sets[inner], []).append(edge)
        for edges in groups.values():
            ids = sorted({id_ for edge in edges for id_ in (edge.id, edge.other)})
            if days := self._axis(ids):
                beliefs = {id_: self._belief(id_, days) for id_ in ids}
                yield days, solve(edges, beliefs, self._spread, days, bool(self._model.model))

    @cached_property
    def _posteriors(self) -> dict[str, Posterior]:
        """When each was written, by all that is known but the ties."""
        model, ids = (
            self._model,
            sorted({id_ for edge in self._edges for id_ in (edge.id, edge.other)}),
        )
        asked = [self._cases[id_] for id_ in ids if model.gives_distribution]
        asked = [case for case in asked if _is_in_doubt(case) and case.document.text.strip()]

        def facts(case: Case) -> list[Known]:
            return [*self._dated(case), self._ties(case.document.id)]

        questions = questions_of(asked, model.prediction(asked), facts, by_day=True)
        found = posteriors(
            model.evidence, [one._replace(remarked=False) for one in questions], model.posterior
        )
        return {case.document.id: one for case, one in zip(asked, found, strict=True)}

    def _limits(self, id_: str) -> list[Limit]:
        if (posterior := self._posteriors.get(id_)) and posterior.days:
            return posterior.limits
        return [catalogue_limit(self._cases[id_].document.date)]

    def _days(self, id_: str) -> DayDistribution | None:
        return self._posteriors[id_].days if id_ in self._posteriors else None

    def _axis(self, ids: Sequence[str]) -> Almanac | None:
        """With a year to spare at either end."""
        calendar, years_for = self._model.reading.calendar, self._model.evidence.axis.years_for
        own = (
            days.almanac if (days := self._days(id_)) else years_for([], self._limits(id_))
            for id_ in ids
        )
        if not (axes := list(filter(None, own))):
            return None
        first, last = (
            shift_year(min(one.first for one in axes), -1),
            max(int(one.years[-1]) for one in axes),
        )
        return almanac_of(first, Almanac(first, 1, calendar).position(last) + 2, calendar)

    def _belief(self, id_: str, days: Almanac) -> Days:
        belief = np.full((days.count, PLACES), _UNFORESEEN)
        for limit in self._limits(id_):
            belief *= limit.likelihood(days.years) > 0
        if own := self._days(id_):
            start = days.position(own.almanac.first)
            belief[start : start + own.almanac.count] += own.by_place()
        # A date of 29 February in a common year is none of the calendar's.
        return belief[days.exists] if belief[days.exists].any() else np.ones(days.exists.sum())

    @cached_property
    def _spread(self) -> Spread:
        """That of the collection's surest links, and of the facts between its dated documents."""
        gaps = (parallels := self._model.evidence.parallels) and parallels.gaps
        widths, linked = (gaps.widths, gaps.linked) if gaps else (USUAL_WIDTHS, USUAL_LINKED)
        counts, calendar = USUAL_LINKS * linked, self._model.reading.calendar
        for edge in (edge for edge in self._edges if edge.is_close):
            ours, theirs = (_day_of(self._cases[id_]) for id_ in (edge.id, edge.other))
            if ours and theirs:
                counts[
                    np.searchsorted(widths, abs(ours.number(calendar) - theirs.number(calendar)))
                ] += 1
        return Spread(widths, counts / counts.sum())


def _day_of(case: Case) -> Day | None:
    first, last = case.document.date.days
    return first if first == last else None


def _is_in_doubt(case: Case) -> bool:
    return _day_of(case) is None


def _fact(edge: Edge) -> Fact:
    date = " and ".join(dict.fromkeys(str(tie.relation) for tie in edge.ties))
    return Fact(
        "id",
        edge.id,
        date,
        "; ".join(dict.fromkeys(filter(None, (tie.source for tie in edge.ties)))),
    )


def _limit(edge: Edge, message: Days, days: Almanac) -> Limit:
    ends = np.flatnonzero(message)[[0, -1]]
    first, last, likeliest = days.days_of(days.starts[0] + np.append(ends, message.argmax()))
    date = Interval.of_days(
        first if ends[0] else None, last if ends[1] < len(message) - 1 else None
    )
    fact, kinds = _fact(edge), [tie.relation.kind for tie in edge.ties]
    verb = {ANSWERS: "", ANSWERED: "is ", SAME_DAY: "was written on the "}.get(
        kinds[0], "was written "
    )
    remark = fact.remark(verb + fact.date, dict.fromkeys([*kinds, "id"], edge.other))
    grades = (message / message.max()).astype(np.float32)[days.numbers - days.starts[0]].ravel()
    graded = to_astronomical(days.first) * PLACES, grades
    around = likeliest.year if edge.is_close else None
    return Limit("fact", date, f"the fact {fact}", remark, graded=graded, around=around)
