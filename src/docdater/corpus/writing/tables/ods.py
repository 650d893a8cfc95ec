"""Text cells into one sheet of an ODS file, whose other parts are copied.

Rows may lie within groups and headers, and one element may stand for many rows or cells.
"""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from zipfile import ZipFile

from lxml import etree
from odfdo import Cell

from docdater.corpus.writing.xml_copy import legal

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ROW, _CELL, _COLUMN = (f"{_TABLE}table-{name}" for name in ("row", "cell", "column"))
_STYLE = f"{_TABLE}style-name"


def write_ods_cells(
    source: Path, target: Path, sheet: str, cells: Mapping[int, Mapping[int, str]]
) -> None:
    """``cells`` goes by row, counted from 1, and by place, counted from 0."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for member in old.infolist():
            data = old.read(member)
            new.writestr(
                member,
                _with_cells(data, sheet, cells) if member.filename == "content.xml" else data,
            )


def _with_cells(data: bytes, sheet: str, cells: Mapping[int, Mapping[int, str]]) -> bytes:
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, huge_tree=True))
    table = next(one for one in root.iter(f"{_TABLE}table") if one.get(f"{_TABLE}name") == sheet)
    rows = _singled_out(table, _own(table, _ROW), [number - 1 for number in cells])
    for number, own in cells.items():
        row = rows[number - 1]
        for place, old in _singled_out(row, list(row), own).items():
            new = etree.fromstring(Cell(legal(own[place]) or None).serialize(with_ns=True))
            if style := old.get(_STYLE):
                new.set(_STYLE, style)
            row.replace(old, new)
    columns = _own(table, _COLUMN)
    width = max(place + 1 for own in cells.values() for place in own)
    if columns and (missing := width - sum(map(_count, columns))) > 0:
        _outermost(columns[-1], table).addnext(_repeated(etree.Element(_COLUMN), missing))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)


def _own(table: etree._Element, tag: str) -> list[etree._Element]:
    """Not those of a table within one of its cells."""
    return [one for one in table.iter(tag) if next(one.iterancestors(table.tag)) is table]


def _outermost(element: etree._Element, parent: etree._Element) -> etree._Element:
    return next(one for one in (element, *element.iterancestors()) if one.getparent() is parent)


def _singled_out(
    parent: etree._Element, elements: list[etree._Element], wanted: Iterable[int]
) -> dict[int, etree._Element]:
    """The row or cell at each of those positions, as an element that stands for no other."""
    ahead, found, start = sorted(wanted, reverse=True), {}, 0
    if ahead and (missing := ahead[0] + 1 - sum(map(_count, elements))) > 0:
        elements.append(_repeated(_empty(parent), missing))
        after = (parent.index(_outermost(one, parent)) + 1 for one in elements[-2:-1])
        parent.insert(next(after, len(parent)), elements[-1])
    for element in elements:
        end = start + _count(element)
        while ahead and (position := ahead[-1]) < end:
            if position > start:
                element.addprevious(_repeated(deepcopy(element), position - start))
            found[ahead.pop()] = single = _repeated(deepcopy(element), 1)
            element.addprevious(single)
            start = position + 1
            _repeated(element, end - start)
        if start == end:
            element.getparent().remove(element)
        start = end
    return found


def _empty(parent: etree._Element) -> etree._Element:
    if parent.tag == _ROW:
        return etree.Element(_CELL)
    row = etree.Element(_ROW)
    row.append(etree.Element(_CELL))
    return row


def _count(element: etree._Element) -> int:
    return int(element.get(_repeat_of(element), 1))


def _repeated(element: etree._Element, count: int) -> etree._Element:
    element.set(_repeat_of(element), str(count))
    if count == 1:
        del element.attrib[_repeat_of(element)]
    return element


def _repeat_of(element: etree._Element) -> str:
    return f"{_TABLE}number-{'rows' if element.tag == _ROW else 'columns'}-repeated"
