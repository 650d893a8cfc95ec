"""What ISO 8601, EDTF and databases write, respelled as the forms of a catalogue."""

import re

from docdater.errors import DateError

_TIME = (
    r"(?:t|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m| uhr)?"
    r"(?: ?(?:z|utc|gmt|[+-]\d\d:?\d\d)|(?<=:\d\d:\d\d)[+-](?:0\d|1[0-4])(?=$|/))?"
    r"|(?<=\d{4}-\d\d-\d\d)(?:z|[+-]\d\d:\d\d)(?=$|/)"
    r"|(?<![\d./-])\b(?:1[0-2]|\d) ?[ap]\.?m\b\.?(?! ?\d\d?(?!\d))"
)
_WIKIDATA = re.compile(r"\+(\d{4})-(\d\d)-(\d\d)t00:00:00z/(7|8|9|10|11)")
_COMPONENTS = re.compile(
    r"(?<![^\[{/,.])(?<!\d\.)(?P<on_year>[?~%])?(?P<year>-?(?:\d[\dx]{3}|x{4}))(?P<to_year>[?~%])?"
    r"-(?P<on_month>[?~%])?(?P<month>[01x][\dx])(?P<to_month>[?~%](?=-))?"
    r"(?:-(?P<on_day>[?~%])?(?P<day>[0-3x][\dx]))?(?=[?~%]?(?:$|[\]}/,]|\.\.))"
)
_ONE_OF_A_SET = r"\[(?:[-+.\dx?~% ]*\d{4}[-.\dx?~%]*,)+[-+. ]*\d{4}[-+.\dx?~%]*\]"
_SHORTENED_END = r"^(\d{4}-)(\d\d-)(\d\d)/(\d\d-)?(\d\d)$"
_MONTHS_INTERVAL = r"^(\d{4})-(0[1-9]|1[0-2])([?~%]?)/(\d{4})-(0[1-9]|1[0-2])([?~%]?)$"
# Only EDTF has these marks, and it never shortens a year.
_QUALIFIED_MONTH = r"(?<![^/])(\d{4}-(?:0[1-9]|1[0-2]))(?=[~%](?:$|/))"
_NO_END = (
    r"(?:(?<=\d{4})|(?<=\d{4}-\d\d)|(?<=\d{4}-\d\d-\d\d))"
    r"( ?[-/] ?)(?:9999(?:-12-31|-99-99)?|31[./]12[./]9999|uuuu|xxxx)$"
)


def respelled(text: str) -> str:
    if stamp := _WIKIDATA.fullmatch(text):
        return _to_precision(*stamp.groups())
    if re.match(r"y-?\d+(?:e\d+)?(?:s\d+)?$", text):
        raise DateError("is a year of more than four figures, which no document has; correct it")
    text = re.sub(_TIME, "", text)
    text = re.sub(r"\|null\b|\bnull\|", "", text)
    text = re.sub(r"^(\d{4})--$", r"\1", re.sub(r"^(\d{4}-\d\d)--?$", r"\1-00", text))
    text = re.sub(_NO_END, r"\1..", re.sub(r"^(?:uuuu|xxxx)[-/](?=\d{4}$)", "../", text))
    text = re.sub(_QUALIFIED_MONTH, r"\1-00", re.sub(_MONTHS_INTERVAL, _as_months, text))
    text = re.sub(_SHORTENED_END, lambda end: _both_ends(*end.groups()), text)
    text = re.sub(r"^(\d{4})s([1-4])$", lambda year: year[1][: int(year[2])].ljust(4, "x"), text)
    text = _COMPONENTS.sub(_plain_components, _year_and_month(text))
    return text.replace(",", " or ") if re.match(_ONE_OF_A_SET, text) else text


def _to_precision(year: str, month: str, day: str, precision: str) -> str:
    """Wikidata fills what it does not know with zeros or ones, and adds how much it does."""
    return {
        "7": f"sec.{(int(year) + 99) // 100}",
        "8": f"{year[:3]}x",
        "9": f"+{year}",
        "10": f"+{year}-{month}",
    }.get(precision, f"+{year}-{month}-{day}")


def _as_months(interval: re.Match[str]) -> str:
    """Only 1901-02/1903-04 and its like may run from one pair of years to another."""
    ends = interval.groups()[:3], interval.groups()[3:]
    if all(int(year[2:]) + 1 == int(month) for year, month, _ in ends):
        return interval[0]
    return "/".join(f"{year}-{month}-00{doubt}" for year, month, doubt in ends)


def _both_ends(year: str, month: str, day: str, last_month: str | None, last_day: str) -> str:
    return f"{year}{month}{day}/{year}{last_month or month}{last_day}"


def _year_and_month(text: str) -> str:
    """179003 is March 1790, but 120311 may as well be a day of 1911."""
    if not re.fullmatch(r"(?:1\d|20)\d\d(?:0[1-9]|1[0-2])", text):
        return text
    first, second = int(text[:2]), int(text[2:4])
    if 0 < second <= (31 if first <= 12 else 12):
        raise DateError(
            "may be a year and a month, or a day without its century; write it like 1903-11-00"
        )
    return f"{text[:4]}-{text[4:]}-00"


def _plain_components(date: re.Match[str]) -> str:
    """In EDTF, a mark qualifies the component to its right, or all those to its left."""
    year, month, day = date["year"], date["month"], date["day"] or "xx"
    if doubt := date["on_year"] or date["to_year"] or date["to_month"]:
        keeps_day = doubt == "?" and re.fullmatch(
            r"\??-?\d{4}\??-(?:0\d|1[0-2])(?:-\d\d)?", date[0]
        )
        return f"{year}-{month}-{date['day'] or '00'}?" if keeps_day else year + doubt
    if "x" in year or "x" in month or date["on_month"]:
        return year
    return f"{year}-{month}-xx" if date["on_day"] or (date["day"] and "x" in day) else date[0]
