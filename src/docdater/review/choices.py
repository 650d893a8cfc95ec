"""What the user chooses: how the sources are read, and what the model learns from."""

import sqlite3
from collections.abc import Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Self

from python_calamine import CalamineWorkbook

from docdater.corpus.problems import Problems, quoted
from docdater.corpus.reading.files import folder_files
from docdater.corpus.reading.formats import TABLES, TableContext
from docdater.corpus.reading.formats.workbook import main_sheet
from docdater.corpus.reading.header import known_names
from docdater.corpus.reading.listing import is_table
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import HEADER_WITHIN, Table
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError
from docdater.options import Settings
from docdater.review.project import Project, get_setting
from docdater.review.uploads import inside

_OFFERED_TABLES = 500
_OPENING = 2000


class ReadingChoices(Settings):
    files: bool = True
    """Whether the document files are read."""
    tables: tuple[str, ...] = ()
    """Those whose rows are documents."""
    inventory: str | None = None
    options: ReadOptions = ReadOptions()
    inventories: tuple[str, ...] = ()
    """Further ones, such as those of later batches."""

    @property
    def all_inventories(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.inventory, *self.inventories))))

    @property
    def roles(self) -> dict[str, str]:
        return dict.fromkeys(self.tables, "texts") | dict.fromkeys(
            self.all_inventories, "inventory"
        )

    @classmethod
    def of_roles(cls, roles: Mapping[str, str], files: bool, options: ReadOptions) -> Self:
        texts, inventories = (
            tuple(name for name in roles if roles[name] == role) for role in ("texts", "inventory")
        )
        return cls(
            files=files,
            tables=texts,
            inventory=next(iter(inventories), None),
            inventories=inventories[1:],
            options=options,
        )

    @classmethod
    def guess(cls, project: Project) -> Self:
        """A table that holds no texts is an inventory of those that are there."""
        files = folder_files(project.sources)
        tables = {name: _columns(project.sources / name) for name in tables_in(project.sources)}
        has_files = any(file.is_document and file.name not in tables for file in files)
        with_text = [
            name for name, columns in tables.items() if columns and columns.text is not None
        ]
        others = [name for name, columns in tables.items() if columns and columns.text is None]
        if not (has_files or with_text):
            return cls(files=False, tables=tuple(tables))
        dating = [name for name in others if tables[name].dates and tables[name].id is not None]
        roles = dict.fromkeys(with_text, "texts") | dict.fromkeys(dating or others[:1], "inventory")
        return cls.of_roles(roles, has_files, ReadOptions())

    def inputs(self, project: Project) -> list[Path]:
        """Ids start at ``sources/``, so that no later upload changes those of earlier ones."""
        tables = [
            inside(project.sources, name)
            for name in self.tables
            if name not in self.all_inventories
        ]
        if not (self.files or tables):
            raise InputError("Nothing is chosen to read. Choose the document files, or a table.")
        return [project.sources] * self.files + tables

    def labels(self, project: Project) -> list[Path]:
        for name in self.all_inventories:
            if not inside(project.sources, name).is_file():
                raise InputError(f"The inventory {quoted(name)} is gone. Choose another.")
        return [inside(project.sources, name) for name in self.all_inventories]


class TrainingChoices(Settings):
    """What is left out is found in the collection, as ``docdater date`` finds it."""

    language: str | None = None
    use: tuple[str, ...] | None = None
    clues: tuple[str, ...] | None = None
    years: tuple[int | None, int | None] | None = None
    """Either may be left open."""
    footnote_language: str | None = None


def reading_choices(database: sqlite3.Connection) -> ReadingChoices:
    """Those with which the documents were read."""
    return ReadingChoices(**get_setting(database, "reading", {}))


def offered_tables(project: Project) -> list[dict[str, Any]]:
    """Each table among the sources, with the names of its columns."""
    names = tables_in(project.sources)
    return [{"name": name, "columns": _column_names(project.sources / name)} for name in names]


def _column_names(path: Path) -> list[str]:
    return columns.names if (columns := _columns(path)) else next(iter(first_rows(path)), [])


def first_rows(path: Path) -> list[list[str]]:
    """From the first that is wider than any title above it."""
    try:
        rows = [row.cells for row in islice(read_rows(path), HEADER_WITHIN)]
    except InputError:
        return []
    return rows[max(range(len(rows)), key=lambda at: sum(map(bool, rows[at])), default=0) :]


def tables_in(folder: Path) -> list[str]:
    files = folder_files(folder)
    names = (file.name for file in files if is_table(file.path) or _is_finding_aid(file.path))
    return list(names)[:_OFFERED_TABLES]


def open_table(path: Path) -> Table:
    return Table(path, ReadOptions(), Problems(True, lambda _: None), frozenset())


def sheet_of(path: Path) -> str:
    """The name of the one that is read, if the table is a workbook."""
    if TABLES.get(path.suffix.lower()) != "workbook":
        return ""
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
        return main_sheet(
            workbook, TableContext(known_names=partial(known_names, options=ReadOptions()))
        ).name


def _is_finding_aid(path: Path) -> bool:
    if path.suffix.lower() != ".xml":
        return False
    with path.open("rb") as file:
        opening = file.read(_OPENING).replace(b"\0", b"")
    return any(mark in opening for mark in (b"<ead", b":ead "))


def _columns(path: Path) -> Any:
    """``None`` for a table that cannot be opened; reading it says why."""
    try:
        return open_table(path).columns
    except InputError:
        return None
