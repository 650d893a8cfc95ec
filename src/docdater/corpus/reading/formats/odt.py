"""OpenDocument text, with tracked changes accepted and without footnotes or comments."""

import io
from zipfile import ZipFile

from odfdo import Document, Element

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Content, damaged_as_error
from docdater.corpus.reading.options import ReadOptions

_CHARACTERS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_PARAGRAPHS = ("text:p", "text:h")
_PASSED_OVER = frozenset(
    {"text:note", "office:annotation", "text:tracked-changes", "text:hidden-text"}
    | {"svg:title", "svg:desc", "office:binary-data", "text:table-of-content"}
)
_HIDDEN_STYLES = "//style:style[style:text-properties/@text:display='none']/@style:name"


def read(data: bytes, options: ReadOptions) -> list[Content]:
    with damaged_as_error("an OpenDocument text"):
        limits.check_unpacked(ZipFile(io.BytesIO(data)), limits.ILLUSTRATED_DOCUMENT)
        body = Document(io.BytesIO(data)).body
        lines = _text(body, set(map(str, body.xpath(_HIDDEN_STYLES)))).split("\0")
    return [Content("\n".join(filter(None, map(str.strip, lines))))]


def _text(element: Element, hidden: set[str]) -> str:
    if element.tag in _CHARACTERS:
        return _CHARACTERS[element.tag]
    if element.tag in _PASSED_OVER or element.get_attribute("text:display") == "none":
        return ""
    if element.get_attribute("text:style-name") in hidden:
        return ""
    pieces = [element.text or ""]
    for child in element.children:
        pieces += _text(child, hidden), child.tail or ""
    text = "".join(pieces)
    return f"\0{text}\0" if element.tag in _PARAGRAPHS else text
