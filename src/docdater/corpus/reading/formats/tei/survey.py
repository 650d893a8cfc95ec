"""Finding the element in which an edition dates its documents, where that is no usual one.

It reads as a date in most files, and as another date in each. The year of the edition does not.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from lxml import etree

from docdater.chronology.interval import Interval
from docdater.corpus.reading.events import is_later
from docdater.corpus.reading.formats.tei import parts
from docdater.corpus.reading.formats.tei.attributes import parsed, written
from docdater.corpus.reading.formats.tei.dates import IN_HEADER, written_date
from docdater.corpus.reading.formats.tei.decided import is_decided
from docdater.corpus.reading.formats.tei.fields import clue_in
from docdater.corpus.reading.formats.tei.xpaths import name_as_typed
from docdater.errors import DateError

_OF_OTHER_THINGS = frozenset(
    {"publicationStmt", "editionStmt", "seriesStmt", "encodingDesc", "revisionDesc", "respStmt"}
    | {"imprint", "idno", "biblScope", "citedRange", "extent", "msIdentifier", "physDesc"}
    | {"provenance", "additional", "particDesc", "textClass", "abstract", "correspContext"}
    | {"relatedItem", "author", "persName", "person", "stamp", "postmark"}
)
_NAMES_A_DATE = re.compile(r"(?i)dat[eaiu]|year|jahr|anno|writ|when|sent")
_OWN_WORDS = "text() | @when | @when-iso | @notBefore | @notAfter | @from | (hi | supplied)//text()"
_LONGEST = 120


class Surveyed(NamedTuple):
    xpath: str
    name: str
    """As the files spell it."""


class _Sighting(NamedTuple):
    date: Interval
    usual: Interval
    """What the usual places of that file say."""


def survey(roots: Iterable[etree._Element]) -> Surveyed | None:
    """``roots`` are those of some TEI files of one collection."""
    seen: dict[Surveyed, list[_Sighting]] = defaultdict(list)
    documents = [
        tei for root in roots for _, tei in parts.nested(root) if tei.find("text") is not None
    ]
    for tei in documents:
        usual = _usual_date(tei)
        for element, date in dict(_dates_in(tei.findall("teiHeader"), "")).items():
            seen[element].append(_Sighting(date, usual))
    merits = {
        element: _merit(element, sightings)
        for element, sightings in seen.items()
        if _dates_the_documents(element, sightings, len(documents))
    }
    return max(merits, key=merits.__getitem__, default=None)


def _usual_date(tei: etree._Element) -> Interval:
    """A decision is no witness, since it may well differ from what the edition had."""
    with suppress(DateError):
        if not any(is_decided(date) for find in IN_HEADER for date in find(tei)):
            return parsed(written_date(tei).date)
    return Interval()


def _dates_in(elements: list[etree._Element], above: str) -> Iterator[tuple[Surveyed, Interval]]:
    """Of the innermost elements that read as a date."""
    for element in elements:
        kind = element.get("type", "")
        if element.tag in _OF_OTHER_THINGS or is_later(f"{element.tag} {kind}") or clue_in(element):
            continue
        step = (
            f"[@type='{kind}']" if re.fullmatch(r"[\w -]+", kind) else "[not(@type)]" * (not kind)
        )
        xpath = f"{above}/{element.tag}{step}".lstrip("/")
        inner = list(_dates_in(list(element), xpath))
        yield from inner
        with suppress(DateError):
            # One that only wraps others says no more than they do.
            has_words = any(text.strip() for text in element.xpath(_OWN_WORDS))
            text = written(element) if has_words and not inner else ""
            if len(text) <= _LONGEST and re.search(r"\d{3}", text) and not parsed(text).undated:
                yield Surveyed(xpath, name_as_typed(element)), parsed(text)


def _dates_the_documents(element: Surveyed, sightings: list[_Sighting], documents: int) -> bool:
    if len({one.date.days for one in sightings}) <= max(documents / 2, 1):
        return False
    # A bare year may be any number, and in a reference it is that of a print.
    is_named = (
        _NAMES_A_DATE.search(element.xpath.rpartition("/")[2]) and "/bibl" not in element.xpath
    )
    if not is_named and 2 * _finer_than_years(sightings) <= len(sightings):
        return False
    compared = [_overlap(*one) for one in sightings if not one.usual.undated]
    return 5 * len(compared) < len(sightings) or 2 * sum(compared) > len(compared)


def _merit(element: Surveyed, sightings: list[_Sighting]) -> tuple[bool, int, int]:
    is_named = bool(_NAMES_A_DATE.search(element.xpath.rpartition("/")[2]))
    return is_named, _finer_than_years(sightings), len(sightings)


def _finer_than_years(sightings: list[_Sighting]) -> int:
    return sum(not one.date.in_whole_years for one in sightings)


def _overlap(one: Interval, other: Interval) -> bool:
    ends = (one.earliest, other.latest), (other.earliest, one.latest)
    return not any(first and last and first > last for first, last in ends)
