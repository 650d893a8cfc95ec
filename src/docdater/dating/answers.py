"""Dating a stream of documents."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence

from docdater.chronology.distribution import check_level
from docdater.corpus.document import Document
from docdater.corpus.problems import some_of
from docdater.dating.answer import COLUMNS, Answer, Precision, read_answer
from docdater.dating.batches import fresh_texts, predict_batches
from docdater.dating.checkpoints import Checkpoints
from docdater.dating.concluding import conclude, with_held_out
from docdater.dating.dating_model import DatingModel
from docdater.dating.fact_limits import FactLimits
from docdater.errors import SettingsError
from docdater.evidence.base import Case
from docdater.evidence.facts import Fact
from docdater.evidence.limits import Limit
from docdater.models.base import Prediction

# A model that MLflow has registered imports these from here.
__all__ = ["COLUMNS", "Answer", "date_documents"]

logger = logging.getLogger(__name__)


def date_documents(
    model: DatingModel,
    documents: Iterable[Document],
    level: float = 0.9,
    adapt: bool = False,
    checkpoints: Checkpoints | None = None,
    *,
    precision: Precision = "year",
    facts: Sequence[Fact] = (),
    limits: Callable[[Case], list[Limit]] | None = None,
) -> Iterator[tuple[Document, Answer]]:
    """Each document with its answer, in order and a batch at a time.

    Args:
        model: A trained model.
        documents: What to date. With ``facts`` they are read twice.
        level: The probability that the range holds.
        adapt: Whether to adapt to their genre first, for which the model sees all at once.
        checkpoints: Where finished batches wait, so that a stopped job can go on.
        precision: ``"day"`` adds the best date, a range in days, candidates and a reason.
        facts: What is known of when matching documents can have been written.
        limits: In place of ``facts``, the limits that have been worked out from them.
    """
    check_level(level)
    check_precision(precision, model)
    if facts and iter(documents) is documents:
        documents = list(documents)
    limits = FactLimits(facts, model, documents).on if facts else limits
    cases = _checking_columns(model, map(model.case, documents))
    if adapt:
        whole = list(cases)
        texts = fresh_texts(model, whole)
        batches = iter([(whole, model.predict(texts, adapt) if texts else Prediction({}))])
    else:
        batches = predict_batches(model, cases, checkpoints)
    for batch, fresh in batches:
        written = [case for case in batch if case.document.text.strip()]
        prediction = with_held_out(model, written, fresh)
        concluded = conclude(model, written, prediction, limits, precision == "day")
        for document in (case.document for case in batch):
            if document.text.strip():
                yield document, read_answer(document.id, *next(concluded), model.timeline, level)
            else:
                yield document, Answer(document.id, warning="the text is empty")


def check_precision(precision: str, model: DatingModel) -> None:
    if precision not in ("year", "day"):
        raise SettingsError(f"The precision is 'year' or 'day', not {precision!r}.")
    if precision == "day" and not model.gives_distribution:
        raise SettingsError(f"The model {model.name} cannot date to the day; dater can.")


def _checking_columns(model: DatingModel, cases: Iterator[Case]) -> Iterator[Case]:
    """Say at the end which of the model's columns no document had."""
    missing, seen = list(model.reading.columns), False
    for case in cases:
        missing, seen = [name for name in missing if case.cell(name) is None], True
        yield case
    if missing and seen:
        logger.warning("The model learnt from %s, which this input lacks.", some_of(missing))
