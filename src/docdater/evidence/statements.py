"""What is stated of a document's date: written on it, or known from a catalogue or a fact."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.almanac import Almanac
from docdater.chronology.datelines import PartialDate
from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.places import PLACES, place_of
from docdater.chronology.years import to_astronomical
from docdater.lazy import cached_property

_FAR = 10**9


@dataclass(frozen=True)
class Remark:
    """What one source says about an answer.

    Args:
        source: The source's name, such as ``dateline`` or a column's.
        text: One sentence that a person can check.
        details: The counts, dates and quotations of that sentence, as JSON can hold them.
        against: Whether it speaks against the answer.
    """

    source: str
    text: str
    details: dict[str, Any] = field(default_factory=dict)
    against: bool = False


@dataclass(frozen=True)
class Caveat:
    """One thing to know before trusting an answer.

    Args:
        kind: ``conflict``, ``unseen years``, ``unbounded``, ``text``, ``held out``, ``trained``
            or ``suspect``.
        text: A few words, without a full stop.
        sources: The names of the sources that it is about, such as ``dateline`` and ``fact``.
    """

    kind: str
    text: str
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Written:
    """A date that somebody wrote on the document, and who may have slipped."""

    source: str
    date: PartialDate
    likelihood: Callable[[Almanac], NDArray[np.float32]]
    """Years × places: how much likelier the writing is on each day than by chance."""
    fits: Callable[[Almanac], NDArray[np.bool_]]
    """Years × places: the days on which it is right as it stands."""

    @property
    def name(self) -> str:
        return f"the {self.source} “{self.date.written[:60]}”"


@dataclass(frozen=True)
class Mentioned:
    """A day that the text speaks of. It makes some days likelier, and contradicts none."""

    source: str
    likelihood: Callable[[Almanac], NDArray[np.float32]]


@dataclass(frozen=True)
class Limit:
    """The days on which a document can have been written."""

    source: str
    date: Interval
    name: str
    """For a warning."""
    remark: Remark | None = None
    binds: bool = True
    """One that does not is only compared with the answer."""
    graded: tuple[int, NDArray[np.floating]] | None = None
    """Where the days are not all alike: a place, and the likelihood of each from there on."""
    around: int | None = None
    """A year that it favours, though its ``date`` is open."""

    @cached_property
    def first(self) -> int:
        """In places from the start of the astronomers' year 0."""
        return _place(self.date.not_before, -_FAR)

    @cached_property
    def last(self) -> int:
        return _place(self.date.not_after, _FAR)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The first and the last place of each alternative."""
        return [(_place(first, -_FAR), _place(last, _FAR)) for first, last in self.date.spans]

    @property
    def is_even(self) -> bool:
        """Whether all the days between its ends are alike."""
        return self.graded is None and not self.date.parts

    def likelihood(self, years: NDArray[np.integer]) -> NDArray[np.floating]:
        """Those years × places."""
        places = to_astronomical(years)[:, None] * PLACES + np.arange(PLACES)
        allowed = np.any(
            [(first <= places) & (places <= last) for first, last in self.spans], axis=0
        )
        if self.graded is None:
            return allowed.astype(float)
        start, grades = self.graded
        return allowed * grades.take(places - start, mode="clip")

    def meets(self, other: "Limit") -> bool:
        return bool(shared_spans(self.spans, other.spans))


@dataclass(frozen=True)
class Ties:
    """How facts tie a document to others. ``id in ties`` is whether they do."""

    relations: Mapping[str, str] = field(default_factory=dict)
    """By the other's id: ``answers``, ``answered by``, ``near``, ``unrelated`` and so on."""
    reached: Collection[str] = ()
    """The documents in doubt that it hears of through a chain of facts."""
    best_day: Day | None = None
    """One that agrees with the best days of those."""
    caveats: Sequence[Caveat] = ()

    def __contains__(self, id_: str) -> bool:
        return id_ in self.relations or id_ in self.reached

    def __bool__(self) -> bool:
        return bool(self.relations)


Known = Limit | Ties
"""What facts come to for one document."""
Statement = Written | Mentioned | Known


def shared_spans(
    ones: list[tuple[int, int]], others: list[tuple[int, int]]
) -> list[tuple[int, int]]:
    shared = ((max(a, c), min(b, d)) for a, b in ones for c, d in others)
    return [(first, last) for first, last in shared if first <= last]


def _place(day: Day | None, otherwise: int) -> int:
    return to_astronomical(day.year) * PLACES + place_of(day) if day else otherwise
