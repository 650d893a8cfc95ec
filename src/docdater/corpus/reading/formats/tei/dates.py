"""The date of a TEI document, put into the words that a date cell would have."""

import re
from contextlib import suppress

from lxml import etree

from docdater.chronology.interval import Interval
from docdater.chronology.written import parse_date
from docdater.chronology.years import to_astronomical
from docdater.corpus.reading.formats.tei.conjectures import as_printed, year_is_inferred
from docdater.errors import DateError

# Neither publicationStmt nor a source's imprint is here: they date an edition.
_HEADER_DATES = (
    "teiHeader//correspAction[@type='sent']/date",
    "teiHeader//sourceDesc//origDate[not(ancestor::physDesc)] | teiHeader//origin//date",
    "teiHeader//creation//date",
    "teiHeader//title[@type='iso-date']",
)
_OWN = "[not(ancestor::note or ancestor::quote or ancestor::floatingText or ancestor::del)]"
_TEXT_DATES = (
    f"(text//docDate{_OWN})[1]",
    f"(text//body//date[ancestor::dateline or parent::opener or parent::closer]{_OWN})[1]",
    # A diary entry opens with its date. One further on is only mentioned.
    f"(text//body//text()[normalize-space()])[1]/ancestor::date{_OWN}",
)
_VALUE = re.compile(
    r"(?P<year>-?\d{1,4})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d)(?:T[\d:.]+)?)?)?(?:Z|[+-]\d\d:\d\d)?"
)


def written_date(root: etree._Element) -> tuple[str, bool]:
    """The date, and whether its year is inferred."""
    for xpath in _HEADER_DATES:
        if dates := {date: written for date in root.xpath(xpath) if (written := _written(date))}:
            return "; ".join(dates.values()), any(map(year_is_inferred, dates))
    for xpath in _TEXT_DATES:
        for date in root.xpath(xpath):
            # The author may have written a day without its year, which is no fault of the file.
            with suppress(DateError):
                if not _parsed(written := _written(date)).undated:
                    return written, year_is_inferred(date)
    return "", False


def _written(date: etree._Element) -> str:
    text = " ".join(as_printed(date).split())
    written = _from_attributes(date, ("", "-iso"))
    if written is None:
        written = _from_custom(date, text)
    return text if written is None else written


def _from_attributes(date: etree._Element, kinds: tuple[str, ...], style: str = "") -> str | None:
    def value(*names: str) -> str:
        for name in (name + kind for name in names for kind in kinds):
            if found := date.get(name, "").strip():
                return "/".join(_as_iso(name, end, style) for end in found.split("/"))
        return ""

    when, first, last = value("when"), value("notBefore", "from"), value("notAfter", "to")
    if when.startswith("--"):
        return ""
    if not (when or first or last):
        return None
    if first and not (when or last):
        return f"after {first}"
    is_doubtful = "low" in (date.get("cert"), date.get("precision"))
    return f"{when}?" if when and is_doubtful else when or f"{first or '..'}/{last}"


def _from_custom(date: etree._Element, text: str) -> str | None:
    """The years of any other calendar are not ours, so the element's text is read instead."""
    method = date.get("datingMethod", "").lower()
    style = " O.S." if "julian" in method else " N.S." if "gregorian" in method else ""
    if method and not style:
        return None
    written = _from_attributes(date, ("-custom",), style)
    # Epigraphic databases give a single year as a start without an end, and say so in the text.
    if written and written.startswith("after "):
        with suppress(DateError):
            if _parsed(text).days == _parsed(start := written.removeprefix("after ")).days:
                return start
    return written


def _as_iso(name: str, value: str, style: str) -> str:
    """In full, with zeros for what is not given, so that no rule for typed dates applies."""
    match = _VALUE.fullmatch(value)
    is_iso = name.endswith("-iso")
    if match is None or (len(match["year"]) < 4 and value[0] != "-" and "custom" not in name):
        return value
    year = int(match["year"])
    if year == 0 and not is_iso:
        if not value.strip("0-"):
            return ""
        raise DateError(
            f'{name}="{value}" names the year 0, which TEI does not count; write -0001 for 1 BCE'
        )
    counted = year if is_iso else to_astronomical(year)
    digits = f"{counted:+05}" if counted <= 0 else f"{counted:04}"
    return f"{digits}-{match['month'] or '00'}-{match['day'] or '00'}{style}"


def _parsed(written: str) -> Interval:
    # This calendar has every day that the other has.
    return parse_date(written, calendar="julian")
