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
_FRAME = ("opener", "closer", "salute", "dateline", "signed", "postscript")
_AS_WRITTEN = ("sic", "orig", "abbr", "am", "lem")
_MAY_TRANSLATE = ("seg", "cit", "quote", "span", "gloss")
_TYPED_BLOCKS = etree.XPath(
    ".//*[@type or @subtype or @ana or @resp][starts-with(name(), 'div') or self::ab or self::p"
    " or self::lg or self::list or self::table or self::floatingText] | .//argument"
    " | .//div[@xml:id]"
)
# What has left the tree with a division around it is not named again.
_HAS_WORDS = etree.XPath("ancestor::text and .//text()[normalize-space()][not(ancestor::note)]")
_TRANSLATION = re.compile(r"transla|transl$|tradu[czk]|(?:ü|ue)bersetz|vertaling", re.IGNORECASE)
_EDITOR = re.compile(r"#?(?:eds?|editors?|hg|hrsg)\.?", re.IGNORECASE)
_BY_EDITORS = re.compile(
    rf"{_TRANSLATION.pattern}|summar|abstract|regest|[ck]omment|apparat"
    r"|bibliogr|editorial|annotation|remarks|notes$|(?:head|foot|end)-?note|anmerkung|provenance"
    r"|erl(?:ä|ae)uter|(?:ü|ue)berliefer|zusammenfass|r[eé]sum[eé]|riassunt|sommari|samenvatt"
    r"|comentari|synops|^editor|^ed[-_ ]?note",
    re.IGNORECASE,
)
# Alone, any of these may be the text itself.
_VERSION = re.compile(
    r"(?:normali|moderni|regulari|lemmati)[sz]|translit|reading|lesefassung|edited"
    r"|english|german|french|italian|spanish|dutch",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(r"intro|einleitung|inleiding", re.IGNORECASE)
_ORIGINAL = re.compile(
    r"orig(?:inal)?$|diplomati|transcription$|edition$|letter$|brief(?:text)?$", re.IGNORECASE
)


def within(top: etree._Element) -> Iterator[etree._Element]:
    """Notes, deletions, rejected readings, and the parts of dates that an editor supplied."""
    doubtful = ("choice", "app", "supplied", "head", "ref", *_MAY_TRANSLATE)
    for element in top.iterdescendants(*_APPARATUS, *doubtful):
        if element.tag in ("choice", "app"):
            yield from _other_readings(element)
        elif element.tag == "ref":
            yield from [element] * _is_a_notes_mark(element)
        elif element.tag in _MAY_TRANSLATE:
            # One of another type, such as "comment", holds the words that are commented on.
            yield from [element] * bool(_TRANSLATION.search(element.get("type", "")))
        elif element.tag == "head":
            yield from [element] * (element.getparent().get("type") in ("edition", "textpart"))
        elif element.tag == "del":
            yield from [element] * (element.getparent().tag != "restore")
        elif element.tag != "supplied" or _supplies_a_date(element):
            yield element


def _is_a_notes_mark(ref: etree._Element) -> bool:
    is_a_mark = re.fullmatch(r"\W*(?:\d*|[a-z])\W*", "".join(ref.itertext()))
    return "note" in ref.get("type", "").lower() and bool(is_a_mark)


def move_into_body(text: etree._Element, kept: set[etree._Element]) -> None:
    """Some editions put the writer's greeting and dateline into ``front`` and ``back``."""
    body = text.find("body")
    for section in text.iterchildren("front", "back"):
        own = [] if section in kept else list(filter(_frames_a_letter, section))
        for position, element in enumerate(own):
            element.tail = None
            body.insert(position if section.tag == "front" else len(body), element)
        if own and section.tag == "front":
            own[-1].tail, body.text = body.text, None


def _frames_a_letter(element: etree._Element) -> bool:
    """A preface has a dateline too, but also paragraphs of its own, or another type."""
    if element.tag not in DIVISIONS:
        return element.tag in _FRAME
    if kind := element.get("type"):
        return kind.lower() in (
            *_FRAME,
            "greeting",
            "salutation",
            "signature",
            "closing",
            "opening",
        )
    return len(element) > 0 and all(map(_frames_a_letter, element))


def remove_versions(bodies: list[etree._Element], kept: set[etree._Element]) -> list[str]:
    """Of several ``text`` elements, empty and name those that translate or describe another."""
    texts = {body.getparent(): body for body in bodies if kept.isdisjoint([body, body.getparent()])}
    removed = {text: shown for text in texts if (shown := _as_editors(text))}
    if len(removed) == len(bodies):
        return []
    for text in removed:
        del text[:]
    return list(removed.values())


def remove_from(body: etree._Element, kept: set[etree._Element]) -> list[str]:
    """Empty the editors' divisions and struck passages, and name the divisions that had text."""
    _strike_spans(body)
    spared = kept.union(*(one.iterancestors() for one in kept))
    removed = {
        block: shown
        for block in _TYPED_BLOCKS(body)
        if block not in spared and (shown := _as_editors(block))
    }
    kinds = []
    for block, shown in removed.items():
        if _HAS_WORDS(block):
            kinds.append(shown)
        block.text = None
        del block[:]
    return kinds


def _as_editors(block: etree._Element) -> str:
    """Its tag with the attribute that shows it to be an editor's; empty if none does."""
    if block.tag == "argument":
        return "<argument>"
    # The subtype of an edition or a letter may say what the text is about.
    names = ("type",) if _ORIGINAL.match(block.get("type", "")) else ("type", "subtype", "ana")
    found = next((name for name in names if _BY_EDITORS.search(block.get(name, ""))), None)
    if found is None and "type" not in block.attrib and _is_named_as_editors(block.get(XML_ID, "")):
        return f"<{block.tag} xml:id={block.get(XML_ID)!r}>"
    if found is None and "type" in block.attrib and _is_secondary(block, block.get("type")):
        found = "type"
    # An editor who is named on every block has transcribed them, not written them.
    if found is None and _EDITOR.fullmatch(block.get("resp", "")):
        found = "resp" if block.xpath("../*[not(@resp)][normalize-space()]") else None
    return f"<{block.tag} {found}={block.get(found)!r}>" if found else ""


def _is_named_as_editors(name: str) -> bool:
    """An id may hold anything, so it must begin as such a type does, or name a translation."""
    return bool(_BY_EDITORS.match(name) or _TRANSLATION.search(name))


def _is_secondary(block: etree._Element, kind: str) -> bool:
    """Whether it is not the writer's text, to judge by what stands beside it."""
    if block.tag not in DIVISIONS and not _VERSION.match(kind):
        return False
    siblings = block.getparent()
    if kind == "edition":
        # EpiDoc tells a second version from the second text of a stone by its subtype.
        editions = siblings.findall("*[@type='edition']")
        main = next((one for one in editions if one.get("subtype") == "primary"), editions[0])
        return block.get("subtype") != main.get("subtype")
    if kind.lower() in ("version", "fassung"):
        return any(one.get("type") == kind for one in block.itersiblings(preceding=True))
    if _VERSION.match(kind) or _INTRODUCTION.match(kind):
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
