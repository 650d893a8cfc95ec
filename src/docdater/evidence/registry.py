"""The kinds of source that are learnt. A new one needs its file and one line here.

Each is judged by what it adds to those above it. A saved model names its sources by these keys.
"""

from typing import Any

from docdater.evidence.address import AddressSource
from docdater.evidence.clue import ClueSource
from docdater.evidence.column import ColumnSource
from docdater.evidence.dateline import DatelineSource
from docdater.evidence.habit import HabitSource
from docdater.evidence.parallels import ParallelSource
from docdater.evidence.shelfmark import ShelfmarkSource

SOURCES: dict[str, Any] = {
    "dateline": DatelineSource,
    "clue": ClueSource,
    "habit": HabitSource,
    "column": ColumnSource,
    "shelfmark": ShelfmarkSource,
    "address": AddressSource,
    "parallels": ParallelSource,
}
"""Classes that satisfy ``docdater.evidence.base.Source``."""
