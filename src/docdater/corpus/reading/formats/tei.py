"""TEI: what the author wrote, and when."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from docdater.corpus.reading.formats import Content
from docdater.corpus.reading.formats.lines import HYPHENS, join_hyphenated
from docdater.corpus.reading.formats.tei_dates import written_date
from docdater.errors import InputError, SettingsError

_EDITORIAL = (
    *("note", "noteGrp", "del", "fw", "figDesc", "desc", "metamark", "index", "interp"),
    *("witDetail", "listPerson", "listPlace", "listOrg", "listEvent", "binaryObject"),
)
_BLOCKS = frozenset(
    {"p", "ab", "div", "head", "l", "lg", "list", "item", "label", "table", "row", "cell"}
    | {"opener", "closer", "salute", "signed", "dateline", "byline", "postscript", "trailer"}
    | {"address", "addrLine", "sp", "speaker", "stage", "u", "epigraph", "argument", "figure"}
    | {"body", *(f"div{level}" for level in range(1, 8))}
)
# The space between their children only lays out the XML.
_WITHOUT_OWN_TEXT = frozenset({"choice", "subst", "app", "rdgGrp"})
_WHOLE_WORDS = frozenset({"w", "s", "forename", "surname", "roleName"})
# Private marks: XML cannot hold control characters, so no text contains them.
_BLOCK, _LINE, _PAGE, _NO_BREAK = "\0", "\1", "\2", "\3"


def content(root: etree._Element, exclude: Sequence[str]) -> Content:
    bodies = root.xpath("text//body[not(ancestor::body or ancestor::front or ancestor::back)]")
    if not bodies:
        raise InputError("it is TEI without a <body>; put the transcription in one")
    texts = (text_of(body, {*_editorial(body), *select(body, exclude)}) for body in bodies)
    return Content("\n".join(filter(None, texts)), written_date(root, _text_of_date))


def select(body: etree._Element, xpaths: Sequence[str]) -> Iterator[etree._Element]:
    """The elements that ``xpaths`` pick. A bare name means that element at any depth."""
    for xpath in xpaths:
        bare = re.sub(r"\btei:(?!:)", "", xpath.strip())
        try:
            found = body.xpath(re.sub(r"(^|\|)\s*(?=[\w*])", r"\1descendant-or-self::*/", bare))
        except (etree.XPathError, ValueError):
            found = None
        if not isinstance(found, list) or not all(map(etree.iselement, found)):
            raise SettingsError(
                f"--tei-exclude {xpath!r} is not an XPath that selects elements; "
                "write one such as //dateline or //div[@type='address']."
            )
        yield from found


def text_of(top: etree._Element, dropped: set[etree._Element]) -> str:
    """One line for each block, with inline elements and divided words joined."""
    text = re.sub(r"\s+", " ", "".join(_pieces(top, dropped)))
    text = re.sub(f"[ {_LINE}{_PAGE}{_NO_BREAK}]+", _gap, text)
    text = re.sub(f"[{HYPHENS}]?{_NO_BREAK}", "", text)
    # Editions mark a new page wherever it falls, also within a word.
    text = re.sub(rf"(?<=[^\W\d_]){_PAGE}(?=[a-zß-ÿſ])", "", text)
    text = join_hyphenated(text.replace(_PAGE, "\n")).replace("\u00ad", "")
    return "\n".join(filter(None, (" ".join(block.split()) for block in text.split(_BLOCK))))


def _gap(run: re.Match[str]) -> str:
    """What a run of spaces and breaks amounts to."""
    if run[0] in (" ", _PAGE):
        return run[0]
    if _NO_BREAK in run[0]:
        return _NO_BREAK
    return "\n" if run[0].strip(" ") else " "


def _pieces(element: etree._Element, dropped: set[etree._Element]) -> Iterator[str]:
    edge = _BLOCK if element.tag in _BLOCKS else ""
    yield edge + _opening(element)
    if element not in dropped:
        has_text = element.tag not in _WITHOUT_OWN_TEXT
        yield (element.text or "") * has_text
        for child in element:
            yield from _pieces(child, dropped)
            yield (child.tail or "") * has_text
    yield edge


def _opening(element: etree._Element) -> str:
    if element.tag in ("lb", "pb", "cb"):
        if element.get("break") == "no":
            return _NO_BREAK
        return _LINE if element.tag == "lb" or element.get("break") == "yes" else _PAGE
    if element.tag in _WHOLE_WORDS:
        before = element.getprevious()
        follows_word = before is not None and not before.tail and before.tag in _WHOLE_WORDS
        return " " if follows_word else ""
    return " " if element.tag == "space" else ""


def _editorial(body: etree._Element) -> Iterator[etree._Element]:
    yield from body.iter(*_EDITORIAL)
    # The author's spelling dates a text, and the editor's correction does not.
    for parent in body.iter("choice", "app"):
        readings = list(parent.iterchildren(etree.Element))
        own = [one for one in readings if one.tag in ("sic", "orig", "abbr", "am", "lem")]
        yield from (one for one in readings if one is not (own or readings)[0])


def _text_of_date(date: etree._Element) -> str:
    return text_of(date, set(date.iter("note")))
