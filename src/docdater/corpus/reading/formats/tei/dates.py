"""Which of the dates in a TEI document is its own."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lxml import etree

from docdater.corpus.reading.formats.tei.attributes import in_full, other_calendar, parsed, written
from docdater.corpus.reading.formats.tei.conjectures import year_is_inferred
from docdater.corpus.reading.formats.tei.decided import is_by_model, is_decided
from docdater.corpus.reading.formats.tei.xpaths import nodes
from docdater.errors import DateError

_OWN = (
    "[not(ancestor::note or ancestor::quote or ancestor::floatingText or ancestor::del"
    " or ancestor::*[@type = 'enclosure'])]"
)
_DATE = "*[self::date or self::dateRange]"
_OPENING = f"descendant::text()[normalize-space()][1]/ancestor::date{_OWN}"
_BLOCK = "*[self::p or self::ab or self::item or self::div or self::head]"
# Neither publicationStmt nor an imprint is here: they date an edition.
IN_HEADER = [
    etree.XPath(xpath)
    for xpath in (
        "teiHeader//correspAction[@type='sent']//date[not(ancestor::note)]",
        "teiHeader//sourceDesc//origDate[not(ancestor::physDesc or ancestor::note"
        " or ancestor::provenance or ancestor::acquisition or ancestor::additional)]",
        "teiHeader//origin//date[not(ancestor::note or ancestor::bibl)]",
        "teiHeader//origin[@when or @notBefore or @notAfter or @from or @to]",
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
        f"text//body[{_OPENING}]//{_BLOCK}/{_OPENING} | text//body/{_OPENING}",
        f"text//body//head/date{_OWN}",
        "text//titlePage//docDate[not(ancestor::docImprint)]",
    )
]
_HEADED = etree.XPath(
    "boolean((. | opener | closer)/dateline | (opener | closer | head | docDate)/date | docDate"
    " | *[1][self::p]/node()[normalize-space()][1]/self::date)"
)
_HEADS = etree.XPath(f"text//body//head{_OWN}")
_OPENINGS = etree.XPath(f"text//body//{_BLOCK}/{_OPENING}")
_MAY_BE_A_VOLUME = etree.XPath("boolean((text//date)[2] | (text//dateline)[2])")
_ELSEWHERE = etree.XPath(
    "teiHeader//sourceDesc//*[self::date or self::docDate][not(ancestor::imprint"
    " or ancestor::publicationStmt or ancestor::physDesc or ancestor::history or ancestor::note)]"
    " | teiHeader//correspAction[not(@type = 'received')]/date | text//body//div[@when]"
)
_LONGER = (
    "it was read as one document, but bears dates that lie years apart; if it holds several, "
    "name their elements with --tei-split XPATH"
)
_DISAGREE = (
    "it has the date in <creation>, which lies years from the one in its text; if that is the "
    "file's own date, name the right element with --tei-date XPATH"
)
_NOT_TAKEN = (
    "it was left undated, since a date in <{}> may be that of a print or of another event; if it "
    "is the document's, name it with --tei-date XPATH"
)
_NOT_OURS = (
    "it is dated only in the calendar {!r}, and so was left undated; add when, or notBefore and "
    "notAfter"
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


def written_date(root: etree._Element, xpath: str | None = None) -> OwnDate:
    """``xpath`` names the date in place of the usual elements. Only a decision wins over it."""
    found = (dates for find in IN_HEADER if (dates := find(root)))
    if xpath:
        decided = [date for dates in found for date in dates if is_decided(date)]
        return span_of(decided) if decided else _named(nodes(root, xpath, "--tei-date"))
    for dates in found:
        if (own := span_of(dates)).date:
            notices = (_DISAGREE,) * _disagrees(root, dates) + (_LONGER,) * _runs_over_years(root)
            return own._replace(notices=notices)
    dates = _in_text(root)
    if _years_between(dates):
        return span_of(dates)._replace(notices=(_SEVERAL,))
    notices = (_LONGER,) * _runs_over_years(root) + (() if dates else _why_undated(root))
    return span_of(dates)._replace(notices=notices)


def _named(found: list[etree._Element | str]) -> OwnDate:
    if not all(isinstance(one, str) for one in found):
        return span_of([one for one in found if not isinstance(one, str)])
    values = (in_full("when", value.strip(), "") for value in found)
    return OwnDate("; ".join(dict.fromkeys(filter(None, values))))


def _why_undated(root: etree._Element) -> tuple[str, ...]:
    calendars = filter(None, map(other_calendar, root.iter("date", "origDate", "docDate")))
    if name := next(calendars, None):
        return (_NOT_OURS.format(name),)
    holders = (one if one.tag == "div" else one.getparent() for one in _ELSEWHERE(root))
    return tuple(_NOT_TAKEN.format(holder.tag) for holder in islice(holders, 1))


def _disagrees(root: etree._Element, dates: list[etree._Element]) -> bool:
    """Some editions record in ``creation`` when the file was made."""
    if is_decided(dates[0]) or next(dates[0].iterancestors("creation"), None) is None:
        return False
    created, borne = _extremes(dates), _in_text(root)
    if not (created and borne):
        return False
    first, last = parsed(written(created[0])).earliest, parsed(written(borne[-1])).latest
    return bool(first and last and first > last + 1)


def _in_text(root: etree._Element) -> list[etree._Element]:
    found = next(filter(None, (_extremes(find(root)) for find in _IN_TEXT)), None)
    return found or _extremes(list(filter(_is_a_date, _HEADS(root))))


def _runs_over_years(root: etree._Element) -> bool:
    """A letter may take some days, over New Year too. A diary's header may give only its start."""
    return (
        _MAY_BE_A_VOLUME(root) and _years_between(_in_text(root) + _extremes(_OPENINGS(root))) > 1
    )


def _years_between(dates: list[etree._Element]) -> int:
    years = [year for date in dates if (year := parsed(written(date)).earliest)]
    return max(years) - min(years) if years else 0


def _is_a_date(head: etree._Element) -> bool:
    """A bare year may be a title, so a heading must name a month."""
    with suppress(DateError):
        text = written(head)
        return bool(re.search(r"\d{4}", text)) and not parsed(text).in_whole_years
    return False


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
    # A date within one that has its value in attributes is only a part of its wording.
    outer = {date for date in chosen if len(date) and "when" in date.attrib}
    chosen = [date for date in chosen if not outer or outer.isdisjoint(date.iterancestors())]
    given = {date: text for date in chosen if (text := written(date))}
    listed = "; ".join(dict.fromkeys(given.values()))
    by_model = any(map(is_by_model, given))
    return OwnDate(listed, by_model or any(map(year_is_inferred, given)), by_model)


def has_dateline(division: etree._Element) -> bool:
    return _HEADED(division) or any(map(_is_a_date, division.iterfind("head")))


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
