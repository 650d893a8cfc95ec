"""The date columns of AtoM and ArchivesSpace, whose imports ignore any others."""

from typing import NamedTuple

from docdater.chronology.interval import Interval
from docdater.corpus.marks import MODEL_WORDING, REPLACED_COLUMN, as_pairs, is_models
from docdater.corpus.reading.columns import Columns, fold
from docdater.corpus.reading.events import of_the_writing
from docdater.corpus.reading.records import Record
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.labels import Manner

_NOTHING = "NULL"
"""Keeps an event's place in AtoM's lists."""


class NativeColumns(NamedTuple):
    begin: str
    end: str
    wording: str
    events: str = ""
    certainty: str = ""
    kind: str = ""
    has_lists: bool = False
    """Whether a cell holds several events, parted by ``|``."""

    @classmethod
    def of(cls, columns: Columns) -> "NativeColumns | None":
        def has(name: str) -> bool:
            return bool(name) and columns.named(name) is not None

        # Alone, "begin" and "end" may count anything.
        found = (
            one
            for one in _SYSTEMS
            if has(one.begin) + has(one.wording) + has(one.events) > (one.begin == "begin")
        )
        system = next(found, _SYSTEMS[0] if has("legacyId") else None)
        if system is None:
            return None
        certainty, kind = (name * has(name) for name in (system.certainty, system.kind))
        return system._replace(certainty=certainty, kind=kind)

    @property
    def needed(self) -> tuple[str, ...]:
        return self.begin, self.end, self.wording, REPLACED_COLUMN

    def cells(self, decided: Decided, record: Record | None) -> dict[str, str]:
        """By column. The wording has brackets, so that it reads back as a conjecture."""
        begin, end = _ends(Interval.of_days(*decided.date.days))
        wording = Manner().label(decided) + f" ({MODEL_WORDING})" * is_models(decided.resp)
        new = {self.begin: begin, self.end: end, self.wording: wording}
        old = {fold(name): cell for name, cell in record.extra.items()} if record else {}
        events = old.get(fold(self.events), "").split("|")
        before = as_pairs({name: old.get(fold(name), "") for name in new})
        kept = {REPLACED_COLUMN: old.get(fold(REPLACED_COLUMN)) or before or "none"}
        if self.has_lists:
            return self._in_lists(new, old, events) | kept
        if not any(of_the_writing(events)):
            assert record is not None
            record.table.context.notify(
                f"row {record.number} dates another event ({events[0]}), so its own columns "
                "were left as they are; add the decided date by hand"
            )
            return {}
        doubts = {"?": "questionable", "~": "approximate"}
        new[self.certainty] = doubts.get(decided.doubts[:1], "inferred")
        new[self.kind] = "inclusive"
        return {name: cell for name, cell in new.items() if name} | kept

    def _in_lists(
        self, new: dict[str, str], old: dict[str, str], events: list[str]
    ) -> dict[str, str]:
        """The first creation takes the date, and any others keep only their creators."""
        lists = {name: old.get(fold(name), "").split("|") for name in new}
        width = max(map(len, [events, *lists.values()]))
        events = events + [""] * (width - len(events))
        # To AtoM, an event without a type is a creation.
        created = [
            fold(event) in ("", "null") or of_the_writing([event, ""])[0] for event in events
        ]
        cells = {}
        if not any(created):
            cells[self.events], created = "|".join([*events, "Creation"]), [*created, True]
        for name, values in lists.items():
            values = [*values, *[""] * (len(created) - len(values))]
            values = [
                "" if is_created else value
                for value, is_created in zip(values, created, strict=True)
            ]
            values[created.index(True)] = new[name]
            cells[name] = "|".join(value or _NOTHING * (len(values) > 1) for value in values)
        return cells


def _ends(date: Interval) -> tuple[str, str]:
    """Neither system takes a year before 1 here."""
    if min(filter(None, (date.earliest, date.latest))) < 1:
        return "", ""
    first, last = (str(day or "")[: 4 if date.in_whole_years else None] for day in date.days)
    return first, last


_SYSTEMS = (
    NativeColumns("eventStartDates", "eventEndDates", "eventDates", "eventTypes", has_lists=True),
    NativeColumns("creationDatesStart", "creationDatesEnd", "creationDates", has_lists=True),
    NativeColumns(
        "Date Begin", "Date End", "Date Expression", "Date Label", "Date Certainty", "Date Type"
    ),
    NativeColumns(
        "date_1_begin",
        "date_1_end",
        "date_1_expression",
        "date_1_label",
        "date_1_certainty",
        "date_1_type",
    ),
    NativeColumns("begin", "end", "expression", "dates_label", "date_certainty", "date_type"),
)
