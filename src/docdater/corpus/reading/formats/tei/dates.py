"""Which of the dates in a TEI document is its own."""

from collections.abc import Iterable
from contextlib import suppress

from lxml import etree

from docdater.corpus.reading.formats.tei.attributes import parsed, written
from docdater.corpus.reading.formats.tei.conjectures import year_is_inferred
from docdater.errors import DateError

_OWN = (
    "[not(ancestor::note or ancestor::quote or ancestor::floatingText or ancestor::del"
    " or ancestor::*[@type = 'enclosure'])]"
)
_DATE = "*[self::date or self::dateRange]"
_OPENING = f"descendant::text()[normalize-space()][1]/ancestor::date{_OWN}"
# Neither publicationStmt nor an imprint is here: they date an edition.
_IN_HEADER = [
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


def written_date(root: etree._Element) -> tuple[str, bool, tuple[str, ...]]:
    """The date, whether its year is inferred, and what the user should know."""
    for find in _IN_HEADER:
        date, inferred = span_of(find(root))
        if date:
            return date, inferred, ()
    for find in _IN_TEXT:
        if dates := _extremes(find(root)):
            years = {parsed(written(date)).earliest for date in dates}
            return *span_of(dates), (_SEVERAL,) * (len(years) > 1)
    return "", False, ()


def surrounding_date(division: etree._Element) -> str:
    """For a volume's undated entries: the nearest heading that is a date, or the volume's own."""
    for around in (division, *division.iterancestors()):
        for head in around.iterfind("head"):
            if dates := _extremes(head.findall("date") or [head]):
                return span_of(dates)[0]
    root = division.getroottree().getroot()
    return next(filter(None, (span_of(find(root))[0] for find in _IN_HEADER[1:])), "")


def span_of(dates: Iterable[etree._Element]) -> tuple[str, bool]:
    """Alternative dates as a list, and whether a year among them is inferred."""
    given = {date: text for date in dates if (text := written(date))}
    return "; ".join(dict.fromkeys(given.values())), any(map(year_is_inferred, given))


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
