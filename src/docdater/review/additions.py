"""Changing the sources. What an addition would replace is told first, and it can be undone."""

import filecmp
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from docdater.corpus.document import text_hash
from docdater.corpus.problems import counted, quoted, some_of
from docdater.corpus.reading.files import folder_files
from docdater.errors import InputError
from docdater.options import Settings
from docdater.review.choices import open_table, tables_in
from docdater.review.errors import MissingError
from docdater.review.project import Project, get_setting, put_setting
from docdater.review.uploads import inside

SAMPLE = "sample"
SAME_SHEET = 0.5
"""The share of its rows that a table must have in common with another to be that one, mended."""
_LISTED = 100


class Addition(Settings):
    """How the files of a batch join the sources."""

    beside: bool = False
    """Whether a file or folder whose name is taken gets another, and replaces nothing."""
    replacing: tuple[str, ...] = ()
    """Tables of other names that go."""


def incoming(project: Project, batch: str) -> Path:
    """Where the files of one batch wait."""
    if not re.fullmatch(r"[\w-]{1,40}", batch, re.ASCII):
        raise InputError(f"{quoted(batch)} is no name of a batch. Add the files again.")
    return project.folder / f".partial-batch-{batch}"


def has_sample(project: Project) -> bool:
    return all(
        (project.sources / SAMPLE / name).is_file() for name in ("inventory.csv", "texts/S-001.txt")
    )


def preview(project: Project, batch: str) -> dict[str, Any]:
    """What adding that batch would do."""
    folder = _arrived(project, batch)
    names = [file.name for file in folder_files(folder)]
    taken = [name for name in names if (project.sources / name).is_file()]
    replaced = [
        name for name in taken if not filecmp.cmp(folder / name, project.sources / name, False)
    ]
    ours = {name: _rows(project.sources / name) for name in tables_in(project.sources)}
    mended, others = [], []
    for name in tables_in(folder):
        rows = _rows(folder / name)
        alike = [
            old
            for old, own in ours.items()
            if len(rows & own) > SAME_SHEET * max(len(rows), len(own))
        ]
        mended += [{"name": name, "like": old} for old in alike if old not in names]
        others += [name] * (name in replaced and not rows & ours.get(name, rows))
    return {
        "new": len(names) - len(taken),
        "same": len(taken) - len(replaced),
        "replaced": replaced[:_LISTED],
        "replacedCount": len(replaced),
        "mended": mended,
        "unlike": others,
        "sample": has_sample(project),
    }


def add_batch(project: Project, batch: str, addition: Addition) -> None:
    folder = _arrived(project, batch)
    leaving = [inside(project.sources, name) for name in addition.replacing]
    leaving += [project.sources / SAMPLE] * has_sample(project)
    for top in list(folder.iterdir()) if addition.beside else ():
        if (project.sources / top.name).exists() and project.sources / top.name not in leaving:
            top.rename(
                folder
                / next(
                    name
                    for name in _other_names(top)
                    if not any((one / name).exists() for one in (folder, project.sources))
                )
            )
    names = [file.name for file in folder_files(folder)]
    leaving += [project.sources / name for name in names]
    tops = dict.fromkeys(name.partition("/")[0] for name in names)
    verb = "Replaced" if all((project.sources / name).exists() for name in names) else "Added"
    _begin_change(project, f"{verb} {some_of(tops, 3)}", names, leaving)
    _move_files(folder, project.sources)
    shutil.rmtree(folder)


def discard_batch(project: Project, batch: str) -> None:
    shutil.rmtree(incoming(project, batch), ignore_errors=True)


def remove_source(project: Project, name: str) -> None:
    """The project's copy of a file or folder. Decisions on its documents are kept."""
    if not (path := inside(project.sources, name)).exists():
        raise MissingError(f"The project has no source {quoted(name)}.")
    _begin_change(project, f"Removed {quoted(name)}", [], [path])


def undo_change(project: Project) -> None:
    """The last one."""
    if not (change := project.setting("last change")):
        raise MissingError("There is no change of the sources to undo.")
    for name in change["added"]:
        inside(project.sources, name).unlink(missing_ok=True)
    _move_files(_earlier(project), project.sources)
    _drop_empty_folders(project.sources)
    with project.writing() as database:
        put_setting(database, "last change", None)
    note_unread(project, f"Undid: {change['what']}")


def note_unread(project: Project, what: str) -> None:
    """Until the next reading has ended."""
    with project.writing() as database:
        unread = get_setting(database, "unread") or []
        put_setting(database, "unread", [*dict.fromkeys([*unread[-_LISTED:], what])])


def files_in(project: Project, name: str, search: str) -> dict[str, Any]:
    """The first files of a folder whose names hold ``search``."""
    names = (f"{name}/{file.name}" for file in folder_files(inside(project.sources, name)))
    found = [one for one in names if search.casefold() in one.casefold()]
    return {"files": found[:_LISTED], "total": len(found)}


def _begin_change(project: Project, what: str, added: list[str], leaving: Iterable[Path]) -> None:
    """What is ``leaving`` is kept until the next change."""
    shutil.rmtree(earlier := _earlier(project), ignore_errors=True)
    with project.writing() as database:
        put_setting(database, "last change", {"what": what, "added": added})
    note_unread(project, what + f" ({counted(len(added), 'file')})" * (len(added) > 1))
    for path in leaving:
        if path.exists():
            (kept := earlier / path.relative_to(project.sources)).parent.mkdir(
                parents=True, exist_ok=True
            )
            path.replace(kept)
    _drop_empty_folders(project.sources)


def _earlier(project: Project) -> Path:
    return project.folder / "replaced"


def _arrived(project: Project, batch: str) -> Path:
    if not (folder := incoming(project, batch)).is_dir():
        raise MissingError("No file has arrived that can be added. Add them again.")
    return folder


def _move_files(folder: Path, target: Path) -> None:
    for file in folder_files(folder) if folder.is_dir() else ():
        (place := target / file.path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        file.path.replace(place)


def _drop_empty_folders(top: Path) -> None:
    for folder in sorted(top.glob("*/**/"), reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _other_names(path: Path) -> Iterator[str]:
    stem, suffix = (path.name, "") if path.is_dir() else (path.stem, path.suffix)
    return (f"{stem} ({number}){suffix}" for number in count(2))


def _rows(path: Path) -> set[str]:
    """What each row of a table is about: its text, or else its file or its id."""
    with suppress(InputError):
        return {text_hash(row.text) if row.text else row.file or row.id for row in open_table(path)}
    return set()
