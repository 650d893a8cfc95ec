"""Gold and system files for scoring, in DaDoEval's format or as tables with a header."""

import logging
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.console import printable
from docdater.corpus.problems import Problems, located, quoted, refuse
from docdater.corpus.reading.header import fold, known_names
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import HEADER_WITHIN, Record, Table
from docdater.corpus.reading.submission import (
    is_distinctive,
    label_years,
    read_label,
    read_submission,
)
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError

logger = logging.getLogger(__name__)

_LABEL_COLUMNS = {"year": "year", "period": "period", "class": "period", "fiveyears": "five_years"}


class Dated(NamedTuple):
    labels: dict[str, str]
    date: Interval
    """A table's date: ``not_before`` to ``not_after``, or else ``earliest`` to ``latest``."""
    source: str
    best: Day | None = None
    """The day under ``best_date``."""


def read_answer_file(path: Path, options: ReadOptions = ReadOptions()) -> dict[str, Dated]:
    """Rows by id; ``a.txt`` and ``a`` are one id. A column that ``options`` names may be absent."""
    rows: dict[str, Dated] = {}
    problems = []
    for id_, row in _table(path, options) if _has_header(path, options) else _submission(path):
        key = re.sub(r"^'|\.txt$", "", printable(id_, keep=""), flags=re.IGNORECASE)
        if rows.setdefault(key, row) is not row:
            problems.append(f"{row.source}: duplicate id '{id_}'. Keep one row for it.")
    refuse(problems)
    return rows


def _has_header(path: Path, options: ReadOptions) -> bool:
    for _, cells in islice(read_rows(path), HEADER_WITHIN):
        if any(map(is_distinctive, cells[1:])):
            return False
        if len(cells) > 1 and known_names(cells, options):
            return True
    return False


def _submission(path: Path) -> list[tuple[str, Dated]]:
    return [(row.id, Dated(row.labels, Interval(), row.source)) for row in read_submission(path)]


def _table(path: Path, options: ReadOptions) -> list[tuple[str, Dated]]:
    problems = Problems(False, logger.info)
    table = Table(path, options, problems, frozenset({"id", "date", "text", "group"}))
    rows = []
    for number, record in enumerate(table, 1):
        with problems.gathered():
            record.check()
            with located(record.source):
                rows.append((record.id or str(number), _dated(record)))
    if problems.count:
        raise InputError("\n".join(problems.lines()))
    return rows


def _dated(record: Record) -> Dated:
    cells = {fold(name): cell.strip() for name, cell in record.extra.items()}
    labels = _labels(cells, record)
    date = _date(cells, record, labels)
    if date.earliest is not None and date.earliest == date.latest:
        labels.setdefault("year", str(date.earliest))
    return Dated(labels, date, record.source, _best(cells.get("bestdate", ""), record))


def _labels(cells: dict[str, str], record: Record) -> dict[str, str]:
    labels = {}
    for name, task in _LABEL_COLUMNS.items():
        label = read_label(cells.get(name, ""))
        if label and label[0] == task:
            labels[task] = label[1]
        elif cells.get(name) and (cells[name],) != record.dates and name != "class":
            raise InputError(
                f"unknown label '{cells[name][:40]}' under '{name}'. Write a year as 1902, a "
                "period as Class1, a span as 1901-1905."
            )
    return labels


def _date(cells: dict[str, str], record: Record, labels: dict[str, str]) -> Interval:
    if "edtf" in cells or "bestdate" in cells:
        # Our own output: a date column beside it is the catalogue's, carried along by --keep.
        for pair in (("notbefore", "notafter"), ("earliest", "latest")):
            if all(ends := [_signed(cells.get(name, "")) for name in pair]):
                return record.date_column.read(ends, record.source)
        return Interval()
    if "year" in labels and record.dates == (cells["year"],):
        return Interval(*label_years(labels["year"]))
    return record.date()


def _signed(cell: str) -> str:
    """With a sign, an answer of 0002-11-30 is not taken for a database's placeholder."""
    return f"+{cell}" if re.fullmatch(r"000\d-\d\d-\d\d", cell) else cell


def _best(cell: str, record: Record) -> Day | None:
    first, last = record.date_column.read([_signed(cell)], record.source).days
    if first != last:
        raise InputError(f"{quoted(cell)} under 'best_date' is no day. Write one as 1902-05-03.")
    return first
