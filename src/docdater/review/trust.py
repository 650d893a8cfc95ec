"""How far a trained model can be trusted, from dated documents that it dated without them."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.corpus.document import Document
from docdater.dating.dating_model import DatingModel
from docdater.dating.held_out import held_out_years
from docdater.dating.training import Training
from docdater.evidence.base import Case
from docdater.evidence.weighing import in_batches
from docdater.models.base import CrossValidates
from docdater.review.listing import LIKELY, SURE
from docdater.scoring.years import year_errors

_MOST = 1000
_ENOUGH = 100
_DISTANCES = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def trust_values(training: Training, documents: Sequence[Document]) -> dict[str, Any]:
    model = training.model
    cases = _examples(model, documents)
    by_year = np.vstack(
        [_withheld(model, cases, rows) for rows in in_batches(np.arange(len(cases)))]
    )
    labels = model.timeline.clip(
        [[c.document.date.earliest, c.document.date.latest] for c in cases]
    )
    chances = by_year.max(axis=1)
    errors = year_errors(labels, model.timeline.years[by_year.argmax(axis=1)])
    guessed = year_errors(labels, np.sort(labels.ravel())[len(labels)])
    bands = {"sure": chances >= SURE, "likely": (chances >= LIKELY) & (chances < SURE)}
    return {
        "documents": training.documents,
        "accuracy": asdict(training.accuracy),
        "guess": asdict(training.median_guess),
        "examples": len(cases),
        "within": [
            {"years": years, "model": np.mean(errors <= years), "guess": np.mean(guessed <= years)}
            for before, years in zip((-1, *_DISTANCES), _DISTANCES, strict=False)
            if np.mean(errors <= before) < 0.98
        ],
        "bands": {
            name: {"answers": int(own.sum()), "right": int((errors[own] == 0).sum())}
            for name, own in (bands | {"unsure": chances < LIKELY}).items()
        },
        "sources": [worth._asdict() for worth in training.worths],
        "differs": bool(training.difference and training.difference.marked),
        "suspects": len(training.suspects),
        "copies": len(training.copies),
    }


def _examples(model: DatingModel, documents: Sequence[Document]) -> list[Case]:
    """Where there are enough: those dated to one year, and of these those that bear none."""
    cases = [case for case in map(model.case, documents) if case.own is not None]
    exact = [case for case in cases if case.document.date.earliest == case.document.date.latest]
    cases = exact if len(exact) >= min(_ENOUGH, len(cases) / 2) else cases
    like_undated = [case for case in cases if case.document.date.inferred or not case.bears_year]
    cases = like_undated if len(like_undated) >= _ENOUGH else cases
    return cases[:: -(-len(cases) // _MOST)]


def _withheld(model: DatingModel, cases: list[Case], rows: NDArray[np.int64]) -> NDArray:
    assert isinstance(model.model, CrossValidates)
    assert model.evidence is not None
    some = [cases[row] for row in rows]
    text = held_out_years(model.model, np.array([case.own for case in some]))
    return model.evidence.by_year(model.evidence.measure(some, with_year=False), text)
