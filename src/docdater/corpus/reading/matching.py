"""Finding the file that a catalogue row means."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading import formats
from docdater.corpus.reading.files import File, folder_files, path_parts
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
        if file := self._index.find(name):
            return file
        raise InputError(
            f"there is no file {quoted(name)} in {self._folder.absolute()}; "
            "give its path from the table's folder"
        )

    @cached_property
    def _index(self) -> FileIndex:
        return FileIndex(file for file in folder_files(self._folder) if file.is_document)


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
