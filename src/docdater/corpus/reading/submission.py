"""DaDoEval's tables of labels: a file name, then a year, a period and a span in any order."""

import re
from pathlib import Path
from typing import NamedTuple

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.problems import refuse
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError

_FORMS = {
    "year": re.compile(r"(\d{3,4})(?:[.,]0+)?"),
    "period": re.compile(r"class ?(\d+)", re.IGNORECASE),
    "five_years": re.compile(r"(\d{3,4}) ?[-–—/] ?(\d{3,4})"),
}
_NAMES = {"year": "{}", "period": "Class{}", "five_years": "{}-{}"}


class Labelled(NamedTuple):
    id: str
    labels: dict[str, str]
    """The class name for each task that the row answers."""
    source: str


def read_label(cell: str) -> tuple[str, str] | None:
    """The task that a label belongs to by its form, and the label as the task spells it."""
    for task, form in _FORMS.items():
        if match := form.fullmatch(cell.strip()):
            return task, _NAMES[task].format(*map(int, match.groups()))
    return None


def read_submission(path: Path) -> list[Labelled]:
    """Every row from the first that has a label; a title or header above it is passed over."""
    rows: list[Labelled] = []
    problems: list[str] = []
    for number, (name, *cells) in read_rows(path):
        source = f"{path}, row {number}"
        read = {cell: read_label(cell) for cell in cells if cell.strip()}
        labels = dict(filter(None, read.values()))
        if not (rows or problems or labels or name.lower().endswith(".txt")):
            continue
        if unknown := [cell for cell, label in read.items() if label is None]:
            problems.append(
                f"{source}: unknown label '{unknown[0][:40]}'. Write a year (1902), a period "
                "(Class1) or a span (1901-1905)."
            )
        elif len(labels) < len(read):
            problems.append(f"{source}: two labels of one kind. Keep one.")
        else:
            rows.append(Labelled(name.strip(), labels, source))
    refuse(problems)
    if not rows:
        raise InputError(f"{path}: no row has a name followed by a year, a period or a span.")
    return rows


def interval_of(labels: dict[str, str], timeline: Timeline) -> Interval:
    """The years that all of a row's labels allow."""
    bounds = []
    for task, label in labels.items():
        if task != "period":
            bounds.append((int(label.split("-")[0]), int(label.split("-")[-1])))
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
