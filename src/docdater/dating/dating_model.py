"""A trained model with all that it needs to date raw text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from docdater import __version__
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.dating.featuriser import Featuriser
from docdater.dating.known import KnownDocuments
from docdater.dating.model_file import FORMAT_VERSION, open_model_file, write_model_file
from docdater.dating.reading import Reading
from docdater.dating.references import References
from docdater.errors import FormatError, SettingsError
from docdater.evidence.base import Case
from docdater.evidence.combination import Combination
from docdater.evidence.posterior import PosteriorSettings, PosteriorStage
from docdater.format_1 import migration
from docdater.models.base import Adapts, GivesDistribution, Inputs, Model, Prediction, State
from docdater.models.packing import pack, unpack
from docdater.models.registry import MODELS

_SHARED_ARRAYS = ("known.", "evidence.")


@dataclass(frozen=True)
class DatingModel:
    """A trained model with all that it needs to date raw text. ``api.train`` and ``load`` give one.

    Args:
        name: The kind of model, such as ``dater``.
        model: What scores the texts.
        seed: The seed that it was trained with.
        featuriser: What turns a raw text into the model's input.
        references: The openings of the training texts, for the report.
        made_from: Fingerprints of the training data and settings.
        reading: The calendar, the fields and the columns of its collection.
        evidence: The sources beside the text, with their weights.
        known: What tells a training document from a new one.
        posterior: The numbers that the combination of all sources reads.
        format_version: That of its file.
    """

    name: str
    model: Model
    seed: int
    featuriser: Featuriser
    references: References
    made_from: dict[str, str] = field(default_factory=dict)
    reading: Reading = field(default_factory=Reading)
    evidence: Combination | None = None
    known: KnownDocuments | None = None
    posterior: PosteriorSettings = field(default_factory=PosteriorSettings)
    format_version: int = FORMAT_VERSION

    @property
    def timeline(self) -> Timeline:
        return self.model.timeline

    @cached_property
    def gives_distribution(self) -> bool:
        return isinstance(self.model, GivesDistribution)

    @cached_property
    def stage(self) -> PosteriorStage:
        return PosteriorStage(self.timeline, self.reading.calendar, self.evidence, self.posterior)

    def case(self, document: Document) -> Case:
        return Case(document, self.known.row_of(document.id, document.text) if self.known else None)

    def training_documents(self) -> list[Document]:
        """Their ids and dates, without their texts."""
        archive, documents = self.evidence.archive if self.evidence else None, []
        for row, (id_, earliest, latest, _) in enumerate(self.references.documents):
            date = archive.date_of([row]) if archive and archive.closed[row] else None
            documents.append(Document(id_, "", date or Interval(earliest, latest)))
        return documents

    @cached_property
    def fingerprint(self) -> str:
        """That of its file."""
        with self._saved() as path, open_model_file(path) as file:
            return file.fingerprint

    def predict(self, texts: Sequence[str], adapt: bool = False) -> Prediction:
        return self.predict_inputs(self.featuriser.inputs(texts), adapt)

    def predict_inputs(self, inputs: Inputs, adapt: bool = False) -> Prediction:
        """With ``adapt``, the model first adjusts to the genre of the whole batch."""
        if not adapt:
            return self.model.date(inputs)
        if not isinstance(self.model, Adapts):
            raise SettingsError(f"The model {self.name} cannot adapt to a genre; dater can.")
        return self.model.date_adapted(inputs)

    def to_bytes(self) -> bytes:
        """The content of its file."""
        with self._saved() as path:
            return path.read_bytes()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with TemporaryDirectory() as scratch:
            Path(scratch, "model").write_bytes(content)
            return cls.load(Path(scratch, "model"))

    def save(self, path: str | Path) -> None:
        """Write it to the file ``path``, which is replaced only once the new one is whole."""
        state, evidence = self.model.state(), self.evidence and self.evidence.state()
        header: dict[str, Any] = {
            "format_version": self.format_version,
            "docdater": __version__,
            "model": self.name,
            "timeline": asdict(self.timeline),
            "options": self.model.options.model_dump(),
            "seed": self.seed,
            "made_from": self.made_from,
            "reading": self.reading.model_dump(),
            "posterior": self.posterior.model_dump(),
            "evidence": evidence and evidence.values,
        }
        parts = {
            "features": self.featuriser.to_values(),
            "state": state.values,
            "references": self.references.documents,
        }
        arrays = state.arrays | pack(self.known, "known") | (evidence.arrays if evidence else {})
        write_model_file(Path(path), header, parts, arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with open_model_file(Path(path)) as file:
            header, arrays = file.header, file.arrays()
            kinds, features, values = MODELS, file.part("features"), file.part("state")
            if header["model"] not in kinds:
                raise FormatError(f"{path} holds the unknown model '{header['model']}'. Upgrade.")
            if header["format_version"] == 1:
                kinds = kinds | migration.MODELS
                header, features, values = migration.completed(header, features, values)
            kind = kinds[header["model"]]
            options = kind.Options(**header["options"])
            model = kind(Timeline(**header["timeline"]), options, header["seed"])
            own = {name: a for name, a in arrays.items() if not name.startswith(_SHARED_ARRAYS)}
            loaded = cls(
                header["model"],
                model.restore(State(values, own)),
                header["seed"],
                Featuriser.from_values(features),
                References(file.packed("references")),
                header["made_from"],
                Reading(**header["reading"]),
                header["evidence"] and Combination.restore(State(header["evidence"], arrays)),
                unpack(KnownDocuments | None, arrays, "known"),
                PosteriorSettings(**header["posterior"]),
                header["format_version"],
            )
            if not file.sealed:
                loaded._check_parts_agree()
        # Working it out later would take a save of the whole model.
        vars(loaded)["fingerprint"] = file.fingerprint
        return loaded

    @contextmanager
    def _saved(self) -> Iterator[Path]:
        with TemporaryDirectory() as scratch:
            self.save(Path(scratch, "model"))
            yield Path(scratch, "model")

    def _check_parts_agree(self) -> None:
        """For a file of format 1, which has no seal to show an edit."""
        dates = [(one.earliest, one.latest) for one in self.references.documents]
        agree = not self.timeline.outside(dates).any()
        if agree and not self.model.needs:
            by_year = self.predict(["a"]).distribution
            agree = by_year is None or by_year.shape[1] == len(self.timeline.years)
        if not agree:
            raise ValueError(f"it has not learnt the timeline {self.timeline}")
