"""Predicting a stream of documents a batch at a time, here or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from docdater.cluster import current_cluster
from docdater.dating.checkpoints import Checkpoints
from docdater.dating.concluding import has_held_out_answer
from docdater.dating.dating_model import DatingModel
from docdater.evidence.base import Case
from docdater.models.base import Prediction

_DOCUMENTS_A_BATCH = 500
_CHARACTERS_A_BATCH = 4_000_000

Pending = Callable[[], Prediction]


def fresh_texts(model: DatingModel, cases: Iterable[Case]) -> list[str]:
    """Those that the model must score: not empty, and without a held-out answer."""
    texts = (case.document.text for case in cases if not has_held_out_answer(model, case))
    return [text for text in texts if text.strip()]


def predict_batches(
    model: DatingModel, cases: Iterable[Case], checkpoints: Checkpoints | None = None
) -> Iterator[tuple[list[Case], Prediction]]:
    """Each batch in order, with a prediction that has a row for each of its fresh texts."""
    cluster = current_cluster()
    start = _starter(model)
    # The last batch gets no checkpoint, so that a small job does not pay for one.
    started = (
        (batch, _resume_or(start, fresh_texts(model, batch), checkpoints if is_full else None))
        for batch, is_full in _batches(cases)
    )
    for batch, pending in cluster.ahead(started) if cluster else started:
        yield batch, pending()


def _batches(cases: Iterable[Case]) -> Iterator[tuple[list[Case], bool]]:
    batch: list[Case] = []
    characters = 0
    for case in cases:
        batch.append(case)
        characters += len(case.document.text)
        if len(batch) == _DOCUMENTS_A_BATCH or characters >= _CHARACTERS_A_BATCH:
            yield batch, True
            batch, characters = [], 0
    yield batch, False


def _starter(model: DatingModel) -> Callable[[list[str]], Pending]:
    if cluster := current_cluster():
        load = partial(DatingModel.from_bytes, model.to_bytes())
        return partial(cluster.start, DatingModel.predict, cluster.install(model.fingerprint, load))
    return lambda texts: partial(model.predict, texts)


def _resume_or(
    start: Callable[[list[str]], Pending], texts: list[str], checkpoints: Checkpoints | None
) -> Pending:
    if not texts:
        return lambda: Prediction({})
    if checkpoints is None:
        return start(texts)
    place = checkpoints.place(texts)
    if kept := checkpoints.get(place):
        return lambda: kept
    pending = start(texts)

    def finish() -> Prediction:
        prediction = pending()
        checkpoints.put(place, len(texts), prediction)
        return prediction

    return finish
