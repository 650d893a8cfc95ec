"""What a command's inputs hold, found before any document is read."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from docdater.corpus.problems import counted, located, some_of
from docdater.corpus.reading import formats
from docdater.corpus.reading.files import KINDS, File, folder_files, open_zip, zip_files
from docdater.corpus.reading.pages import joined_by_mets
from docdater.errors import InputError

InventoryPaths: TypeAlias = Path | Sequence[Path] | None
"""An inventory, or several."""


def inventories_in(labels: InventoryPaths) -> list[Path]:
    paths = [labels] if isinstance(labels, str | Path) else labels or []
    return list({Path(path).resolve(): Path(path) for path in paths if path}.values())


def is_table(path: Path) -> bool:
    return path.suffix.lower() in formats.TABLES.keys() - formats.DOCUMENTS.keys()


def list_inputs(
    inputs: Sequence[Path], labels: Sequence[Path], stack: ExitStack, notify: Callable[[str], None]
) -> list[File | Path]:
    """Each document file, and the path of each table. ``stack`` keeps the zips open."""
    for path in [*inputs, *labels]:
        with located(str(path)):
            path.stat()
    distinct = list({path.resolve(): path for path in inputs}.values())
    namesakes = Counter(path.name for path in distinct)
    holders = [path for path in distinct if path.is_dir() or path.suffix.lower() == ".zip"]
    listing: list[File | Path] = []
    for path in distinct:
        name = path.resolve().name if namesakes[path.name] == 1 else path.as_posix()
        if path in holders:
            files = _documents_in(path, labels, stack, notify)
            prefix = f"{name}/" if len(holders) > 1 else ""
            listing += [replace(file, name=prefix + file.name) for file in files]
        elif is_table(path):
            listing.append(path)
        elif not File(path.name, path).is_document:
            raise InputError(
                f"{path}: this kind of file cannot be read; give a folder, a zip, a table "
                f"({formats.TABLE_KINDS}) or a document ({KINDS})"
            )
        elif not any(map(path.samefile, labels)):
            listing.append(File(path.name if namesakes[path.name] == 1 else name, path))
    return listing


def _documents_in(
    path: Path, labels: Sequence[Path], stack: ExitStack, notify: Callable[[str], None]
) -> list[File]:
    is_folder = path.is_dir()
    files = (
        folder_files(path) if is_folder else zip_files(path, stack.enter_context(open_zip(path)))
    )
    for one in labels if is_folder else ():
        files = [f for f in files if not (f.path.name == one.name and f.path.samefile(one))]
    others = [file.name for file in files if not file.is_document]
    if others:
        has_table = any(is_table(Path(name)) for name in others)
        hint = ". Give a table as an input of its own, or as --labels" if has_table else ""
        notify(f"{path}: passed over {counted(len(others), 'file')}: {some_of(others)}{hint}")
    if len(others) == len(files):
        raise InputError(f"{path}: it holds no document; put {KINDS} files in it")
    documents = [file for file in files if file.is_document]
    holder = path.resolve().name if is_folder else path.stem
    return joined_by_mets(documents, holder, lambda message: notify(f"{path}: {message}"))
