"""The learnt sources together with the text: first the year, and then the day within it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import level_out, normalised
from docdater.chronology.places import PLACES, place_pieces
from docdater.evidence.archive import Archive
from docdater.evidence.base import Case, RelatedSource, Source, WrittenSource
from docdater.evidence.registry import SOURCES
from docdater.evidence.smoothing import Smoother
from docdater.models.base import State
from docdater.models.loglinear import Layers
from docdater.models.packing import pack, unpack

Array = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    widths: NDArray[np.floating]
    shrinkage: float
    years: NDArray[np.floating]
    """Three sets of gates × layers: fitted without the even groups, without the odd, and on all."""
    days: NDArray[np.floating]


@dataclass(frozen=True)
class Measured:
    """What the sources say of a batch of cases."""

    cases: Sequence[Case]
    written: list[Array | None]
    """Years × places: the likelihood of each case's written dates."""
    ratios: list[Array]
    """For each related source, cases × layers × years × slots."""

    @cached_property
    def by_slot(self) -> Array:
        """Cases × years × slots: where in each year the written dates put the case."""
        shape = self.ratios[0].shape[2:]
        focus = np.ones((len(self.cases), *shape), np.float32)
        for row, likelihood in enumerate(self.written):
            if likelihood is not None:
                focus[row] = likelihood.reshape(*shape, -1) @ np.ones(PLACES // shape[1], "f4")
        return normalised(focus)

    def year_layers(self) -> list[Array]:
        """For each related source, cases × layers × years: its log ratio on the written day."""
        return [np.log(np.einsum("clys,cys->cly", own, self.by_slot)) for own in self.ratios]

    def day_layers(self, row: int, years: NDArray[np.integer], text: NDArray) -> Layers:
        """For each of a case's ``years``. ``text`` is the wording's probability of each place."""
        logs = [np.log(own[row][:, years]).swapaxes(0, 1) for own in self.ratios]
        related = [np.repeat(own, PLACES // own.shape[2], axis=2) for own in logs]
        wording = np.log(text, dtype=np.float32)
        values = np.concatenate([wording[:, None], -wording[:, None], *related], axis=1)
        return Layers(values, np.ones((len(years), 1), np.float32), wording)


@dataclass(frozen=True)
class Combination:
    archive: Archive
    sources: Sequence[Source]
    weights: Weights

    @cached_property
    def written(self) -> list[WrittenSource]:
        return [source for source in self.sources if isinstance(source, WrittenSource)]

    @cached_property
    def related(self) -> list[RelatedSource]:
        return [source for source in self.sources if isinstance(source, RelatedSource)]

    def measure(self, cases: Sequence[Case], with_year: bool = True) -> Measured:
        ratios = []
        for source in self.related:
            histograms = source.histograms(cases, self.archive)
            ratios.append(np.hstack([self._smoother.ratios(own) for own in histograms]))
        return Measured(cases, [self.read(case, with_year) for case in cases], ratios)

    def read(self, case: Case, with_year: bool, first: int | None = None) -> Array | None:
        """The likelihood of a case's written dates, or of those that the ``first`` sources read.

        Each counts in full against a day, but only the strongest for it: a postmark that repeats
        the dateline is no second witness, since whoever noted one may have copied the other.
        """
        days = self.archive.almanac
        found = (source.likelihood(case, days, with_year) for source in self.written[:first])
        each = [likelihood for likelihood in found if likelihood is not None]
        if len(each) > 1:
            each = [np.minimum(each, 1).prod(axis=0) * np.maximum(np.max(each, axis=0), 1)]
        return each[0] * self._existing if each else None

    def by_year(self, measured: Measured, text: NDArray[np.floating]) -> NDArray[np.floating]:
        """Cases × years, from the text's distribution. A training case gets held-out weights."""
        if self.related:
            layers = self.year_layers(measured.year_layers(), gates_of(measured.written), text)
            sets = [2 if case.own is None else self.half(case.own) for case in measured.cases]
            each = np.array([layers.distribution(own) for own in self.weights.years], float)
            text = each[sets, np.arange(len(sets))]
        return normalised(text * self.written_years(measured.written))

    def year_layers(
        self, related: Sequence[Array], gates: Array, text: NDArray[np.floating]
    ) -> Layers:
        """With no weights it gives the text's distribution back."""
        wording = np.log(np.maximum(text, 1e-12), dtype=np.float32)
        own = np.stack(np.broadcast_arrays(wording, self._log_prior), axis=1)
        return Layers(np.concatenate([own, -own, *related], axis=1), gates, wording)

    def written_years(self, written: Sequence[Array | None]) -> NDArray[np.floating]:
        """Cases × years: the likelihood of the written dates."""
        silent = np.ones(self.archive.years)
        lengths = np.diff(self.archive.almanac.starts)
        return np.array([silent if own is None else own.sum(axis=1) / lengths for own in written])

    def within_years(
        self, measured: Measured, row: int, years: NDArray[np.integer], text: NDArray[np.floating]
    ) -> NDArray[np.floating]:
        """For each of a case's ``years``, the weight of each place."""
        shares = text
        if self.weights.days.size:
            combined = measured.day_layers(row, years, text).distribution(self.weights.days)
            shares = level_out(combined.astype(float), self._pieces)
        written = measured.written[row]
        return shares if written is None else shares * written[years]

    def half(self, row: int) -> int:
        return int(self.archive.groups[row]) % 2

    def state(self) -> State:
        names = {kind: name for name, kind in SOURCES.items()}
        parts: dict[str, object] = {"archive": self.archive, "weights": self.weights}
        parts |= {str(number): source for number, source in enumerate(self.sources)}
        return State(
            {"sources": [names[type(own)] for own in self.sources]}, pack(parts, "evidence")
        )

    @classmethod
    def restore(cls, state: State) -> Self:
        kinds = enumerate(SOURCES[name] for name in state.values["sources"])
        return cls(
            unpack(Archive, state.arrays, "evidence.archive"),
            [unpack(kind, state.arrays, f"evidence.{number}") for number, kind in kinds],
            unpack(Weights, state.arrays, "evidence.weights"),
        )

    @cached_property
    def _smoother(self) -> Smoother:
        return Smoother(self.archive, self.weights.widths, self.weights.shrinkage)

    @cached_property
    def _log_prior(self) -> Array:
        # Unsmoothed counts would tell a held-out document that its own year has one more.
        return np.log(self._smoother.prior)

    @cached_property
    def _existing(self) -> Array:
        return np.maximum(self.archive.almanac.exists, np.float32(1e-9))

    @cached_property
    def _pieces(self) -> NDArray[np.int64]:
        return place_pieces(self.archive.spans)


def gates_of(written: Sequence[Array | None]) -> Array:
    """A case whose day is written has weights of its own: its sources are read on that day."""
    pointed = np.array([_names_a_day(likelihood) for likelihood in written], bool)
    return np.column_stack([~pointed, pointed]).astype(np.float32)


def _names_a_day(likelihood: Array | None) -> bool:
    """Whether the written dates put over half of the likeliest year's chance on a week."""
    if likelihood is None:
        return False
    days = likelihood[likelihood.argmax() // PLACES]
    return bool(np.partition(days, -7)[-7:].sum() > days.sum() / 2)
