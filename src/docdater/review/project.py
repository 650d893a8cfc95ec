"""A project's folder: its sources, its database and its model."""

import datetime
import errno
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from psutil import disk_partitions

from docdater.errors import FormatError, InputError
from docdater.storage import atomic_path, check_format

FORMAT_VERSION = 2
DATABASE = "project.sqlite"

_WAIT_SECONDS = 120
_SHARES = ("nfs", "cifs", "smb", "afp", "webdav", "afs", "9p", "ceph", "lustre", "fuse", "macfuse")


class Project:
    """It names no path outside its folder, so that the folder can be moved or copied."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.sources, self.models, self.exports = (
            self.folder / name for name in ("sources", "models", "exports")
        )

    @classmethod
    def open(cls, folder: Path) -> Self:
        """An empty or missing folder becomes a new project."""
        project = cls(folder)
        if not (project.folder / DATABASE).exists():
            project._create()
        if project._take_up() < FORMAT_VERSION:
            project._migrate()
        for part in (project.sources, project.models, project.exports):
            part.mkdir(exist_ok=True)
        return project

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. Only on a network share can a writer hold it up."""
        with self._transaction("BEGIN") as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk once the block has ended."""
        with self._transaction("BEGIN IMMEDIATE") as database:
            yield database

    def setting(self, name: str, default: Any = None) -> Any:
        with self.reading() as database:
            return get_setting(database, name, default)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._connection() as database:
            database.execute("PRAGMA synchronous = FULL")
            database.execute(begin)
            yield database
            database.execute("COMMIT")

    def _take_up(self) -> int:
        """Choose the journal, unless the format is unknown. The result is the format's version.

        A write-ahead log lets pages be read during a write, but needs memory that is shared.
        """
        with self._connection() as database:
            if is_remote := is_on_a_share(self.folder):
                # Alone with the file, SQLite can take over a log without that memory.
                database.execute("PRAGMA locking_mode = EXCLUSIVE")
            version: int = database.execute("PRAGMA user_version").fetchone()[0]
            check_format(version or None, FORMAT_VERSION, self.folder)
            database.execute(f"PRAGMA journal_mode = {'DELETE' if is_remote else 'WAL'}")
        return version

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        path = self.folder / DATABASE
        try:
            database = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
            with closing(database):
                database.row_factory = sqlite3.Row
                yield database
        except sqlite3.DatabaseError as error:
            kind = getattr(error, "sqlite_errorname", "")
            if kind in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                raise OSError(errno.ENOSPC, str(error), str(path)) from error
            if kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise FormatError(f"{path} is damaged ({error}). Restore a copy.") from error
            raise

    def _migrate(self) -> None:
        from docdater.review.migration import migrate

        with self.writing() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION:
                migrate(database)
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _create(self) -> None:
        if self.folder.is_file() or any(self.folder.glob("[!.]*")):
            raise InputError(
                f"{self.folder} holds other files, and no project. Name a new or empty folder; "
                "you add your documents in the browser."
            )
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        schema = "".join(statements())
        settings = f"PRAGMA user_version = {FORMAT_VERSION};"
        with atomic_path(self.folder / DATABASE) as new, closing(sqlite3.connect(new)) as database:
            database.executescript(f"BEGIN; {schema} COMMIT; {settings}")


def is_on_a_share(folder: Path) -> bool:
    # Windows resolves a mapped drive to the name of its share.
    if folder.drive.startswith("\\\\"):
        return True
    mounts = {Path(one.mountpoint): one.fstype for one in disk_partitions(all=True)}
    kind = next((mounts[above] for above in (folder, *folder.parents) if above in mounts), "")
    return kind.startswith(_SHARES)


def statements() -> Iterator[str]:
    """Those that make the tables, one by one, since a script would end a transaction."""
    statement = ""
    for line in (files(__package__) / "schema.sql").read_text(encoding="utf-8").splitlines(True):
        if sqlite3.complete_statement(statement := statement + line):
            yield statement
            statement = ""


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")


def get_setting(database: sqlite3.Connection, name: str, default: Any = None) -> Any:
    row = database.execute("SELECT value FROM setting WHERE name = ?", [name]).fetchone()
    return json.loads(row[0]) if row else default


def put_setting(database: sqlite3.Connection, name: str, value: Any) -> None:
    database.execute("REPLACE INTO setting VALUES (?, ?)", [name, json.dumps(value)])


def note_change(database: sqlite3.Connection) -> None:
    """Say that the model has something to catch up with."""
    put_setting(database, "changes", get_setting(database, "changes", 0) + 1)
