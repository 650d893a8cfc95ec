"""Known facts: a lifetime, the years at an address, a term's first use, an order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from docdater.chronology.naming import date_name, iso_ends
from docdater.chronology.written import parse_date
from docdater.corpus.collection import print_to_stderr
from docdater.corpus.problems import quoted, refuse
from docdater.corpus.reading.columns import fold
from docdater.corpus.reading.formats import TableContext
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.tables import read_rows
from docdater.errors import DateError, InputError
from docdater.evidence.case import Case
from docdater.evidence.index import plain
from docdater.evidence.statements import Limit, Remark

COLUMNS = ("field", "value", "date", "source")

_ORDER = re.compile(r"(?P<side>after|before)\s+(?P<marked>id\s+)?(?P<other>\S.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Fact:
    """When the documents whose ``field`` holds ``value`` can have been written.

    Args:
        field: A column, a field of TEI, ``text`` or ``id``.
        value: Whole words, in any letter case and with any punctuation. An id is matched exactly.
        date: A written date, or ``after ID`` or ``before ID`` for the order of two documents.
        source: Who says so, for the reason.
        place: Its file and row, for messages.
    """

    field: str
    value: str
    date: str
    source: str = ""
    place: str = ""

    def __str__(self) -> str:
        return f"{self.field} {quoted(self.value)}: {self.date}"

    @cached_property
    def order(self) -> tuple[bool, str] | None:
        """Whether it puts its documents after another, and that one's id; or ``None``."""
        match = _ORDER.fullmatch(self.date.strip())
        if not match or (not match["marked"] and _is_date(self.date)):
            return None
        return match["side"].lower() == "after", match["other"]

    @property
    def reads_as_order(self) -> bool:
        """Whether its date, such as ``after 1859``, would also name a document with such an id."""
        return self.order is None and bool(_ORDER.fullmatch(self.date.strip()))

    def remark(self, statement: str, details: dict[str, Any]) -> Remark:
        kind = fold(self.field)
        subject = {"id": "It", "text": f"With “{self.value}” in its text, it"}.get(
            kind, f"With “{self.value}” as its {self.field}, it"
        )
        cited = f" ({self.source})" if self.source else ""
        facts = {"field": self.field, "value": self.value, "cited": self.source}
        return Remark("fact", f"{subject} {statement}{cited}.", facts | details)


def read_facts(path: Path, encoding: str | None = None) -> list[Fact]:
    """From a table with the columns ``field``, ``value``, ``date`` and perhaps ``source``."""
    facts, header = [], None
    context = TableContext(
        known_names=lambda cells: len(set(COLUMNS) & set(map(fold, cells))),
        notify=lambda message: print_to_stderr(f"{path}: {message}"),
        encoding=encoding,
    )
    for number, cells in read_rows(path, context):
        names = list(map(fold, cells))
        if set(COLUMNS[:3]) <= set(names):
            header = names
        elif header and len(cells) > len(header) and any(cells[len(header) :]):
            raise InputError(
                f'{path}, row {number}: it has more cells than the header; enclose in " each '
                "cell that holds the separator."
            )
        elif header:
            row = dict(zip(header, map(str.strip, cells), strict=False))
            stated = {name: row.get(name, "") for name in COLUMNS}
            facts.append(Fact(**stated, place=f"{path}, row {number}"))
    if header is None:
        raise InputError(f"{path}: no header names the columns field, value and date. Add one.")
    return facts


class FactIndex:
    """Finds the facts about a document."""

    def __init__(self, facts: Sequence[Fact], options: ReadOptions) -> None:
        """Their dates are read as ``options`` say that the collection's are."""
        self._limits: dict[Fact, Limit] = {}
        self._by_field: dict[str, dict[str, list[tuple[str, Fact]]]] = {}
        problems = []
        for fact in facts:
            try:
                self._add(fact, options)
            except InputError as error:
                problems.append(f"{fact.place or fact}: {error}.")
        refuse(problems)

    def about(self, case: Case) -> Iterator[Fact]:
        for field, by_word in self._by_field.items():
            if field == "id":
                yield from (fact for _, fact in by_word.get(case.document.id, ()))
                continue
            cells = [case.document.text] if field == "text" else case.values(field)
            # No phrase runs from one of a cell's values into the next.
            words = f" {' ; '.join(map(plain, cells))} "
            for first in sorted(by_word.keys() & set(words.split())):
                yield from (fact for phrase, fact in by_word[first] if f" {phrase} " in words)

    def limit(self, fact: Fact) -> Limit:
        return self._limits[fact]

    def _add(self, fact: Fact, options: ReadOptions) -> None:
        field = fold(fact.field)
        phrase = fact.value if field == "id" else plain(fact.value)
        if not (field and phrase and fact.date):
            raise InputError("a fact needs a field, a value and a date; fill them in")
        if not fact.order:
            if (date := options.parse_date(fact.date)).undated:
                raise InputError(f"{quoted(fact.date)} is no date; write one such as post 1859")
            remark = fact.remark(f"can only date from {date_name(date)}", iso_ends(date))
            self._limits[fact] = Limit("fact", date, f"the fact {fact}", remark)
        first = phrase if field == "id" else phrase.split()[0]
        self._by_field.setdefault(field, {}).setdefault(first, []).append((phrase, fact))


def _is_date(written: str) -> bool:
    try:
        parse_date(written)
    except DateError:
        return False
    return True
