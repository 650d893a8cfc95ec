"""A date is an interval of days, which can also be read in whole years."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from docdater.chronology.days import Calendar, Day
from docdater.chronology.years import span_name, year_name
from docdater.errors import DateError

Ends: TypeAlias = tuple[Day | None, Day | None]


@dataclass(frozen=True)
class Interval:
    """The time in which a document was written. Both ends are included; ``None`` leaves one open.

    ``==`` and ``str`` go by the years alone. To tell days apart, use ``same_days``.

    Args:
        earliest: The first year. Negative is BCE, with no year 0.
        latest: The last year.
        not_before: The first day, in the collection's calendar; by default 1 January of
            ``earliest``. ``Interval.of_days`` fills in the years from the days.
        not_after: The last day; by default 31 December of ``latest``.
        inferred: Whether an editor supplied the year, which the document does not bear.
        parts: Where it has alternatives, as ``5 Mar 1847 or 5 Mar 1848`` does: each of them, in
            order. The days between them are ruled out. ``Interval.either`` makes such a date.
    """

    earliest: int | None = None
    latest: int | None = None
    not_before: Day | None = field(default=None, compare=False)
    not_after: Day | None = field(default=None, compare=False)
    inferred: bool = field(default=False, compare=False)
    parts: tuple["Interval", ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if 0 in (self.earliest, self.latest):
            raise DateError("there is no year 0; write -1 for 1 BCE, or 1 for 1 CE")
        # A day from another year is left over from ``dataclasses.replace``, and the year wins.
        if (self.not_before and self.not_before.year) != self.earliest:
            object.__setattr__(self, "not_before", self.earliest and Day(self.earliest, 1, 1))
        if (self.not_after and self.not_after.year) != self.latest:
            object.__setattr__(self, "not_after", self.latest and Day(self.latest, 12, 31))
        if self.not_before and self.not_after and self.not_before > self.not_after:
            ends_shown = self.days if self.earliest == self.latest else (self.earliest, self.latest)
            raise DateError(
                "{}-{} ends before it starts; write the earlier year first".format(*ends_shown)
            )
        if self.parts and (self.parts[0].not_before, self.parts[-1].not_after) != self.days:
            object.__setattr__(self, "parts", ())

    @classmethod
    def of_days(cls, not_before: Day | None, not_after: Day | None, inferred: bool = False) -> Self:
        earliest = not_before.year if not_before else None
        latest = not_after.year if not_after else None
        return cls(earliest, latest, not_before, not_after, inferred)

    @classmethod
    def either(
        cls, spans: Iterable[Ends], inferred: bool = False, calendar: Calendar = "julian"
    ) -> Self:
        """Any one of ``spans``, each a first and a last day. Those that touch become one.

        The Julian ``calendar`` has every day that the other has.
        """
        merged: list[Ends] = []
        for first, last in sorted(spans, key=lambda span: span[0] or ()):
            end = merged[-1][1] if merged else None
            if not merged or (first and end and first > end.shifted(1, calendar)):
                merged.append((first, last))
            else:
                merged[-1] = merged[-1][0], max(end, last) if end and last else None
        return cls.of_parts(merged, inferred)

    @classmethod
    def unpacked(cls, packed: Any) -> Self:
        first, last, inferred, *parts = packed
        spans = [(a and Day(*a), b and Day(*b)) for a, b in parts or [(first, last)]]
        return cls.of_parts(spans, inferred)

    @classmethod
    def of_parts(cls, spans: list[Ends], inferred: bool = False) -> Self:
        """As ``either``, for ``spans`` that are in order and apart."""
        first, last = spans[0][0], spans[-1][1]
        parts = tuple(cls.of_days(*span) for span in spans) if len(spans) > 1 else ()
        earliest, latest = (day.year if day else None for day in (first, last))
        return cls(earliest, latest, first, last, inferred, parts)

    @property
    def packed(self) -> tuple[Any, ...]:
        """In plain values, to be stored: both days, whether it is inferred, and then any parts."""
        first, last = (day and tuple(day) for day in self.days)
        return first, last, self.inferred, *(part.packed[:2] for part in self.parts)

    @property
    def days(self) -> Ends:
        return self.not_before, self.not_after

    @property
    def spans(self) -> tuple[Ends, ...]:
        """The days of each part, or its own."""
        return tuple(part.days for part in self.parts or [self])

    def same_days(self, other: "Interval") -> bool:
        return self.spans == other.spans

    @property
    def undated(self) -> bool:
        return self.earliest is None and self.latest is None

    @property
    def in_whole_years(self) -> bool:
        """Whether it says nothing of months or days."""
        return all(
            one.days == Interval(one.earliest, one.latest).days for one in self.parts or [self]
        )

    def __str__(self) -> str:
        if self.earliest is None:
            return "undated" if self.latest is None else f"ante {year_name(self.latest)}"
        if self.latest is None:
            return f"post {year_name(self.earliest)}"
        return span_name(self.earliest, self.latest)
