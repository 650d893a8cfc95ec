"""The document files in folders and zips. A zip is read in place and never unpacked."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from docdater.corpus.problems import located, some_of
from docdater.corpus.reading import formats, limits
from docdater.corpus.reading.formats import Content, NotADocumentError, damaged_as_error
from docdater.corpus.reading.formats.lines import join_pages
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

KINDS = "TXT, TEI, ALTO, PAGE, hOCR, HTML, Markdown, DOCX, ODT, RTF or PDF"
_ABOUT_THE_FOLDER = re.compile(
    r"(?:^|/)(?:readme|licen[cs]e|changelog|contributing)\.md$", re.IGNORECASE
)
_LITTER = re.compile(r"\.|~\$|__macosx$|thumbs\.db$|desktop\.ini$|\$recycle\.bin$", re.IGNORECASE)
_UTF8_NAME = 0x800


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """Its path within the folder or zip, with forward slashes."""
    path: Path
    """Where it lies on disk, which for a member is the zip."""
    member: tuple[ZipFile, ZipInfo] | None = None
    pages: tuple["File", ...] = field(default=(), compare=False)
    """For a folder that is one document, its files in order."""
    duplicates: tuple[str, ...] = field(default=(), compare=False)
    """Its files that repeat a page in another format."""
    missing: tuple[str, ...] = field(default=(), compare=False)
    """The pages that its METS file lists in vain."""

    @property
    def source(self) -> str:
        return f"{self.path}/{self.name}" if self.member else str(self.path)

    @property
    def is_document(self) -> bool:
        is_text = _suffix(self.name) in formats.DOCUMENTS and not _ABOUT_THE_FOLDER.search(
            self.name
        )
        return is_text or bool(self.pages)

    def read(self, options: ReadOptions) -> list[Content]:
        """The documents that it holds."""
        if self.pages:
            return [self._joined(options)]
        with located(self.source):
            if not self.is_document:
                raise InputError(f"it is not {KINDS}; save it as one of these")
            module, limit = formats.DOCUMENTS[_suffix(self.name)]
            return formats.load(module).read(self.data(limit), options)

    def _joined(self, options: ReadOptions) -> Content:
        if self.missing:
            raise InputError(
                f"{self.source}: its METS file lists {some_of(self.missing)}, which it does not "
                "hold; export the document again"
            )
        pages, left_out = [], ["pages in a second format"] * bool(self.duplicates)
        for page in self.pages:
            try:
                pages += page.read(options)
            except NotADocumentError:
                left_out.append(f"{page.name.rpartition('/')[2]}, which is no page")
        dated = next((page for page in pages if page.date), Content(""))
        return dated._replace(
            text=join_pages([page.text for page in pages]),
            notices=tuple(dict.fromkeys(notice for page in pages for notice in page.notices)),
            fields={name: value for page in reversed(pages) for name, value in page.fields.items()},
            part="",
            datelines=tuple(line for page in pages for line in page.datelines),
            left_out=(*left_out, *(kind for page in pages for kind in page.left_out)),
        )

    def data(self, limit: int) -> bytes:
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


def may_be_tei(name: str) -> bool:
    return _suffix(name) in (".xml", ".tei")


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
