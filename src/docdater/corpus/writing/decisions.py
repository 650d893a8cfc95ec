"""A decision, and the table in which decisions travel."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.written import Conventions, Reading, read_date
from docdater.chronology.written.doubt import Alternative, doubts_in
from docdater.corpus.collection import print_to_stderr
from docdater.corpus.formulas import unguarded, write_csv
from docdater.corpus.marks import MODEL_RESP, is_models
from docdater.corpus.problems import Problems, counted, located, quoted, refuse, some_of
from docdater.corpus.reading.date_column import DateColumn
from docdater.corpus.reading.header import fold
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import Record, Table
from docdater.corpus.writing.spelling import typed_cell
from docdater.errors import InputError
from docdater.storage import atomic_path

COLUMNS = ("id", "date", "cert", "resp", "note")
CERTAINTIES = ("high", "medium", "low", "unknown")

_PROBABILITY = re.compile(r"0(?:\.\d+)?|1(?:\.0+)?")
_SYNONYMS = {"cert": "certainty", "resp": "editor", "note": "notes"}
_SEPARATORS = {".csv": ",", ".tsv": "\t"}


@dataclass(frozen=True)
class Decision:
    """The date that someone gave a document.

    Args:
        id: The document's, as ``docdater inspect`` shows it.
        date: Any written date, in the collection's calendar.
        cert: One of ``CERTAINTIES``, a probability, or nothing.
        resp: Who decided. ``MODEL_RESP`` marks an answer that no person has checked.
        note: Why.
        source: Its file and row, for messages.
        text_hash: That of the text that was decided on. With it, the decision finds its document
            under another id too, and is never written into another text.

    >>> Decision("L7", "18 Nov 1859", "high", MODEL_RESP).by_model
    True
    """

    id: str
    date: str
    cert: str = ""
    resp: str = ""
    note: str = ""
    source: str = field(default="", compare=False, repr=False)
    text_hash: str = ""

    @property
    def by_model(self) -> bool:
        return is_models(self.resp)


class Decided(NamedTuple):
    """A decision that has been checked, with its date read."""

    date: Interval
    calendar: Calendar
    cert: str
    resp: str
    note: str
    cell: str
    """The date in EDTF, with the doubt and the alternatives that were typed."""
    stated: tuple[Alternative, ...]
    """Those, where it has any."""
    outer: Interval
    """From its first day to its last, before any doubt is added."""
    confirms: bool = False
    """Whether it is the date that the document has already, which a person has now checked."""

    @property
    def doubts(self) -> str:
        return doubts_in(self.stated)


def read_decisions(
    path: Path, encoding: str | None = None, notify: Callable[[str], None] = print_to_stderr
) -> list[Decision]:
    """From a table of any format with ``id``, ``date`` and perhaps ``cert``, ``resp``, ``note``.

    A row without a date decides nothing. Dates are read only when the decisions are applied.
    ``path`` is read in ``encoding``, if one is given, and ``notify`` takes each message.
    """
    decisions = read_rows_of(path, encoding, notify)
    if blank := [decision.id for decision in decisions if not decision.date]:
        notify(f"{path}: passed over {counted(len(blank), 'row')} without a date: {some_of(blank)}")
    return [decision for decision in decisions if decision.date]


def read_rows_of(
    path: Path, encoding: str | None = None, notify: Callable[[str], None] = print_to_stderr
) -> list[Decision]:
    """With those that have no date."""
    problems = Problems(False, notify)
    table = Table(path, ReadOptions(encoding=encoding), problems, frozenset({"text"}))
    columns = table.columns
    if columns.id is None or not columns.dates or len(columns.dates[0].positions) > 1:
        raise InputError(
            f"{path}: a table of decisions needs the columns id and date, and it has "
            f"{some_of(columns.names)}; rename or add them"
        )
    decisions = []
    for record in table:
        with problems.gathered():
            record.check()
            decisions.append(_decision(record))
    refuse(problems.lines())
    return decisions


def _decision(record: Record) -> Decision:
    """A copy of an inventory serves as a table of decisions too."""
    cells = {fold(name): cell for name, cell in record.extra.items()}
    if record.table.is_delimited:
        cells = {name: unguarded(cell) for name, cell in cells.items()}
    prefix = "decided" if "decideddate" in cells else ""
    cert, resp, note = (
        cells.get(prefix + name, cells.get(prefix + other, "")) for name, other in _SYNONYMS.items()
    )
    date = unguarded(record.date_cells[0][0])
    if date and not record.id:
        raise InputError(f"{record.source}: it has no id; name the document")
    return Decision(
        record.id,
        date,
        cert.strip(),
        resp.strip(),
        note.strip(),
        record.source,
        cells.get("texthash", "").strip(),
    )


def write_decisions(decisions: Iterable[Decision], path: Path) -> None:
    """Write ``decisions`` to ``path``, as CSV or TSV in UTF-8 that ``read_decisions`` reads."""
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError(f"{path}: decisions are written as CSV or TSV; name it like decisions.csv")
    given = list(decisions)
    columns = (*COLUMNS, *["text_hash"] * any(decision.text_hash for decision in given))
    rows = ([getattr(decision, name) for name in columns] for decision in given)
    with atomic_path(path) as partial:
        write_new_table([columns, *rows], partial, _SEPARATORS[path.suffix.lower()])


def write_new_table(rows: Iterable[Sequence[str]], path: Path, separator: str = ",") -> None:
    """Excel reads accents in UTF-8 only after a byte-order mark."""
    write_csv(rows, table := StringIO(newline=""), separator)
    text = table.getvalue()
    path.write_bytes(text.encode("utf-8" if text.isascii() else "utf-8-sig"))


def checked(
    decisions: Sequence[Decision], options: ReadOptions, problems: Problems
) -> dict[str, Decided]:
    """By id. The dates settle one another, as those of any column do."""
    column = DateColumn(options, problems.notify)
    for number, decision in enumerate(decisions, 1):
        row = re.search(r"(?<=row )\d+$", decision.source)
        column.observe([decision.date], int(row[0]) if row else number)
    column.settle()
    found: dict[str, Decided] = {}
    for decision in decisions:
        with problems.gathered(), located(place_of(decision)):
            column.read([decision.date], place_of(decision))
            decided = _decided(decision, column.whole(decision.date), options.conventions)
            earlier = found.setdefault(decision.id, decided)
            if earlier != decided:
                raise InputError(f"{quoted(decision.id)} is decided twice; keep one decision")
    return found


class Texts:
    """Finds the document that a decision is about."""

    def __init__(self, by_id: Mapping[str, str]) -> None:
        """``by_id`` has the hash of each document's text."""
        self.by_id, self._by_hash = by_id, dict[str, list[str]]()
        for id_, own in by_id.items():
            self._by_hash.setdefault(own, []).append(id_)

    def find(self, decision: Decision) -> str | None:
        """Of several with its text, the one whose id ends as the decision's does."""
        if not decision.text_hash:
            return decision.id if decision.id in self.by_id else None
        found = self._by_hash.get(decision.text_hash.lower(), [])
        if decision.id in found:
            return decision.id
        if len(found) > 1:
            found = [id_ for id_ in found if _end_alike(id_, decision.id)]
        return found[0] if len(found) == 1 else None


def _end_alike(one: str, other: str) -> bool:
    """One may be led by the name of a folder or a table."""
    short, long = sorted((one, other), key=len)
    return long.endswith((f"/{short}", f":{short}"))


def place_of(decision: Decision) -> str:
    return decision.source or f"The decision on {quoted(decision.id)}"


def _decided(decision: Decision, reading: Reading, conventions: Conventions) -> Decided:
    if reading.interval.undated:
        raise InputError(f"{quoted(decision.date)} is no date; give one, or leave the row out")
    cert = decision.cert.strip().lower().replace(",", ".")
    if cert and cert not in CERTAINTIES and not _PROBABILITY.fullmatch(cert):
        raise InputError(
            f"the certainty {quoted(decision.cert)} is unknown; write {', '.join(CERTAINTIES)} "
            "or a number from 0 to 1"
        )
    resp = " ".join(unicodedata.normalize("NFC", decision.resp).split())
    # As a pointer in TEI this name is the model's, so it is in every other file too.
    resp = MODEL_RESP if is_models(f"#{resp}") else resp
    note = "\n".join(decision.note.strip().splitlines())
    date, cell = replace(reading.interval, inferred=True), typed_cell(reading, conventions)
    # The cell is all that a file keeps, so the rest must agree with it.
    kept = read_date(cell, Conventions(conventions.margin, conventions.calendar))
    return Decided(date, conventions.calendar, cert, resp, note, cell, kept.stated, kept.as_stated)
