"""Darwin's letters as his editors met them, for the benchmarks of the app."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from docdater import api
from docdater.corpus.writing import date_cell
from docdater.review.choices import TrainingChoices

CHOICES = TrainingChoices(language="en", use=("sender", "recipient"))


class Truth(NamedTuple):
    written: str
    year: int | None


def undated_copies(corpora: Path) -> dict[str, bytes]:
    """The three tables by name, without the dates that the editors worked out."""
    tables = {"dated.csv": (corpora / "darwin/dated.csv").read_bytes()}
    for name in ("undated-dev.csv", "undated-test.csv"):
        with (corpora / "darwin" / name).open(encoding="utf-8", newline="") as file:
            rows, out = csv.DictReader(file), io.StringIO()
            copy = csv.DictWriter(out, rows.fieldnames or ())
            copy.writeheader()
            copy.writerows(row | {"date": ""} for row in rows)
        tables[name] = out.getvalue().encode()
    return tables


def answers_of(corpora: Path, name: str) -> dict[str, Truth]:
    letters = api.read(corpora / "darwin" / name)
    return {one.id: Truth(date_cell(one.date), one.date.earliest) for one in letters}
