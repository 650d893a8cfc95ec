"""Gold and system files for scoring, in DaDoEval's format or as tables with a header."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from docdater.chronology.interval import Interval
from docdater.chronology.written import parse_date
from docdater.corpus.problems import Problems, located, refuse
from docdater.corpus.reading.columns import fold, known_names
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import HEADER_WITHIN, Record, Table
from docdater.corpus.reading.submission import read_label, read_submission
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError

_LABEL_COLUMNS = {"year": "year", "period": "period", "class": "period", "fiveyears": "five_years"}


class Dated(NamedTuple):
    labels: dict[str, str]
    date: Interval
    """A table's date, or its ``earliest`` and ``latest``."""
    source: str


def read_answer_file(path: Path) -> dict[str, Dated]:
    """Rows by id; ``a.txt`` and ``a`` are one id."""
    rows: dict[str, Dated] = {}
    problems = []
    for id_, row in _table(path) if _has_header(path) else _submission(path):
        key = re.sub(r"^'|\.txt$", "", id_, flags=re.IGNORECASE)
        if rows.setdefault(key, row) is not row:
            problems.append(f"{row.source}: duplicate id '{id_}'. Keep one row for it.")
    refuse(problems)
    return rows


def _has_header(path: Path) -> bool:
    for _, cells in islice(read_rows(path), HEADER_WITHIN):
        if any(map(read_label, cells[1:])):
            return False
        if len(cells) > 1 and known_names(cells, ReadOptions()):
            return True
    return False


def _submission(path: Path) -> list[tuple[str, Dated]]:
    return [(row.id, Dated(row.labels, Interval(), row.source)) for row in read_submission(path)]


def _table(path: Path) -> list[tuple[str, Dated]]:
    problems = Problems(False, lambda message: None)
    rows = []
    for number, record in enumerate(Table(path, ReadOptions(), problems, frozenset()), 1):
        with problems.gathered():
            record.check()
            with located(record.source):
                rows.append((record.id or str(number), _dated(record)))
    if problems.count:
        raise InputError("\n".join(problems.lines()))
    return rows


def _dated(record: Record) -> Dated:
    cells = {fold(name): cell.strip() for name, cell in record.extra.items()}
    labels = {}
    for name, task in _LABEL_COLUMNS.items():
        label = read_label(cells.get(name, ""))
        if label and label[0] == task:
            labels[task] = label[1]
        elif cells.get(name) and cells[name] != record.date and name != "class":
            raise InputError(
                f"unknown label '{cells[name][:40]}' under '{name}'. Write a year as 1902, a "
                "period as Class1, a span as 1901-1905."
            )
    written = record.date
    if "edtf" in cells:
        # Our own output: a date column beside it is the catalogue's, carried along by --keep.
        ends = [cells.get("earliest", ""), cells.get("latest", "")]
        written = "/".join(ends) if all(ends) else ""
    date = parse_date(written)
    if date.earliest is not None and date.earliest == date.latest:
        labels.setdefault("year", str(date.earliest))
    return Dated(labels, date, record.source)
