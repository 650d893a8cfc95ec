"""Days of the Gregorian and the Julian calendar."""

from typing import Literal, NamedTuple, Self, TypeAlias

from convertdate import gregorian, julian

from docdater.chronology.years import iso_year, to_astronomical, to_historical

Calendar: TypeAlias = Literal["gregorian", "julian"]

CALENDARS = {"gregorian": gregorian, "julian": julian}


class Day(NamedTuple):
    """A day of the collection's calendar. Days sort in time, and ``str`` gives the ISO form.

    Args:
        year: Negative is BCE, with no year 0.
        month: From 1 to 12.
        day: The day of the month, from 1.
    """

    year: int
    month: int
    day: int

    @classmethod
    def from_number(cls, number: int, calendar: Calendar) -> Self:
        year, month, day = CALENDARS[calendar].from_jd(number - 0.5)
        return cls(to_historical(int(year)), int(month), int(day))

    def number(self, calendar: Calendar) -> int:
        """The Julian day number, which counts days alike in every calendar."""
        midnight = CALENDARS[calendar].to_jd(to_astronomical(self.year), self.month, self.day)
        return int(midnight + 0.5)

    def converted(self, source: Calendar, target: Calendar) -> Self:
        return self if source == target else self.from_number(self.number(source), target)

    def shifted(self, days: int, calendar: Calendar) -> Self:
        return self.from_number(self.number(calendar) + days, calendar)

    def __str__(self) -> str:
        return f"{iso_year(self.year)}-{self.month:02}-{self.day:02}"


def month_length(year: int, month: int, calendar: Calendar) -> int:
    return CALENDARS[calendar].month_length(to_astronomical(year), month)
