"""How a collection is to be read."""

from dataclasses import dataclass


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
