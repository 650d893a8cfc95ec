"""From a model's scores to the posterior and the classes, for every way of asking."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Timeline
from docdater.dating import known
from docdater.dating.dating_model import DatingModel
from docdater.evidence.base import Case
from docdater.evidence.limits import Limit
from docdater.evidence.posterior import Posterior
from docdater.models.base import Classifies, CrossValidates, Prediction, ResolvesDays, WithinYear

# Each holds several numbers for every day of the timeline meanwhile.
_AT_ONCE = 250


def has_held_out_answer(model: DatingModel, case: Case) -> bool:
    keeps = isinstance(model.model, CrossValidates) or bool(model.known and model.known.classes)
    return case.own is not None and keeps


def with_held_out(model: DatingModel, cases: Sequence[Case], fresh: Prediction) -> Prediction:
    """``fresh`` has a row for each case without a held-out answer. This adds the others."""
    held = np.array([has_held_out_answer(model, case) for case in cases], bool)
    if not held.any():
        return fresh
    assert model.known is not None
    rows = np.array([case.own for case, own in zip(cases, held, strict=True) if own])
    if isinstance(model.model, CrossValidates):
        saved = model.model.held_out(rows)
    else:
        saved = Prediction({task: own[rows] for task, own in model.known.classes.items()})
    order = np.concatenate([np.flatnonzero(held), np.flatnonzero(~held)])
    return Prediction.gather([saved] + [fresh] * (not held.all()), order)


def conclude(
    model: DatingModel,
    cases: Sequence[Case],
    prediction: Prediction,
    facts: Callable[[Case], list[Limit]] | None = None,
    by_day: bool = False,
) -> Iterator[tuple[Posterior, dict[str, int]]]:
    """Each case's posterior, with all its warnings, and its class in each task."""
    for start in range(0, len(cases), _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        limits = [facts(case) if facts else [] for case in cases[rows]]
        yield from _conclude(model, cases[rows], prediction.take(rows), limits, by_day)


def _conclude(
    model: DatingModel,
    cases: Sequence[Case],
    prediction: Prediction,
    facts: Sequence[Sequence[Limit]],
    by_day: bool,
) -> Iterator[tuple[Posterior, dict[str, int]]]:
    within = partial(_within_years, model)
    posteriors = model.stage(cases, prediction.distribution, facts, within, by_day)
    classes = prediction.classes
    if isinstance(model.model, Classifies) and prediction.caution is not None:
        classes = model.model.classify(
            np.array([p.by_year for p in posteriors]), prediction.caution
        )
    for row, (case, posterior) in enumerate(zip(cases, posteriors, strict=True)):
        own = prediction.warnings[row] if prediction.warnings else ""
        warnings = [*_provenance(model, case), own, *posterior.warnings]
        chosen = {task: int(numbers[row]) for task, numbers in classes.items()}
        yield replace(posterior, warnings=warnings), _within(chosen, posterior, model.timeline)


def _within_years(
    model: DatingModel, cases: Sequence[Case], distribution: NDArray[np.floating]
) -> Sequence[Mapping[int, WithinYear]]:
    if not isinstance(model.model, ResolvesDays):
        return [{} for _ in cases]
    texts = [model.featuriser.prepare(case.document.text) for case in cases]
    return model.model.within_years(texts, distribution, [case.own for case in cases])


def _provenance(model: DatingModel, case: Case) -> list[str]:
    if case.own is None or model.known is None:
        return []
    learnt = known.HELD_OUT if has_held_out_answer(model, case) else known.NOT_HELD_OUT
    return [learnt, known.SUSPECT * (case.own in model.known.suspects)]


def _within(classes: dict[str, int], posterior: Posterior, timeline: Timeline) -> dict[str, int]:
    """Replace each class that a limit rules out by the likeliest, or nearest, that is left."""
    if not posterior.limits:
        return classes
    ends = timeline.clip([[limit.date.earliest, limit.date.latest] for limit in posterior.limits])
    kept = {}
    for task, number in classes.items():
        partition = timeline.partitions[task]
        kept[task] = int(np.clip(number, *partition.class_of([ends[:, 0].max(), ends[:, 1].min()])))
        if kept[task] != number and posterior.by_year is not None:
            kept[task] = int(partition.pool(posterior.by_year).argmax())
    return kept
