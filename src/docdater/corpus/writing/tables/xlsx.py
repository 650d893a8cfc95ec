"""Text cells into one sheet of an XLSX file, whose other parts are copied.

Saving through openpyxl would drop the stored value of every formula, and some charts and images.
"""

import posixpath
from collections.abc import Callable, Mapping
from pathlib import Path
from zipfile import ZipFile

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from docdater.corpus.writing.xml_copy import legal
from docdater.errors import InputError

_LONGEST_CELL = 32_767


def write_xlsx_cells(
    source: Path, target: Path, sheet: str, cells: Mapping[int, Mapping[int, str]]
) -> None:
    """``cells`` goes by row, counted from 1, and by place, counted from 0."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        part = _part_of(old, sheet)
        for member in old.infolist():
            data = old.read(member)
            new.writestr(member, _with_cells(data, cells) if member.filename == part else data)


def _part_of(archive: ZipFile, sheet: str) -> str:
    workbook = _parsed(archive.read("xl/workbook.xml"))
    (key,) = workbook.xpath("*/*[local-name()='sheet'][@name=$s]/@*[local-name()='id']", s=sheet)
    relations = _parsed(archive.read("xl/_rels/workbook.xml.rels"))
    (path,) = relations.xpath("*[@Id=$key]/@Target", key=key)
    return posixpath.normpath(posixpath.join("/xl", path)).lstrip("/")


def _parsed(data: bytes) -> etree._Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))


def _with_cells(data: bytes, cells: Mapping[int, Mapping[int, str]]) -> bytes:
    root = _parsed(data)
    table = root.find("{*}sheetData")
    rows = _numbered(table, int)
    for number, own in cells.items():
        row = _child(table, rows, number, "row", str(number))
        row.attrib.pop("spans", None)
        places = _numbered(row, lambda name: coordinate_to_tuple(name)[1])
        for place, text in own.items():
            name = f"{get_column_letter(place + 1)}{number}"
            _set_text(_child(row, places, place + 1, "c", name), text)
    # It is optional, and readers that find it stop at the edge that it names.
    for dimension in root.findall("{*}dimension"):
        root.remove(dimension)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def _numbered(parent: etree._Element, read: Callable[[str], int]) -> dict[int, etree._Element]:
    """A row or cell without a name follows the one before it."""
    found, number = {}, 0
    for child in parent.iterchildren("{*}row", "{*}c"):
        number = read(child.get("r")) if child.get("r") else number + 1
        found[number] = child
    return found


def _child(
    parent: etree._Element, known: dict[int, etree._Element], number: int, tag: str, name: str
) -> etree._Element:
    """The row or cell of that number, made in its place if it is missing."""
    if number not in known:
        before = max((other for other in known if other < number), default=None)
        known[number] = _added(parent, tag)
        known[number].set("r", name)
        if before is None:
            parent.insert(0, known[number])
        else:
            known[before].addnext(known[number])
    return known[number]


def _set_text(cell: etree._Element, text: str) -> None:
    if cell.find("{*}f") is not None:
        raise InputError(f"its cell {cell.get('r')} holds a formula; move it, or name its column")
    if len(text) > _LONGEST_CELL:
        raise InputError(f"a cell holds at most {_LONGEST_CELL:,} characters; shorten the note")
    del cell[:]
    cell.attrib.pop("t", None)
    if text:
        cell.set("t", "inlineStr")
        _added(_added(cell, "is"), "t").text = legal(text)


def _added(parent: etree._Element, tag: str) -> etree._Element:
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag))
