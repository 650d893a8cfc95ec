"""Which of the dates in a TEI document is its own."""

from contextlib import suppress
from typing import NamedTuple

from lxml import etree

from docdater.corpus.reading.formats.tei.attributes import parsed, written
from docdater.corpus.reading.formats.tei.conjectures import year_is_inferred
from docdater.corpus.reading.formats.tei.decided import is_by_model, is_decided
from docdater.errors import DateError

_OWN = (
    "[not(ancestor::note or ancestor::quote or ancestor::floatingText or ancestor::del"
    " or ancestor::*[@type = 'enclosure'])]"
)
_DATE = "*[self::date or self::dateRange]"
_OPENING = f"descendant::text()[normalize-space()][1]/ancestor::date{_OWN}"
# Neither publicationStmt nor an imprint is here: they date an edition.
IN_HEADER = [
    etree.XPath(xpath)
    for xpath in (
        "teiHeader//correspAction[@type='sent']//date[not(ancestor::note)]",
        "teiHeader//sourceDesc//origDate[not(ancestor::physDesc or ancestor::note)]",
        "teiHeader//origin//date[not(ancestor::note or ancestor::bibl)]",
        f"teiHeader//creation//{_DATE}",
        "teiHeader//title[@type='iso-date']",
    )
]
_IN_TEXT = [
    etree.XPath(xpath)
    for xpath in (
        f"text//docDate[not(ancestor::titlePage or ancestor::docImprint)]{_OWN}",
        f"text//body//{_DATE}[ancestor::dateline or parent::opener or parent::closer]{_OWN}",
        f"text//body//dateline[not(.//date)]{_OWN}",
        # A diary entry opens with its date. One further on is only mentioned.
        f"text//body[{_OPENING}]//*[self::p or self::div or self::head]/{_OPENING}"
        f" | text//body/{_OPENING}",
        f"text//body//head/date{_OWN}",
        "text//titlePage//docDate[not(ancestor::docImprint)]",
    )
]
_HEADED = etree.XPath(
    "boolean((. | opener | closer)/dateline | (opener | closer | head | docDate)/date | docDate"
    " | *[1][self::p]/node()[normalize-space()][1]/self::date)"
)
_SEVERAL = (
    "it bears dates of several years, and was given their span; if it holds several documents, "
    "name their elements with --tei-split XPATH"
)


class OwnDate(NamedTuple):
    """The fields of ``Content`` that describe its date."""

    date: str = ""
    inferred: bool = False
    by_model: bool = False
    notices: tuple[str, ...] = ()


def written_date(root: etree._Element) -> OwnDate:
    for find in IN_HEADER:
        if (dates := find(root)) and (own := span_of(dates)).date:
            return own
    for find in _IN_TEXT:
        if dates := _extremes(find(root)):
            years = {parsed(written(date)).earliest for date in dates}
            return span_of(dates)._replace(notices=(_SEVERAL,) * (len(years) > 1))
    return OwnDate()


def surrounding_date(division: etree._Element) -> OwnDate:
    """For a volume's undated entries: the nearest heading that is a date, or the volume's own."""
    for around in (division, *division.iterancestors()):
        for head in around.iterfind("head"):
            if dates := _extremes(head.findall("date") or [head]):
                return span_of(dates)._replace(inferred=True)
    root = division.getroottree().getroot()
    found = (span_of(find(root)) for find in IN_HEADER[1:])
    return next((own._replace(inferred=True) for own in found if own.date), OwnDate())


def span_of(dates: list[etree._Element]) -> OwnDate:
    """Alternative dates as a list, unless one of them was decided on."""
    chosen = list(filter(is_decided, dates)) or dates
    given = {date: text for date in chosen if (text := written(date))}
    listed = "; ".join(dict.fromkeys(given.values()))
    by_model = any(map(is_by_model, given))
    return OwnDate(listed, by_model or any(map(year_is_inferred, given)), by_model)


def has_dateline(division: etree._Element) -> bool:
    return _HEADED(division)


def _extremes(dates: list[etree._Element]) -> list[etree._Element]:
    """The first and the last in time of those that can be read."""
    days = {}
    for date in dates:
        # The author may have written a day without its year, which is no fault of the file.
        with suppress(DateError):
            if ends := list(filter(None, parsed(written(date)).days)):
                days[date] = ends
    if not days:
        return []
    return [min(days, key=lambda date: days[date][0]), max(days, key=lambda date: days[date][-1])]
