"""Finding the columns that are evidence, and refusing those that cannot be."""

import re
from collections.abc import Sequence

from docdater.chronology.datelines import read_clue
from docdater.chronology.interval import Interval
from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading.columns import fold
from docdater.errors import SettingsError
from docdater.evidence.case import Case
from docdater.evidence.source import EvidenceSettings

USUAL_EVIDENCE = ("sender", "recipient", "place")
USUAL_CLUES = ("postmark", "endorsement")
# A column repeats the date if this share of its cells give their document's year.
REPEATING = 0.8
_EXAMINED = 500


def usual_columns(cases: Sequence[Case], are_clues: bool) -> tuple[str, ...]:
    """Those of the usual names that can serve, as the collection spells them."""
    spelt = {fold(name): name for case in reversed(cases) for name in case.document.extra}
    names = (spelt.get(name) for name in (USUAL_CLUES if are_clues else USUAL_EVIDENCE))
    return tuple(name for name in names if name and not _problem(cases, name, are_clues))


def check_columns(
    cases: Sequence[Case], with_clues: Sequence[Case], settings: EvidenceSettings
) -> None:
    for flag, columns, among in (
        ("--use", settings.use, cases),
        ("--clue", settings.clues, with_clues),
    ):
        for column in columns:
            if problem := _problem(among, column, flag == "--clue"):
                raise SettingsError(f"{flag} {quoted(column)}: {problem}.")
    if len({fold(name) for name in (*settings.use, *settings.clues)}) < len(
        settings.use + settings.clues
    ):
        raise SettingsError("A column is named twice in --use and --clue. Name each once.")


def _problem(cases: Sequence[Case], column: str, is_clue: bool) -> str:
    dates = {name for case in cases for name in case.document.date_columns}
    if fold(column) in map(fold, dates):
        return "it is the date column, which an undated document lacks. Leave it out"
    filled = [case for case in cases if case.values(column)]
    if not filled:
        others = dict.fromkeys(name for case in cases for name in case.document.extra)
        names = some_of((name for name in others if name not in dates), 30) or "none"
        return f"no dated document has a value in such a column. The other columns are: {names}"
    dated = [case for case in filled if not case.document.date.undated]
    examined = dated[:: max(len(dated) // _EXAMINED, 1)]
    repeats = _is_copy if is_clue else _gives_year
    if examined and sum(repeats(case, column) for case in examined) >= REPEATING * len(examined):
        remedy = "Leave it out" + ", or give it as --clue if it is a postmark or a note" * (
            not is_clue
        )
        return f"it repeats the date, which an undated document lacks. {remedy}"
    return ""


def _is_copy(case: Case, column: str) -> bool:
    """A postmark may well agree with the date, but is not typed just like it."""
    return any(case.cell(column) == case.cell(name) for name in case.document.date_columns)


def _gives_year(case: Case, column: str) -> bool:
    date, cell = case.document.date, case.cell(column) or ""
    numbers = {int(number[:4]) for number in re.findall("[0-9]+", cell) if len(number) in (8, 6)}
    numbers |= {int(number) for number in re.findall("(?<![0-9])[0-9]{1,4}(?![0-9])", cell)}
    if numbers & {abs(year) for year in (date.earliest, date.latest) if year}:
        return True
    written = read_clue(cell)
    return bool(written and written.year_digits and _fits(written.year, written.year_digits, date))


def _fits(year: int | None, digits: int, date: Interval) -> bool:
    return date.earliest is not None and date.earliest % 10**digits == year
