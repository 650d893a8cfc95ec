"""Word documents, with tracked changes accepted and without headers, notes or hidden text."""

import io
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

import docx
from docx.oxml.ns import qn
from lxml import etree

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Content, damaged_as_error
from docdater.corpus.reading.options import ReadOptions

_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# A text box is stored a second time as a Fallback, and pPr lists tab stops as tabs.
_PASSED_OVER = frozenset({"del", "moveFrom", "Fallback", "pPr"})


def read(data: bytes, options: ReadOptions) -> list[Content]:
    with damaged_as_error("a Word document"):
        limits.check_unpacked(ZipFile(io.BytesIO(data)), limits.ILLUSTRATED_DOCUMENT)
        document = docx.Document(io.BytesIO(data))
        hidden = _hidden_runs(document)
        text = "".join(_pieces(document.element.body, hidden))
    return [Content(text, left_out=("hidden text",) * bool(hidden))]


def _pieces(parent: etree._Element, hidden: set[etree._Element]) -> Iterator[str]:
    # Paragraph.text would miss tracked insertions, content controls and text boxes.
    for element in parent.iterchildren(etree.Element):
        name = etree.QName(element).localname
        if name == "t":
            yield element.text or ""
        elif name not in _PASSED_OVER and element not in hidden:
            yield from _pieces(element, hidden)
            yield _CHARACTERS.get(name, "")


def _hidden_runs(document: Any) -> set[etree._Element]:
    """A run is hidden by its own mark, or else by its style or its paragraph's."""
    styles = _hidden_styles(document.styles.element)
    hidden = set()
    for run in document.element.body.iter(qn("w:r")):
        own = _vanishes(run)
        if own is None and styles:
            own = not styles.isdisjoint(
                [run.style, *run.xpath("ancestor::w:p[1]/w:pPr/w:pStyle/@w:val")]
            )
        if own:
            hidden.add(run)
    return hidden


def _hidden_styles(styles: Any) -> set[str]:
    hidden = {style.styleId for style in styles.style_lst if _vanishes(style)}
    heirs = [style for style in styles.style_lst if _vanishes(style) is None]
    while more := {style.styleId for style in heirs if style.basedOn_val in hidden} - hidden:
        hidden |= more
    return hidden


def _vanishes(element: Any) -> bool | None:
    mark = element.find(f"{qn('w:rPr')}/{qn('w:vanish')}")
    return None if mark is None else mark.val
