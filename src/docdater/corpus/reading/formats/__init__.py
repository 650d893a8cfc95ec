"""One module a file format.

To add a format, write its module and name it in ``DOCUMENTS`` or ``TABLES``. A module is imported
when its first file is read, so that no command pays for libraries it does not use.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import NamedTuple

from docdater.corpus.reading import limits
from docdater.errors import DocdaterError, InputError

DOCUMENTS = {
    ".txt": ("plain", limits.DOCUMENT),
    ".xml": ("markup", limits.DOCUMENT),
    ".tei": ("markup", limits.DOCUMENT),
    ".html": ("hypertext", limits.DOCUMENT),
    ".htm": ("hypertext", limits.DOCUMENT),
    ".xhtml": ("hypertext", limits.DOCUMENT),
    ".hocr": ("hypertext", limits.DOCUMENT),
    ".md": ("markdown", limits.DOCUMENT),
    ".markdown": ("markdown", limits.DOCUMENT),
    ".rtf": ("rtf", limits.ILLUSTRATED_DOCUMENT),
    ".odt": ("odt", limits.ILLUSTRATED_DOCUMENT),
    ".docx": ("word", limits.ILLUSTRATED_DOCUMENT),
    ".pdf": ("pdf", limits.ILLUSTRATED_DOCUMENT),
}
"""The module with ``read(data, options) -> list[Content]``, and the largest file it is given."""

TABLES = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".tab": "delimited",
    ".txt": "delimited",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
    ".xml": "catalogue",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
}
"""The module with ``rows(path, context) -> Iterator[Row]``."""
TABLE_KINDS = "CSV, TSV, XLSX, XLS, ODS, JSON Lines or Parquet"


class Content(NamedTuple):
    text: str
    date: str = ""
    """As written, where the format records one."""
    notices: tuple[str, ...] = ()
    """What the user should know about how it was read."""
    inferred: bool = False
    """Whether the markup says that the date's year is an editor's."""
    fields: Mapping[str, str] = MappingProxyType({})
    part: str = ""
    """Its name within a file that holds several documents."""
    left_out: tuple[str, ...] = ()
    """The kinds of text that are not the writer's."""
    by_model: bool = False
    """Whether the markup says that the date is a model's answer."""
    datelines: tuple[str, ...] = ()
    """The lines of its text that the markup calls so."""
    keys: Mapping[str, str] = MappingProxyType({})
    """By a correspondent's name, the pointers to a register."""
    dated_at: "Callable[[str], Content] | None" = None
    """For undated TEI: itself, with the date that an XPath finds."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet or an editor counts; 0 for column names that stand in no row."""
    cells: list[str]


class NotADocumentError(InputError):
    """The file has a document's extension but is something else, such as a METS record."""


def _refuse(number: int, problem: str) -> None:
    raise InputError(f"row {number}: {problem}")


@dataclass(frozen=True)
class TableContext:
    """What a table's reader may ask of its caller, and tell it."""

    known_names: Callable[[list[str]], int] = lambda cells: 0
    """How many columns a row names, which shows the right separator and the right sheet."""
    notify: Callable[[str], None] = lambda message: None
    reject: Callable[[int, str], None] = _refuse
    """Takes a row that cannot be read, when the rows after it still can."""
    encoding: str | None = None


def load(module: str) -> ModuleType:
    return import_module(f"{__name__}.{module}")


@contextmanager
def damaged_as_error(kind: str) -> Iterator[None]:
    """Parsers of binary formats meet a damaged file with exceptions of any class."""
    try:
        yield
    except DocdaterError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        is_vast = "Cell limit" in cause
        remedy = "delete its stray cells" if is_vast else "save it again, without a password"
        raise InputError(f"it cannot be read as {kind} ({cause}); {remedy}") from error
