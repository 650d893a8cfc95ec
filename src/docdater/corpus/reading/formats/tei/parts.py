"""The several documents of one file: a corpus, nested TEI, or a volume of letters or entries."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from docdater.corpus.reading.formats.tei.dates import has_dateline
from docdater.corpus.reading.formats.tei.editorial import DIVISIONS, XML_ID
from docdater.corpus.reading.formats.tei.xpaths import select

_DOCUMENTS = ("TEI", "TEI.2")
_UNIT = re.compile(
    r"(?:(?:diary|journal)[-_ ]?)?(?:entry|day)|letter|postcard|telegram|document|charter"
    r"|brief|(?:tagebuch)?eintrag|lettera|lettre|carta|epistola",
    re.IGNORECASE,
)
_APPENDAGE = re.compile(
    r"post-?scri|ps$|nachschrift|enclos|attach|beilage|envelope|address", re.IGNORECASE
)
"""It may bear a date of its own, and is still part of its letter."""
_POINTERS = ("decls", "corresp", "ana", "sameAs", "key", "ref")


def nested(root: etree._Element) -> list[tuple[str, etree._Element]]:
    """Each TEI element as a tree of its own, with its name within the file."""
    inner = list(root.iterdescendants(*_DOCUMENTS))
    found = []
    for name, tei in reversed(list(zip(names(inner), inner, strict=True))):
        found.append((name, deepcopy(tei)))
        tei.getparent().remove(tei)
    return [("", root), *reversed(found)]


def units(
    root: etree._Element, bodies: list[etree._Element], xpath: str | None
) -> list[etree._Element]:
    """The letters or entries of a volume; none if it is one document."""
    if xpath:
        found = _outermost(select(root, [xpath], "--tei-split"))
        return [] if found in ([root], [root.find("text")], bodies[:1]) else found
    is_letter = len(list(root.iter("correspDesc"))) == 1
    if is_letter or bodies[0].find("div[@type='edition']") is not None:
        return []
    if len(bodies) > 1:
        return [body.getparent() for body in bodies]
    divisions = list(bodies[0].iter(*DIVISIONS))
    typed = _outermost([one for one in divisions if _UNIT.fullmatch(one.get("type", ""))])
    if len(typed) > 1:
        return _with_dated(typed, divisions)
    inserted = _outermost(list(bodies[0].iter("floatingText")))
    if len(inserted) > 1 and 2 * sum(map(_letters, inserted)) > _letters(bodies[0]):
        return inserted
    dated = _dated(bodies[0]) if len(divisions) > 1 else []
    return _with_undated(dated, divisions) if len(dated) > 1 else []


def names(elements: list[etree._Element]) -> list[str]:
    """Ids or numbers from the file stay the same when it grows, which positions do not."""
    own = [one.get(XML_ID) or one.get("id") or one.get("n") for one in elements]
    found = [name or str(position) for position, name in enumerate(own, 1)]
    counts = Counter(found)
    return [name if counts[name] == 1 else f"{name}-{n}" for n, name in enumerate(found, 1)]


def each_alone(root: etree._Element, units: list[etree._Element]) -> Iterator[etree._Element]:
    """A TEI for each unit, whose header holds only the ``correspDesc`` that belongs to it."""
    for unit, letter in zip(units, linked_letters(root, units), strict=True):
        tei, copy = etree.Element("TEI"), deepcopy(unit)
        copy.tail = None
        own = copy.findall(".//correspDesc") if letter is None else [deepcopy(letter)]
        etree.SubElement(tei, "teiHeader").extend(own)
        if copy.find("body") is not None:
            copy.tag = "text"
            tei.append(copy)
        else:
            # The dates of a quotation or an enclosure are its own once it is a document.
            copy.tag = "div" if copy.tag in ("quote", "note") else copy.tag
            if copy.get("type") == "enclosure":
                del copy.attrib["type"]
            etree.SubElement(etree.SubElement(tei, "text"), "body").append(copy)
        yield tei


def linked_letters(
    root: etree._Element, units: list[etree._Element]
) -> list[etree._Element | None]:
    """For each unit, the header's ``correspDesc`` that describes it."""
    letters = {key: one for one in root.iterfind("teiHeader//correspDesc") for key in _keys(one)}
    return [next((letters[key] for key in _keys(unit) if key in letters), None) for unit in units]


def lack_links(root: etree._Element, units: list[etree._Element]) -> bool:
    described = root.find("teiHeader//correspDesc") is not None
    return described and all(letter is None for letter in linked_letters(root, units))


def leave_text(bodies: list[etree._Element], units: list[etree._Element]) -> bool:
    """Whether any words lie outside the units."""
    inside = (one for unit in units for one in unit.findall("body") or [unit])
    return sum(map(_letters, bodies)) > sum(map(_letters, inside))


def _letters(element: etree._Element) -> int:
    return len("".join("".join(element.itertext()).split()))


def _keys(element: etree._Element) -> list[str]:
    """Its id and all that it points to, since the link may run either way."""
    values = [element.get(name, "") for name in (XML_ID, *_POINTERS)]
    return [key.removeprefix("#") for value in values for key in value.split()]


def _dated(parent: etree._Element) -> list[etree._Element]:
    """A dated division is one document, unless it holds several, as a year of a diary does."""
    found = []
    for division in parent.iterchildren(*DIVISIONS):
        if _APPENDAGE.match(division.get("type", "")):
            continue
        inner = _dated(division)
        is_one = len(inner) < 2 and has_dateline(division)
        only_heads = inner and all(child.tag in ("head", "pb", *DIVISIONS) for child in division)
        found += [division] if is_one and not only_heads else inner
    return found


def _with_dated(
    typed: list[etree._Element], divisions: list[etree._Element]
) -> list[etree._Element]:
    """A dated division among letters is a document too, whatever the edition calls its kind."""
    known, parents = set(typed), {one.getparent() for one in typed}
    above = {ancestor for one in typed for ancestor in one.iterancestors()}

    def is_another(one: etree._Element) -> bool:
        is_beside = one.getparent() in parents and one not in above
        return is_beside and not _APPENDAGE.match(one.get("type", "")) and has_dateline(one)

    return [one for one in divisions if one in known or is_another(one)]


def _with_undated(
    dated: list[etree._Element], divisions: list[etree._Element]
) -> list[etree._Element]:
    """The undated letters of a volume stand beside the dated ones, under the same type."""
    places = {(one.getparent(), one.get("type")) for one in dated}
    above = {ancestor for one in dated for ancestor in one.iterancestors()}
    beside = (one for one in divisions if (one.getparent(), one.get("type")) in places)
    return [one for one in beside if one not in above]


def _outermost(elements: list[etree._Element]) -> list[etree._Element]:
    every = set(elements)
    return [one for one in elements if every.isdisjoint(one.iterancestors())]
