"""Finding the file that a catalogue row means."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading import formats
from docdater.corpus.reading.files import File, folder_files, path_parts
from docdater.corpus.reading.pages import as_document, by_folder, joined_by_mets
from docdater.errors import InputError

# An inventory often names the scan, and the transcription bears the same name.
_SCANS = (".tif", ".tiff", ".jpg", ".jpeg", ".jp2", ".png", ".doc")
_EXTENSION = re.compile(f"(?:{'|'.join(map(re.escape, [*formats.DOCUMENTS, *_SCANS]))})$")


class FileIndex:
    """Files by name, with or without extension, folders and letter case."""

    def __init__(self, files: Iterable[File]) -> None:
        self._by_stem: dict[str, list[File]] = defaultdict(list)
        for file in files:
            self._by_stem[_stem(_parts(file.name)[-1])].append(file)
        self._by_folder: dict[tuple[str, str], list[File]] = defaultdict(list)
        # Every box may hold a 1.txt, and comparing each row with all of them would be quadratic.
        for stem, namesakes in self._by_stem.items():
            if len(namesakes) > 1:
                for file in namesakes:
                    self._by_folder[_folders(file)[-1], stem].append(file)

    def find(self, name: str) -> File | None:
        best = self.candidates(name)
        if len(best) > 1:
            raise InputError(
                f"{quoted(name)} fits {some_of((file.name for file in best), 3)}; "
                "write it with its folder and extension"
            )
        return best[0] if best else None

    def candidates(self, name: str) -> list[File]:
        """The files that fit ``name`` best, and equally well."""
        parts = _parts(name)
        if not parts:
            return []
        stem = parts[-1] if parts[-1] in self._by_stem else _stem(parts[-1])
        near = self._by_folder.get((parts[-2], stem)) if len(parts) > 1 else None
        merits = {
            file: _merit(file, name, parts)
            for file in near or self._by_stem.get(stem, [])
            if _lies_in(file, parts[:-1])
        }
        top = max(merits.values(), default=None)
        return [file for file, merit in merits.items() if merit == top]


class NamedFiles:
    """The files that a table's rows name, looked for from the table's own folder."""

    def __init__(self, table: Path) -> None:
        self._folder = table.parent

    def find(self, name: str) -> File:
        path = self._folder / name.replace("\\", "/")
        # Unlike Path.is_file, this answers for a name that is too long to be one.
        if os.path.isfile(path):  # noqa: PTH113
            return File(path.name, path)
        if os.path.isdir(path) and (document := _folder_document(path)):  # noqa: PTH112
            return document
        if file := self._index.find(name):
            return file
        raise InputError(
            f"there is no file {quoted(name)} in {self._folder.absolute()}; "
            "give its path from the table's folder"
        )

    @cached_property
    def _index(self) -> FileIndex:
        return FileIndex(file for file in folder_files(self._folder) if file.is_document)


def with_named_folders(listing: list[File | Path], names: list[str]) -> list[File | Path]:
    """A folder becomes one document if a name means it, and no name means anything inside it."""
    files = [item for item in listing if isinstance(item, File)]
    below = {name: inside for name, inside in by_folder(files).items() if name}
    if not below:
        return listing
    folders = FileIndex(as_document(name, inside[:1]) for name, inside in below.items())
    index = FileIndex(files)
    meant = [_meant(name, folders, index) for name in names]
    around = {
        name.rsplit("/", depth)[0] for name in meant for depth in range(1, name.count("/") + 1)
    }
    first: dict[File | Path, File] = {}
    pages: set[File | Path] = set()
    for name in below.keys() & set(meant) - around:
        if not any(file.pages for file in below[name]):
            first[below[name][0]] = as_document(name, below[name])
            pages.update(below[name][1:])
    return [first.get(item, item) for item in listing if item not in pages]


def _meant(name: str, folders: FileIndex, files: FileIndex) -> str:
    """Every folder may hold a page 1, so "1" means the folder 1, unless a file is plainly meant."""
    as_folder, as_file = folders.candidates(name), files.candidates(name)
    if len(as_folder) == 1 and not (as_file and _EXTENSION.search(name.lower())):
        folder = as_folder[0].name
        if not any(file.name.count("/") <= folder.count("/") for file in as_file):
            return folder
    return as_file[0].name if len(as_file) == 1 else ""


def _folder_document(path: Path) -> File | None:
    files = [replace(f, name=f"{path.name}/{f.name}") for f in folder_files(path) if f.is_document]
    joined = joined_by_mets(files, path.name, lambda message: None)
    if len(joined) == 1 and joined[0].pages:
        return joined[0]
    return as_document(path.name, files) if files else None


def _merit(file: File, name: str, parts: list[str]) -> tuple[bool, ...]:
    own = _parts(file.name)
    return own[:-1] == parts[:-1], own[-1] == parts[-1], file.name == name


def _lies_in(file: File, folders: list[str]) -> bool:
    """Whether the folders that a row gives agree with the file's, as far as both go.

    A row may give a path from another computer, where the folders above the input differ.
    """
    own = _parts(file.name)[:-1]
    if folders and not own:
        return folders[-1] == _folders(file)[-1] or ":" in folders[0]
    return all(a == b for a, b in zip(reversed(own), reversed(folders), strict=False))


def _folders(file: File) -> list[str]:
    holder = file.path.stem if file.member else file.path.absolute().parent.name
    return _parts(file.name)[:-1] or _parts(holder) or [""]


def _parts(name: str) -> list[str]:
    return path_parts(unicodedata.normalize("NFC", name).casefold())


def _stem(name: str) -> str:
    return _EXTENSION.sub("", name)
