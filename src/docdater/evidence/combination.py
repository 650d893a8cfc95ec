"""The sources with their weights: what they infer of the year, and then of the day within it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.distribution import level_out, normalised
from docdater.chronology.places import PLACES, place_pieces
from docdater.evidence.axis import Axis
from docdater.evidence.case import Case, Question
from docdater.evidence.density import Density, Focus
from docdater.evidence.index import Beliefs, Index, IndexedDates, Postings
from docdater.evidence.source import Batch, Finding, Source
from docdater.evidence.sources import SOURCES
from docdater.evidence.sources.parallels import ParallelSource
from docdater.evidence.sources.wording import WordingSource
from docdater.evidence.stated import Stated
from docdater.evidence.statements import Remark
from docdater.lazy import cached_property
from docdater.models.base import State
from docdater.models.loglinear import Matrix
from docdater.models.packing import pack, unpack
from docdater.options import Settings

_AT_ONCE = 250
_DAYS_AT_ONCE = 30_000_000
ALL_DATED = "dated days"
USUAL_OVERLAP = 0.3
_UNHEARD, _LOUDEST = 1e-12, 60


class Cap(NamedTuple):
    """How much of their claim the inferred sources keep together."""

    power: float = 1
    flattening: float = 0
    """The power of the dated documents' years that is divided out."""
    floor: float = 0
    """The part of every answer that is spread evenly, whatever they say."""

    def tempered(self, inferred: NDArray, prior: NDArray) -> NDArray[np.floating]:
        return normalised(inferred**self.power / prior**self.flattening)

    def floored(self, chances: NDArray) -> NDArray[np.floating]:
        return chances * (1 - self.floor) + self.floor / chances.shape[1]


class Weights(Settings):
    """By the name of a layer, which starts with that of its source."""

    years: dict[str, tuple[float, float]] = {}  # noqa: RUF012
    """For a document whose day is not written, and for one whose day is."""
    days: dict[str, float] = {}  # noqa: RUF012
    cap: Cap = Cap()


@dataclass(frozen=True)
class Layer:
    source: str
    usual: float
    values: Matrix
    """A log-likelihood: questions × years, or pairs of a question and a year × slots."""


@dataclass(frozen=True)
class Measured:
    """What the sources say of a batch of questions."""

    batch: Batch
    stated: list[Stated]
    findings: dict[tuple[str, str], Finding]
    """By the source's name and the finding's."""

    @property
    def questions(self) -> Sequence[Question]:
        return self.batch.questions

    @property
    def density(self) -> Density | None:
        return self.batch.density

    @cached_property
    def gates(self) -> Matrix:
        """A document whose day is written has weights of its own: its sources are read on it."""
        named = np.array([one.names_a_day for one in self.stated], bool)
        return np.column_stack([~named, named]).astype(np.float32)

    @cached_property
    def year_layers(self) -> dict[str, Layer]:
        """Without those that come from undated documents."""
        return self._year_layers(joint=False)

    def joint_layers(self, alone: NDArray[np.floating]) -> dict[str, Layer]:
        """What undated documents add to ``alone``, and what of ``alone`` they only repeat."""
        layers = self._year_layers(joint=True)
        for (source, _), finding in self.findings.items():
            if finding.overlap is not None:
                said = np.log(np.maximum(alone, _UNHEARD), dtype=np.float32)
                layers[f"{source}/overlap"] = Layer(
                    source, USUAL_OVERLAP, -finding.overlap[:, None] * said
                )
        return layers

    def _year_layers(self, joint: bool) -> dict[str, Layer]:
        layers: dict[str, Layer] = {}
        for (source, name), finding in self.findings.items():
            if (finding.overlap is not None) != joint:
                continue
            if finding.related is not None:
                assert self.density is not None
                by_width = self.density.by_year(finding.related, self._focus)
                layers |= _by_width(source, name, finding, by_width)
            elif finding.by_slot is not None:
                on_the_day = (
                    np.exp(finding.by_slot.clip(-_LOUDEST, _LOUDEST)) @ self._slots[:, :, None]
                )[:, :, 0]
                layers[f"{source}/{name}"] = Layer(source, finding.usual, np.log(on_the_day))
            elif finding.by_year is not None:
                layers[f"{source}/{name}"] = Layer(source, finding.usual, finding.by_year)
        return layers

    @cached_property
    def _slots(self) -> Matrix:
        """Questions × slots: where in the year the written dates put each."""
        places = np.array([one.by_place for one in self.stated])
        return places.reshape(len(places), self.batch.index.slots, -1).sum(axis=2)

    @cached_property
    def _focus(self) -> Focus:
        assert self.density is not None
        return self.density.focus(self._slots)

    def day_layers(
        self, cases: NDArray[np.integer], years: NDArray[np.integer]
    ) -> dict[str, Layer]:
        """For each pair of a case and a position on the timeline."""
        assert self.density is not None
        layers = {ALL_DATED: Layer(ALL_DATED, 0, self.density.all_by_slot(years))}
        for (source, name), finding in self.findings.items():
            if finding.related is not None:
                values = self.density.by_slot(finding.related, cases, years)
                layers |= _by_width(source, name, finding, values)
            elif finding.by_slot is not None:
                layers[f"{source}/{name}"] = Layer(
                    source, finding.usual, finding.by_slot[cases, years]
                )
        return layers


def _chances(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    return normalised(np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -200)))


def _by_width(
    source: str, name: str, finding: Finding, layers: dict[int, Matrix]
) -> dict[str, Layer]:
    return {
        f"{source}/{name}/{width}": Layer(source, finding.usual / len(layers), values)
        for width, values in layers.items()
    }


@dataclass(frozen=True)
class Combination:
    index: Index
    sources: Sequence[Source]
    axis: Axis
    density: Density | None = None
    """``None`` where nothing is inferred but by the model of the wording."""
    weights: Weights = Weights()  # noqa: RUF009

    def without(self, names: Collection[str]) -> Self:
        """The other sources keep the weights that they were given beside these."""
        return replace(self, sources=[one for one in self.sources if one.name not in names])

    def alone(self) -> Self:
        """In which no undated document speaks to another."""
        return (
            replace(self, index=replace(self.index, beliefs=None)) if self.index.beliefs else self
        )

    @property
    def parallels(self) -> ParallelSource | None:
        return next((one for one in self.sources if isinstance(one, ParallelSource)), None)

    def batches(self, count: int) -> Iterator[slice]:
        """A question may hold a number for every day of the axis meanwhile."""
        days = self.axis.usual.count * PLACES if self.axis.usual else 1
        size = int(np.clip(_DAYS_AT_ONCE // days, 1, _AT_ONCE))
        return (slice(start, start + size) for start in range(0, count, size))

    def state_of(self, question: Question) -> Stated:
        statements = (one for source in self.sources for one in source.statements(question))
        return Stated.of(statements, self.axis)

    def measure(self, questions: Sequence[Question]) -> Measured:
        findings: dict[tuple[str, str], Finding] = {}
        batch = Batch(questions, self.index, self.density)
        if self.density is not None:
            for source in self.sources:
                findings |= {
                    (source.name, name): finding for name, finding in source.findings(batch).items()
                }
        return Measured(batch, list(map(self.state_of, questions)), findings)

    def inferred(self, measured: Measured, only: str | None = None) -> NDArray[np.floating]:
        """Questions × the timeline's years, by all sources or ``only`` by one."""
        if only:
            logits = np.zeros((len(measured.questions), self.index.years))
            return _chances(logits + self._said(measured, measured.year_layers).get(only, 0))
        alone = self.inferred_alone(measured)
        joint = self._said(measured, measured.joint_layers(alone))
        return _chances(sum(joint.values(), np.log(alone))) if joint else alone

    def inferred_alone(self, measured: Measured) -> NDArray[np.floating]:
        """By all but the undated documents."""
        assert self.density is not None
        logits = np.sum(
            list(self._said(measured, measured.year_layers).values()), axis=0
        ) + np.zeros((len(measured.questions), self.index.years))
        return self.weights.cap.tempered(_chances(logits), self.density.prior)

    def pulls(self, measured: Measured) -> dict[str, NDArray[np.floating]]:
        """By source, questions × the timeline's years: its part of the log of ``inferred``."""
        pulls = {
            name: self.weights.cap.power * said
            for name, said in self._said(measured, measured.year_layers).items()
        }
        even = np.ones((len(measured.questions), self.index.years))
        for name, said in self._said(measured, measured.joint_layers(even)).items():
            pulls[name] = pulls[name] + said
        return pulls

    def _said(
        self, measured: Measured, layers: dict[str, Layer]
    ) -> dict[str, NDArray[np.floating]]:
        """By source, the sum of its layers with their weights."""
        said: dict[str, NDArray[np.floating]] = {}
        for name, layer in layers.items():
            weights = measured.gates @ self.weights.years.get(name, (layer.usual, layer.usual))
            said[layer.source] = said.get(layer.source, 0) + weights[:, None] * layer.values
        return said

    def widened(self, measured: Measured) -> NDArray[np.floating]:
        """Questions × the axis's usual years: what is inferred, with room for unseen years."""
        assert self.density is not None
        novelty = np.array([question.novelty for question in measured.questions])
        return self.axis.widened(self.inferred(measured), novelty, self.density.prior)

    def within_years(
        self, measured: Measured, cases: NDArray[np.integer], years: NDArray[np.integer]
    ) -> NDArray[np.floating]:
        """For each pair of a case and a position on the timeline, the weight of each place."""
        logits = np.zeros((len(years), self.index.slots), np.float32)
        for name, layer in measured.day_layers(cases, years).items():
            logits += self.weights.days.get(name, layer.usual) * layer.values
        shares = normalised(np.exp(logits - logits.max(axis=1, keepdims=True), dtype=float))
        shares = self.weights.cap.floored(shares)
        return level_out(np.repeat(shares, PLACES // self.index.slots, axis=1), self._pieces)

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> list[Remark]:
        """The wording comes after all that an editor would cite."""
        sources = sorted(self.sources, key=lambda source: isinstance(source, WordingSource))
        return [remark for source in sources for remark in source.remarks(batch, number, answer)]

    def reach(self, cases: Sequence[Case]) -> NDArray[np.floating]:
        """For each indexed document, how much the dates of these cases bear on it."""
        batch, reached = (
            Batch(list(map(Question, cases)), self.index),
            np.zeros(len(self.index.ids)),
        )
        for source in self.sources:
            reached += source.reach(batch)
        return reached

    def state(self) -> State:
        keys, index = {kind: key for key, kind in SOURCES.items()}, self.index
        values = {
            "sources": [keys[type(source)] for source in self.sources],
            "terms": list(index.postings),
            "slots": index.slots,
            "axis": TypeAdapter(Axis).dump_python(self.axis, mode="json"),
            "weights": self.weights.model_dump(),
        }
        parts: dict[str, Any] = {"ids": index.ids, "groups": index.groups, "dates": index.dates}
        parts |= {"density": self.density, "beliefs": index.beliefs}
        parts["sources"] = {str(number): source for number, source in enumerate(self.sources)}
        parts["terms"] = {
            str(number): postings for number, postings in enumerate(index.postings.values())
        }
        return State(values, pack(parts, "evidence"))

    @classmethod
    def restore(cls, state: State) -> Self:
        def part(kind: Any, path: str) -> Any:
            return unpack(kind, state.arrays, f"evidence.{path}")

        values: Mapping[str, Any] = state.values
        axis = TypeAdapter(Axis).validate_python(values["axis"])
        index = Index(
            part(list[str], "ids"),
            part(np.ndarray, "groups"),
            {name: part(Postings, f"terms.{n}") for n, name in enumerate(values["terms"])},
            part(IndexedDates, "dates"),
            axis.timeline,
            values["slots"],
            part(Beliefs | None, "beliefs"),
        )
        sources = [part(SOURCES[key], f"sources.{n}") for n, key in enumerate(values["sources"])]
        return cls(
            index, sources, axis, part(Density | None, "density"), Weights(**values["weights"])
        )

    @cached_property
    def _pieces(self) -> NDArray[np.int64]:
        """Days that no date of any year tells apart stay equally likely, as those of a month."""
        return place_pieces(self.index.spans[self.index.closed])
