"""The attributes and the notes that say a decision in TEI."""

import re
from collections.abc import Mapping

from lxml import etree

from docdater.chronology.days import Calendar
from docdater.chronology.naming import OLD_STYLE
from docdater.corpus.marks import CHECK_NOTE, DECISION_NOTE, MODEL_RESP, is_models, with_record
from docdater.corpus.reading.formats.tei.attributes import (
    calendar_named,
    other_calendar,
)
from docdater.corpus.reading.formats.tei.editorial import XML_ID
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.schemas import Leave, Markup
from docdater.corpus.writing.spelling import converted, ends, tei_year
from docdater.corpus.writing.xml_copy import New, XmlCopy

_POINTERS = re.compile(r"(?:(?:#|[A-Za-z][\w+.-]*:)[\w/.:#?=&~-]+ ?)+")
_DECLARATION = Markup("respStmt")


def refused_by_cmif(markup: Markup) -> bool:
    """Its dates have the plain attributes, ``evidence``, and no certainty but ``low``."""
    return markup.name not in ("type", "evidence") and markup[1:] != ("cert", "low")


class DecisionMarkup:
    """For one file. What may not be an attribute there moves into the note."""

    def __init__(self, copy: XmlCopy, leave: Leave) -> None:
        self._copy, self._leave = copy, leave
        self._titles = copy.root.find(".//teiHeader//titleStmt")
        self._ids = set(copy.root.xpath("//@xml:id", smart_strings=False))
        self._people = {
            " ".join("".join(named.itertext()).split()): one.get(XML_ID)
            for one in copy.root.xpath("//teiHeader//*[@xml:id]")
            for named in (one, *one.xpath("self::respStmt/*[self::name or self::persName]"))
            if one.tag in ("respStmt", "editor", "name", "persName", "principal")
        }
        self._declared: list[New] = []

    def decision(
        self, decided: Decided, date: etree._Element | None = None
    ) -> tuple[dict[str, str], dict[str, str]]:
        """The attributes of its date, which may be there already, and the record for its note."""
        tag, own = ("date", {}) if date is None else (date.tag, dict(date.attrib))
        custom = _custom_times(decided, date)
        wanted = {
            **custom,
            "precision": "low" * ("~" in decided.doubts),
            "evidence": "conjecture",
            "cert": decided.cert or "low" * ("?" in decided.doubts),
        }
        given, record = self._parted(tag, wanted, own)
        # An edition that dates by -custom alone, as EpiDoc does, gets nothing else.
        is_custom = bool(custom) and date is not None and _has_only_custom(date)
        if not is_custom or not record.keys().isdisjoint(custom):
            is_twice = "datingMethod" in custom
            given = _times(decided, "gregorian" if is_twice else decided.calendar, "") | given
        if decided.stated:
            style = OLD_STYLE if decided.calendar == "julian" else ""
            record = {"date": decided.cell + style * ("datingMethod" in custom)} | record
        if pointer := self._pointer(tag, decided.resp):
            return given | {"resp": pointer}, record
        return given, record | {"resp": decided.resp}

    def decision_note(self, decided: Decided, record: Mapping[str, str], *date: New) -> New:
        usual = "A model's answer, which no person has checked." if is_models(decided.resp) else ""
        usual = usual or (f"Decided by {decided.resp}." if decided.resp else "A decided date.")
        resp = {"resp": self._pointer("note", decided.resp)}
        text = decided.note or usual * (not record.get("resp"))
        return self.note(DECISION_NOTE, text, resp, record, *date)

    def check_note(self, decided: Decided) -> New:
        checked = f"Checked by {decided.resp}." if decided.resp else "Checked."
        given, record = self._parted("note", {"cert": decided.cert}, {})
        given["resp"] = self._pointer("note", decided.resp)
        return self.note(CHECK_NOTE, f"{checked} {decided.note}".strip(), given, record)

    def note(
        self,
        kind: str,
        text: str,
        attributes: Mapping[str, str] | None = None,
        record: Mapping[str, str] | None = None,
        *inside: New,
    ) -> New:
        given, refused = self._parted("note", {"type": kind}, {})
        worded = with_record(text, refused | dict(record or {})).strip()
        return New("note", given | dict(attributes or {}), [*inside, worded])

    def declare(self) -> None:
        """Add the targets of the pointers that were written."""
        if self._declared:
            self._copy.append(self._titles, *self._declared)

    def _parted(
        self, tag: str, wanted: Mapping[str, str], own: Mapping[str, str]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """Those that may be attributes, and the others."""
        given, refused = {}, {}
        for name, value in wanted.items():
            markup = Markup(tag, name, "" if name.endswith("-custom") else value)
            if value and (own.get(name) == value or self._leave.allows(markup)):
                given[name] = value
            elif value:
                refused[name] = value
        return given, refused

    def _pointer(self, tag: str, resp: str) -> str:
        """Ada Lovelace becomes ``#Ada_Lovelace``, unless the header has an id for her."""
        if not resp or not self._leave.allows(Markup(tag, "resp")):
            return ""
        if _POINTERS.fullmatch(resp):
            pointers = resp.split()
            names = {one[1:]: one[1:] for one in pointers if one.startswith("#")}
        else:
            names = {self._people.get(resp) or _as_id(resp): resp}
            pointers = [f"#{key}" for key in names]
        if not (new := {key: name for key, name in names.items() if key not in self._ids}):
            return " ".join(pointers)
        is_nameable = self._titles is not None and all(key == _as_id(key) for key in new)
        if not (is_nameable and self._leave.allows(_DECLARATION)):
            return ""
        self._ids.update(new)
        for key, name in new.items():
            role = (
                "Estimated dates, which no person has checked"
                if f"#{key}" == MODEL_RESP
                else "Dating"
            )
            content = [New("resp", content=[role]), New("name", content=[name])]
            self._declared.append(New("respStmt", {"xml:id": key}, content))
        return " ".join(pointers)


def _as_id(name: str) -> str:
    key = re.sub(r"[^\w.-]+", "_", name.removeprefix("#"))
    return key if re.match(r"[^\W\d]", key) else f"_{key}"


def _has_only_custom(date: etree._Element) -> bool:
    times = [name for name in date.attrib if re.match("when|notBefore|notAfter|from|to", name)]
    return all(name.endswith("-custom") for name in times) and bool(
        times or date.get("datingMethod")
    )


def _custom_times(decided: Decided, date: etree._Element | None) -> dict[str, str]:
    """The plain attributes are Gregorian by definition, so a Julian date is given twice."""
    if date is not None and other_calendar(date) and "datingMethod" in date.attrib:
        return {}
    method = "" if date is None else date.get("datingMethod", "")
    if calendar := calendar_named(method):
        return _times(decided, calendar, "-custom") | {"datingMethod": method}
    if date is not None and _has_only_custom(date):
        return _times(decided, decided.calendar, "-custom")
    if decided.calendar == "julian":
        return _times(decided, "julian", "-custom") | {"datingMethod": "#julian"}
    return {}


def _times(decided: Decided, calendar: Calendar, kind: str) -> dict[str, str]:
    first, last = ends(converted(decided.outer, decided.calendar, calendar), calendar, tei_year)
    if first == last:
        return {f"when{kind}": first}
    return {f"notBefore{kind}": first, f"notAfter{kind}": last}
