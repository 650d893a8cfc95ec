"""A date is an interval of days, which can also be read in whole years."""

from dataclasses import dataclass, field
from typing import Self

from docdater.chronology.days import Day
from docdater.chronology.years import span_name, year_name
from docdater.errors import DateError


@dataclass(frozen=True)
class Interval:
    """The time in which a document was written. Both ends are included; ``None`` leaves one open.

    ``==`` and ``str`` go by the years alone. To tell days apart, compare ``days``.

    Args:
        earliest: The first year. Negative is BCE, with no year 0.
        latest: The last year.
        not_before: The first day, in the collection's calendar; by default 1 January of
            ``earliest``. ``Interval.of_days`` fills in the years from the days.
        not_after: The last day; by default 31 December of ``latest``.
        inferred: Whether an editor supplied the year, which the document does not bear.
    """

    earliest: int | None = None
    latest: int | None = None
    not_before: Day | None = field(default=None, compare=False)
    not_after: Day | None = field(default=None, compare=False)
    inferred: bool = field(default=False, compare=False)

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

    @classmethod
    def of_days(cls, not_before: Day | None, not_after: Day | None, inferred: bool = False) -> Self:
        earliest = not_before.year if not_before else None
        latest = not_after.year if not_after else None
        return cls(earliest, latest, not_before, not_after, inferred)

    @property
    def days(self) -> tuple[Day | None, Day | None]:
        return self.not_before, self.not_after

    @property
    def undated(self) -> bool:
        return self.earliest is None and self.latest is None

    @property
    def in_whole_years(self) -> bool:
        """Whether it says nothing of months or days."""
        return self.days == Interval(self.earliest, self.latest).days

    def __str__(self) -> str:
        if self.earliest is None:
            return "undated" if self.latest is None else f"ante {year_name(self.latest)}"
        if self.latest is None:
            return f"post {year_name(self.earliest)}"
        return span_name(self.earliest, self.latest)
