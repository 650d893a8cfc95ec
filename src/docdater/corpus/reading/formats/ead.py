"""Finding aids in EAD 2002 and EAD3, with a row for each component."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from docdater.chronology.written.brackets import year_is_bracketed
from docdater.corpus.marks import DECISION_LABEL, MODEL_RESP, is_models
from docdater.corpus.reading.formats import Row
from docdater.corpus.reading.formats.tei.attributes import in_full

COMPONENTS = ("archdesc", "c", *(f"c{level:02}" for level in range(1, 13)))
_COLUMNS = {"title": "unittitle", "creator": "origination", "container": "container"}
_DATES = etree.XPath(
    "(did//unitdate | did//unitdatestructured)[not(@type = 'bulk' or @unitdatetype = 'bulk')]"
)
_FILES = etree.XPath(
    "(dao | daogrp/daoloc | did//dao | did//daoloc)/@*[local-name() = 'href']", smart_strings=False
)
_APPROXIMATE = re.compile(r"approx|c(?:irc)?a\b", re.IGNORECASE)
_INFERRED = re.compile(r"infer|question|conject|suppl|estim", re.IGNORECASE)


def rows(root: etree._Element) -> Iterator[Row]:
    yield Row(0, ["id", "identifier", "file", "date", "inferred", "resp", *_COLUMNS])
    for number, component in enumerate(root.iter(*COMPONENTS), 1):
        own_id = component.get("id", "")
        units = component.xpath(
            "did/unitid[not(@type = 'aspace_uri' or @localtype = 'aspace_uri')]"
        )
        file = unquote(next(iter(_FILES(component)), "")).rpartition("/")[2]
        if key := next(filter(None, map(_text, units)), own_id) or file:
            others = (component.iterfind(f"did/{tag}") for tag in _COLUMNS.values())
            cells = ["; ".join(map(_text, elements)) for elements in others]
            yield Row(number, [key, own_id, file, *_date(component), *cells])


def _date(component: etree._Element) -> tuple[str, str, str]:
    """The date, whether it is inferred, and whether it is a model's.

    Dates made for machines win over those for people.
    """
    every = _DATES(component)
    every = [one for one in every if one.get("label") == DECISION_LABEL] or every
    made = [one for one in every if one.get("datechar", "creation").lower().startswith("creat")]
    dates = made or every
    written = list(filter(None, map(_normal, dates))) or list(filter(None, map(_text, dates)))
    inferred = any(
        _INFERRED.match(one.get("certainty", "")) or year_is_bracketed(_text(one)) for one in dates
    )
    by_model = any(is_models(one.get("altrender")) for one in dates)
    return "; ".join(dict.fromkeys(written)), str(inferred).lower(), MODEL_RESP * by_model


def _normal(date: etree._Element) -> str:
    spans = [_span(one) for one in date.iter("datesingle", "daterange")]
    ends = filter(None, date.get("normal", "").split("/"))
    # Catalogues often copy a Julian day into "normal". A decision's is converted, as EAD asks.
    is_converted = date.get("label") == DECISION_LABEL and date.get("calendar") == "julian"
    normal = "/".join(_iso(end, " N.S." * is_converted) for end in ends)
    spans = list(filter(None, spans or [normal]))
    # A range has its doubt in its width already.
    is_rough = _APPROXIMATE.match(date.get("certainty", ""))
    return "; ".join(f"ca. {s}" if is_rough and len(set(s.split("/"))) == 1 else s for s in spans)


def _span(date: etree._Element) -> str:
    if date.tag == "daterange":
        first, last = (
            _end(date.find("fromdate"), "notbefore"),
            _end(date.find("todate"), "notafter"),
        )
    else:
        first, last = _end(date, "notbefore"), _end(date, "notafter")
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
    return in_full("when-iso", value.strip(), style)


def _text(element: etree._Element) -> str:
    return " ".join(" ".join(element.itertext()).split())
