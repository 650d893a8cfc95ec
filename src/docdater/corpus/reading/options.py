"""How a collection is to be read."""

from dataclasses import dataclass

from docdater.chronology.days import Calendar
from docdater.chronology.written import Order, Tail


@dataclass(frozen=True)
class ReadOptions:
    """A column left as ``None`` is found by its usual names; the group has none."""

    id_column: str | None = None
    date_column: str | None = None
    text_column: str | None = None
    group_column: str | None = None
    tei_exclude: tuple[str, ...] = ()
    """XPath expressions for further TEI elements to drop."""
    skip_invalid: bool = False
    date_margin: int = 2
    """Years by which "circa" or a question mark widens a date on each side."""
    calendar: Calendar | None = None
    """That of the collection's dates. ``None`` is read as ``"gregorian"``."""
    date_order: Order | None = None
    """Whether 04/03/1923 is ``"dmy"`` or ``"mdy"``. ``None`` leaves it to the other rows."""
    date_tail: Tail | None = None
    """Whether 1901-12 ends with a ``"month"`` or a ``"year"``. ``None`` leaves it likewise."""
    short_years: bool = False
    """Read 79 as the year 79 even where the other rows do not show that it is."""
