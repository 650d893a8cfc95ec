"""The date in an element's attributes, put into the words that a date cell would have."""

import re
from contextlib import suppress

from lxml import etree

from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.naming import NEW_STYLE, OLD_STYLE
from docdater.chronology.written import parse_date
from docdater.chronology.written.doubt import both_doubts
from docdater.chronology.written.patterns import OTHER_ERA
from docdater.chronology.years import to_astronomical
from docdater.corpus.reading.formats.tei.conjectures import as_printed, year_is_inferred
from docdater.corpus.reading.formats.tei.decided import as_typed, is_decided, recorded
from docdater.errors import DateError

_VALUE = re.compile(
    r"(?P<year>-?\d{1,4})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d)(?:T[\d:.]+)?)?)?(?:Z|[+-]\d\d:\d\d)?"
)
_NO_END = 9999


def written(date: etree._Element) -> str:
    """Attributes win over the element's text."""
    text, record = wording(date), recorded(date)
    # Beside a Julian form of the date, the plain attributes are Gregorian in any collection.
    given = {**record, **date.attrib}
    has_both = _style(given.get("datingMethod", "")) == OLD_STYLE and any(
        name.endswith("-custom") for name in given
    )
    # But a month that is the same in both has not been converted.
    repeats = has_both and any(
        len(value) == len("1700-02") and date.get(f"{name}-custom") == value
        for name, value in date.items()
    )
    found = None if repeats else _from_attributes(date, ("", "-iso"), NEW_STYLE * has_both)
    if found is None and other_calendar(date):
        return "" if _repeats_its_year(date, text) else text
    if found is None:
        found = _from_custom(date, text)
    if found is None:
        return _in_its_calendar(text, date.get("calendar", ""))
    return as_typed(record["date"], found) if "date" in record else found


def wording(date: etree._Element) -> str:
    return " ".join(as_printed(date).split())


def _in_its_calendar(text: str, calendar: str) -> str:
    """``calendar`` speaks of the element's text, which may name it too."""
    if not (text and _style(calendar)):
        return text
    with suppress(DateError):
        parsed(text + _style(calendar))
        return text + _style(calendar)
    return text


def other_calendar(date: etree._Element) -> str:
    """The name of its calendar, if that does not count our years."""
    name = date.get("datingMethod") or date.get("calendar", "")
    if not name and any(key.endswith("-custom") for key in date.attrib):
        era = re.search(OTHER_ERA, as_printed(date).lower())
        return era[0] if era else ""
    return "" if name and calendar_named(name) else name


def _repeats_its_year(date: etree._Element, text: str) -> bool:
    """Otherwise the text is the editor's conversion."""
    values = (value for name, value in date.items() if name.endswith("-custom"))
    years = {year.lstrip("0") for value in values for year in re.findall(r"^-?(\d+)", value)}
    return "datingMethod" not in date.attrib or not years.isdisjoint(re.findall(r"\d+", text))


def _from_attributes(date: etree._Element, kinds: tuple[str, ...], style: str = "") -> str | None:
    def value(*names: str) -> str:
        for name in (name + kind for name in names for kind in kinds):
            if found := date.get(name, "").strip():
                return "/".join(in_full(name, end, style) for end in found.split("/"))
        return ""

    when, first, last = value("when", "value"), value("notBefore", "from"), value("notAfter", "to")
    if when.startswith("--"):
        return ""
    if not (when or first or last):
        return None
    if not last and re.match(r"P\d", length := date.get("dur") or date.get("dur-iso", "")):
        raise DateError(f"its date lasts for {length[:20]!r}; write its ends as from and to")
    if first and not (when or last):
        return f"after {first}"
    # Beside both bounds, a single date only serves for sorting. Beside one, it is the other.
    if not when or first or last:
        return f"{first or when or '..'}/{last or when}"
    is_doubtful = date.get("cert") == "low" and year_is_inferred(date) and not is_decided(date)
    return when + both_doubts("?" * is_doubtful, "~" * (date.get("precision") == "low"))


def _from_custom(date: etree._Element, text: str) -> str | None:
    found = _from_attributes(date, ("-custom",), _style(date.get("datingMethod", "")))
    # Epigraphic databases give a single year as a start without an end, and say so in the text.
    if found and found.startswith("after ") and not is_decided(date):
        with suppress(DateError):
            if parsed(text).days == parsed(start := found.removeprefix("after ")).days:
                return start
    return found


def calendar_named(name: str) -> Calendar | None:
    """From a value such as ``#julian`` or ``old-style``."""
    if re.search(r"(?i)[jg]i?ulian|old.?style|^#?os$", name):
        return "julian"
    return "gregorian" if re.search(r"(?i)gregor|new.?style|^#?ns$", name) else None


def _style(name: str) -> str:
    return {"julian": OLD_STYLE, "gregorian": NEW_STYLE, None: ""}[
        calendar_named(name) if name else None
    ]


def in_full(name: str, value: str, style: str) -> str:
    """In full, with zeros for what is not given, so that no rule for typed dates applies."""
    match = _VALUE.fullmatch(value)
    is_iso = name.endswith("-iso")
    if is_iso and re.fullmatch(r"1\d\d?|20\d?", value):
        return value.ljust(4, "x")  # ISO 8601 shortens a year to its decade or its century.
    if match is None or (len(match["year"]) < 3 and value[0] != "-" and "custom" not in name):
        return value
    year = int(match["year"])
    if year == _NO_END:
        return ""
    if year == 0 and not is_iso:
        if not value.strip("0-"):
            return ""
        raise DateError(
            f'{name}="{value}" names the year 0, which TEI does not count; write -0001 for 1 BCE'
        )
    counted = year if is_iso else to_astronomical(year)
    digits = f"{counted:+05}" if counted <= 0 else f"{counted:04}"
    return f"{digits}-{match['month'] or '00'}-{match['day'] or '00'}{style}"


def parsed(written: str) -> Interval:
    # This calendar has every day that the other has.
    return parse_date(written, calendar="julian")
