"""Decisions into a catalogue in EAD or CMIF."""

from collections.abc import Mapping

from lxml import etree

from docdater.corpus.marks import CHECK_LABEL, DECISION_LABEL, MODEL_RESP, MODEL_WORDING, is_models
from docdater.corpus.reading.formats.ead import COMPONENTS, decided_in, processing_notes
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.schemas import Leave
from docdater.corpus.writing.spelling import converted, ends
from docdater.corpus.writing.tei import TeiCopy
from docdater.corpus.writing.tei.markup import refused_by_cmif
from docdater.corpus.writing.tei.relabelling import Labels
from docdater.corpus.writing.xml_copy import New, XmlCopy

_FIRST_NORMAL_YEAR = -2999


def decided_catalogue(
    data: bytes, by_row: Mapping[int, Decided], labels: Labels, native: bool, leave: Leave
) -> bytes:
    """Rows are numbered as the readers number them."""
    copy = XmlCopy(data)
    finding_aid = next(copy.root.iter("ead"), None)
    if finding_aid is None:
        letters = list(copy.root.iter("correspDesc"))
        cmif = TeiCopy(
            copy, Leave(lambda one: refused_by_cmif(one) or not leave.allows(one)), labels
        )
        for number, decided in by_row.items():
            cmif.into_letter(letters[number - 1], decided)
        return cmif.result()
    components = list(finding_aid.iter(*COMPONENTS))
    is_ead3 = finding_aid.find("control") is not None or b"ead3.archivists.org" in data[:5000]
    for number, decided in by_row.items():
        _into_component(copy, components[number - 1], decided, is_ead3, native)
    return copy.result()


def _into_component(
    copy: XmlCopy, component: etree._Element, decided: Decided, is_ead3: bool, native: bool
) -> None:
    """The cataloguer's date stays, after the decided one."""
    earlier, native = decided_in(component), native or bool(processing_notes(component))
    if decided.confirms and not earlier:
        new = [_note(CHECK_LABEL, _account(decided, "Checked by") or "Checked.", is_ead3)]
    else:
        account = _account(decided, "Decided by")
        new = [_unitdate(decided), *[_note(DECISION_LABEL, account, is_ead3)] * bool(account)]
    labelled = component.xpath("did/*[@label = $a or @label = $b]", a=DECISION_LABEL, b=CHECK_LABEL)
    for old in (outdated := {*earlier, *labelled, *processing_notes(component)}):
        copy.remove(old)
    processing = [_processing(decided)] * (native and new[0].tag == "unitdate")
    if (did := component.find("did")) is None:
        _first_in(copy, component, New("did", content=new), *processing)
        return
    if dates := [one for one in did.xpath("unitdate | unitdatestructured") if one not in outdated]:
        copy.insert_before(dates[0], *new)
    else:
        copy.append(did, *new)
    copy.insert_after(did, *processing)


def _first_in(copy: XmlCopy, component: etree._Element, *new: New) -> None:
    if others := component.xpath("*[not(self::head)]"):
        copy.insert_before(others[0], *new)
    else:
        copy.append(component, *new)


def _unitdate(decided: Decided) -> New:
    """EAD has no ``resp``, and its ``normal`` has no open end."""
    date = converted(decided.outer, decided.calendar, "gregorian")
    is_normal = date.earliest and date.latest and date.earliest >= _FIRST_NORMAL_YEAR
    is_doubted = decided.cert == "low" or "?" in decided.doubts
    attributes = {
        "label": DECISION_LABEL,
        "normal": ends(date, "gregorian").joined if is_normal else "",
        "calendar": decided.calendar,
        "certainty": "questionable"
        if is_doubted
        else "approximate"
        if decided.doubts
        else "inferred",
        "altrender": MODEL_RESP * is_models(decided.resp),
    }
    return New("unitdate", attributes, [_wording(decided)])


def _wording(decided: Decided) -> str:
    """ArchivesSpace keeps it on import, and drops ``label``, ``altrender`` and the note."""
    return decided.cell + f" ({MODEL_WORDING})" * is_models(decided.resp)


def _account(decided: Decided, by: str) -> str:
    details = {by: decided.resp, "Certainty": decided.cert}
    note = decided.note + "." * (decided.note[-1:].isalnum() and any(details.values()))
    sentences = [note, *(f"{name}: {value}." for name, value in details.items() if value)]
    return " ".join(sentences).strip()


def _note(label: str, text: str, is_ead3: bool) -> New:
    if is_ead3:
        return New("didnote", {"label": label}, [text])
    return New("note", {"label": label}, [New("p", content=[text])])


def _processing(decided: Decided) -> New:
    """A kind of note that ArchivesSpace imports. It names the date that it is about."""
    text = f"{_wording(decided)}: {_account(decided, 'Decided by') or 'Decided.'}"
    return New(
        "processinfo", content=[New("head", content=[DECISION_LABEL]), New("p", content=[text])]
    )
