"""TEI elements as running text."""

import re
from collections.abc import Container

from lxml import etree

from docdater.corpus.reading.formats.lines import HYPHENS, join_hyphenated

_BLOCKS = frozenset(
    {"p", "ab", "div", "head", "l", "lg", "list", "item", "label", "table", "row", "cell"}
    | {"opener", "closer", "salute", "signed", "dateline", "byline", "postscript", "trailer"}
    | {"address", "addrLine", "sp", "speaker", "stage", "u", "epigraph", "argument", "figure"}
    | {"body", "docDate", "stamp", "postmark", "line", "zone", "surface"}
    | {f"div{level}" for level in range(8)}
)
# Their lines are laid out by the writer, and square brackets in them are an editor's.
_HEADINGS = frozenset({"opener", "closer", "dateline", "docDate", "head", "stamp", "postmark"})
_MADE_OF_PARTS = frozenset({"opener", "closer", "stamp", "postmark", "address"})
# The space between their children only lays out the XML.
_WITHOUT_OWN_TEXT = frozenset({"choice", "subst", "app", "rdgGrp"})
_WHOLE_WORDS = frozenset(
    {"w", "s", "forename", "surname", "roleName", "name", "persName", "orgName", "placeName"}
    | {"settlement", "street", "country", "rs", "date", "time", "num", "mn", "quote", "bibl"}
    | {"postCode", "district", "region", "geogName", "addName", "genName", "nameLink", "title"}
)
_LETTERHEADS = frozenset({"letterhead", "letter-head", "briefkopf"})
_DIVIDER = re.compile("punct|leaf|hedera")
_P4_AS_WRITTEN = {"corr": "sic", "reg": "orig", "expan": "abbr"}
# Private marks: XML cannot hold control characters, so no text contains them.
_BLOCK, _LINE, _PAGE, _NO_BREAK = "\0", "\1", "\2", "\3"
_BREAKS = re.compile(f"[{_LINE}{_PAGE}{_NO_BREAK}][ {_LINE}{_PAGE}{_NO_BREAK}]*")
_BRACKETED = re.compile(r"\[[^\[\]\0]*\]")
_BRACKETED_YEAR = re.compile(r"\[[^\[\]\0]{0,30}(?<!\d)(?:1\d|20)\d\d(?!\d)[^\[\]\0]{0,20}\]")
_HEADING_LINE = re.compile(rf"(?<![{HYPHENS}])(?<![{HYPHENS}]\s){_LINE}")


def text_of(top: etree._Element, dropped: Container[etree._Element]) -> str:
    """One line for each block, with inline elements and divided words joined."""
    text = " ".join(_marked(top, dropped).split())
    if "[" in text:
        text = _BRACKETED_YEAR.sub(" ", text)
    text = _BREAKS.sub(_break, text)
    if _NO_BREAK in text:
        text = re.sub(f"[{HYPHENS}]? ?{_NO_BREAK}", "", text)
    if _PAGE in text:
        # Editions mark a new page wherever it falls, also within a word.
        text = re.sub(rf"{_PAGE}(?<=[^\W\d_].)(?=[a-zß-ÿſ])", "", text).replace(_PAGE, "\n")
    if "\n" in text:
        text = join_hyphenated(text)
    blocks = text.replace("\u00ad", "").split(_BLOCK)
    return "\n".join(filter(None, (" ".join(block.split()) for block in blocks)))


def _break(run: re.Match[str]) -> str:
    """What a run of breaks and spaces amounts to."""
    if _NO_BREAK in run[0]:
        return _NO_BREAK
    return _PAGE if run[0] == _PAGE else "\n"


def _marked(element: etree._Element, dropped: Container[etree._Element]) -> str:
    """Its text, with a private mark for each kind of break."""
    tag = element.tag
    if element in dropped:
        return _in_place_of(element)
    if tag in _P4_AS_WRITTEN and (written := element.get(_P4_AS_WRITTEN[tag])):
        return written
    text = _inside(element, dropped) if len(element) else element.text or ""
    if tag in _HEADINGS:
        text = _HEADING_LINE.sub(_BLOCK, _BRACKETED.sub(" ", text))
    elif tag == "date":
        text = _BRACKETED.sub(" ", text)
    if tag in _BLOCKS or (tag == "seg" and _stands_apart(element)):
        return _BLOCK + text + _BLOCK
    return _opening(element, tag) + text


def _inside(element: etree._Element, dropped: Container[etree._Element]) -> str:
    has_parts = element.tag in _MADE_OF_PARTS or (element.attrib and _is_letterhead(element))
    joint = _BLOCK if has_parts else " " * (element.tag == "dateline")
    is_parted = joint and not _has_own_text(element)
    has_text = element.tag not in _WITHOUT_OWN_TEXT
    pieces = [(element.text or "") * has_text]
    for child in element:
        pieces += _marked(child, dropped), joint if is_parted else (child.tail or "") * has_text
    return "".join(pieces)


def _stands_apart(seg: etree._Element) -> bool:
    """The parts of a letterhead lie side by side, with no space between their elements."""
    is_part = _is_letterhead(seg) or _is_letterhead(seg.getparent())
    return is_part or seg.get("rend") in ("left", "center", "right")


def _is_letterhead(element: etree._Element) -> bool:
    return any(value.lower() in _LETTERHEADS for value in element.values())


def _has_own_text(element: etree._Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(one.tail for one in element)))


def _in_place_of(dropped: etree._Element) -> str:
    """The figures on either side of a supplied part of a date must not become one number."""
    if dropped.tag in _BLOCKS:
        return _BLOCK
    return " " if dropped.tag == "supplied" and not (dropped.text or "").isalpha() else ""


def _opening(element: etree._Element, tag: str) -> str:
    if tag in ("lb", "pb", "cb", "milestone"):
        if element.get("break") == "no" or element.get("type") in ("worddiv", "inWord"):
            return _NO_BREAK
        is_page = tag in ("pb", "cb") or element.get("unit") in ("page", "folio", "column")
        return _PAGE if is_page and element.get("break") != "yes" else _LINE
    if tag in _WHOLE_WORDS:
        before = element.getprevious()
        if before is None or before.tail:
            return ""
        is_stop = before.tag == "pc" and (before.text or "").endswith(tuple(",.;:!?"))
        return " " if before.tag in _WHOLE_WORDS or is_stop else ""
    if tag == "g" and _DIVIDER.search(element.get("type", "") + element.get("ref", "")):
        return " "
    return " " if tag in ("space", "gap") else ""
