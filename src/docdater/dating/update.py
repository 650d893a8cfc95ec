"""What decisions have taught a model about the documents of one collection."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from docdater.dating.dating_model import DatingModel
from docdater.dating.day_memory import DayMemory
from docdater.dating.known import key_of
from docdater.dating.model_file import FORMAT_VERSION, open_model_file, write_model_file
from docdater.evidence.combination import Combination
from docdater.models.base import Evidence, Inputs, Prediction, State, WithinYear
from docdater.models.dater import Dater
from docdater.models.loglinear import Matrix
from docdater.models.packing import pack, unpack


@dataclass(frozen=True)
class Wordings:
    """What the wording says of each text that the model was not trained on."""

    keys: NDArray[np.uint64]
    by_year: Matrix
    caution: NDArray[np.floating]
    warnings: list[str]

    @cached_property
    def rows(self) -> dict[int, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}


def text_key(text: str) -> int:
    return key_of("", text)


@dataclass(frozen=True)
class Decided:
    """The decided documents, which follow the training documents in the archive."""

    keys: NDArray[np.uint64]
    """Of each one's id and text."""
    rows: NDArray[np.int64]
    """Its place in the wordings."""
    weighed: int
    """How many decisions there were when the sources were last weighed."""


@dataclass(frozen=True)
class Update:
    """It is small beside the model, which it leaves as it is."""

    wordings: Wordings
    decided: Decided
    evidence: Combination
    memory: DayMemory | None = field(default=None, compare=False)
    """Shared with the updates before it. It saves time, and is not saved itself."""

    def applied_to(self, model: DatingModel) -> DatingModel:
        """A model that answers like any other, but is not for saving."""
        assert model.known is not None
        known = replace(model.known, keys=np.concatenate([model.known.keys, self.decided.keys]))
        wording = UpdatedDater(model, self.wordings, self.decided.rows, self.memory)
        return replace(model, model=cast(Any, wording), evidence=self.evidence, known=known)

    def save(self, path: Path) -> None:
        evidence = self.evidence.state()
        arrays = pack(self.wordings, "wordings") | pack(self.decided, "decided") | evidence.arrays
        write_model_file(path, {"format_version": FORMAT_VERSION, **evidence.values}, {}, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_model_file(path) as file:
            arrays = file.arrays()
            return cls(
                unpack(Wordings, arrays, "wordings"),
                unpack(Decided, arrays, "decided"),
                Combination.restore(State(file.header, arrays)),
            )


class UpdatedDater:
    """A dater whose answers to the collection's texts are looked up, as decisions left them."""

    gives_distribution = True

    def __init__(
        self,
        model: DatingModel,
        wordings: Wordings,
        decided: NDArray[np.int64],
        memory: DayMemory | None,
    ) -> None:
        assert isinstance(model.model, Dater)
        assert model.known is not None
        self.dater, self.timeline, self.trained = model.model, model.timeline, len(model.known.keys)
        self._wordings, self._decided, self._days = wordings, decided, memory or self.dater

    def date(self, inputs: Inputs) -> Prediction:
        rows = np.array([self._wordings.rows.get(text_key(text), -1) for text in inputs.texts])
        return _joined(
            rows >= 0,
            lambda kept: self._looked_up(rows[kept]),
            lambda new: self.dater.date(inputs.take(new)),
        )

    def held_out(self, rows: NDArray[np.integer]) -> Prediction:
        return _joined(
            rows < self.trained,
            lambda trained: self.dater.held_out(rows[trained]),
            lambda decided: self._looked_up(self._decided[rows[decided] - self.trained]),
        )

    def within_years(
        self, texts: Sequence[str], distribution: NDArray[np.floating], own: Sequence[int | None]
    ) -> list[dict[int, WithinYear]]:
        trained = [row if row is not None and row < self.trained else None for row in own]
        return self._days.within_years(texts, distribution, trained)

    def classify(
        self, distribution: NDArray[np.floating], caution: NDArray[np.floating]
    ) -> dict[str, NDArray[np.int64]]:
        return self.dater.classify(distribution, caution)

    def suspects(self) -> NDArray[np.int64]:
        return self.dater.suspects()

    def explain_all(self, texts: Sequence[str], limit: int | None = None) -> list[list[Evidence]]:
        return self.dater.explain_all(texts, limit)

    def _looked_up(self, rows: NDArray[np.integer]) -> Prediction:
        wordings = self._wordings
        by_year, caution = wordings.by_year[rows].astype(float), wordings.caution[rows]
        warnings = [wordings.warnings[row] for row in rows]
        return Prediction(self.classify(by_year, caution), by_year, warnings, caution)


def _joined(chosen: NDArray[np.bool_], first: Any, second: Any) -> Prediction:
    """``first`` predicts the chosen rows and ``second`` the others, each given their numbers."""
    sides = [(first, np.flatnonzero(chosen)), (second, np.flatnonzero(~chosen))]
    parts = [predict(rows) for predict, rows in sides if len(rows)]
    return Prediction.gather(parts, np.concatenate([rows for _, rows in sides]))
