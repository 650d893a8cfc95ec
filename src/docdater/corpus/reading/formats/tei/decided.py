"""The dates that ``docdater apply`` wrote into TEI."""

from lxml import etree

from docdater.corpus.marks import DECISION_NOTE, is_models


def is_decided(date: etree._Element) -> bool:
    return note_of(date) is not None


def note_of(date: etree._Element) -> etree._Element | None:
    """A decision's note stands in its date, after it or around it, as the place allows."""
    if not date.get("evidence"):
        return None
    near = (*date, date.getnext(), date.getparent())
    return next((one for one in near if one is not None and one.get("type") == DECISION_NOTE), None)


def decided_in(unit: etree._Element) -> list[etree._Element]:
    """A part of a volume has no header, so its decision is a note at its end."""
    return unit.findall(f"note[@type='{DECISION_NOTE}']/date")


def is_by_model(date: etree._Element) -> bool:
    """Another program may have moved ``resp`` to the element around the date."""
    resps = (one.get("resp") for one in (date, *date.iterancestors()))
    return is_models(next(filter(None, resps), None))
