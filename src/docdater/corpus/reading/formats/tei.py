"""TEI: what the author wrote, and when."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from docdater.chronology.written import parse_date
from docdater.corpus.reading.formats import Content
from docdater.corpus.reading.formats.lines import HYPHENS, join_hyphenated
from docdater.errors import DateError, InputError, SettingsError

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

# Neither publicationStmt nor a source's imprint is here: they date an edition.
_HEADER_DATES = (
    "teiHeader//correspAction[@type='sent']/date",
    "teiHeader//sourceDesc//origDate[not(ancestor::physDesc)] | teiHeader//origin//date",
    "teiHeader//creation//date",
    "teiHeader//title[@type='iso-date']",
)
_OWN = "[not(ancestor::note or ancestor::quote or ancestor::floatingText or ancestor::del)]"
_TEXT_DATES = (
    f"(text//docDate{_OWN})[1]",
    f"(text//body//date[ancestor::dateline or parent::opener or parent::closer]{_OWN})[1]",
    # A diary entry opens with its date. One further on is only mentioned.
    f"(text//body//text()[normalize-space()])[1]/ancestor::date{_OWN}",
)


def content(root: etree._Element, exclude: Sequence[str]) -> Content:
    bodies = root.xpath("text//body[not(ancestor::body or ancestor::front or ancestor::back)]")
    if not bodies:
        raise InputError("it is TEI without a <body>; put the transcription in one")
    texts = (text_of(body, {*_editorial(body), *select(body, exclude)}) for body in bodies)
    return Content("\n".join(filter(None, texts)), _date(root))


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


def _date(root: etree._Element) -> str:
    for xpath in _HEADER_DATES:
        if written := "; ".join(filter(None, map(_written, root.xpath(xpath)))):
            return written
    # The author may have written a day without its year, which is no fault of the file.
    in_text = (_written(date) for xpath in _TEXT_DATES for date in root.xpath(xpath))
    return next(filter(_is_date, in_text), "")


def _written(date: etree._Element) -> str:
    def value(*names: str) -> str:
        values = (date.get(name + kind, "").strip() for name in names for kind in ("", "-iso"))
        return next(filter(None, values), "")

    when, first, last = value("when"), value("notBefore", "from"), value("notAfter", "to")
    if when.startswith("--"):
        return ""
    if not (when or first or last):
        return text_of(date, set(date.iter("note")))
    if first and not (when or last):
        return f"after {first}"
    is_doubtful = "low" in (date.get("cert"), date.get("precision"))
    return f"{when}?" if when and is_doubtful else when or f"{first or '..'}/{last}"


def _is_date(written: str) -> bool:
    try:
        return not parse_date(written).undated
    except DateError:
        return False
