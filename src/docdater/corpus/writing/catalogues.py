"""Decisions into a catalogue in EAD or CMIF."""

from collections.abc import Mapping

from lxml import etree

from docdater.corpus.marks import DECISION_LABEL, MODEL_RESP, is_models
from docdater.corpus.reading.formats.ead import COMPONENTS
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.spelling import date_cell, ends
from docdater.corpus.writing.tei import into_letter
from docdater.corpus.writing.xml_copy import New, XmlCopy

_FIRST_NORMAL_YEAR = -2999


def decided_catalogue(data: bytes, by_row: Mapping[int, Decided]) -> bytes:
    """Rows are numbered as the readers number them."""
    copy = XmlCopy(data)
    finding_aid = next(copy.root.iter("ead"), None)
    if finding_aid is None:
        letters = list(copy.root.iter("correspDesc"))
        for number, decided in by_row.items():
            into_letter(copy, letters[number - 1], decided)
    else:
        components = list(finding_aid.iter(*COMPONENTS))
        is_ead3 = finding_aid.find("control") is not None or b"ead3.archivists.org" in data[:5000]
        for number, decided in by_row.items():
            new = _unitdate(decided), *_notes(decided, is_ead3)
            _into_component(copy, components[number - 1], new)
    return copy.result()


def _into_component(copy: XmlCopy, component: etree._Element, new: tuple[New, ...]) -> None:
    """The cataloguer's date stays, after the decided one."""
    did = component.find("did")
    if did is None:
        _first_in(copy, component, New("did", content=new))
        return
    for earlier in did.findall(f"*[@label='{DECISION_LABEL}']"):
        copy.remove(earlier)
    if dates := did.xpath(f"(unitdate | unitdatestructured)[not(@label = '{DECISION_LABEL}')]"):
        copy.insert_before(dates[0], *new)
    else:
        copy.append(did, *new)


def _first_in(copy: XmlCopy, component: etree._Element, did: New) -> None:
    if others := component.xpath("*[not(self::head)]"):
        copy.insert_before(others[0], did)
    else:
        copy.append(component, did)


def _unitdate(decided: Decided) -> New:
    """EAD has no ``resp``, and its ``normal`` has no open end."""
    date, calendar = decided.date, decided.calendar
    is_normal = date.earliest and date.latest and date.earliest >= _FIRST_NORMAL_YEAR
    attributes = {
        "label": DECISION_LABEL,
        "normal": ends(date, calendar, convert=True).joined if is_normal else "",
        "calendar": calendar,
        "certainty": "questionable" if decided.cert == "low" else "inferred",
        "altrender": MODEL_RESP * is_models(decided.resp),
    }
    return New("unitdate", attributes, [date_cell(date, calendar)])


def _notes(decided: Decided, is_ead3: bool) -> list[New]:
    details = {"Decided by": decided.resp, "Certainty": decided.cert}
    sentences = [decided.note, *(f"{name}: {value}." for name, value in details.items() if value)]
    if not (text := " ".join(sentences).strip()):
        return []
    if is_ead3:
        return [New("didnote", {"label": DECISION_LABEL}, [text])]
    return [New("note", {"label": DECISION_LABEL}, [New("p", content=[text])])]
