"""What a TEI document records besides its text and date."""

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from docdater.chronology.datelines import read_clue
from docdater.corpus.reading.formats.tei.editorial import within
from docdater.corpus.reading.formats.tei.text import text_of
from docdater.corpus.reading.formats.tei.xpaths import nodes, select

_NAMES = ("persName", "orgName", "name")
_IN_ACTION: dict[str, tuple[str, tuple[str, ...]]] = {
    "sender": ("sent", _NAMES),
    "recipient": ("received", _NAMES),
    "place": ("sent", ("placeName", "settlement")),
}
# Libraries and owners stamp letters too.
_POSTAL = re.compile(r"$|post(?!age)|cancel", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"(?i)(?:letter|brief)\W?_?(?:number|nummer|n[or])?|number|numero")
_CLUES = {
    "postmark": re.compile(
        r"(?i)post.?mark|date.?stamp|poststempel|timbro.?postale|cachet.?postal"
    ),
    "endorsement": re.compile(r"(?i)[ei]ndors|docket|(?:empfangs?|eingangs)vermerk"),
}


def fields_of(root: etree._Element, xpaths: Mapping[str, str]) -> dict[str, str]:
    """The fields that have a value. ``xpaths`` adds to the usual ones, or replaces them."""
    found = dict(_usual(root))
    for name, xpath in xpaths.items():
        # An attribute holds the editor's reading of a postmark, and not what the post office put.
        is_clue = name == "postmark"
        found[name] = select(root, [xpath], "--field") if is_clue else nodes(root, xpath, "--field")
    values = {name: dict.fromkeys(filter(None, map(_value, found[name]))) for name in found}
    return {name: "; ".join(distinct) for name, distinct in values.items() if distinct}


def keys_of(root: etree._Element) -> dict[str, str]:
    """By a correspondent's name, what points to their entry in a register."""
    names = (one for action in root.iter("correspAction") for one in action.iterchildren(*_NAMES))
    pointers = ((one, f"{one.get('key', '')} {one.get('ref', '')}".strip()) for one in names)
    return {_value(name): pointer for name, pointer in pointers if pointer}


def _usual(root: etree._Element) -> Iterator[tuple[str, list[etree._Element]]]:
    actions = list(root.iter("correspAction"))
    for name, (kind, tags) in _IN_ACTION.items():
        chosen = (action for action in actions if action.get("type") == kind)
        yield name, [one for action in chosen for one in action.iterchildren(*tags)]
    marks = [(clue_in(one), one) for one in root.iter("stamp", "note", *_CLUES)]
    for name in _CLUES:
        yield name, [one for kind, one in marks if kind == name]
    numbers = [
        one for one in root.iterfind("teiHeader//idno") if _NUMBER.fullmatch(one.get("type", ""))
    ]
    yield "number", [*numbers, *root.xpath("@n | teiHeader//correspDesc[last() = 1]/@n")][:1]


def clue_in(element: etree._Element) -> str | None:
    """``postmark`` or ``endorsement``, if the element gives one."""
    kind = element.get("type", "")
    if element.tag in ("stamp", "postmark"):
        return "postmark" if _POSTAL.match(kind) else None
    if element.tag == "note" and (
        not kind or next(element.iterancestors("teiHeader"), None) is None
    ):
        return None
    named = kind if element.tag == "note" else element.tag
    return next((name for name, pattern in _CLUES.items() if pattern.search(named)), None)


def _value(node: etree._Element | str) -> str:
    if isinstance(node, str):
        return " ".join(node.split())
    # Outside a transcription, desc only wraps what is described.
    dropped = {one for one in within(node) if one.tag != "desc"}
    whole = _without(node, dropped)
    if not clue_in(node) or node.find(".//date") is None:
        return whole
    # A postal district or an hour is left out where it would be taken for part of the date.
    numbered = (one for one in node.iter("time", "placeName") if _DIGIT.search(text_of(one, set())))
    bare = _without(node, dropped.union(numbered))
    first, second = (date and date.written for date in map(read_clue, (whole, bare)))
    return whole if first == second else bare


def _without(node: etree._Element, dropped: set[etree._Element]) -> str:
    text = text_of(node, dropped.union(node.iterdescendants("supplied")))
    lines = re.sub(r" ?\[[^\[\]]*\]", " ", text).replace(";", ",").splitlines()
    return ", ".join(filter(None, (" ".join(line.split()).strip(",") for line in lines)))
