"""Whether the year of a TEI date is an editor's."""

import re

from lxml import etree

from docdater.chronology.written.brackets import year_is_bracketed
from docdater.corpus.reading.formats.tei.decided import is_decided

_QUESTIONED_YEAR = re.compile(r"\d{4}\]?\.? ?[(\[]?\?|\? ?\d{4}|\d\]? ?\(?\?\W*$|^\W*\?")
_CERTAIN = ("high", "1", "1.0", "certain")


def year_is_inferred(date: etree._Element) -> bool:
    """Brackets and question marks show which part is in doubt, so they win over attributes."""
    if is_decided(date) or next(date.iterancestors("supplied"), None) is not None:
        return True
    shown = as_printed(date)
    if re.search(r"[\[?]", shown):
        return year_is_bracketed(shown) or bool(_QUESTIONED_YEAR.search(shown))
    doubt = date.get("cert") or date.get("certainty")
    return bool(date.get("evidence")) or doubt not in (None, *_CERTAIN)


def as_printed(element: etree._Element) -> str:
    """Its text without notes, and with square brackets around what an editor supplied."""
    if element.tag in ("note", "del"):
        return ""
    if element.tag == "choice" and len(element):
        corrected = element.xpath("corr | reg | expan")
        return as_printed((corrected or element)[0])
    text = element.text or ""
    for child in element:
        text += as_printed(child) + (child.tail or "")
    if element.tag == "supplied":
        return f"[{text}]"
    return f" {text}" if element.tag in ("lb", "space", "gap") else text
