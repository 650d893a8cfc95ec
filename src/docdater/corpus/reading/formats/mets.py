"""METS, which lists the files of a document's pages."""

from urllib.parse import unquote

from lxml import etree

from docdater.corpus.reading.formats import markup

_HREF = etree.XPath("string(FLocat/@*[local-name() = 'href'])")


def file_groups(data: bytes) -> list[list[str]]:
    """For each group of files, such as scans or ALTO, their paths in the order of the pages."""
    root = markup.parse(data)
    maps = sorted(root.iter("structMap"), key=lambda one: one.get("TYPE", "").upper() != "PHYSICAL")
    order = _file_ids(maps[0]) if maps else []
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(order))}

    def rank(file: etree._Element) -> tuple[int, int]:
        return ranks.get(file.get("ID"), len(ranks)), _number(file, "SEQ")

    groups = (sorted(group.iterfind("file"), key=rank) for group in root.iter("fileGrp"))
    return [[unquote(_HREF(file)) for file in files] for files in groups if files]


def _file_ids(parent: etree._Element) -> list[str]:
    ids = [parent.get("FILEID")] if parent.get("FILEID") else []
    for child in sorted(parent.iterchildren(etree.Element), key=lambda one: _number(one, "ORDER")):
        ids += _file_ids(child)
    return ids


def _number(element: etree._Element, name: str) -> int:
    value = element.get(name, "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else 0
