"""Dates with the name of a month, a season or a feast."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from docdater.chronology.days import Day
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.context import OTHER_YEAR, Context, Span, hull, whole_years
from docdater.chronology.written.numeric import OR, days_of_month
from docdater.chronology.written.parts import part_of
from docdater.chronology.written.patterns import DAYS, JOIN, PART, TH
from docdater.chronology.written.seasons import season_or_feast
from docdater.chronology.written.tails import is_dual, last_year, to_last_year
from docdater.errors import DateError

_NAME = rf"(?:{words.MONTH}|{words.SEASON})"
_WINTER = re.compile(words.WINTER)


def _piece(n: int, lazy: str = "") -> str:
    return (
        rf"(?:(?P<part{n}>{PART})(?P<unsure_part{n}>\?)?[ -]?)?(?:(?P<before{n}>{DAYS})[ /-]?)?"
        rf"(?P<name{n}>{_NAME})\.?(?P<unsure{n}>\?)?(?:[ /-]?(?P<after{n}>{DAYS}))?{lazy}"
    )


NAMED_RUN = rf"(?P<named>{_piece(1)}(?:(?P<join>{JOIN}){_piece(2)})?)"
"""One or two names with their days, such as ``4 march-6 april``."""


class _Piece(NamedTuple):
    part: str | None
    days: str
    name: str
    unsure: bool


def named(match: re.Match[str], context: Context) -> Span:
    year, pieces = context.year(match["year"]), _pieces(match)
    months = [words.MONTHS.get(piece.name) for piece in pieces]
    if match["join"] == "/" and (day := _in_both_styles(pieces, match, year, context)):
        return day
    if any(a > b for a, b in pairwise(filter(None, months))):
        raise DateError(OTHER_YEAR)
    joined = context.either if OR.search(match["join"] or "") else hull
    first_day = re.search(r"\d+", pieces[-1].days)
    day_of = months[-1], int(first_day[0]) if first_day else None
    if match.groupdict().get("tail") and pieces[-1].name.startswith("feast"):
        julian = Context(context.conventions._replace(calendar="julian"), "julian")
        day_of = season_or_feast(pieces[-1].name, year + 1, julian)[0][1:]
    if is_dual(match, *day_of):
        context.written_in = "julian"
        return joined(*(_span(piece, year + 1, context) for piece in pieces))
    if _WINTER.fullmatch(pieces[0].name) and last_year(match, year) == year + 1:
        return _part((Day(year, 12, 1), Day(year + 1, 3, 21)), pieces[0].part, context)
    return to_last_year(joined(*(_span(piece, year, context) for piece in pieces)), match, year)


def _in_both_styles(
    pieces: list[_Piece], match: re.Match[str], year: int, context: Context
) -> Span | None:
    """``28 feb/11 march 1721``. With two years, as in ``1720/21``, the later one is new style."""
    days = [re.fullmatch(rf"(\d+){TH}", piece.days) for piece in pieces]
    if not all(day and piece.name in words.MONTHS for day, piece in zip(days, pieces, strict=True)):
        return None
    first, second = (
        (words.MONTHS[piece.name], int(day[1]))
        for day, piece in zip(filter(None, days), pieces, strict=True)
    )
    if (last := last_year(match, year)) > year:
        context.marked = "gregorian"
    return context.in_both_styles(first, second, last) if last <= year + 1 else None


def _pieces(match: re.Match[str]) -> list[_Piece]:
    # In "28 march-2-3 april", the days between the names belong to the second.
    if match["before1"] and match["after1"] and match["name2"]:
        match = _days_first().fullmatch(match["named"]) or match
    return [
        _Piece(
            None if match[f"unsure_part{n}"] else match[f"part{n}"],
            ",".join(filter(None, (match[f"before{n}"], match[f"after{n}"]))),
            match[f"name{n}"],
            bool(match[f"unsure{n}"]),
        )
        for n in (1, 2)
        if match[f"name{n}"]
    ]


@cache
def _days_first() -> re.Pattern[str]:
    return re.compile(rf"{_piece(1, lazy='?')}(?P<join>{JOIN}){_piece(2)}", re.ASCII)


def _span(piece: _Piece, year: int, context: Context) -> Span:
    if piece.unsure or _WINTER.fullmatch(piece.name):
        return whole_years(year, year)
    if piece.name not in words.MONTHS:
        return _part(season_or_feast(piece.name, year, context), piece.part, context)
    span = days_of_month(piece.days, year, words.MONTHS[piece.name], context)
    return span if piece.days else _part(span, piece.part, context)


def _part(span: Span, part: str | None, context: Context) -> Span:
    if part is None:
        return span
    calendar = context.conventions.calendar
    first, last = part_of(span[0].number(calendar), span[1].number(calendar), part)
    return Day.from_number(first, calendar), Day.from_number(last, calendar)
