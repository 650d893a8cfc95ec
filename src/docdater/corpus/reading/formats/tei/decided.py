"""The dates that ``docdater apply`` wrote into TEI."""

from contextlib import suppress

from lxml import etree

from docdater.chronology.naming import OLD_STYLE
from docdater.chronology.written import Conventions, read_date
from docdater.corpus.marks import DECISION_NOTE, is_models, record_in
from docdater.errors import DateError


def is_decided(date: etree._Element) -> bool:
    return note_of(date) is not None


def note_of(date: etree._Element, kind: str = DECISION_NOTE) -> etree._Element | None:
    """A decision's note stands in its date, after it or around it, as the place allows."""
    near = (*date, date.getnext(), date.getparent())
    return next((one for one in near if one is not None and is_note(one, kind)), None)


def is_note(element: etree._Element, kind: str) -> bool:
    return element.tag == "note" and kind == (element.get("type") or _record(element).get("type"))


def recorded(date: etree._Element) -> dict[str, str]:
    """What its note says in place of attributes: the date as typed, and what a schema refused."""
    note = note_of(date)
    return {} if note is None else _record(note)


def decided_in(unit: etree._Element) -> list[etree._Element]:
    """A part of a volume has no header, so its decision is a note at its end."""
    notes = (note for note in unit.iterchildren("note") if is_note(note, DECISION_NOTE))
    return [date for note in notes for date in note.iterchildren("date")]


def is_by_model(date: etree._Element) -> bool:
    """Another program may have moved ``resp`` to the element around the date."""
    note = note_of(date)
    resps = [
        date.get("resp"),
        *([] if note is None else [note.get("resp"), _record(note).get("resp")]),
    ]
    resps += (one.get("resp") for one in date.iterancestors())
    return is_models(next(filter(None, resps), None))


def as_typed(typed: str, normalised: str) -> str:
    """A decision with its doubt and its alternatives, unless its attributes were changed since."""
    conventions = Conventions(calendar="julian" if typed.endswith(OLD_STYLE) else "gregorian")
    with suppress(DateError):
        if len({read_date(one, conventions).as_stated.days for one in (typed, normalised)}) == 1:
            return typed
    return normalised


def _record(note: etree._Element) -> dict[str, str]:
    return record_in((note[-1].tail if len(note) else note.text) or "")
