"""Word documents, with tracked changes accepted and without headers, footnotes or comments."""

import io
from collections.abc import Iterator
from zipfile import ZipFile

import docx
from lxml import etree

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Content, damaged_as_error
from docdater.corpus.reading.options import ReadOptions

_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# A text box is stored a second time as a Fallback, and pPr lists tab stops as tabs.
_PASSED_OVER = frozenset({"del", "moveFrom", "Fallback", "pPr"})


def read(data: bytes, options: ReadOptions) -> Content:
    with damaged_as_error("a Word document"):
        limits.check_unpacked(ZipFile(io.BytesIO(data)), limits.ILLUSTRATED_DOCUMENT)
        return Content("".join(_pieces(docx.Document(io.BytesIO(data)).element.body)))


def _pieces(parent: etree._Element) -> Iterator[str]:
    # Paragraph.text would miss tracked insertions, content controls and text boxes.
    for element in parent.iterchildren(etree.Element):
        name = etree.QName(element).localname
        if name == "t":
            yield element.text or ""
        elif name not in _PASSED_OVER:
            yield from _pieces(element)
            yield _CHARACTERS.get(name, "")
