"""The date in a postmark or a recipient's note."""

import re
from dataclasses import replace

from docdater.chronology import lexicon
from docdater.chronology.datelines.grammar import Found, all_readings
from docdater.chronology.datelines.partial_date import PartialDate, joined, parts
from docdater.chronology.datelines.tokens import Line, line_of, read_line, without_supplied
from docdater.chronology.datelines.words import Kind, fold

_LONGEST = 500
_MONTHS = {
    fold(word): month for word, month in lexicon.numbered("datelines.postmark_months").items()
}
# V and N stand for Vormittag and Nachmittag, but a V before a year is May.
_HOUR = re.compile(
    r"(?<![\d/-])\d{1,2}(?:[-–]\d{1,2}½?)?\.? ?(?:N|[AP]M|h|V(?![./ ]{0,3}['’\d]))\b"
    r"|(?<=\d)T\d\d:\S*|\b\d\d?:\d\d(?::\d\d)?\b(?!:)|\b(?:1[0-2]|\d)[0-5]\d[VN]\b"
)
# In capitals and after a day, NO is November.
_NUMBERING = re.compile(
    rf"\b(?!(?<=\d )(?-i:NO))(?:{'|'.join(lexicon.entries('datelines.numberings'))})\b"
    r"\W{0,4}\d{1,4}\b(?![ ./|]{1,3}\d)",
    re.I,
)
# A stamp has the letter of its office or its hour between the parts of its date.
_CODE_LETTER = re.compile(r"(?<=[\dA-Z] )[<〈〈⟨]?[A-HK-UW-Z][>〉〉⟩]?(?= \d)")
_LONE_YEAR = re.compile(
    r"(?:^|[»«\"“„‘]) ?(\d\d|[5-9]\d\d) ?[.?/]? ?(?:$|[»«\"”“’])"
    r"|(?<![\d/])(?<!\d[ .])/ ?(\d\d)\b(?![/.]\d)|\b(\d\d)['’](?!\w)"
)
_DISTRICT = re.compile(r"\d\d?[/⁄][1-4](?: \d\d)?")


def _blank(match: re.Match[str]) -> str:
    return ";".ljust(len(match[0]))


def _without_code_letters(cell: str) -> str:
    """An X is October, unless the stamp has another month."""

    def blanked(kept: str = "") -> str:
        return _CODE_LETTER.sub(lambda one: kept if one[0] == kept else " " * len(one[0]), cell)

    bare = blanked()
    return bare if bare == cell or Kind.MONTH in _stamp_line(bare).shape else blanked(kept="X")


def _stamp_line(cell: str) -> Line:
    """Two letters are a month only among numbers: ``NO 17 80``, but not ``No 5``."""
    line = read_line(cell, 0, len(cell))
    tokens = list(line.tokens)
    for index, token in enumerate(tokens):
        before, after = line.shape[: 2 * index], line.shape[2 * index + 2 :]
        among = re.match(r"[abci]\W[Ybcyi]", after) or (
            re.search(r"[abc]\W$", before) and re.match("[Ybcy]", after)
        )
        if token.word in _MONTHS and (among or (after and cell.startswith(token.word.upper()))):
            tokens[index] = token._replace(kind=Kind.MONTH, value=_MONTHS[token.word])
    return line_of(cell, tokens)


def _is_place(found: Found) -> bool:
    """Whether it is the number of a district and its post office, as in ``Wien 9/3 72``."""
    beside_name = found.before.endswith(("X ", "u ", "u.")) or found.after.startswith(" X")
    if found.shape in ("h", "Y"):
        return found.before.endswith(("u ", "u."))
    return beside_name and bool(_DISTRICT.fullmatch(found.date.written))


def _is_hour(found: Found) -> bool:
    return found.shape in ("a y", "b y", "a.y", "b.y") and (found.date.year or 0) < 60


def _merit(found: Found) -> tuple[int, bool, bool, bool, int]:
    """Among numbers that overlap, a date has like marks, and a year that is no hour or day."""
    date, shape = found.date, found.shape
    regular = len(set(shape[1::2])) == 1 or "M" in shape or "r" in shape
    only_a_year = date.year is not None and not 10 <= date.year <= 31
    return len(parts(date)) + ("i" in shape), regular, only_a_year, "/" not in shape, len(shape)


def _lone_year(cell: str) -> PartialDate | None:
    """Two or three digits that fill the cell or a quotation in it, or are marked as in ``/60``."""
    matches = list(_LONE_YEAR.finditer(cell.rstrip()))
    if not matches:
        return None
    last = matches[-1]
    digits, span = last[last.lastindex or 0], last.span(last.lastindex or 0)
    start = span[0] - (cell[span[0] - 1 : span[0]] == "/")
    return PartialDate(start, span[1], digits, int(digits), len(digits), year_span=span)


def _year_apart(readings: list[Found], date: PartialDate | None) -> PartialDate | None:
    """A docket may give the year, then the sender, and then the day."""
    years = (found.date for found in readings if found.shape == "Y")
    return next((year for year in years if date and not date.start <= year.start < date.end), None)


def read_clue(cell: str) -> PartialDate | None:
    """The date in a ``cell`` that is known to hold one, however partial: the fullest, if several.

    >>> read_clue("Wien 1/1, 19. 6. 03, 4-5N").written
    '19. 6. 03'
    """
    text = _NUMBERING.sub(_blank, _HOUR.sub(_blank, without_supplied(cell[:_LONGEST])))
    text = _without_code_letters(text)
    line = _stamp_line(text)
    readings = [
        found
        for found in all_readings(text, line, lenient=True)
        if parts(found.date) and not _is_place(found) and not _is_hour(found)
    ]
    date = max(readings, key=_merit).date if readings else None
    if (date is None or date.year is None) and (
        year := _lone_year(text) or _year_apart(readings, date)
    ):
        date = joined(cell, date, year) if date else year
    return date and replace(date, written=" ".join(cell[date.start : date.end].split()))
