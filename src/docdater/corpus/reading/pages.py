"""Folders that are one document, with a file for each page."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from docdater.corpus.problems import counted, located, some_of
from docdater.corpus.reading import formats, limits
from docdater.corpus.reading.files import File, path_parts

_METS = re.compile(r"(?:.*[._-])?mets\.xml", re.IGNORECASE)
# Exports hold each page in several formats, a folder for each. The first is preferred.
_FORMAT_FOLDERS = ("page", "pagexml", "alto", "hocr", "ocr", "txt", "text")


def joined_by_mets(files: list[File], holder: str, notify: Callable[[str], None]) -> list[File]:
    """Each folder with a METS file as one document. ``holder`` names the topmost folder."""
    lists = [file for file in files if _METS.fullmatch(posixpath.basename(file.name))]
    if not lists:
        return files
    folders = by_folder(
        file for file in files if not _METS.fullmatch(posixpath.basename(file.name))
    )
    namesakes = Counter(map(_folder, lists))
    names = {mets: _name(mets, holder, namesakes[_folder(mets)] == 1) for mets in lists}
    documents = {mets: _listed(mets, folders[_folder(mets)], names[mets]) for mets in lists}
    found = {mets: document for mets, document in documents.items() if document}
    pages = {page for document in found.values() for page in document.pages}
    inside = {file for mets in found for file in folders[_folder(mets)]}
    if unlisted := [file.name for file in files if file in inside and file not in pages]:
        count = counted(len(unlisted), "file")
        notify(f"passed over {count} beside the pages that METS lists: {some_of(unlisted)}")
    return [found.get(file, file) for file in files if file not in inside]


def by_folder(files: Iterable[File]) -> dict[str, list[File]]:
    """The files at any depth below each folder. The topmost is named by the empty string."""
    folders = defaultdict(list)
    for file in files:
        parts = file.name.split("/")
        for depth in range(len(parts)):
            folders["/".join(parts[:depth])].append(file)
    return folders


def as_document(name: str, files: list[File]) -> File:
    """A folder's files as its pages, in the order given, with each page in one format."""
    best: dict[tuple[str, ...], File] = {}
    for file in sorted(files, key=_preference):
        *folders, page = file.name.lower().split("/")
        place = (*(one for one in folders if one not in _FORMAT_FOLDERS), page.rpartition(".")[0])
        best.setdefault(place, file)
    kept = set(best.values())
    pages = tuple(file for file in files if file in kept)
    below = len(path_parts(pages[0].name)) - len(path_parts(name))
    path = pages[0].path if pages[0].member else pages[0].path.parents[below - 1]
    others = tuple(file.name for file in files if file not in kept)
    return File(name, path, pages[0].member, pages, others)


def _preference(file: File) -> tuple[bool, int]:
    folder = posixpath.basename(_folder(file)).lower()
    rank = _FORMAT_FOLDERS.index(folder) if folder in _FORMAT_FOLDERS else 0
    return file.name.lower().endswith(".pdf"), rank


def _name(mets: File, holder: str, is_alone: bool) -> str:
    return _folder(mets) or holder if is_alone else re.sub(r"(?i)([._-]mets)?\.xml$", "", mets.name)


def _listed(mets: File, below: list[File], name: str) -> File | None:
    """The document of the group of files that holds most pages; ``None`` if none holds any."""
    with located(mets.source):
        groups: list[list[str]] = formats.load("mets").file_groups(mets.data(limits.DOCUMENT))
    by_path = {file.name: file for file in below}
    by_name = defaultdict(list)
    for file in below:
        by_name[posixpath.basename(file.name)].append(file)

    def find(href: str) -> File | None:
        path = posixpath.normpath(posixpath.join(_folder(mets), href.replace("\\", "/")))
        namesakes = by_name[posixpath.basename(path)]
        return by_path.get(path) or (namesakes[0] if len(namesakes) == 1 else None)

    hrefs: list[str] = max(
        groups, key=lambda group: sum(find(href) is not None for href in group), default=[]
    )
    pages = tuple(dict.fromkeys(filter(None, map(find, hrefs)))) or _named_as_scans(groups, below)
    if not pages:
        return None
    missing = tuple(
        href for href in hrefs if find(href) is None and File(href, mets.path).is_document
    )
    return replace(
        mets,
        name=name,
        path=mets.path if mets.member else mets.path.parent,
        pages=pages,
        missing=missing,
    )


def _named_as_scans(groups: list[list[str]], below: list[File]) -> tuple[File, ...]:
    """If METS lists only the scans, the pages are the files that bear their names."""
    once = as_document("", below).pages if below else ()
    by_stem = {PurePosixPath(file.name).stem: file for file in once}
    named = ([by_stem.get(PurePosixPath(href).stem) for href in group] for group in groups)
    found = (tuple(dict.fromkeys(filter(None, files))) for files in named)
    return max(found, key=len, default=()) if len(by_stem) == len(once) else ()


def _folder(file: File) -> str:
    return posixpath.dirname(file.name)
