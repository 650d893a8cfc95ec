"""What a date says once for several of its parts, or in another order, said in the usual way.

These expect text as ``spelling`` prepares it, but for the first two.
"""

import re

from docdater.chronology.reckonings import is_dual_year, old_style
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.patterns import TH

_MOST_YEARS = 50

_MONTH = rf"(?<![a-z]){words.MONTH}(?![a-z])"
_SEASON = rf"(?<![a-z])(?:{words.any_of(words.SEASONS)}|{words.FEAST})(?![a-z])"
_DAY = rf"(?<!\d){words.DAY}(?!\d)"
_QUALIFIER = rf"(?:{words.BEFORE}|{words.AFTER}|{words.BETWEEN}|{words.ABOUT})"
_JOIN = rf"( (?:{words.UNTIL}|{words.AND}) |[-&]|,(?={words.DAY}{TH} ?{_MONTH}))"
_SEVERAL_YEARS = (
    r"(?P<day>(?:(?!\d{4}).)*?[a-z.,] ?|.{0,9}\d\d? )(?P<bracket>\[)?(?P<first>\d{4})"
    rf"(?P<more>(?:,? {words.OR} (?:\d\d)?\d\d?|, \d{{4}})+| ?[-/] ?\d{{1,4}})(?P<end>\??\]?\??)"
)


def with_styles_parted(folded: str) -> str:
    """Russian and Baltic editions put the new style in brackets: ``12 (24) march 1880``."""
    found = re.search(
        r"(\d\d?)(\.? ?[a-z]*\.?(?: \d{4})?) ?[(\[]((\d\d?)\b[^()\[\]]*)[)\]]", folded
    )
    if found is None:
        return folded
    old, new = (re.search(_MONTH, found[n]) for n in (2, 3))
    if bool(old) != bool(new) or not (old or found[3].strip(".").isdigit()):
        return folded
    first, second = (
        (words.MONTHS[name[0]] if name else 1, int(found[n])) for name, n in ((old, 1), (new, 4))
    )
    parted = f"{folded[: found.start()]}{found[1]}{found[2]}/{found[3]}{folded[found.end() :]}"
    return parted if old_style(first, second, None) else folded


def with_the_day_repeated(folded: str) -> str:
    """``5 mar 1847 or 1848`` names two days, and so does ``5 mar [1847-8]``.

    Without the brackets, a range runs from that day on.
    """
    found = re.fullmatch(_SEVERAL_YEARS, folded) if re.search(r"\d{4}[ ,/-]", folded) else None
    if found is None or re.match(rf"\W*{_QUALIFIER}(?![a-z])", found["day"]):
        return folded
    day, first, more = found.group("day", "first", "more")
    named, numbers = re.search(_MONTH, day), re.findall(_DAY, day)
    is_range, is_season = not re.search("[a-z,]", more), re.search(_SEASON, day)
    if not (named or is_season or len(numbers) > 1):
        return folded
    # "Dec 1847 or 1848" may well mean any time from that December on.
    repeats = numbers if is_range or (named and words.MONTHS[named[0]] == 12) else True
    if is_range and (is_season or not (found["bracket"] or "/" in more)):
        return folded
    if not (repeats or (found["bracket"] and "/" not in more)):
        return folded
    tails = re.findall(r"\d+", more)
    years = [int(first), *(int(first[: -len(tail)] + tail) for tail in tails)]
    if is_range:
        if "/" in day:
            return folded
        month = words.MONTHS[named[0]] if named else int(numbers[1])
        is_dual = numbers and is_dual_year(years[0], tails[0], month, int(numbers[0]))
        if is_dual or not 0 < years[1] - years[0] <= (1 if "/" in more else _MOST_YEARS):
            return folded
        years = list(range(years[0], years[1] + 1))
    elif not re.search(words.OR, more):
        return folded
    doubt = "?" * ("?" in found["end"])
    return " or ".join(f"{day}{year}{doubt}" for year in years)


def in_the_usual_order(text: str) -> str:
    """Calendars of letters put the year first: ``1563 april nach 9``, ``1560 oktober ende``."""
    year = r"^(\d{4})[ ,.]"
    if not re.match(rf"{year}[a-z]", text):
        return text
    text = re.sub(rf"{year}({_QUALIFIER})(?:(?<=\.)| )(?=[a-z\d])(?!\d{{3}})", r"\2 \1 ", text)
    text = re.sub(rf"{year}({_MONTH})[ ,.]({_QUALIFIER}) ?(?={_DAY})", r"\3 \1 \2 ", text)
    text = re.sub(
        rf"(\d{{4}})[ ,.]({_MONTH})[ ,.]({words.any_of(words.THIRDS)})\b", r"\1 \3 \2", text
    )
    return text.replace(". ", ".")


def with_each_year(text: str) -> str:
    """In ``16 or about 31 october 1873``, the last date has the month and the year for both."""
    pieces, month, year = re.split(_JOIN, text), "", ""
    for position in range(len(pieces) - 1, -1, -2):
        piece, named = pieces[position], re.search(_MONTH, pieces[position])
        month = named[0] if named else month
        if given := re.search(r"\d{4}", piece):
            year = given[0]
        elif year and month and (named or re.search(rf"{_DAY}{TH}$", piece)):
            pieces[position] = " ".join([piece, *[month] * (not named), year]).replace(". ", ".")
    return "".join(pieces)
