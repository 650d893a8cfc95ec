"""Scoring a stream of documents a batch at a time, here or on a cluster, and resuming it."""

import json
import logging
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import numpy as np

from docdater.cluster import current_cluster
from docdater.dating.dating_model import DatingModel
from docdater.evidence.case import Case
from docdater.lazy import cached_property
from docdater.models.base import Prediction
from docdater.storage import atomic_path, cache_folder, fingerprint

logger = logging.getLogger(__name__)

_ARRAYS = ("distribution", "caution", "novelty")
_DOCUMENTS_A_BATCH = 500
_CHARACTERS_A_BATCH = 4_000_000

Pending = Callable[[], Prediction]


class Checkpoints:
    """A file in the cache for each batch, named by the model and the texts."""

    def __init__(self, model: DatingModel) -> None:
        self._model = model
        self._used: list[Path] = []
        self._can_write = True
        self.resumed = 0
        """How many documents an earlier job had dated."""

    def place(self, texts: Sequence[str]) -> Path:
        self._used.append(cache_folder() / "predictions" / f"{fingerprint(self._maker, texts)}.npz")
        return self._used[-1]

    def get(self, place: Path) -> Prediction | None:
        try:
            with np.load(place, allow_pickle=False) as file:
                values = json.loads(file["values"].tobytes())
                classes = {task: np.array(rows) for task, rows in values["classes"].items()}
                arrays = {name: file.get(name) for name in _ARRAYS}
                prediction = Prediction(classes, warnings=values["warnings"], **arrays)
        except (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile):
            return None
        self.resumed += values["documents"]
        return prediction

    def put(self, place: Path, documents: int, prediction: Prediction) -> None:
        if not self._can_write:
            return
        values = {
            "documents": documents,
            "classes": {task: rows.tolist() for task, rows in prediction.classes.items()},
            "warnings": prediction.warnings,
        }
        arrays: dict[str, np.ndarray] = {
            "values": np.frombuffer(json.dumps(values).encode(), np.uint8)
        }
        arrays |= {name: array for name in _ARRAYS if (array := vars(prediction)[name]) is not None}
        try:
            with atomic_path(place) as partial, partial.open("wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
        except OSError as error:
            logger.warning("If this job is stopped, it must start again (%s).", error)
            self._can_write = False

    def discard(self) -> None:
        for place in self._used:
            with suppress(OSError):
                place.unlink()

    @cached_property
    def _maker(self) -> str:
        return fingerprint(self._model.fingerprint, self._model.featuriser.revisions())


@contextmanager
def resumable(model: DatingModel) -> Iterator[Checkpoints]:
    """Write the job's outputs within it: any failure leaves the checkpoints for the next try."""
    checkpoints = Checkpoints(model)
    yield checkpoints
    if checkpoints.resumed:
        logger.info("Took %s answers from an interrupted job.", f"{checkpoints.resumed:,}")
    checkpoints.discard()


def predict_batches(
    model: DatingModel, cases: Iterable[Case], checkpoints: Checkpoints | None = None
) -> Iterator[tuple[list[Case], Prediction]]:
    """Each batch in order, with a prediction that has a row for each of its fresh texts."""
    cluster = current_cluster()
    start = _starter(model)
    # The last batch gets no checkpoint, so that a small job does not pay for one.
    started = (
        (batch, _resume_or(start, model.fresh_texts(batch), checkpoints if is_full else None))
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
    if batch:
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
