"""Where the copy of each file lies in the output folder."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeAlias

from docdater.corpus.reading.files import File, folder_files, open_zip, path_parts, zip_files
from docdater.corpus.reading.listing import is_table
from docdater.errors import InputError

Key: TypeAlias = tuple[Path, int]

_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*]')


def key_of(file: File) -> Key:
    """The same for a file however it was found."""
    return file.path.resolve(), file.member[1].header_offset if file.member else -1


class Layout:
    """The documents keep their ids: a lone folder or zip is the output folder itself.

    ``keeps_name`` puts it below its own name all the same, by which an inventory may know it.
    """

    def __init__(self, inputs: Sequence[Path], keeps_name: bool, stack: ExitStack) -> None:
        self.files: dict[Path, File] = {}
        """By the place of the copy."""
        self.inputs: list[Path] = []
        self._tables: dict[Path, Path] = {}
        distinct = list({path.resolve(): path for path in inputs}.values())
        namesakes = Counter(path.name for path in distinct)
        holders = [path for path in distinct if path.is_dir() or path.suffix.lower() == ".zip"]
        for path in distinct:
            name = path.resolve().name if namesakes[path.name] == 1 else path.as_posix()
            place = _below(name)
            if holders == [path]:
                bare = place if path.is_dir() else place.with_suffix("")
                place = bare if keeps_name or len(distinct) > 1 else Path()
            self.inputs.append(place)
            if path in holders:
                for file in _documents(path, stack):
                    self._add(place / _below(file.name), file)
            else:
                self._add(place, File(path.name, path))
            if is_table(path):
                self._tables[path] = place

    def add_inventory(self, path: Path) -> Path:
        inventory = File(path.name, path)
        known = (place for place, file in self.files.items() if key_of(file) == key_of(inventory))
        # Each batch may bring an inventory of the same name.
        parts = _below(path.resolve().as_posix()).parts
        places = (Path(*parts[-depth:]) for depth in range(1, len(parts) + 1))
        free = (place for place in places if place not in self.files)
        return next(known, None) or self._add(next(free, Path(path.name)), inventory)

    def add_named(self, table: Path, named: File) -> bool:
        """A file that a table names stays beside it. Returns whether it lies within its reach."""
        folder, path = table.parent.absolute(), named.path.absolute()
        if not path.is_relative_to(folder) or ".." in path.relative_to(folder).parts:
            return False
        place = self._tables[table].parent / path.relative_to(folder)
        for file in folder_files(path) if path.is_dir() else [named]:
            if file.is_document:
                self._add(place / file.name if path.is_dir() else place, file)
        return True

    def _add(self, place: Path, file: File) -> Path:
        other = self.files.setdefault(place, file)
        if other is not file and key_of(other) != key_of(file):
            raise InputError(
                f"{file.source} and {other.source} would both be copied to {place}; rename one"
            )
        return place


def _below(name: str) -> Path:
    """A place within the output folder. On Windows, a colon would name a drive or a stream."""
    return Path(*path_parts(_NOT_IN_WINDOWS_NAMES.sub("_", name) if os.name == "nt" else name))


def _documents(holder: Path, stack: ExitStack) -> Iterator[File]:
    is_folder = holder.is_dir()
    files = (
        folder_files(holder)
        if is_folder
        else zip_files(holder, stack.enter_context(open_zip(holder)))
    )
    return (file for file in files if file.is_document)
