"""The parts of a transcription that are not the writer's text."""

import re
from collections.abc import Iterator

from lxml import etree

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
DIVISIONS = ("div", *(f"div{level}" for level in range(8)))
_APPARATUS = (
    *("note", "noteGrp", "del", "fw", "figDesc", "desc", "metamark", "index", "interp", "ex"),
    *("witDetail", "listPerson", "listPlace", "listOrg", "listEvent", "binaryObject"),
    *("listBibl", "listApp", "listWit", "correspDesc", "include"),
)
_AS_WRITTEN = ("sic", "orig", "abbr", "am", "lem")
_TYPED_BLOCKS = etree.XPath(
    ".//*[@type][starts-with(name(), 'div') or self::ab or self::p or self::lg]"
)
# What has left the tree with a division around it is not named again.
_HAS_WORDS = etree.XPath("ancestor::body and .//text()[normalize-space()][not(ancestor::note)]")
_BY_EDITORS = re.compile(
    r"transla|tradu[czk]|(?:ü|ue)bersetz|vertaling|summar|abstract|regest|[ck]omment|apparat"
    r"|bibliogr|editorial|annotation|remarks|notes$|anmerkung|provenance",
    re.IGNORECASE,
)
_VERSION = re.compile(
    r"(?:normali|moderni|regulari|lemmati)[sz]|translit|reading|lesefassung|edited", re.IGNORECASE
)
_ORIGINAL = re.compile(r"orig(?:inal)?$|diplomati|transcription$|edition$", re.IGNORECASE)


def within(top: etree._Element) -> Iterator[etree._Element]:
    """Notes, deletions, rejected readings, and the parts of dates that an editor supplied."""
    for element in top.iterdescendants(*_APPARATUS, "choice", "app", "supplied", "head"):
        if element.tag in ("choice", "app"):
            yield from _other_readings(element)
        elif element.tag == "head":
            yield from [element] * (element.getparent().get("type") in ("edition", "textpart"))
        elif element.tag != "supplied" or _supplies_a_date(element):
            yield element


def remove_from(body: etree._Element, kept: set[etree._Element]) -> list[str]:
    """Empty the editors' divisions and struck passages, and name the divisions that had text."""
    _strike_spans(body)
    spared = kept.union(*(one.iterancestors() for one in kept))
    removed = [
        block
        for block in _TYPED_BLOCKS(body)
        if block not in spared and _is_editors(block, block.get("type"))
    ]
    kinds = []
    for block in removed:
        if _HAS_WORDS(block):
            kinds.append(f"<{block.tag} type={block.get('type')!r}>")
        block.text = None
        del block[:]
    return kinds


def _is_editors(block: etree._Element, kind: str) -> bool:
    if _BY_EDITORS.search(kind):
        return True
    if block.tag not in DIVISIONS and not _VERSION.match(kind):
        return False
    siblings = block.getparent()
    if kind == "edition":
        # EpiDoc tells a second version from the second text of a stone by its subtype.
        editions = siblings.findall("*[@type='edition']")
        main = next((one for one in editions if one.get("subtype") == "primary"), editions[0])
        return block.get("subtype") != main.get("subtype")
    if _VERSION.match(kind):
        return any(_ORIGINAL.match(one.get("type", "")) for one in siblings)
    return siblings.tag == "body" and siblings.find("div[@type='edition']") is not None


def _strike_spans(body: etree._Element) -> None:
    """A ``delSpan`` deletes all up to the element that it points to, across any others."""
    if next(body.iter("delSpan"), None) is None:
        return
    ahead = {f"#{name}" for name in body.xpath(".//@xml:id")}
    awaited: set[str] = set()
    for event, element in etree.iterwalk(body, events=("start", "end")):
        if event == "end":
            passed = {f"#{element.get(XML_ID)}"}
            ahead -= passed
            awaited -= passed
        elif element.tag == "delSpan":
            awaited |= ahead & {element.get("spanTo")}
        if awaited:
            setattr(element, "text" if event == "start" else "tail", None)


def _other_readings(parent: etree._Element) -> list[etree._Element]:
    """The author's spelling dates a text, and the editor's correction does not."""
    readings = [one for one in parent if one.tag not in (*_APPARATUS, "wit")]
    own = [one for one in readings if one.tag in _AS_WRITTEN]
    others = [one for one in parent if one not in (own or readings)[:1]]
    groups = (one for one in parent if one.tag == "rdgGrp" and one not in others)
    return others + [other for group in groups for other in _other_readings(group)]


def _supplies_a_date(supplied: etree._Element) -> bool:
    """Other restorations stay, since they mend the writer's words."""
    around = {element.tag for element in supplied.iterancestors()}
    if around & {"date", "docDate"} or supplied.xpath(".//date | .//dateline | .//docDate"):
        return True
    text = "".join(supplied.itertext())
    if around & {"dateline", "opener", "closer", "head"} and not around & {"salute", "signed"}:
        return not (text.isalpha() and len(text) < 3)
    return any(map(str.isdigit, text))
