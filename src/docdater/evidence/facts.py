"""Known facts: a lifetime, the years at an address, a term's first use, a tie to another text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from docdater.chronology.interval import Interval
from docdater.chronology.lives import Life, is_a_life, read_life
from docdater.chronology.naming import date_name, iso_ends
from docdater.chronology.places import PLACES
from docdater.chronology.written import parse_date
from docdater.chronology.years import to_astronomical
from docdater.corpus.collection import print_to_stderr
from docdater.corpus.problems import quoted, refuse
from docdater.corpus.reading.columns import fold
from docdater.corpus.reading.formats import TableContext
from docdater.corpus.reading.listing import is_table
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import HEADER_WITHIN
from docdater.corpus.reading.tables import read_rows
from docdater.errors import DateError, InputError
from docdater.evidence.axis import LIFETIME
from docdater.evidence.case import WORD, Case
from docdater.evidence.index import plain
from docdater.evidence.people import People, Person
from docdater.evidence.relations import AFTER, BEFORE, Relation
from docdater.evidence.statements import Limit, Remark
from docdater.lazy import cached_property

COLUMNS = ("field", "value", "date", "source")
CORRESPONDENTS = ("sender", "recipient")
FLORUIT_YEARS = 4
"""Beyond the years in which somebody was active, a day's chance falls by e in so many."""
_RELATIONS = (
    "A relation is written as answers ID, near ID, same day as ID, 3..10 days after ID, "
    "before ID or unrelated to ID."
)
_LEAST_GRADE = 1e-3


@dataclass(frozen=True)
class Fact:
    """When the documents whose ``field`` holds ``value`` can have been written.

    Args:
        field: A column, a field of TEI, ``text``, ``id``, or ``person`` for either correspondent.
        value: Whole words, in any letter case and with any punctuation. An id is matched exactly.
        date: A written date, or a relation to another document, such as ``answers ID``.
        source: Who says so, for the reason.
        place: Its file and row, for messages.
        person: From a register: whom it is about, or whose stay at the place it gives.
        life: From a register: its ``date``, read already.
    """

    field: str
    value: str
    date: str
    source: str = ""
    place: str = ""
    person: Person | None = None
    life: Life | None = None

    def __str__(self) -> str:
        whose = self.person.names[:1] if self.person and self.field == "place" else ()
        return f"{' of '.join([f'{self.field} {quoted(self.value)}', *whose])}: {self.date}"

    @cached_property
    def relation(self) -> Relation | None:
        """To another document, if that is what it states."""
        relation = None if self.life else Relation.read(self.date)
        return None if relation and relation.may_be_date and _is_date(self.date) else relation

    @property
    def order(self) -> tuple[bool, str] | None:
        """Whether it puts its documents after another, and that one's id; or ``None``."""
        if self.relation and self.relation.kind in (AFTER, BEFORE):
            return self.relation.kind == AFTER, self.relation.other
        return None

    @property
    def reads_as_order(self) -> bool:
        """Whether its date, such as ``after 1859``, would also name a document with such an id."""
        return self.relation is None and bool(Relation.read(self.date))

    def remark(self, statement: str, details: dict[str, Any]) -> Remark:
        kind = fold(self.field)
        role = {"text": "in its text", "person": "as a correspondent"}.get(
            kind, f"as its {self.field}"
        )
        subject = "It" if kind == "id" else f"With “{self.value}” {role}, it"
        cited = f" ({self.source})" if self.source else ""
        facts = {"field": self.field, "value": self.value, "cited": self.source}
        return Remark("fact", f"{subject} {statement}{cited}.", facts | details)


def read_facts(path: Path, encoding: str | None = None) -> list[Fact]:
    """From a table with the columns ``field``, ``value``, ``date`` and perhaps ``source``."""
    kinds, wanted = {name: name for name in COLUMNS}, "the columns field, value and date"
    rows = named_rows(path, encoding, kinds, set(COLUMNS[:3]).issubset, wanted)
    return [
        Fact(
            row.get("field", ""),
            row.get("value", ""),
            row.get("date", ""),
            row.get("source", ""),
            place,
        )
        for place, row in rows
    ]


def is_table_of_facts(path: Path, encoding: str | None = None) -> bool:
    """And not a register."""
    rows = read_rows(path, TableContext(encoding=encoding)) if is_table(path) else ()
    return any(
        {"field", "value"} <= set(map(fold, cells)) for _, cells in islice(rows, HEADER_WITHIN)
    )


def named_rows(
    path: Path,
    encoding: str | None,
    kinds: Mapping[str, str],
    is_header: Callable[[set[str]], bool],
    wanted: str,
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row below a header, with its place. ``kinds`` is by folded column names."""
    header = None
    context = TableContext(
        known_names=lambda cells: len(kinds.keys() & set(map(fold, cells))),
        notify=lambda message: print_to_stderr(f"{path}: {message}"),
        encoding=encoding,
    )
    for number, cells in read_rows(path, context):
        names = [kinds.get(fold(cell), "") for cell in cells]
        if is_header(set(names)):
            header = names
        elif header and len(cells) > len(header) and any(cells[len(header) :]):
            raise InputError(
                f'{path}, row {number}: it has more cells than the header; enclose in " each '
                "cell that holds the separator."
            )
        elif header:
            yield f"{path}, row {number}", dict(zip(header, map(str.strip, cells), strict=False))
    if header is None:
        raise InputError(f"{path}: no header names {wanted}. Add one.")


class FactIndex:
    """Finds the facts about a document."""

    def __init__(
        self, facts: Sequence[Fact], options: ReadOptions, correspondents: Sequence[str] = ()
    ) -> None:
        """Their dates are read as ``options`` say that the collection's are."""
        self._correspondents = list(dict.fromkeys(map(fold, (*CORRESPONDENTS, *correspondents))))
        self._people = People(fact.person for fact in facts if fact.person)
        self._lives: dict[Person, list[Fact]] = {}
        self._limits: dict[Fact, Limit] = {}
        self._by_field: dict[str, dict[str, list[tuple[str, Fact]]]] = {}
        problems = []
        for fact in facts:
            try:
                self._add(fact, options)
            except InputError as error:
                hint = f" {_RELATIONS}" * (
                    fold(fact.field) == "id" and isinstance(error, DateError)
                )
                problems.append(f"{fact.place or fact}: {error}.{hint}")
        refuse(problems)

    def about(self, case: Case) -> Iterator[Fact]:
        return iter(dict.fromkeys(self._about(case)))

    def _about(self, case: Case) -> Iterator[Fact]:
        for column in self._correspondents if self._lives else ():
            for person in self._people.in_column(case, column):
                yield from self._lives.get(person, ())
        for field, by_word in self._by_field.items():
            if field == "id":
                yield from (fact for _, fact in by_word.get(case.document.id, ()))
                continue
            # No phrase runs from one of a cell's values into the next.
            words = f" {' ; '.join(map(plain, self._cells(case, field)))} "
            for first in sorted(by_word.keys() & set(words.split())):
                found = (
                    fact
                    for phrase, fact in by_word[first]
                    if f" {phrase} " in words and _is_spelt_so(fact, case)
                )
                yield from (
                    fact for fact in found if fact.person in (None, *self._senders(case, fact))
                )

    def _cells(self, case: Case, field: str) -> list[str]:
        if field == "person" and case.cell(field) is None:
            return [value for column in self._correspondents for value in case.values(column)]
        return [case.document.text] if field == "text" else case.values(field)

    def _senders(self, case: Case, fact: Fact) -> Iterator[Person]:
        return self._people.in_column(case, CORRESPONDENTS[0]) if fact.person else iter(())

    def limit(self, fact: Fact) -> Limit:
        return self._limits[fact]

    def _add(self, fact: Fact, options: ReadOptions) -> None:
        field = fold(fact.field)
        phrase = fact.value if field == "id" else plain(fact.value)
        if not (field and phrase and fact.date):
            raise InputError("a fact needs a field, a value and a date; fill them in")
        if not fact.relation:
            self._limits[fact] = _limit(fact, options)
        if fact.person and field == "person":
            self._lives.setdefault(fact.person, []).append(fact)
            return
        first = phrase if field == "id" else phrase.split()[0]
        self._by_field.setdefault(field, {}).setdefault(first, []).append((phrase, fact))


def _is_spelt_so(fact: Fact, case: Case) -> bool:
    """An event of one word, such as ``Origin``, is not meant by the ordinary word."""
    is_one_word = fact.life and fact.field == "text" and fact.value.isalpha()
    return not is_one_word or fact.value in WORD.findall(case.document.text)


def _limit(fact: Fact, options: ReadOptions) -> Limit:
    is_life = fold(fact.field) in ("person", *CORRESPONDENTS)
    date, is_floruit = fact.life or (
        read_life(fact.date, options.parse_date)
        if is_life and is_a_life(fact.date)
        else Life(options.parse_date(fact.date))
    )
    if date.undated:
        raise InputError(f"{quoted(fact.date)} is no date; write one such as post 1859")
    name, details = f"the fact {fact}", iso_ends(date)
    if not (is_floruit and date.earliest and date.latest):
        return Limit(
            "fact", date, name, fact.remark(f"can only date from {date_name(date)}", details)
        )
    # Nobody is known to have been silent before or after, so those years are only less likely.
    first, last = to_astronomical(date.earliest), to_astronomical(date.latest)
    years = np.arange(first - LIFETIME, last + LIFETIME + 1)
    grades = np.exp(-np.abs(years - years.clip(first, last)) / FLORUIT_YEARS) + _LEAST_GRADE
    remark = fact.remark(
        f"is likely to date from about {date}", details | {"floruit": [date.earliest, date.latest]}
    )
    return Limit(
        "fact",
        Interval(),
        name,
        remark,
        graded=(years[0] * PLACES, grades.repeat(PLACES).astype(np.float32)),
        around=date.latest,
    )


def _is_date(written: str) -> bool:
    try:
        parse_date(written)
    except DateError:
        return False
    return True
