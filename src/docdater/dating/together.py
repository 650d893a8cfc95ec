"""Dating documents together, so that the undated ones inform each other."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from docdater.chronology.distribution import check_level
from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.corpus.duplicates import find_copies
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.split import group_numbers
from docdater.dating.answers import Answer, Citing, Limits, Precision, date_documents
from docdater.dating.batches import Checkpoints, predict_batches
from docdater.dating.dating_model import DatingModel
from docdater.dating.fact_limits import FactLimits, say_bearings
from docdater.dating.footnotes import footnote_language
from docdater.dating.known import in_order, key_of
from docdater.errors import InputError, SettingsError
from docdater.evidence.beliefs import with_beliefs
from docdater.evidence.case import Case, questions_of
from docdater.evidence.facts import Fact
from docdater.evidence.likeness import text_terms
from docdater.models.base import Prediction

MOST_TOGETHER = 100_000
"""New documents, all of which are held in memory and indexed."""


def date_together(
    model: DatingModel,
    documents: Iterable[Document],
    level: float = 0.9,
    adapt: bool = False,
    checkpoints: Checkpoints | None = None,
    *,
    precision: Precision = "year",
    facts: Sequence[Fact] = (),
    options: ReadOptions = ReadOptions(),
    forks: int = 1,
    language: str | None = None,
    is_asked: Callable[[Document], bool] = lambda _: True,
) -> Iterator[tuple[Document, Answer]]:
    """As ``date_documents``, for those that are asked about.

    By the day, each gets its related documents, and a footnote in that ``language``.
    """
    check_together(model.name, model.gives_distribution, 0)
    check_level(level)
    given = list(documents)
    ordered = in_order(given)
    model = _with_documents(model, ordered, checkpoints)
    limits = FactLimits(facts, model, ordered * bool(facts), options)
    say_bearings(limits)
    model = believing(model, ordered, limits.on, forks)
    citing = Citing.of(model, {document.id: document for document in ordered}.get, language)
    asked = list(filter(is_asked, ordered))
    dated = date_documents(
        model,
        asked,
        level,
        adapt,
        precision=precision,
        limits=limits.again(model).on,
        forks=forks,
        citing=citing,
    )
    answers = {id(document): answer for document, answer in dated}
    return ((document, answers[id(document)]) for document in given if id(document) in answers)


def way_of_dating(
    together: bool, language: str | None
) -> Callable[..., Iterator[tuple[Document, Answer]]]:
    """``date_together`` with footnotes in that ``language``, or else ``date_documents``."""
    footnote_language(language, "")
    return partial(date_together, language=language) if together else date_documents


def check_together(model: str, gives_distribution: bool, count: int) -> None:
    if not gives_distribution:
        raise SettingsError(f"The model {model} cannot date documents together; dater can.")
    if count > MOST_TOGETHER:
        raise InputError(
            f"At most {MOST_TOGETHER:,} documents can be dated together, and there are "
            f"{count:,}. Date them in parts that keep each correspondence whole."
        )


def believing(
    model: DatingModel, documents: Iterable[Document], limits: Limits | None, forks: int = 1
) -> DatingModel:
    """With the beliefs of those ``documents`` that it has indexed without a date."""
    index = model.evidence.index
    closed, undated = index.closed, set(compress(index.ids, ~index.closed))
    found = (model.case(document) for document in documents if document.id in undated)
    indexed = {case.row: case for case in found if case.row is not None}
    cases = [indexed[row] for row in sorted(indexed) if not closed[row]]
    questions = questions_of(cases, model.prediction(cases), limits)
    return replace(model, evidence=with_beliefs(model.evidence, questions, model.posterior, forks))


def _with_documents(
    model: DatingModel, documents: Sequence[Document], checkpoints: Checkpoints | None
) -> DatingModel:
    """With an index that holds them all. Nothing is fitted again."""
    index, known = model.evidence.index, model.known
    new = {
        key_of(one.id, one.text): one
        for one in documents
        if one.text.strip() and model.case(one).row is None
    }
    if not new or model.evidence.density is None:
        return model
    check_together(model.name, model.gives_distribution, len(new))
    cases = list(map(Case, new.values()))
    if model.model:
        parts = [known.others] if known.others else []
        parts += [prediction for _, prediction in predict_batches(model, cases, checkpoints)]
        others = Prediction.gather(parts, np.arange(len(index.ids) + len(new) - known.trained))
        known = replace(known, others=others)
    terms = {
        kind: held
        for source in model.evidence.sources
        for kind, held in source.terms(cases).items()
    }
    terms |= {} if model.evidence.parallels else text_terms(cases)
    groups = group_numbers(
        find_copies([one.text for one in new.values()]), [one.group for one in new.values()]
    )
    # A model's earlier answer is no evidence.
    dated = [replace(one, date=Interval()) if one.dated_by_model else one for one in new.values()]
    index = index.extended(dated, groups, terms)
    known = replace(known, keys=np.append(known.keys, np.array(list(new), np.uint64)))
    return replace(model, evidence=replace(model.evidence, index=index), known=known)
