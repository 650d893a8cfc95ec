"""DaDoEval's tables of labels: a file name, then a year, a period and a span in any order."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.chronology.years import read_span, read_year, shift_year
from docdater.corpus.problems import located, refuse
from docdater.corpus.reading.formats import Row, TableContext
from docdater.corpus.reading.tables import read_rows
from docdater.errors import DateError, InputError

_PERIOD = re.compile(r"class ?(\d+)", re.IGNORECASE)
_TASK = Timeline(1901, 1954, periods=(1901, 1919, 1927, 1943, 1948))


class Labelled(NamedTuple):
    id: str
    labels: dict[str, str]
    """The class name for each task that the row answers."""
    source: str
    row: int = 0


def read_label(cell: str) -> tuple[str, str] | None:
    """The task that a label belongs to by its form, and the label as the task spells it."""
    if period := _PERIOD.fullmatch(cell.strip()):
        return "period", f"Class{int(period[1])}"
    with suppress(DateError):
        if year := read_year(re.sub(r"(?<=\d{3})[.,]0+$", "", cell.strip())):
            return "year", str(year)
        if (span := read_span(cell)) and _is_class(*span):
            return "five_years", "{}-{}".format(*span)
    return None


def _is_class(first: int, last: int) -> bool:
    """Short numbers make a span only if it has five years: 1901-05 is none."""
    return min(first, last) >= 100 or shift_year(first, 4) == last


def label_years(label: str) -> tuple[int, int]:
    """The first and last year of a year's or a span's class name, such as ``-50--46``."""
    return read_span(label) or (int(label), int(label))


def read_submission(path: Path, context: TableContext | None = None) -> list[Labelled]:
    """Every row from the first that has a label; a title or header above it is passed over."""
    rows: list[Labelled] = []
    problems: list[str] = []
    for number, (name, *cells) in read_rows(path, context):
        source = f"{path}, row {number}"
        read = {cell: read_label(cell) for cell in cells if cell.strip()}
        labels = dict(filter(None, read.values()))
        if not (rows or problems or name.lower().endswith(".txt") or _starts_table(name, read)):
            continue
        if unknown := [cell for cell, label in read.items() if label is None]:
            problems.append(
                f"{source}: unknown label '{unknown[0][:40]}'. Write a year (1902), a period "
                "(Class1) or a span (1901-1905)."
            )
        elif len(labels) < len(read):
            problems.append(f"{source}: two labels of one kind. Keep one.")
        else:
            rows.append(Labelled(name.strip(), labels, source, number))
    refuse(problems)
    if not rows:
        raise InputError(f"{path}: no row has a name followed by a year, a period or a span.")
    return rows


def as_inventory(path: Path, context: TableContext) -> list[Row]:
    """The table under a header, with the years that each row's labels allow."""
    labelled = read_submission(path, TableContext(encoding=context.encoding))
    if any(list(row.labels) == ["period"] for row in labelled):
        starts = ", ".join(map(str, _TASK.periods))
        context.notify(f"took Class1 to Class5 for DaDoEval's periods, which start in {starts}")
    rows = [Row(0, ["id", "earliest", "latest"])]
    for row in labelled:
        # Other corpora have other periods, so a period counts only where it is all there is.
        finer = {task: label for task, label in row.labels.items() if task != "period"}
        with located(row.source):
            date = interval_of(finer or row.labels, _TASK)
        rows.append(Row(row.row, [row.id, str(date.earliest or ""), str(date.latest or "")]))
    return rows


def _starts_table(name: str, read: dict[str, tuple[str, str] | None]) -> bool:
    """A title may hold a small number, which passes for a year only among other labels."""
    found = [label for label in read.values() if label]
    return any(map(is_distinctive, read)) or (bool(name) and 0 < len(found) == len(read))


def is_distinctive(cell: str) -> bool:
    """Whether a cell is a label by more than being a small number."""
    return read_label(cell) is not None and not re.fullmatch(r"\d\d?", cell.strip())


def interval_of(labels: dict[str, str], timeline: Timeline) -> Interval:
    """The years that all of a row's labels allow."""
    bounds = []
    for task, label in labels.items():
        if task != "period":
            bounds.append(label_years(label))
            continue
        periods = timeline.partitions.get("period")
        if periods is None or label not in periods.names:
            raise InputError(
                f"unknown label '{label}'. The timeline has {len(timeline.periods)} periods, "
                "counted from Class1."
            )
        bounds.append(periods.bounds[periods.names.index(label)].tolist())
    if not bounds:
        return Interval()
    earliest, latest = max(first for first, _ in bounds), min(last for _, last in bounds)
    if earliest > latest:
        raise InputError(f"the labels {', '.join(labels.values())} share no year. Correct them.")
    return Interval(earliest, latest)
