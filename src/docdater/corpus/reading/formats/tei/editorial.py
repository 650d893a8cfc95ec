"""The elements of a transcription that are not the writer's text."""

from collections.abc import Iterator

from lxml import etree

_APPARATUS = (
    *("note", "noteGrp", "del", "fw", "figDesc", "desc", "metamark", "index", "interp", "ex"),
    *("witDetail", "listPerson", "listPlace", "listOrg", "listEvent", "binaryObject"),
)
_AS_WRITTEN = ("sic", "orig", "abbr", "am", "lem")


def editorial(top: etree._Element) -> Iterator[etree._Element]:
    for element in top.iterdescendants(*_APPARATUS, "choice", "app", "supplied"):
        if element.tag in ("choice", "app"):
            yield from _other_readings(element)
        elif element.tag != "supplied" or _supplies_a_date(element):
            yield element


def _other_readings(parent: etree._Element) -> list[etree._Element]:
    """The author's spelling dates a text, and the editor's correction does not."""
    readings = [one for one in parent if one.tag not in (*_APPARATUS, "wit")]
    own = [one for one in readings if one.tag in _AS_WRITTEN]
    return [one for one in parent if one not in (own or readings)[:1]]


def _supplies_a_date(supplied: etree._Element) -> bool:
    """Other restorations stay, since they mend the writer's words."""
    around = {element.tag for element in supplied.iterancestors()}
    if around & {"date", "docDate"} or supplied.xpath(".//date | .//dateline | .//docDate"):
        return True
    text = "".join(supplied.itertext())
    if around & {"dateline", "opener", "closer", "head"} and not around & {"salute", "signed"}:
        return not (text.isalpha() and len(text) < 3)
    return any(map(str.isdigit, text))
