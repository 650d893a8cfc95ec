"""Decisions into TEI and CMIF. The transcription is never changed."""

import re
from collections import Counter
from collections.abc import Mapping

from lxml import etree

from docdater.corpus.marks import DECISION_NOTE
from docdater.corpus.reading.formats import tei
from docdater.corpus.reading.formats.tei.dates import IN_HEADER
from docdater.corpus.reading.formats.tei.decided import decided_in, is_decided, note_of
from docdater.corpus.reading.formats.tei.parts import linked_letters
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.spelling import ends, tei_year
from docdater.corpus.writing.xml_copy import New, XmlCopy

REPLACED_NOTE = "replaced-date"

_TIMES = ("when", "notBefore", "notAfter", "from", "to")
_DATING = (
    *(name + kind for kind in ("", "-iso", "-custom") for name in _TIMES),
    *("value", "dur", "dur-iso", "period", "datingMethod", "datingPoint"),
    *("precision", "evidence", "cert", "resp"),
)
_POINTERS = re.compile(r"(?:(?:#|[A-Za-z][\w+.-]*:)[\w/.:#?=&~-]+ ?)+")


def takes_decisions(root: etree._Element) -> bool:
    """P4 has neither the attributes nor a place for the note."""
    return root.tag in ("TEI", "teiCorpus")


def into_documents(copy: XmlCopy, by_part: Mapping[str, Decided], options: ReadOptions) -> None:
    places = list(tei.places(copy.root, options))
    letters = _own_letters(places)
    for part, root, unit in places:
        if (decided := by_part.get(part)) is None:
            continue
        if unit is None:
            _into_header(copy, root, decided)
        elif unit in letters and not decided_in(unit):
            into_letter(copy, letters[unit], decided)
        else:
            _into_part(copy, unit, _note(decided, New("date", _attributes(decided))))


def _into_part(copy: XmlCopy, unit: etree._Element, note: New) -> None:
    if earlier := decided_in(unit):
        copy.replace(earlier[-1].getparent(), note)
    else:
        copy.append_inline(unit, note)


def into_letter(copy: XmlCopy, letter: etree._Element, decided: Decided) -> None:
    """``letter`` is a ``correspDesc``."""
    date, note = New("date", _attributes(decided)), _note(decided)
    action = letter.find("correspAction[@type='sent']")
    if dates := letter.xpath("correspAction[@type='sent']//date[not(ancestor::note)]"):
        _redate(copy, dates, decided)
    elif action is not None:
        # It holds either paragraphs or names and dates, and never both.
        copy.append([action, *action.xpath("p | ab")][-1], date, note)
    elif len(letter):
        copy.insert_before(letter[0], New("correspAction", {"type": "sent"}, [date, note]))
    else:
        copy.append(letter, New("correspAction", {"type": "sent"}, [date, note]))


def _own_letters(
    places: list[tuple[str, etree._Element, etree._Element | None]],
) -> dict[etree._Element, etree._Element]:
    """The ``correspDesc`` of each part of a volume that shares it with no other part."""
    volumes: dict[etree._Element, list[etree._Element]] = {}
    for _, root, unit in places:
        volumes.setdefault(root, []).extend([] if unit is None else [unit])
    linked = {
        unit: letter
        for root, units in volumes.items()
        for unit, letter in zip(units, linked_letters(root, units), strict=True)
        if letter is not None and _has_actions(letter)
    }
    uses = Counter(linked.values())
    return {unit: letter for unit, letter in linked.items() if uses[letter] == 1}


def _has_actions(letter: etree._Element) -> bool:
    return letter.find("correspAction") is not None


def _into_header(copy: XmlCopy, root: etree._Element, decided: Decided) -> None:
    """Into the date that would be read, so that the header does not contradict itself."""
    dates: list[etree._Element] = next(filter(None, (find(root) for find in IN_HEADER)), [])
    letter = next(filter(_has_actions, root.iterfind("teiHeader//correspDesc")), None)
    if dates and dates[0].tag != "title":
        _redate(copy, dates, decided)
    elif letter is not None:
        into_letter(copy, letter, decided)
    else:
        _add_creation(copy, root, New("date", _attributes(decided), [_note(decided)]))


def _add_creation(copy: XmlCopy, root: etree._Element, date: New) -> None:
    creation = New("creation", content=[date])
    profile = New("profileDesc", content=[creation])
    if (found := root.find("teiHeader/profileDesc/creation")) is not None:
        copy.append(found, date)
    elif (found := root.find("teiHeader/profileDesc")) is not None:
        copy.append(found, creation)
    elif (found := root.find("teiHeader/revisionDesc")) is not None:
        copy.insert_before(found, profile)
    elif (found := root.find("teiHeader")) is not None:
        copy.append(found, profile)
    else:
        copy.insert_before(root[0], New("teiHeader", content=[profile]))


def _redate(copy: XmlCopy, dates: list[etree._Element], decided: Decided) -> None:
    """The first takes the decision. The alternatives beside it keep only their wording."""
    date = next(filter(is_decided, dates), dates[0])
    others = [one for one in dates if one is not date and one.getparent() is date.getparent()]
    cleared = dict.fromkeys(_DATING, "")
    notes = [_note(decided)]
    if before := "; ".join(filter(None, map(_dating_of, [date, *others]))):
        notes.append(New("note", {"type": REPLACED_NOTE}, [before]))
    copy.set(date, cleared | _attributes(decided))
    for other in others:
        copy.set(other, cleared)
    if (earlier := note_of(date)) is not None:
        copy.replace(earlier, notes[0])
    elif date.getparent().tag == "correspAction":
        copy.insert_after(date, *notes)
    else:
        # Few of the elements that hold a date may hold a note, but every date may.
        copy.append_inline(date, *notes)


def _dating_of(date: etree._Element) -> str:
    return " ".join(f'{name}="{value}"' for name, value in date.items() if name in _DATING)


def _attributes(decided: Decided) -> dict[str, str]:
    """The plain attributes are Gregorian by definition, so a Julian date is given twice."""
    found = _times(decided, "")
    if decided.calendar == "julian":
        found |= _times(decided, "-custom") | {"datingMethod": "#julian"}
    return found | {"evidence": "conjecture", "cert": decided.cert, "resp": _pointer(decided.resp)}


def _times(decided: Decided, kind: str) -> dict[str, str]:
    first, last = ends(decided.date, decided.calendar, tei_year, convert=not kind)
    if first == last:
        return {f"when{kind}": first}
    return {f"notBefore{kind}": first, f"notAfter{kind}": last}


def _pointer(resp: str) -> str:
    """``resp`` holds pointers, so Ada Lovelace becomes ``#Ada_Lovelace``."""
    if not resp or _POINTERS.fullmatch(resp):
        return resp
    return "#" + re.sub(r"[^\w.-]+", "_", resp.removeprefix("#"))


def _note(decided: Decided, *date: New) -> New:
    attributes = {"type": DECISION_NOTE, "resp": _pointer(decided.resp)}
    return New("note", attributes, [*date, decided.note])
