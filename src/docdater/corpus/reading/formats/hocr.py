"""hOCR, the HTML that Tesseract and other OCR programs write."""

from itertools import groupby

from lxml import etree

from docdater.corpus.reading.formats.lines import join_blocks

_LINES = frozenset({"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"})
_WORDS = frozenset({"ocrx_word", "ocr_word"})


def is_hocr(root: etree._Element) -> bool:
    return bool(_outermost(root, _LINES | _WORDS))


def text(root: etree._Element) -> str:
    lines = _outermost(root, _LINES | _WORDS)
    blocks = groupby(lines, key=lambda line: line.getparent())
    return join_blocks(map(_line, block) for _, block in blocks)


def _line(line: etree._Element) -> str:
    words = _outermost(line, _WORDS)
    if not words:
        return " ".join(_best_reading(line).split())
    # A word may be laid out as one element for each letter.
    return " ".join("".join(_best_reading(word).split()) for word in words)


def _best_reading(element: etree._Element) -> str:
    """Readings that the OCR rejected stand in ``del``, or among a letter's choices."""
    rejected = "ancestor::del or ancestor::*[starts-with(@id, 'lstm_choices')]"
    return "".join(element.xpath(f".//text()[not({rejected})]"))


def _outermost(parent: etree._Element, classes: frozenset[str]) -> list[etree._Element]:
    found = []
    for child in parent.iterchildren(etree.Element):
        is_one = classes.intersection(child.get("class", "").split())
        inner = _outermost(child, classes & _LINES if is_one else classes)
        found += inner or [child] * bool(is_one)
    return found
