"""The masking with which format-1 models were trained. Any change here changes their answers.

A date with day, month and year counts wherever it stands. A year without a day counts only in
a dateline such as "Roma, 1923": in a sentence it is a subject like any other, and fair evidence.
"""

import re
from typing import NamedTuple

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH = (
    r"(?:september|settembre|december|decembre|dezember|dicembre|febbraio|febbrajo|"
    r"february|november|novembre|februar|gennaio|gennajo|jaenner|january|october|oktober|"
    r"ottobre|agosto|aprile|august|giugno|janner|januar|jänner|luglio|maggio|april|"
    r"febbr|feber|maerz|march|marzo|febb|febr|genn|juli|july|june|juni|lugl|magg|"
    r"marz|märz|sept|sett|ago|apr|aug|dec|dez|dic|feb|gen|giu|jan|jul|jun|jän|"
    r"lug|mag|mai|mar|may|mrz|mär|nov|oct|okt|ott|sep|set|ag)"
)
_NUMBERED_MONTH = r"(?:1[0-2]|0?[1-9])"
_ROMAN_MONTH = r"(?:viii|iii|vii|xii|ii|iv|ix|vi|xi|i|v|x)"
_SEASON = (
    r"(?:spring|summer|autumn|fall|winter|primavera|estate|autunno|inverno|fruhling|"
    r"fruehling|fruhjahr|fruehjahr|sommer|herbst|christmas|easter|natale|pasqua|"
    r"weihnachten|ostern|pfingsten)"
)

# Every repeat is bounded, so that the time grows only with the length of the text.
_GAP = r"\s{0,3}"
_FULL_YEAR = r"(?:1\d|20)\d\d"
_SHORT_YEAR = r"['’]?[6-9]?\d\d"
_START = r"(?<!\w)(?<!\d[.,/:])"
_END = r"(?!\w|[.,/:]\d)"
# Under Fascism, Italian dates also counted the regime's years: 12 marzo 1934-XII.
_ERA = r"(?:(?: ?[-–] ?|,? [Aa](?:nno|\.) ?)(?-i:[IVX]{1,5})(?: E\. ?F\.)?(?![\w'’]))?"
_ORDINAL = rf"{_DAY}(?:st|nd|rd|th|ten|[°º.])?"
_DAYS = rf"{_ORDINAL}(?:[-–/]{_ORDINAL})?"
_NAME = rf"{_MONTH}\b\.?"
# In "12. März 10 Uhr" and "12 marzo 30 soldati" the number counts something else.
_UNCOUNTED = r"(?! {0,3}(?:(?-i:[a-zà-ÿ])|uhr\b|[%½]))"
_AFTER_NAME = rf"(?P<year>{_FULL_YEAR}|['’]\d\d|{_SHORT_YEAR}{_UNCOUNTED})"

_FULL_DATES = (
    rf"{_DAYS}(?:{_GAP}|-| of ){_NAME}(?:,?{_GAP}|-| del(?:l['’]anno)? ){_AFTER_NAME}",
    # With a short year, this order would also fit a verse such as "Gen. 1, 28".
    rf"(?=[a-z]{{2,9}}\.?\s{{1,3}}\d){_NAME}{_GAP}{_DAYS}(?:,{_GAP}|\s{{1,3}})"
    rf"(?P<year>{_FULL_YEAR}|['’]\d\d)",
    rf"(?:{_DAY}\.?[-–/])??{_DAY}\.? ?(?P<mark>[./-]) ?{_NUMBERED_MONTH}"
    rf"(?: ?(?P=mark) ?|\. ?)(?P<year>{_FULL_YEAR}|{_SHORT_YEAR})",
    rf"{_DAY}\.?[./] ?{_NUMBERED_MONTH} {_AFTER_NAME}",
    rf"{_DAY}[ ./-]{{1,3}}{_ROMAN_MONTH}[ ./-]{{1,3}}(?P<year>{_FULL_YEAR}|{_SHORT_YEAR})",
    rf"{_NUMBERED_MONTH}/{_DAY}/(?P<year>{_FULL_YEAR}|\d\d)",
    rf"(?P<year>{_FULL_YEAR})(?P<mark>[./-])(?:1[0-2]|0?[1-9])(?P=mark){_DAY}",
)
_PLACE = r"(?-i:[A-ZÀ-Þ])[^\W\d_]{0,30}\.?(?:[ '’-][^\W\d_]{1,30}){0,2}"
_YEAR_ALONE = rf"(?P<date>(?:(?:{_NAME}|{_SEASON}) )?(?P<year>{_FULL_YEAR}){_ERA})"
_DATELINES = (
    rf"^[ \t(\[]{{0,80}}(?:{_PLACE}, {{0,3}}(?:im )?)?{_YEAR_ALONE}[.,)\] \t\r]{{0,80}}$",
    # A text that has lost its line breaks may still open or close with a dateline.
    rf"\A{_PLACE}, (?:im )?{_YEAR_ALONE}(?=\.(?!\d)| (?-i:[A-ZÀ-Þ]))",
    rf"(?<=[.!?] ){_PLACE}, (?:im )?{_YEAR_ALONE}\.?\Z",
)
_PATTERNS = [
    *(re.compile(rf"{_START}(?P<date>{form}{_END}{_ERA})", re.I) for form in _FULL_DATES),
    *(re.compile(form, re.I | re.M) for form in _DATELINES),
]
# No date reaches further than this from a pair of digits, so the rest need not be searched.
_REACH = 200
_NEAR_DIGITS = re.compile(rf"\d\d(?:.{{0,{2 * _REACH}}}\d\d)*+", re.S)


class FoundDate(NamedTuple):
    start: int
    end: int
    year: str
    """The year's digits as written: all four, or the last two or three."""


def find_dates(text: str) -> list[FoundDate]:
    """The dates in ``text``, in order and without overlap."""
    found = [
        FoundDate(*match.span("date"), match["year"].lstrip("'’"))
        for digits in _NEAR_DIGITS.finditer(text)
        for pattern in _PATTERNS
        for match in pattern.finditer(text, max(digits.start() - _REACH, 0), digits.end() + _REACH)
    ]
    dates: list[FoundDate] = []
    for date in sorted(found, key=lambda date: (date.start, -date.end)):
        if not dates or date.start >= dates[-1].end:
            dates.append(date)
        elif date.end > dates[-1].end:
            dates[-1] = date._replace(start=dates[-1].start)
    return dates


def mask_dates(text: str) -> str:
    """``text`` with spaces in place of its dates, so that every other word keeps its offset."""
    pieces = []
    position = 0
    for start, end, _ in find_dates(text):
        pieces += [text[position:start], " " * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])
