"""Which of the dates in a TEI document is its own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import compress, islice
from typing import Any, NamedTuple

from lxml import etree

from docdater.chronology import lexicon
from docdater.chronology.naming import NEW_STYLE, OLD_STYLE
from docdater.corpus.reading.events import of_the_writing
from docdater.corpus.reading.formats.tei.attributes import (
    in_full,
    other_calendar,
    parsed,
    written,
)
from docdater.corpus.reading.formats.tei.conjectures import as_printed, year_is_inferred
from docdater.corpus.reading.formats.tei.contradictions import contradictions
from docdater.corpus.reading.formats.tei.decided import is_by_model, is_decided
from docdater.corpus.reading.formats.tei.xpaths import nodes
from docdater.errors import DateError

OWN = (
    "[not(ancestor::note or ancestor::quote or ancestor::floatingText or ancestor::del"
    " or ancestor::*[@type = 'enclosure'])]"
)
_DATE = "*[self::date or self::dateRange]"
_OPENING = f"descendant::text()[normalize-space()][1]/ancestor::date{OWN}"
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
        f"text//docDate[not(ancestor::titlePage or ancestor::docImprint)]{OWN}",
        f"text//body//{_DATE}[ancestor::dateline or parent::opener or parent::closer]{OWN}",
        f"text//body//dateline[not(.//date)]{OWN}",
        # A diary entry opens with its date. One further on is only mentioned.
        f"text//body[{_OPENING}]//{_BLOCK}/{_OPENING} | text//body/{_OPENING}",
        f"text//body//head//date{OWN} | text//body//div/label//date{OWN}",
        "text//titlePage//docDate[not(ancestor::docImprint)]",
    )
]
_HEADED = etree.XPath(
    "boolean((. | opener | closer)/dateline | (opener | closer)/date | docDate"
    f" | (head | label)//date[not(ancestor::note)] | {_OPENING})"
)
_IN_ANOTHER_HAND = etree.XPath("boolean(ancestor::*[@hand][self::add or self::seg])")
_HEADS = etree.XPath(f"text//body//head{OWN}")
_OPENINGS = etree.XPath(f"text//body//{_BLOCK}/{_OPENING}")
_MAY_BE_A_VOLUME = etree.XPath(
    "boolean(text/descendant::date[2] | text/descendant::dateline[2] | text/descendant::head[2]"
    " | text/descendant::milestone[2] | text/descendant::div[@n or @xml:id][2])"
)
# Each may name the day of an entry, though none is sure enough to date it.
_LANDMARKS = etree.XPath(
    f"text//body//*[self::div or self::milestone]{OWN}/@*"
    f" | text//body//div/p[1]/descendant::date[1]{OWN}/@when",
    smart_strings=False,
)
_ISO_DAY = re.compile(r"(?<!\d)(1\d{3}|20\d\d)-[01]\d-[0-3]\d(?!\d)")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)")
_ELSEWHERE = etree.XPath(
    "teiHeader//sourceDesc//*[self::date or self::docDate][not(ancestor::imprint"
    " or ancestor::publicationStmt or ancestor::physDesc or ancestor::history or ancestor::note)]"
    " | teiHeader//correspAction[not(@type = 'received' or @type = 'sent')]/date"
    " | text//body//div[@when or translate(@n, '123456789', '000000000') = '0000-00-00']"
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
_NOT_THERE = "--tei-date selects nothing in it, so it was left undated"
_SEVERAL = (
    "it bears dates of several years, and was given their span; if it holds several documents, "
    "name their elements with --tei-split XPATH"
)


class WhyUndated(str):
    """A notice that no longer holds once a date is found."""

    __slots__ = ()


class OwnDate(NamedTuple):
    """The fields of ``Content`` that describe its date."""

    date: str = ""
    inferred: bool = False
    by_model: bool = False
    notices: tuple[str, ...] = ()


def written_date(root: etree._Element, xpath: str | None = None) -> OwnDate:
    """``xpath`` names the date in place of the usual elements. Only a decision wins over it."""
    found = (of_one_kind(dates) for find in IN_HEADER if (dates := find(root)))
    if xpath:
        decided = [date for dates in found for date in dates if is_decided(date)]
        return span_of(decided) if decided else named_date(root, xpath)
    for dates in found:
        if (own := span_of(dates)).date:
            notices = (_DISAGREE,) * _disagrees(root, dates) + (_LONGER,) * _runs_over_years(root)
            return own._replace(notices=(*notices, *_contradictions(root, dates)))
    dates = _in_text(root)
    notices = (_SEVERAL,) if _years_between(dates) else (_LONGER,) * _runs_over_years(root)
    notices += tuple(_contradictions(root, dates)) if dates else _why_undated(root)
    return span_of(dates)._replace(notices=notices)


def named_date(root: etree._Element, xpath: str) -> OwnDate:
    found = nodes(root, xpath, "--tei-date")
    notices = _contradictions(root, list(filter(etree.iselement, found))) if found else [_NOT_THERE]
    return _of_nodes(found)._replace(notices=tuple(notices))


def _of_nodes(found: list[Any]) -> OwnDate:
    if elements := list(filter(etree.iselement, found)):
        return span_of(elements)
    values = (in_full("when", value.strip(), "") for value in found)
    return OwnDate("; ".join(dict.fromkeys(filter(None, values))))


def in_header(root: etree._Element, xpath: str) -> list[Any]:
    """The elements and attributes of the header that ``xpath`` selects."""
    return [
        node
        for node in nodes(root, xpath, "--tei-date")
        if (node if etree.iselement(node) else node.getparent()).xpath("ancestor::teiHeader")
    ]


def header_dates(root: etree._Element) -> list[etree._Element]:
    """Those in the first of the usual places that has any."""
    return of_one_kind(next(filter(None, (find(root) for find in IN_HEADER)), []))


def sent_dates(letter: etree._Element) -> list[etree._Element]:
    """``letter`` is a ``correspDesc``."""
    return of_one_kind(letter.xpath("correspAction[@type='sent']//date[not(ancestor::note)]"))


def of_one_kind(dates: list[etree._Element]) -> list[etree._Element]:
    """Without those whose ``type`` names another event, such as the reuse of a stone."""
    if len(dates) < 2:
        return dates
    kinds = ["" if is_decided(one) else one.get("type", "") for one in dates]
    counted = of_the_writing([re.sub("(?i).*altern.*", "", kind) for kind in kinds])
    return list(compress(dates, counted)) or dates


def _contradictions(root: etree._Element, dates: list[etree._Element]) -> Iterator[str]:
    return contradictions(dict.fromkeys(dates), root.iterfind("teiHeader//sourceDesc//date"))


def _why_undated(root: etree._Element) -> tuple[str, ...]:
    calendars = filter(None, map(other_calendar, root.iter("date", "origDate", "docDate")))
    if name := next(calendars, None):
        return (WhyUndated(_NOT_OURS.format(name)),)
    holders = (one if one.tag == "div" else one.getparent() for one in _ELSEWHERE(root))
    return tuple(WhyUndated(_NOT_TAKEN.format(holder.tag)) for holder in islice(holders, 1))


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
    """One in another hand counts only where there is no other."""
    added: list[etree._Element] = []
    for find in _IN_TEXT:
        found = _extremes(_by_the_writer([one for one in find(root) if not _is_receipt(one)]))
        if not all(map(_IN_ANOTHER_HAND, found)):
            return found
        added = added or found
    return added or _extremes(list(filter(_is_a_date, _HEADS(root))))


def _is_receipt(date: etree._Element) -> bool:
    """As in ``Recd. <date>9 July 1790</date>``."""
    before = date.getprevious()
    lead = (date.getparent().text if before is None else before.tail) or ""
    near = [*lead.split()[-2:], *(date.text or "").split()[:1]]
    return not _receipt_words().isdisjoint(re.sub(r"\W", "", word.lower()) for word in near)


@cache
def _receipt_words() -> frozenset[str]:
    return frozenset(entry.replace(" ", "") for entry in lexicon.entries("datelines.receipts"))


def _by_the_writer(dates: list[etree._Element]) -> list[etree._Element]:
    """Beside a day, a date in another hand is none of the entry's, nor is a year on its line."""
    if len(dates) < 2:
        return dates
    own = [one for one in dates if not _IN_ANOTHER_HAND(one)] or dates
    lines = {date: next(date.iterancestors("head", "dateline"), date) for date in own}
    days = {line for date, line in lines.items() if _names_a_month(date)}
    return [date for date, line in lines.items() if line not in days or _names_a_month(date)]


def _names_a_month(date: etree._Element) -> bool:
    with suppress(DateError):
        return not parsed(written(date)).in_whole_years
    return False


def _runs_over_years(root: etree._Element) -> bool:
    """A letter may take some days, over New Year too. A diary's header may give only its start."""
    years = _years_borne(root) if _MAY_BE_A_VOLUME(root) else []
    return bool(years) and max(years) - min(years) > 1


def _years_borne(root: etree._Element) -> list[int]:
    """Those of datelines, opening dates, headings and the attributes of divisions."""
    worded = (
        _by_the_writer(head.findall(".//date")) if head.find(".//add") is not None else [head]
        for head in _HEADS(root)
    )
    heads = (_YEAR.search(as_printed(one)) for own in worded for one in own)
    found = filter(None, [*heads, *map(_ISO_DAY.search, _LANDMARKS(root))])
    return _years(_in_text(root) + _extremes(_by_the_writer(_OPENINGS(root)))) + [
        int(one[1]) for one in found
    ]


def _years(dates: list[etree._Element]) -> list[int]:
    return [year for date in dates if (year := parsed(written(date)).earliest)]


def _years_between(dates: list[etree._Element]) -> int:
    years = _years(dates)
    return max(years) - min(years) if years else 0


def _is_a_date(head: etree._Element) -> bool:
    """A bare year may be a title, so a heading must name a month."""
    with suppress(DateError):
        return bool(re.search(r"\d{4}", written(head))) and _names_a_month(head)
    return False


def heading_date(division: etree._Element) -> OwnDate:
    """For a volume's undated entries: the nearest heading that is a date."""
    for around in (division, *division.iterancestors()):
        for head in around.iterfind("head"):
            if dates := _extremes(head.findall("date") or [head]):
                return span_of(dates)._replace(inferred=True)
    return OwnDate()


def volume_date(root: etree._Element, xpath: str | None) -> OwnDate:
    """The header's date, unless the entries show that it does not hold for them all."""
    found = [_of_nodes(in_header(root, xpath))] if xpath else []
    found += (span_of(of_one_kind(find(root))) for find in IN_HEADER[1:])
    own = next((one._replace(inferred=True) for one in found if one.date), OwnDate())
    with suppress(DateError):
        first, last = parsed(own.date).earliest, parsed(own.date).latest
        if own.date and not all((first or y) <= y <= (last or y) for y in _years_borne(root)):
            return OwnDate()
    return own


def span_of(dates: list[etree._Element]) -> OwnDate:
    """Several dates as a list, unless one was decided on. With ``exclude``, as alternatives."""
    chosen = list(filter(is_decided, dates)) or dates
    # A date within one that has its value in attributes is only a part of its wording.
    outer = {date for date in chosen if len(date) and "when" in date.attrib}
    chosen = [date for date in chosen if not outer or outer.isdisjoint(date.iterancestors())]
    given = {date: text for date in chosen if (text := written(date))}
    texts = list(dict.fromkeys(given.values()))
    if len(texts) > 1 and any(text.endswith(OLD_STYLE) for text in texts):
        # Its style would be taken for that of the others too.
        texts = [
            text if text.endswith((OLD_STYLE, NEW_STYLE)) else text + NEW_STYLE for text in texts
        ]
    listed = (" or " if all("exclude" in date.attrib for date in given) else "; ").join(texts)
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
