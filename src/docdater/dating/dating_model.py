"""A trained model with all that it needs to date raw text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np

from docdater import __version__, format_2
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.dating.featuriser import Featuriser
from docdater.dating.known import CHARACTERS_KEPT, KnownDocuments, Reference, References
from docdater.dating.model_file import FORMAT_VERSION, ModelFile, open_model_file, write_model_file
from docdater.dating.recipe import ModelReading
from docdater.errors import FormatError, SettingsError
from docdater.evidence.case import Case
from docdater.evidence.combination import Combination
from docdater.evidence.posterior import PosteriorSettings
from docdater.format_1 import migration
from docdater.lazy import cached_property
from docdater.models.base import (
    Adapts,
    CrossValidates,
    GivesDistribution,
    Inputs,
    Model,
    Prediction,
    State,
)
from docdater.models.packing import pack, unpack
from docdater.models.registry import MODELS

_SHARED_ARRAYS = ("known.", "evidence.")


@dataclass(frozen=True)
class DatingModel:
    """A trained model with all that it needs to date raw text. ``api.train`` and ``load`` give one.

    Args:
        name: The kind of model, such as ``dater``.
        model: What scores the wording. ``None`` if too few documents were dated to learn it.
        seed: The seed that it was trained with.
        featuriser: What turns a raw text into the model's input.
        references: The openings of the dated texts, for the report.
        made_from: Fingerprints of the training data and settings.
        reading: The calendar, the fields and the columns of its collection.
        evidence: The index of its collection, and the sources with their weights.
        known: What tells a document of that index from a new one.
        posterior: The numbers that the combination of all sources reads.
        format_version: That of its file.
    """

    name: str
    model: Model | None
    seed: int
    featuriser: Featuriser
    references: References
    made_from: dict[str, str]
    reading: ModelReading
    evidence: Combination
    known: KnownDocuments
    posterior: PosteriorSettings = field(default_factory=PosteriorSettings)
    format_version: int = FORMAT_VERSION

    @property
    def timeline(self) -> Timeline:
        """Only a model from ``date`` can lack one, and then ``has_timeline`` is false."""
        if self.evidence.axis.timeline is None:
            raise SettingsError("Nothing in this model's collection names a year. Give the years.")
        return self.evidence.axis.timeline

    @property
    def has_timeline(self) -> bool:
        return self.evidence.axis.timeline is not None

    @cached_property
    def gives_distribution(self) -> bool:
        return self.model is None or isinstance(self.model, GivesDistribution)

    def case(self, document: Document) -> Case:
        return Case(document, self.known.row_of(document.id, document.text))

    def training_documents(self) -> list[Document]:
        """The ids and dates of those that are dated, without their texts."""
        index = self.evidence.index
        rows = np.flatnonzero(index.dates.origins).tolist()
        return [Document(index.ids[row], "", index.dates.of_row(row)) for row in rows]

    def with_dates(self, documents: Iterable[Document]) -> Self:
        """With new dates, or none, for documents of its index. Nothing is fitted again."""
        cases = map(self.case, documents)
        changed = {case.row: case.document for case in cases if case.row is not None}
        if not changed:
            return self
        index = self.evidence.index.with_dates(changed)
        references = {one.id: self._reference(one) for one in changed.values()}
        return replace(
            self,
            evidence=replace(self.evidence, index=index),
            references=self.references.changed(references),
        )

    @cached_property
    def fingerprint(self) -> str:
        """That of its file."""
        with self._saved() as path, open_model_file(path) as file:
            return file.fingerprint

    def predict(self, texts: Sequence[str], adapt: bool = False) -> Prediction:
        return self.predict_inputs(self.featuriser.inputs(texts), adapt)

    def predict_inputs(self, inputs: Inputs, adapt: bool = False) -> Prediction:
        """With ``adapt``, the model first adjusts to the genre of the whole batch."""
        if self.model is None:
            return Prediction({})
        if not adapt:
            return self.model.date(inputs)
        if not isinstance(self.model, Adapts):
            raise SettingsError(f"The model {self.name} cannot adapt to a genre; dater can.")
        return self.model.date_adapted(inputs)

    def is_held_out(self, case: Case) -> bool:
        """Whether it was trained on, and has an answer that was made without it."""
        keeps = isinstance(self.model, CrossValidates | None) or bool(self.known.held_out)
        return keeps and case.row is not None and case.row < self.known.trained

    def fresh_texts(self, cases: Iterable[Case], adapt: bool = False) -> list[str]:
        """Those that the model must score: not empty, and not scored already."""
        texts = (case.document.text for case in cases if not self._is_scored(case, adapt))
        return [text for text in texts if text.strip() and self.model]

    def prediction(
        self, cases: Sequence[Case], fresh: Prediction | None = None, adapt: bool = False
    ) -> Prediction:
        """With a row for each case. ``fresh`` is that of the fresh texts, if it has been made."""
        if self.model is None or not cases:
            return Prediction({})
        scored = np.array([self._is_scored(case, adapt) for case in cases])
        rows = np.array([-1 if case.row is None else case.row for case in cases])
        trained = rows < self.known.trained
        parts, order = [], []
        if len(some := np.flatnonzero(scored & trained)):
            kept = Prediction(self.known.held_out)
            held = self.model.held_out if isinstance(self.model, CrossValidates) else kept.take
            parts.append(held(rows[some]))
            order.append(some)
        if len(some := np.flatnonzero(scored & ~trained)) and self.known.others:
            parts.append(self.known.others.take(rows[some] - self.known.trained))
            order.append(some)
        if len(some := np.flatnonzero(~scored)):
            parts.append(fresh or self.predict(self.fresh_texts(cases, adapt), adapt))
            order.append(some)
        return Prediction.gather(parts, np.concatenate(order))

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
        state, evidence = self.model.state() if self.model else State({}), self.evidence.state()
        header: dict[str, Any] = {
            "format_version": self.format_version,
            "docdater": __version__,
            "model": self.name,
            "timeline": asdict(self.timeline) if self.has_timeline else None,
            "options": self.model and self.model.options.model_dump(),
            "seed": self.seed,
            "made_from": self.made_from,
            "reading": self.reading.model_dump(),
            "posterior": self.posterior.model_dump(),
            "evidence": evidence.values,
        }
        parts = {
            "features": self.featuriser.to_values(),
            "state": state.values,
            "references": self.references.documents,
        }
        arrays = state.arrays | pack(self.known, "known") | evidence.arrays
        write_model_file(Path(path), header, parts, arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with open_model_file(Path(path)) as file:
            if file.header["model"] not in MODELS:
                name = file.header["model"]
                raise FormatError(f"{path} holds the unknown model '{name}'. Upgrade.")
            loaded = cls._of(file)
        # Working it out later would take a save of the whole model.
        vars(loaded)["fingerprint"] = file.fingerprint
        return loaded

    @classmethod
    def _of(cls, file: ModelFile) -> Self:
        header, arrays, version = file.header, file.arrays(), file.header["format_version"]
        kinds, features, values = MODELS, file.part("features"), file.part("state")
        if version == 1:
            kinds = kinds | migration.MODELS
            header, features, values = migration.completed(header, features, values)
        state = State(values, {n: a for n, a in arrays.items() if not n.startswith(_SHARED_ARRAYS)})
        if version == 2:
            state = format_2.migrated_state(header["model"], state)
        model, references = None, References(file.packed("references"))
        if header["options"] is not None:
            kind = kinds[header["model"]]
            model = kind(
                Timeline(**header["timeline"]), kind.Options(**header["options"]), header["seed"]
            )
            model = model.restore(state)
        if version < FORMAT_VERSION:
            assert model is not None
            if not file.sealed:
                _check_parts_agree(model, references)
            evidence = format_2.migrated_evidence(model, references.documents, header, arrays)
            known = KnownDocuments(**format_2.known_documents(arrays))
            posterior = PosteriorSettings(unlikely=header["posterior"]["unlikely"])
        else:
            evidence = Combination.restore(State(header["evidence"], arrays))
            known = unpack(KnownDocuments, arrays, "known")
            posterior = PosteriorSettings(**header["posterior"])
        return cls(
            header["model"],
            model,
            header["seed"],
            Featuriser.from_values(features),
            references,
            header["made_from"],
            ModelReading(**header["reading"]),
            evidence,
            known,
            posterior,
            1 if version == 1 else FORMAT_VERSION,
        )

    def _is_scored(self, case: Case, adapt: bool) -> bool:
        is_other = case.row is not None and case.row >= self.known.trained
        return self.is_held_out(case) or (is_other and bool(self.known.others) and not adapt)

    def _reference(self, document: Document) -> Reference | None:
        if document.date.undated or not self.has_timeline:
            return None
        [[first, last]] = self.timeline.clip(
            [document.date.earliest, document.date.latest]
        ).tolist()
        opening = self.featuriser.prepare(document.text)[:CHARACTERS_KEPT]
        return Reference(document.id, first, last, opening)

    @contextmanager
    def _saved(self) -> Iterator[Path]:
        with TemporaryDirectory() as scratch:
            self.save(Path(scratch, "model"))
            yield Path(scratch, "model")


def _check_parts_agree(model: Model, references: References) -> None:
    """For a file of format 1, which has no seal to show an edit."""
    dates = [(one.earliest, one.latest) for one in references.documents]
    agree = not model.timeline.outside(dates).any()
    if agree and not model.needs:
        by_year = model.date(Inputs(["a"])).distribution
        agree = by_year is None or by_year.shape[1] == len(model.timeline.years)
    if not agree:
        raise ValueError(f"it has not learnt the timeline {model.timeline}")
