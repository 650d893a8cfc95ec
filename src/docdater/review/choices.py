"""What the user chooses: how the sources are read, and what the model learns from."""

from itertools import islice
from pathlib import Path
from typing import Any, Self

from docdater.corpus.problems import Problems, quoted
from docdater.corpus.reading.files import File, folder_files
from docdater.corpus.reading.listing import is_table
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import HEADER_WITHIN, Table
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError
from docdater.options import Settings
from docdater.review.project import Project
from docdater.review.uploads import inside

_OFFERED_TABLES = 50
_OPENING = 2000


class ReadingChoices(Settings):
    files: bool = True
    """Whether the document files are read."""
    tables: tuple[str, ...] = ()
    """Those whose rows are documents."""
    inventory: str | None = None
    options: ReadOptions = ReadOptions()

    @classmethod
    def guess(cls, project: Project) -> Self:
        """A table that holds no texts is the inventory of those that are there."""
        files = folder_files(project.sources)
        tables = {name: _columns(project.sources / name) for name in _tables(files)}
        has_files = any(file.is_document and file.name not in tables for file in files)
        with_text = [
            name for name, columns in tables.items() if columns and columns.text is not None
        ]
        others = [name for name, columns in tables.items() if columns and columns.text is None]
        if not (has_files or with_text):
            return cls(files=False, tables=tuple(tables))
        inventory = max(others, key=lambda name: bool(tables[name].dates), default=None)
        return cls(files=has_files, tables=tuple(with_text), inventory=inventory)

    def inputs(self, project: Project) -> list[Path]:
        """Ids start at ``sources/``, so that no later upload changes those of earlier ones."""
        tables = [inside(project.sources, name) for name in self.tables if name != self.inventory]
        if not (self.files or tables):
            raise InputError("Nothing is chosen to read. Choose the document files, or a table.")
        return [project.sources] * self.files + tables

    def labels(self, project: Project) -> Path | None:
        if self.inventory is None:
            return None
        if not (path := inside(project.sources, self.inventory)).is_file():
            raise InputError(f"The inventory {quoted(self.inventory)} is gone. Choose another.")
        return path


class TrainingChoices(Settings):
    """What is left out is found in the collection, as ``docdater date`` finds it."""

    language: str | None = None
    use: tuple[str, ...] | None = None
    clues: tuple[str, ...] | None = None
    years: tuple[int, int] | None = None


def offered_tables(project: Project) -> list[dict[str, Any]]:
    """Each table among the sources, with the names of its columns."""
    names = _tables(folder_files(project.sources))
    return [{"name": name, "columns": _column_names(project.sources / name)} for name in names]


def _column_names(path: Path) -> list[str]:
    """Where none is a usual one, those of the first row that is wider than any title above it."""
    if columns := _columns(path):
        return columns.names
    try:
        rows = [row.cells for row in islice(read_rows(path), HEADER_WITHIN)]
    except InputError:
        return []
    return max(rows, key=lambda cells: sum(map(bool, cells)), default=[])


def _tables(files: list[File]) -> list[str]:
    names = (file.name for file in files if is_table(file.path) or _is_finding_aid(file.path))
    return list(names)[:_OFFERED_TABLES]


def _is_finding_aid(path: Path) -> bool:
    if path.suffix.lower() != ".xml":
        return False
    with path.open("rb") as file:
        opening = file.read(_OPENING).replace(b"\0", b"")
    return any(mark in opening for mark in (b"<ead", b":ead "))


def _columns(path: Path) -> Any:
    """``None`` for a table that cannot be opened; reading it says why."""
    try:
        return Table(path, ReadOptions(), Problems(True, lambda _: None), frozenset()).columns
    except InputError:
        return None
