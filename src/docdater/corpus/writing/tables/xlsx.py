"""Text cells into one sheet of an XLSX file, whose other parts are copied.

Saving through openpyxl would drop the stored value of every formula, and some charts and images.
"""

import posixpath
from collections.abc import Callable, Mapping
from pathlib import Path
from zipfile import ZipFile

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from docdater.corpus.writing.xml_copy import legal
from docdater.errors import InputError

_WORKBOOK = "xl/workbook.xml"
_LONGEST_CELL = 32_767


def write_xlsx_cells(
    source: Path, target: Path, sheet: str, cells: Mapping[int, Mapping[int, str]], header: int
) -> None:
    """``cells`` goes by row, counted from 1, and by place, counted from 0."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        workbook = _parsed(old.read(_WORKBOOK))
        (key,) = workbook.xpath(
            "*/*[local-name()='sheet'][@name=$s]/@*[local-name()='id']", s=sheet
        )
        (part,) = _related(old, _WORKBOOK, "@Id=$value", key)
        tables = _related(old, part, "substring-after(@Type, '/relationships/')=$value", "table")
        for member in old.infolist():
            data = old.read(member)
            if member.filename == part or member.filename in tables:
                root = _parsed(data)
                if member.filename == part:
                    _put_cells(root, cells)
                _grow_ranges(root, cells, header)
                data = etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
            new.writestr(member, data)


def _related(archive: ZipFile, part: str, condition: str, value: str) -> list[str]:
    """The names of those parts that ``part`` refers to, and that meet the condition."""
    folder, name = posixpath.split(part)
    if (relations := f"{folder}/_rels/{name}.rels") not in archive.namelist():
        return []
    paths = _parsed(archive.read(relations)).xpath(f"*[{condition}]/@Target", value=value)
    return [posixpath.normpath(posixpath.join(f"/{folder}", path)).lstrip("/") for path in paths]


def _grow_ranges(root: etree._Element, cells: Mapping[int, Mapping[int, str]], header: int) -> None:
    """An Excel table or a filter under the header takes in the new columns and rows beside it.

    Otherwise sorting it would part the rows from their decisions.
    """
    for ranged in root.iter("{*}table", "{*}autoFilter"):
        left, top, right, bottom = range_boundaries(ranged.get("ref", "A1"))
        if top != header or not (left and right and bottom):
            continue
        columns = ranged.find("{*}tableColumns")
        while right in cells[header]:
            if columns is not None:
                number = max(int(one.get("id")) for one in columns) + 1
                _added(columns, "tableColumn").attrib.update(
                    {"id": str(number), "name": cells[header][right]}
                )
                columns.set("count", str(len(columns)))
            right += 1
        while bottom + 1 in cells and not int(root.get("totalsRowCount", 0)):
            bottom += 1
        ranged.set("ref", f"{get_column_letter(left)}{top}:{get_column_letter(right)}{bottom}")


def _parsed(data: bytes) -> etree._Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))


def _put_cells(root: etree._Element, cells: Mapping[int, Mapping[int, str]]) -> None:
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
