"""The copies of a user's files that a project keeps in ``sources/``."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from docdater.corpus.problems import located, quoted
from docdater.corpus.reading.files import folder_files, zip_files
from docdater.corpus.reading.formats import damaged_as_error
from docdater.corpus.reading.limits import MB, UNPACKED
from docdater.errors import InputError
from docdater.review.errors import LimitError
from docdater.review.project import Project

MAX_FILE = 2000 * MB
MAX_ZIP_FILES = 200_000
LIMITS = {"file": MAX_FILE, "unpacked": UNPACKED, "zipFiles": MAX_ZIP_FILES}
_SPARE = 100 * MB
"""What an upload must leave free on the disk, for decisions."""
_UNWRITABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")


def inside(folder: Path, name: str) -> Path:
    """The place of a relative name, which neither dots nor links may lead out of ``folder``."""
    parts = name.replace("\\", "/").split("/")
    is_plain = not _UNWRITABLE.search(name) and not PureWindowsPath(name).anchor
    if is_plain and all(part and part[0] != "." and len(part.encode()) < 256 for part in parts):
        path = folder.joinpath(*parts)
        if path.resolve().is_relative_to(folder.resolve()):
            return path
    raise InputError(f"{quoted(name)} is no name of a file within the project. Rename the file.")


def check_upload(project: Project, name: str, size: int) -> None:
    inside(project.sources, name)
    if size > MAX_FILE:
        raise LimitError(
            f"{name} is {size / MB:,.0f} MB, past the limit of {MAX_FILE // MB:,} MB for one "
            "file. Split it, or add its folder instead."
        )
    _check_room(project, name, size)


@contextmanager
def scratch_file(project: Project, name: str) -> Iterator[Path]:
    """A place for an upload until it is whole, on the same disk as the sources."""
    with TemporaryDirectory(prefix=".partial-", dir=project.folder) as folder:
        yield Path(folder, inside(project.sources, name).name)


def add_upload(project: Project, name: str, upload: Path, folder: Path | None = None) -> None:
    """Into that ``folder``, or the sources. A zip is unpacked into a folder of its name."""
    folder = folder or project.sources
    target = inside(folder, name)
    if target.suffix.lower() != ".zip":
        return _place(upload, target, name)
    unpacked, names = upload.with_name(".unpacked"), []
    with located(name), damaged_as_error("a zip"):
        archive = ZipFile(upload)
    with archive:
        members = zip_files(Path(name), archive)
        if len(members) > MAX_ZIP_FILES:
            raise LimitError(
                f"{name} holds {len(members):,} files, past the limit of {MAX_ZIP_FILES:,}. "
                "Split it."
            )
        _check_room(project, name, sum(member.file_size for member in archive.infolist()))
        # Many zips hold one folder of their own name, which need not be repeated.
        prefix = f"{target.stem}/" * all(one.name.startswith(f"{target.stem}/") for one in members)
        for file in members:
            assert file.member is not None
            names.append(file.name.removeprefix(prefix))
            with located(file.source), damaged_as_error("part of a zip"):
                path = inside(unpacked, names[-1])
                path.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(file.member[1]) as packed, path.open("wb") as out:
                    shutil.copyfileobj(packed, out)
    for member in dict.fromkeys(names):
        whole = f"{name[: -len(target.suffix)]}/{member}"
        _place(inside(unpacked, member), inside(folder, whole), whole)


def source_entries(project: Project) -> list[dict[str, Any]]:
    """The files and folders at the top of ``sources/``."""
    counts: dict[str, int] = {}
    for file in folder_files(project.sources):
        top = file.name.partition("/")[0]
        counts[top] = counts.get(top, 0) + 1
    return [
        {"name": name, "files": count, "folder": (project.sources / name).is_dir()}
        for name, count in counts.items()
    ]


def _place(file: Path, target: Path, name: str) -> None:
    with located(name):
        target.parent.mkdir(parents=True, exist_ok=True)
        file.replace(target)


def _check_room(project: Project, name: str, size: int) -> None:
    if size + _SPARE > (free := shutil.disk_usage(project.folder).free):
        raise LimitError(
            f"{name} needs {size / MB:,.0f} MB, and the disk has {free / MB:,.0f} MB left. "
            "Free some space."
        )
