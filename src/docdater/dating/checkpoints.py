"""The finished batches of a prediction, kept until the whole job is done."""

import json
import logging
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from docdater.dating.dating_model import DatingModel
from docdater.models.base import Prediction
from docdater.storage import atomic_path, cache_folder, fingerprint

logger = logging.getLogger(__name__)

_ARRAYS = ("distribution", "caution")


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
        arrays |= {name: own for name in _ARRAYS if (own := vars(prediction)[name]) is not None}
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
