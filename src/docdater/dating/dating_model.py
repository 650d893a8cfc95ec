"""A trained model with all that it needs to date raw text."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from docdater import __version__
from docdater.chronology.timeline import Timeline
from docdater.dating.featuriser import Featuriser
from docdater.dating.model_file import open_model_file, write_model_file
from docdater.dating.references import References
from docdater.errors import FormatError, SettingsError
from docdater.models.base import Inputs, Model, Prediction, State
from docdater.models.registry import MODELS


@dataclass(frozen=True)
class DatingModel:
    name: str
    model: Model
    seed: int
    featuriser: Featuriser
    references: References
    made_from: dict[str, str] = field(default_factory=dict)
    """Fingerprints of the training data and settings."""

    @property
    def timeline(self) -> Timeline:
        return self.model.timeline

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()

    def predict(self, texts: Sequence[str], adapt: bool = False) -> Prediction:
        return self.predict_inputs(self.featuriser.inputs(texts), adapt)

    def predict_inputs(self, inputs: Inputs, adapt: bool = False) -> Prediction:
        """With ``adapt``, the model first adjusts to the genre of the whole batch."""
        if not adapt:
            return self.model.date(inputs)
        if not hasattr(self.model, "date_adapted"):
            raise SettingsError(f"The model {self.name} cannot adapt to a genre; dater can.")
        return self.model.date_adapted(inputs)

    def to_bytes(self) -> bytes:
        """The content of its file."""
        with TemporaryDirectory() as scratch:
            self.save(Path(scratch, "model"))
            return Path(scratch, "model").read_bytes()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with TemporaryDirectory() as scratch:
            Path(scratch, "model").write_bytes(content)
            return cls.load(Path(scratch, "model"))

    def save(self, path: str | Path) -> None:
        state = self.model.state()
        header: dict[str, Any] = {
            "docdater": __version__,
            "model": self.name,
            "timeline": asdict(self.timeline),
            "options": self.model.options.model_dump(),
            "seed": self.seed,
            "made_from": self.made_from,
        }
        parts = {
            "features": self.featuriser.to_values(),
            "state": state.values,
            "references": self.references.documents,
        }
        write_model_file(Path(path), header, parts, state.arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with open_model_file(Path(path)) as file:
            header = file.header
            if header["model"] not in MODELS:
                raise FormatError(f"{path} holds the unknown model '{header['model']}'. Upgrade.")
            kind = MODELS[header["model"]]
            options = kind.Options(**header["options"])
            model = kind(Timeline(**header["timeline"]), options, header["seed"])
            return cls(
                header["model"],
                model.restore(State(file.part("state"), file.arrays())),
                header["seed"],
                Featuriser.from_values(file.part("features")),
                References(file.packed("references")),
                header["made_from"],
            )
