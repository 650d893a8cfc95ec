"""Decisions into TEI and CMIF. The transcription is never changed."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain

from lxml import etree

from docdater.corpus.marks import CHECK_NOTE, as_pairs
from docdater.corpus.reading.formats import tei
from docdater.corpus.reading.formats.tei.attributes import other_calendar, wording
from docdater.corpus.reading.formats.tei.dates import header_dates, in_header, sent_dates
from docdater.corpus.reading.formats.tei.decided import decided_in, is_decided, is_note, note_of
from docdater.corpus.reading.formats.tei.editorial import XML_ID
from docdater.corpus.reading.formats.tei.parts import linked_letters
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.labels import is_current
from docdater.corpus.writing.schemas import Leave
from docdater.corpus.writing.tei.markup import DecisionMarkup
from docdater.corpus.writing.tei.relabelling import Labels
from docdater.corpus.writing.xml_copy import New, XmlCopy

REPLACED_NOTE = "replaced-date"

_TIMES = ("when", "notBefore", "notAfter", "from", "to")
_CUSTOM = (*(f"{name}-custom" for name in _TIMES), "datingPoint")
_DATING = (
    *(name + kind for kind in ("", "-iso") for name in _TIMES),
    *("value", "dur", "dur-iso", "period", "exclude", "precision", "evidence", "cert", "resp"),
)


def takes_decisions(root: etree._Element) -> bool:
    """P4 has neither the attributes nor a place for the note."""
    return root.tag in ("TEI", "teiCorpus")


class TeiCopy:
    """Say where each decision goes, and take ``result``."""

    def __init__(self, copy: XmlCopy, leave: Leave, labels: Labels) -> None:
        self._copy, self._markup, self._labels = copy, DecisionMarkup(copy, leave), labels

    def result(self) -> bytes:
        self._markup.declare()
        return self._copy.result()

    def into_documents(
        self, by_part: Mapping[str, Decided], options: ReadOptions, own_element: str | None
    ) -> None:
        """``own_element`` is the XPath by which the edition's dates are read, if it takes one."""
        places = list(tei.places(self._copy.root, options))
        letters = _own_letters(places)
        for part, root, unit in places:
            if (decided := by_part.get(part)) is None:
                continue
            if unit is None:
                self._into_header(root, decided, own_element)
            elif unit in letters and not decided_in(unit):
                self.into_letter(letters[unit], decided)
            else:
                self._into_part(unit, decided)

    def into_letter(self, letter: etree._Element, decided: Decided) -> None:
        """``letter`` is a ``correspDesc``."""
        if dates := sent_dates(letter):
            self._into_dates(dates, decided)
            return
        copy, new = self._copy, self._new(decided, letter)
        if (action := letter.find("correspAction[@type='sent']")) is not None:
            # It holds either paragraphs or names and dates, and never both.
            copy.append([action, *action.xpath("p | ab")][-1], *new)
        elif len(letter):
            copy.insert_before(letter[0], New("correspAction", {"type": "sent"}, new))
        else:
            copy.append(letter, New("correspAction", {"type": "sent"}, new))

    def _new(self, decided: Decided, around: etree._Element) -> list[New]:
        """A date with its note, or only the note of a check."""
        self._drop_checks(around)
        if decided.confirms:
            return [self._markup.check_note(decided)]
        attributes, record = self._markup.decision(decided)
        return [New("date", attributes), self._markup.decision_note(decided, record)]

    def _into_part(self, unit: etree._Element, decided: Decided) -> None:
        self._drop_checks(unit)
        earlier = decided_in(unit)
        if decided.confirms and not earlier:
            self._copy.append_inline(unit, self._markup.check_note(decided))
            return
        attributes, record = self._markup.decision(decided)
        note = self._markup.decision_note(decided, record, New("date", attributes))
        if earlier:
            self._copy.replace(earlier[-1].getparent(), note)
        else:
            self._copy.append_inline(unit, note)

    def _into_header(self, root: etree._Element, decided: Decided, own_element: str | None) -> None:
        """Into the date that would be read, so that the header does not contradict itself."""
        dates = header_dates(root)
        letter = next(filter(_has_actions, root.iterfind("teiHeader//correspDesc")), None)
        named = in_header(root, own_element) if own_element else []
        if not decided.confirms:
            own = (one for one in named if etree.iselement(one) and one not in dates)
            for label in [*own, *(one for one in dates if one.tag == "title")]:
                # Such a date may be nowhere but in its wording.
                if self._labels.keep_up(self._copy, label, decided) and label.tag != "title":
                    reason = f"{decided.note} It was dated: {wording(label)}."
                    decided = decided._replace(note=reason.strip())
        if dates and dates[0].tag != "title":
            self._into_dates(dates, decided)
        elif letter is not None:
            self.into_letter(letter, decided)
        else:
            header = root.find("teiHeader")
            *date, note = self._new(decided, root if header is None else header)
            self._add_creation(root, New("date", date[0].attributes, [note]) if date else note)

    def _add_creation(self, root: etree._Element, new: New) -> None:
        creation = New("creation", content=[new])
        copy, profile = self._copy, New("profileDesc", content=[creation])
        if (found := root.find("teiHeader/profileDesc/creation")) is not None:
            copy.append(found, new)
        elif (found := root.find("teiHeader/profileDesc")) is not None:
            copy.append(found, creation)
        elif (found := root.find("teiHeader/revisionDesc")) is not None:
            copy.insert_before(found, profile)
        elif (found := root.find("teiHeader")) is not None:
            copy.append(found, profile)
        else:
            copy.insert_before(root[0], New("teiHeader", content=[profile]))

    def _into_dates(self, dates: list[etree._Element], decided: Decided) -> None:
        """The one that words the decision takes it, or else the first."""
        chosen = (one for one in dates if is_current(wording(one), decided))
        date = next(chain(filter(is_decided, dates), chosen), dates[0])
        self._drop_checks(date.getparent())
        if decided.confirms and not is_decided(date):
            self._add_notes(dates[-1], self._markup.check_note(decided))
            return
        others = [one for one in dates if one is not date and one.getparent() is date.getparent()]
        attributes, record = self._markup.decision(decided, date)
        notes = [self._markup.decision_note(decided, record)]
        replaced = [_replaced(one) for one in (date, *others)]
        if before := "; ".join(filter(None, map(as_pairs, replaced))):
            notes.append(self._markup.note(REPLACED_NOTE, before))
        self._copy.set(date, dict.fromkeys(replaced[0], "") | attributes)
        is_relabelled = self._labels.keep_up(self._copy, date, decided, others)
        for other, old in zip(others, replaced[1:], strict=True):
            if is_relabelled or not (len(other) or (other.text or "").strip() or other.get(XML_ID)):
                self._copy.remove(other)
            else:
                self._copy.set(other, dict.fromkeys(old, ""))
        if (earlier := note_of(date)) is not None:
            self._copy.replace(earlier, notes[0])
        else:
            self._add_notes(date, *notes)

    def _add_notes(self, date: etree._Element, *notes: New) -> None:
        if date.getparent().tag == "correspAction":
            self._copy.insert_after(date, *notes)
        else:
            # Few of the elements that hold a date may hold a note, but every date may.
            self._copy.append_inline(date, *notes)

    def _drop_checks(self, around: etree._Element) -> None:
        """A later decision takes the place of an earlier one of either kind."""
        for note in (one for one in around.iter("note") if is_note(one, CHECK_NOTE)):
            self._copy.remove(note)


def _replaced(date: etree._Element) -> dict[str, str]:
    """A date in a calendar that does not count our years stays beside the decision."""
    names = _DATING if other_calendar(date) else (*_DATING, *_CUSTOM)
    return {name: value for name, value in date.items() if name in names}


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
