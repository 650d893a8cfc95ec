"""What else the TEI files of a collection hold, for a user to choose from without an XPath."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from docdater.chronology.datelines import read_clue
from docdater.corpus.reading.formats.tei import editorial
from docdater.corpus.reading.formats.tei.attributes import wording
from docdater.corpus.reading.formats.tei.dates import header_dates
from docdater.corpus.reading.formats.tei.fields import clue_in

_OF_THE_FILE = {
    "publicationStmt",
    "editionStmt",
    "revisionDesc",
    "encodingDesc",
    "titleStmt",
    "seriesStmt",
}
_OF_A_PRINT = {"imprint", "biblStruct", "listBibl", "correspContext", "person"}
_ADDED = {"incident", "additions", "add", "handNote", "note"}
_SPEAKS_OF_THE_DATE = re.compile(
    r"(?i)\bdat(?:e|ed|ing|ier|um|a|é)|\b(?:year|month|jahr|ann[oé])|postm|postst|endors|timbro|cachet"
)
_LONGEST, _NOTE = 80, 700


class Offer(NamedTuple):
    name: str
    xpath: str
    examples: list[str]
    is_clue: bool = False
    """Whether it is described as somebody's addition."""


def dates_on_offer(roots: Iterable[etree._Element]) -> list[Offer]:
    """The kinds of element that read as a date and are not read as one, the commonest first."""
    found: dict[tuple[str, str, bool], list[str]] = defaultdict(list)
    for root in roots:
        used = header_dates(root)
        for element in root.xpath("teiHeader//*[not(*)] | text//date | text//head | text//docDate"):
            above, text = [element, *element.iterancestors()], wording(element)
            is_free = not any(
                one.tag in _OF_THE_FILE | _OF_A_PRINT or one in used or clue_in(one)
                for one in above
            )
            date = (
                read_clue(text)
                if is_free and len(text) <= _LONGEST and re.search(r"\d", text)
                else None
            )
            if date and (date.month_days or element.tag.lower().endswith("date")):
                holder = next((one for one in above if one.get("type")), above[1])
                steps = dict.fromkeys([holder, element])
                is_added = above[-2].tag == "teiHeader" and any(one.tag in _ADDED for one in above)
                found[
                    " › ".join(map(_name, steps)),
                    "".join(f"//{_step(one)}" for one in steps),
                    is_added,
                ].append(text)
    offers = [Offer(name, xpath, texts, is_clue) for (name, xpath, is_clue), texts in found.items()]
    return sorted(
        (one for one in offers if len(set(one.examples)) > 1), key=lambda one: -len(one.examples)
    )


def parts_on_offer(roots: Iterable[etree._Element]) -> list[Offer]:
    """The kinds of division that are left out as an editor's."""
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for root in roots:
        for body in deepcopy(root).iterfind("text/body"):
            divisions = [
                (one, " ".join("".join(one.itertext()).split()))
                for one in body.iterfind(".//div[@type]")
            ]
            said = " ".join(editorial.remove_from(body, set()))
            for division, text in divisions:
                if text and repr(division.get("type")) in said:
                    found[_name(division), f"//{_step(division)}"].append(text)
    return [Offer(name, xpath, texts) for (name, xpath), texts in found.items()]


def as_edited(root: etree._Element) -> tuple[str, list[str]]:
    """The edition's own wording of the date, and its notes on that."""
    dates = header_dates(root)
    beside = [note for date in dates for note in date.getparent().iter("note")]
    notes = [one for one in (*beside, *root.iterfind("text//note")) if not clue_in(one)]
    # A note that the header points to may stand anywhere, and speak of a postmark.
    targets = {
        target
        for ref in root.iterfind("teiHeader//*[@target]")
        for target in ref.get("target", "").split()
    }
    cited = [note for note in root.iter("note") if f"#{note.get(editorial.XML_ID)}" in targets]
    texts = dict.fromkeys(_on_the_date([*cited, *notes[: len(beside) + 2]], beside))
    return "; ".join(filter(None, map(wording, dates))), list(texts)


def _on_the_date(notes: list[etree._Element], beside: list[etree._Element]) -> Iterator[str]:
    for note in notes:
        text = " ".join("".join(note.itertext()).split())
        if text and (note in beside or _SPEAKS_OF_THE_DATE.search(text)):
            yield text[:_NOTE] + "…" * (len(text) > _NOTE)


def _step(element: etree._Element) -> str:
    kind = element.get("type", "")
    return element.tag + f"[@type='{kind}']" * bool(re.fullmatch(r"[\w -]+", kind))


def _name(element: etree._Element) -> str:
    return element.tag + (f" “{kind}”" if (kind := element.get("type")) else "")
