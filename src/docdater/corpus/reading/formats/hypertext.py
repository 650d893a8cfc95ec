"""HTML, as a browser would show it."""

import re

from lxml import etree, html

from docdater.corpus.reading import limits
from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.formats import Content, hocr
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError, SettingsError

_BLOCKS = frozenset(
    {"p", "div", "br", "hr", "li", "dt", "dd", "tr", "td", "th", "caption", "blockquote", "pre"}
    | {"section", "article", "header", "footer", "aside", "address", "figure", "figcaption"}
    | {"ul", "ol", "dl", "table", "center", "summary", *(f"h{level}" for level in range(1, 7))}
    | {"main", "form", "fieldset", "legend", "details", "hgroup", "textarea"}
)
_UNSEEN = frozenset(
    {"head", "title", "script", "style", "template", "noscript", "nav", "del"}
    | {"select", "button", "iframe", "svg"}
)
# A browser shows what follows these, and libxml2 drops it.
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_DECLARED = re.compile(
    rb"""<(?:meta|\?xml)[^>]*(?:charset|encoding)=["']?([\w-]+)""", re.IGNORECASE
)
# The HTML standard reads the label Latin-1 as Windows-1252, and Unicode needs no label.
_NO_NEWS = re.compile(r"utf|iso-?8859-1$|latin-?1$|(?:us-)?ascii", re.IGNORECASE)


def read(data: bytes, options: ReadOptions) -> list[Content]:
    declared = _DECLARED.search(data[:2048])
    label = declared[1].decode() if declared and not _NO_NEWS.match(declared[1].decode()) else None
    try:
        source, notices = decode(data, options.encoding or label)
    except SettingsError:
        if options.encoding:
            raise
        raise InputError(f"it declares the unknown encoding {label!r}; give --encoding") from None
    return [content(parse(source))._replace(notices=notices)]


def parse(source: str) -> etree._Element:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(_END.sub("", source).encode() or b" ", parser)
    # The parser mends what it can, but drops all that follows a limit.
    for error in parser.error_log:
        if re.search("depth|too long|huge|limit", error.message, re.IGNORECASE):
            raise InputError(limits.past_markup_limit(error.message))
    return etree.Element("html") if root is None else root


def content(root: etree._Element) -> Content:
    if hocr.is_hocr(root):
        return Content(hocr.text(root))
    mains = root.xpath(".//main[normalize-space()]")
    blocks = _shown(mains[0] if len(mains) == 1 else root, False).split("\0")
    text = "\n".join(filter(None, (" ".join(block.split()) for block in blocks)))
    return Content(text, left_out=("what lies outside <main>",) * (len(mains) == 1))


def _shown(element: etree._Element, keeps_lines: bool) -> str:
    if element.tag in _UNSEEN or "hidden" in element.attrib:
        return ""
    if _HIDING.search(element.get("style", "")):
        return ""
    keeps_lines |= element.tag == "pre"
    pieces = [element.text or ""]
    for child in element.iterchildren(etree.Element):
        pieces += _shown(child, keeps_lines), child.tail or ""
    text = "".join(pieces).replace("\n", "\0" if keeps_lines else " ")
    return f"\0{text}\0" if element.tag in _BLOCKS else text
