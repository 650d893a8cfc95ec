"""The document files in folders and zips. A zip is read in place and never unpacked."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from docdater.corpus.problems import located
from docdater.corpus.reading import formats, limits
from docdater.corpus.reading.formats import Content, damaged_as_error
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

KINDS = "TXT, TEI, ALTO, PAGE, DOCX or PDF"
_LITTER = re.compile(r"\.|~\$|__macosx$|thumbs\.db$|desktop\.ini$|\$recycle\.bin$", re.IGNORECASE)
_UTF8_NAME = 0x800


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """Its path within the folder or zip, with forward slashes."""
    path: Path
    """Where it lies on disk, which for a member is the zip."""
    member: tuple[ZipFile, ZipInfo] | None = None

    @property
    def source(self) -> str:
        return f"{self.path}/{self.name}" if self.member else str(self.path)

    @property
    def is_document(self) -> bool:
        return _suffix(self.name) in formats.DOCUMENTS

    def read(self, options: ReadOptions) -> Content:
        with located(self.source):
            if not self.is_document:
                raise InputError(f"it is not {KINDS}; save it as one of these")
            module, limit = formats.DOCUMENTS[_suffix(self.name)]
            return formats.load(module).read(self._bytes(limit), options)

    def _bytes(self, limit: int) -> bytes:
        if self.member is None:
            limits.check_size(self.path.stat().st_size, limit, "it")
            if not self.path.is_file():
                raise InputError("it is not an ordinary file; name a file")
            return self.path.read_bytes()
        archive, member = self.member
        limits.check_size(member.file_size, limit, "it")
        with damaged_as_error("part of a zip"), archive.open(member) as packed:
            return packed.read(limit)


def is_document_name(text: str) -> bool:
    is_short = len(text) < 260 and "\n" not in text and text.count(" ") < 12
    return is_short and _suffix(text) in formats.DOCUMENTS


def folder_files(folder: Path) -> list[File]:
    """Every file at any depth, without what operating systems and editors leave behind."""
    return sorted(_walk(folder), key=_natural_order)


def open_zip(path: Path) -> ZipFile:
    with located(str(path)), damaged_as_error("a zip"):
        return ZipFile(path)


def zip_files(path: Path, archive: ZipFile) -> list[File]:
    with located(str(path)):
        limits.check_unpacked(archive, limits.UNPACKED)
    files = [
        File("/".join(parts), path, (archive, member))
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
        and (parts := path_parts(_member_name(member)))
        and not any(map(_LITTER.match, parts))
    ]
    return sorted(files, key=_natural_order)


def path_parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]


def _walk(folder: Path) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        with located(error.filename):
            raise error

    seen = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        here = Path(parent)
        # A link may lead back to a folder above it.
        if here.resolve() in seen:
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = sorted(name for name in folders if not _LITTER.match(name))
        above = here.relative_to(folder).parts
        for name in names:
            if not _LITTER.match(name):
                printable = os.fsencode("/".join([*above, name])).decode(errors="replace")
                yield File(printable, here / name)


def _member_name(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _suffix(name: str) -> str:
    stem, dot, extension = name.rpartition(".")
    return dot + extension.lower() if stem else ""


def _natural_order(file: File) -> tuple[str, str]:
    """Letter 2 comes before letter 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.name.casefold()), file.name
