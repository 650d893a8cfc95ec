"""ALTO, the output of OCR."""

from itertools import groupby

from lxml import etree

from docdater.corpus.reading.formats.lines import HYPHENS, join_blocks


def text(root: etree._Element) -> str:
    words = _words(root)
    blocks = groupby(root.iter("TextLine"), key=lambda line: line.getparent())
    return join_blocks((_line(line, words) for line in block) for _, block in blocks)


def _words(root: etree._Element) -> dict[etree._Element, str]:
    """What each String adds. Both halves of a divided word record all of it; the first gives it."""
    words = {}
    is_given = False
    for string in root.iter("String"):
        half, whole = string.get("SUBS_TYPE"), string.get("SUBS_CONTENT")
        if half == "HypPart2" and is_given:
            words[string] = ""
        elif half == "HypPart1" and whole:
            words[string] = whole
        else:
            following = string.getnext()
            is_divided = half == "HypPart1" or (following is not None and following.tag == "HYP")
            content = string.get("CONTENT", "")
            words[string] = f"{content.rstrip(HYPHENS)}-" if is_divided else content
        is_given = half == "HypPart1" and bool(whole)
    return words


def _line(line: etree._Element, words: dict[etree._Element, str]) -> str:
    return " ".join(words[string] for string in line.iter("String"))
