"""Finding aids in EAD 2002 and EAD3, with a row for each component."""

import re
from collections.abc import Iterator
from itertools import compress
from urllib.parse import unquote

from lxml import etree

from docdater.chronology.naming import NEW_STYLE, OLD_STYLE
from docdater.chronology.written.undated import marks_a_conjecture, says_undated
from docdater.corpus.marks import DECISION_LABEL, MODEL_RESP, is_models, is_worded_as_models
from docdater.corpus.reading.events import of_the_writing
from docdater.corpus.reading.formats import Row, TableContext
from docdater.corpus.reading.formats.tei.attributes import (
    in_full,
    other_calendar,
)
from docdater.corpus.reading.formats.tei.decided import as_typed

COMPONENTS = ("archdesc", "c", *(f"c{level:02}" for level in range(1, 13)))
_COLUMNS = {"title": "unittitle", "creator": "origination", "container": "container"}
_DATES = etree.XPath(
    "(did//unitdate | did//unitdatestructured)[not(@type = 'bulk' or @unitdatetype = 'bulk')]"
)
_FILES = etree.XPath(
    "(dao | daogrp/daoloc | did//dao | did//daoloc)/@*[local-name() = 'href']", smart_strings=False
)
_UNITS = etree.XPath(
    "did/unitid[not((@type | @localtype)[. = 'aspace_uri' or . = 'ark' or . = 'ark-superseded'])]"
)
_NO_END = re.compile(r"(?:0000|9999)(?:-?\d\d){0,2}")
_APPROXIMATE = re.compile(r"approx|c(?:irc)?a\b", re.IGNORECASE)
_INFERRED = re.compile(r"infer|question|conject|suppl|estim", re.IGNORECASE)


def rows(root: etree._Element, context: TableContext) -> Iterator[Row]:
    yield Row(0, ["id", "identifier", "file", "date", "inferred", "resp", *_COLUMNS])
    for number, component in enumerate(root.iter(*COMPONENTS), 1):
        own_id = component.get("id", "")
        file = unquote(next(iter(_FILES(component)), "")).rpartition("/")[2]
        if key := next(filter(None, map(_text, _UNITS(component))), own_id) or file:
            others = (component.iterfind(f"did/{tag}") for tag in _COLUMNS.values())
            cells = ["; ".join(map(_text, elements)) for elements in others]
            yield Row(number, [key, own_id, file, *_date(component), *cells])
    if calendars := {other_calendar(one) for one in root.iter("unitdate") if _is_foreign(one)}:
        context.notify(f"passed over dates in the calendar {min(calendars)!r}; give them a normal")


def _date(component: etree._Element) -> tuple[str, str, str]:
    """The date, whether it is inferred, and whether it is a model's.

    Dates made for machines win over those for people.
    """
    if decided := decided_in(component):
        return _decided(decided[0])
    every = _DATES(component)
    events = [one.get("datechar") or _label(one) for one in every]
    dates = [one for one in compress(every, of_the_writing(events)) if not _is_foreign(one)]
    dates = [one for one in dates if _normal(one) or not says_undated(_text(one))] or dates
    # In EAD3, a unitdate without a normal form words the structured date beside it.
    structured = [one for one in dates if one.tag == "unitdatestructured" and _normal(one)]
    worded = (_normal(one) or ("" if structured else _in_era(one, _text(one))) for one in dates)
    written = list(filter(None, worded))
    inferred = any(
        _INFERRED.match(one.get("certainty", "")) or marks_a_conjecture(_text(one)) for one in dates
    )
    by_model = any(is_models(one.get("altrender")) for one in dates)
    return "; ".join(dict.fromkeys(written)), str(inferred).lower(), MODEL_RESP * by_model


def decided_in(component: etree._Element) -> list[etree._Element]:
    """An import may drop a date's label, and keep only its wording and the notes on processing."""
    notes = processing_notes(component)
    noted = tuple(_text(note).removeprefix(f"{DECISION_LABEL} ") for note in notes)
    return [
        date
        for date in component.iterfind("did//unitdate")
        if date.get("label") == DECISION_LABEL
        or is_worded_as_models(_text(date))
        or any(note.startswith(f"{_text(date)}: ") for note in noted)
    ]


def processing_notes(component: etree._Element) -> list[etree._Element]:
    """Those on a decided date."""
    return component.xpath("processinfo[normalize-space(head) = $head]", head=DECISION_LABEL)


def _decided(date: etree._Element) -> tuple[str, str, str]:
    """Its ``normal`` is Gregorian, as EAD asks, though catalogues often copy a Julian day there."""
    is_julian, text = date.get("calendar") == "julian", _text(date)
    by_model = is_models(date.get("altrender")) or is_worded_as_models(text)
    typed = text.partition(" (")[0] + OLD_STYLE * is_julian
    ends = date.get("normal", "").split("/")
    normal, converted = (
        _between(_iso(ends[0], style), _iso(ends[-1], style))
        for style in ("", NEW_STYLE * is_julian)
    )
    if normal and as_typed(typed, converted) != typed:
        # It was changed since, or is a month that has not been converted.
        typed = converted if ends[0].lstrip("-").count("-") == 2 else normal
    return typed, "true", MODEL_RESP * by_model


def _label(date: etree._Element) -> str:
    """ArchivesSpace names the event here, in lower case. Others put a caption, such as Date."""
    label = date.get("label", "")
    return label if label.islower() else ""


def _is_foreign(date: etree._Element) -> bool:
    return bool(other_calendar(date)) and date.tag == "unitdate" and not date.get("normal")


def _in_era(date: etree._Element, written: str) -> str:
    is_bce = date.get("era", "").lower().startswith("bc")
    return f"{written} BCE" if is_bce and re.fullmatch(r"\d[\d/ -]*", written) else written


def _normal(date: etree._Element) -> str:
    spans = [_span(one) for one in date.iter("datesingle", "daterange")]
    spans = list(filter(None, spans or [_normal_attribute(date)]))
    # A range has its doubt in its width already.
    is_rough = _APPROXIMATE.match(date.get("certainty", ""))
    return "; ".join(f"ca. {s}" if is_rough and len(set(s.split("/"))) == 1 else s for s in spans)


def _normal_attribute(date: etree._Element) -> str:
    normal = date.get("normal", "").strip()
    if re.fullmatch(r"\d{1,4}(?:/\d{1,4})?", normal) and _in_era(date, normal) != normal:
        return _in_era(date, normal)
    ends = ["" if _NO_END.fullmatch(end.strip()) else end for end in normal.split("/")]
    first, last = _iso(ends[0]), _iso(ends[-1])
    return _between(first, last)


def _span(date: etree._Element) -> str:
    if date.tag == "daterange":
        first, last = (
            _end(date.find("fromdate"), "notbefore"),
            _end(date.find("todate"), "notafter"),
        )
    else:
        first, last = _end(date, "notbefore"), _end(date, "notafter")
    return _between(first, last)


def _between(first: str, last: str) -> str:
    if first == last:
        return first
    return f"{first or '..'}/{last}" if last else f"after {first}"


def _end(date: etree._Element | None, bound: str) -> str:
    if date is None:
        return ""
    if value := date.get(bound) or date.get("standarddate"):
        return _iso(value)
    return "" if date.get("notbefore") or date.get("notafter") else _text(date)


def _iso(value: str, style: str = "") -> str:
    value = value.strip()
    return value if value.isdecimal() and len(value) < 4 else in_full("when-iso", value, style)


def _text(element: etree._Element) -> str:
    return " ".join(" ".join(element.itertext()).split())
