"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

import math
import re
from collections.abc import Iterator

from lxml import etree

from docdater.corpus.reading.formats.lines import join_blocks


def text(root: etree._Element) -> str:
    order = [name for group in root.iter("ReadingOrder") for name in _reading_order(group)]
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(order))}

    def rank(region: etree._Element) -> tuple[float, float]:
        """A region that the order omits goes with the region around it, or else last."""
        names = (around.get("id") for around in (region, *region.iterancestors()))
        listed = next((ranks[name] for name in names if name in ranks), math.inf)
        return listed, _index(region) if region.getparent().tag == "Page" else math.inf

    return join_blocks(map(_lines, sorted(root.iter("TextRegion", "TableCell"), key=rank)))


def _reading_order(group: etree._Element) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for member in sorted(group, key=_index):
        yield from _reading_order(member)


def _lines(region: etree._Element) -> list[str]:
    """A region repeats the text of its lines, and a line that of its words."""
    lines = [
        _reading(line) or " ".join(map(_reading, line.iterfind("Word")))
        for line in sorted(region.iterfind("TextLine"), key=_index)
    ]
    if any(lines) or region.find("TextRegion") is not None:
        return lines
    return _reading(region).splitlines()


def _reading(element: etree._Element) -> str:
    """Of several readings, the standard prefers the one with the lowest index."""
    readings = sorted(element.iterfind("TextEquiv"), key=_index)
    texts = (one.findtext("Unicode") or one.findtext("PlainText") or "" for one in readings)
    return next(filter(None, map(str.strip, texts)), "")


def _index(element: etree._Element) -> float:
    custom = re.search(r"readingOrder\s*\{\s*index:\s*(\d+)", element.get("custom", ""))
    index = element.get("index") or (custom[1] if custom else "")
    return float(index) if index.isdecimal() else math.inf
