"""Atomic writes, fingerprints, and the cache of expensive results."""

import errno
import hashlib
import json
import logging
import os
import shutil
import sqlite3
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from docdater.errors import NO_ROOM, FormatError

logger = logging.getLogger(__name__)

CACHE_PARTS = ("embeddings", "entities", "predictions", "trials", "encoders", "spacy", "corpora")

Entries = list[tuple[str, bytes]]
"""Texts with their results."""

_LONGEST_SUFFIXES = 20

# A page of the default size would hold one embedding and waste its other half.
_SCHEMA = """
PRAGMA page_size=32768;
CREATE TABLE IF NOT EXISTS entry (key BLOB PRIMARY KEY, value BLOB, crc INT);
"""


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a place to write a file or a new folder, which becomes ``path`` only on success.

    What it replaces hands on its permissions, and is refused if it is read-only.
    """
    path = path.resolve()
    check_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Libraries choose a format and a compression by the suffixes.
    partial = _partial_beside(path, "".join(path.suffixes[-2:])[-_LONGEST_SUFFIXES:])
    try:
        if path.is_file():
            # The new content of a private file is private while it is written, too.
            partial.touch(0o600)
        yield partial
        for file in filter(Path.is_file, [partial, *partial.rglob("*")]):
            with file.open("rb+") as written:
                os.fsync(written.fileno())
        if path.exists():
            _hand_on_permissions(path, partial)
        partial.replace(path)
    except OSError as error:
        if error.filename2:
            check_replaceable(path)
        if partial.name in str(error.filename) or (error.errno in NO_ROOM and not error.filename):
            error.filename = str(path)
        raise
    finally:
        if partial.is_dir():
            shutil.rmtree(partial)
        partial.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder, which becomes ``path`` only on success. That may be an empty one.

    It first clears away what runs that were killed have left beside it. A live run holds a lock.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in filter(Path.is_dir, path.parent.glob(f".partial-{'[0-9a-f]' * 12}")):
        with suppress(OSError):  # The lock's timeout is one.
            FileLock(leftover / "lock", timeout=0).acquire().lock.release()
            shutil.rmtree(leftover)
    (scratch := _partial_beside(path)).mkdir()
    try:
        with FileLock(scratch / "lock"):
            with atomic_path(scratch / "new") as partial:
                partial.mkdir()
                yield partial
            if path.exists():
                _hand_on_permissions(path, scratch / "new")
                path.rmdir()
            (scratch / "new").rename(path)
    except OSError as error:
        if error.errno in NO_ROOM:
            error.filename = str(path)
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def check_replaceable(path: Path) -> None:
    """A rename would replace a read-only file, and on Windows fails on one that is open."""
    if not path.is_file():
        return
    # The mode counts too, since the system lets an administrator write anything.
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        reason = "it is read-only. Make it writable, or write to another file"
        raise PermissionError(errno.EACCES, reason, str(path))
    try:
        path.open("rb+").close()
    except PermissionError:
        reason = "it is open in another program, such as Excel. Close it, or write to another file"
        raise PermissionError(errno.EACCES, reason, str(path)) from None


def _hand_on_permissions(earlier: Path, new: Path) -> None:
    """As far as the user may, and the file system knows of them."""
    status = earlier.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    with suppress(OSError):
        shutil.copymode(earlier, new)


def _partial_beside(path: Path, suffixes: str = "") -> Path:
    return path.with_name(f".partial-{uuid.uuid4().hex[:12]}{suffixes}")


def fingerprint(*parts: Any) -> str:
    """A short digest of values that JSON can hold."""
    digest = hashlib.sha256()
    for chunk in json.JSONEncoder(sort_keys=True, default=str).iterencode(parts):
        digest.update(chunk.encode())
    return digest.hexdigest()[:20]


def folder_fingerprint(folder: Path) -> str:
    """A digest of the names and contents of a folder's files, hidden ones aside."""
    digests = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            with path.open("rb") as content:
                digests[name.as_posix()] = hashlib.file_digest(content, "sha256").hexdigest()
    return fingerprint(digests)


def check_format(found: Any, supported: int, path: Path) -> None:
    if not isinstance(found, int):
        raise FormatError(f"{path} has no format version, so docdater did not save it.")
    if found > supported:
        raise FormatError(
            f"{path} has format version {found}, and this docdater reads up to {supported}. "
            "Upgrade docdater."
        )


def conf_folder() -> Path:
    """The one copy of the configuration: inside an installed wheel, or at a checkout's root."""
    packaged = Path(__file__).parent / "conf"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "conf"


def cache_folder() -> Path:
    return Path(os.environ.get("DOCDATER_CACHE") or user_cache_path("docdater")).expanduser()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from making ``path`` at the same time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f"{path.name}.lock")):
        yield


def cached_folder(kind: str, name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the cache, which ``make`` creates when it is missing or damaged."""
    folder = cache_folder() / kind / name
    seal = folder / ".fingerprint"
    with locked(folder):
        if seal.exists() and seal.read_bytes() != folder_fingerprint(folder).encode():
            logger.warning("The cache %s is damaged, and is made again.", folder)
            shutil.rmtree(folder.rename(_partial_beside(folder)))
        if not folder.exists():
            with atomic_path(folder) as partial:
                make(partial)
        if not seal.exists():
            with atomic_path(seal) as partial:
                partial.write_text(folder_fingerprint(folder))
    return folder


def in_chunks(texts: list[str], size: int) -> Iterator[list[str]]:
    return (texts[start : start + size] for start in range(0, len(texts), size))


class Cache:
    """Results by text, for one maker: a model with its revision, precision and settings.

    Each ``put`` is a transaction, so a killed run keeps what it finished. An entry that fails
    its checksum counts as absent, and a file that SQLite cannot read is started afresh.
    """

    def __init__(self, kind: str, maker: Mapping[str, Any]) -> None:
        self.path = cache_folder() / kind / f"{fingerprint(maker)}.sqlite"

    def fill(
        self, texts: list[str], compute: Callable[[list[str]], Iterable[Entries]]
    ) -> Iterator[tuple[str, bytes]]:
        """Each distinct text with its result; ``compute`` yields the missing ones in chunks."""
        missing = dict.fromkeys(texts)
        distinct = len(missing)
        for text, value in self.get(list(missing)):
            del missing[text]
            yield text, value
        kind = self.path.parent.name.capitalize()
        logger.info("%s: %d cached, %d to compute.", kind, distinct - len(missing), len(missing))
        if missing:
            for chunk in compute(list(missing)):
                self.put(chunk)
                yield from chunk

    def get(self, texts: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        with self._open() as database:
            database.executescript(_SCHEMA)
            for text in texts:
                key = _key(text)
                row = database.execute("SELECT value, crc FROM entry WHERE key=?", [key]).fetchone()
                if row and isinstance(row[0], bytes) and zlib.crc32(key + row[0]) == row[1]:
                    yield text, row[0]

    def put(self, entries: Iterable[tuple[str, bytes]]) -> None:
        keyed = [(_key(text), value) for text, value in entries]
        with self._open() as database:
            database.executescript(_SCHEMA)
            database.executemany(
                "INSERT OR REPLACE INTO entry VALUES (?, ?, ?)",
                [(key, value, zlib.crc32(key + value)) for key, value in keyed],
            )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=600)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                raise OSError(errno.ENOSPC, str(error), str(self.path)) from error
            if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise
            logger.warning("The cache %s is damaged, and starts afresh.", self.path)
            self.path.unlink(missing_ok=True)


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:16]
