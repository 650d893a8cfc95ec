"""The merged cells of an OpenDocument sheet, which calamine does not list."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from docdater.corpus.reading.formats.cells import Merged

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def merged_cells(path: Path, sheet: str) -> list[Merged]:
    merged: list[Merged] = []
    top = 0
    with ZipFile(path) as archive, archive.open("content.xml") as xml:
        for _, row in etree.iterparse(xml, tag=f"{_TABLE}table-row", resolve_entities=False):
            if next(row.iterancestors(f"{_TABLE}table")).get(f"{_TABLE}name") == sheet:
                merged += _starting_in(row, top)
                top += _number(row, "rows-repeated")
            row.clear()
    return merged


def _starting_in(row: etree._Element, top: int) -> Iterator[Merged]:
    column = 0
    for cell in row.iterchildren(etree.Element):
        if (height := _number(cell, "rows-spanned")) > 1:
            yield (top, column), (top + height - 1, column)
        column += _number(cell, "columns-repeated")


def _number(element: etree._Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))
