"""Which column of a table holds the id, the date, the text and the file name."""

import re
from dataclasses import dataclass
from functools import cached_property

from docdater.corpus.marks import DECIDED_COLUMNS
from docdater.corpus.problems import quoted
from docdater.corpus.reading.date_sources import DateSource, find_date_sources
from docdater.corpus.reading.header import TROPY_NOTE, Header, bare, fold, kind_of, known_names
from docdater.corpus.reading.options import ReadOptions

__all__ = ["Columns", "find_columns", "fold", "known_names"]

_CSV2CMI = "senderdate"
_CSV2CMI_FIELDS = {"addressee": "recipient", "senderplace": "place"}
_OF_DATES = ("date", "earliest", "latest", "begin", "end", "year")
_LIKE_A_DATE = re.compile(
    r"(?<![a-z])(?:date|datum|fecha|year|jahr)|(?:datum|jahr|\bera|\bcirca)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Columns:
    """Where a table's columns are, by their position among ``names``, or ``None``.

    They hold the ``id``, the ``dates``, the ``text``, a ``file`` with it, and the ``group``.
    ``like_dates`` are further ones whose names suggest a date.
    """

    names: list[str]
    id: int | None
    dates: tuple[DateSource, ...]
    """A later source stands in where the earlier ones give no date."""
    text: int | None
    file: int | None
    group: int | None
    like_dates: frozenset[int] = frozenset()
    """Those whose first cells look like dates, whatever their names."""

    @cached_property
    def others(self) -> dict[str, int]:
        """Every column but the id and the text, under a name of its own."""
        others: dict[str, int] = {}
        for position, name in enumerate(self.names):
            if name and position not in (self.id, *self.texts(len(self.names))):
                others[f"{name} ({position + 1})" if name in others else name] = position
        for name, field in _CSV2CMI_FIELDS.items() if self.named(_CSV2CMI) is not None else ():
            if (place := self.named(name)) is not None and self.named(field) is None:
                others[field] = place
        return others

    def texts(self, width: int) -> list[int]:
        """Where a row of that width has its text. Tropy adds a path and a note for each photo."""
        if not self.is_tropy:
            return [] if self.text is None else [self.text]
        return [*self._notes, *range(len(self.names) + 1, width, 2)]

    @cached_property
    def is_tropy(self) -> bool:
        return self.text in self._notes

    @cached_property
    def _notes(self) -> list[int]:
        return [place for place, name in enumerate(self.names) if bare(name) == TROPY_NOTE]

    @cached_property
    def inferred(self) -> int | None:
        """The column in which ``inspect`` marks the years that editors supplied."""
        return self.named("inferred") if self.dates else None

    @cached_property
    def resp(self) -> int | None:
        """The column that says who gave the date."""
        return self.named("resp") if self.dates else None

    @cached_property
    def decided(self) -> list[int | None]:
        """The place of each of ``DECIDED_COLUMNS``."""
        return list(map(self.named, DECIDED_COLUMNS))

    def named(self, wanted: str) -> int | None:
        return next((p for p, name in enumerate(self.names) if fold(name) == fold(wanted)), None)

    @cached_property
    def date_names(self) -> tuple[str, ...]:
        """Those of ``others`` from which a row's date is read."""
        positions = {self.inferred, self.resp, *self.decided}
        positions.update(p for source in self.dates for p in (*source.positions, source.events))
        return tuple(name for name, position in self.others.items() if position in positions)

    @property
    def unused_dates(self) -> list[str]:
        return [
            name
            for name, position in self.others.items()
            if name not in self.date_names
            and (
                kind_of(name) in _OF_DATES
                or _LIKE_A_DATE.search(name.replace("_", " "))
                or (position in self.like_dates and not kind_of(name))
            )
        ]

    @property
    def aliases(self) -> list[str]:
        """Those of ``others`` that may name a document too."""
        return [name for name in self.others if kind_of(name) in ("id", "file")]

    def describe(self) -> str:
        dates = (self._quoted(*source.positions) for source in self.dates)
        taken = {
            "id": self._quoted(self.id),
            "date": " or else ".join(dates),
            "text": self._quoted(self.text),
            "files": self._quoted(self.file),
            "group": self._quoted(self.group),
        }
        return ", ".join(f"{role} from {names}" for role, names in taken.items() if names)

    def _quoted(self, *positions: int | None) -> str:
        return " and ".join(quoted(self.names[p]) for p in positions if p is not None)


def find_columns(cells: list[str], options: ReadOptions, optional: frozenset[str]) -> Columns:
    """What a header's ``cells`` stand for, by the ``options`` or by their usual names.

    ``optional`` names the roles whose asked column may be in another table instead.
    """
    header = Header(cells)
    chosen = {
        role: header.asked(getattr(options, f"{role}_column"), role, role in optional)
        for role in ("id", "date", "start", "end", "text", "group")
    }
    taken = {position for role, position in chosen.items() if role != "group"}

    def find(role: str, *kinds: str) -> int | None:
        found = (
            [chosen[role]] if chosen[role] is not None else (header.usual(k, taken) for k in kinds)
        )
        return next((position for position in found if position is not None), None)

    file = header.usual("file", taken - {chosen["id"]})
    key = find("id", "id")
    if key is None and header.named(_CSV2CMI) is not None:
        key = header.named("key", taken)
    return Columns(
        header.names,
        id=file if key is None else key,
        dates=find_date_sources(header, chosen, taken),
        text=find("text", "text", "content") if file is None else find("text", "text"),
        file=file,
        group=chosen["group"],
    )
