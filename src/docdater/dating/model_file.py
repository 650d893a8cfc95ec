"""The model file: a zip of JSON and NumPy arrays, so that loading it runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.errors import DocdaterError, FormatError, InputError
from docdater.storage import atomic_path, check_format, fingerprint

FORMAT_VERSION = 3
_HEADER, _SEAL = "model.json", "seal"
_THREADS = 3
_PLANES = ".bytes-of-"


def write_model_file(
    path: Path, header: dict[str, Any], parts: Mapping[str, Any], arrays: Mapping[str, NDArray]
) -> None:
    """Entries carry no time, so that equal models give equal files."""
    documents = {_HEADER: header}
    documents |= {f"{name}.json": part for name, part in parts.items()}
    with atomic_path(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, document in documents.items():
            archive.writestr(zipfile.ZipInfo(name), json.dumps(document), zipfile.ZIP_DEFLATED, 4)
        for name, array in arrays.items():
            content, entry = (
                io.BytesIO(),
                zipfile.ZipInfo(f"{name}{_PLANES}{array.dtype.str[1:]}.npy"),
            )
            np.save(content, _planes(array), allow_pickle=False)
            archive.writestr(entry, content.getbuffer(), zipfile.ZIP_DEFLATED, 1)
        archive.writestr(zipfile.ZipInfo(_SEAL), _seal_of(archive))


def _planes(array: NDArray) -> NDArray[np.uint8]:
    """The first byte of every number, then the second, and so on, which deflates far better."""
    little = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    return np.ascontiguousarray(np.moveaxis(little[..., None].view(np.uint8), -1, 0))


def _from_planes(planes: NDArray[np.uint8], kind: str) -> NDArray:
    array = np.empty(planes.shape[1:], f"<{kind}")
    for number, plane in enumerate(planes):
        array[..., None].view(np.uint8)[..., number] = plane
    return array


def _seal_of(archive: zipfile.ZipFile) -> str:
    """A zip program renews the checksum of an entry that someone edits, but not this."""
    entries = (entry for entry in archive.infolist() if entry.filename != _SEAL)
    return fingerprint({entry.filename: entry.CRC for entry in entries})


class ModelFile:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.header: dict[str, Any] = json.loads(archive.read(_HEADER))
        self.sealed = _SEAL in archive.namelist()
        self.fingerprint = _seal_of(archive)

    def packed(self, name: str) -> bytes:
        """A part as JSON text, for what need not be parsed yet."""
        return self._archive.read(f"{name}.json")

    def part(self, name: str) -> Any:
        return json.loads(self.packed(name))

    def arrays(self) -> dict[str, NDArray]:
        names = [name for name in self._archive.namelist() if name.endswith(".npy")]
        with ThreadPoolExecutor(_THREADS) as pool:
            return dict(pool.map(self._array, names))

    def _array(self, entry: str) -> tuple[str, NDArray]:
        """Formats 1 and 2 held an array as it is."""
        array = np.load(io.BytesIO(self._archive.read(entry)), allow_pickle=False)
        name, _, kind = entry.removesuffix(".npy").partition(_PLANES)
        return name, _from_planes(array, kind) if kind else array


@contextmanager
def open_model_file(path: Path) -> Iterator[ModelFile]:
    """Whatever goes wrong while it is open counts as damage to the file."""
    try:
        with zipfile.ZipFile(newest_version(path)) as archive:
            file = ModelFile(archive)
            check_format(file.header.get("format_version"), FORMAT_VERSION, path)
            yield file
            if file.sealed and archive.read(_SEAL).decode() != file.fingerprint:
                raise ValueError("it was changed after it was saved")
    except FileNotFoundError:
        raise InputError(f"There is no model at {path}. Make one with `docdater train`.") from None
    except FormatError:
        raise
    except (
        DocdaterError,
        zipfile.BadZipFile,
        zlib.error,
        *(OSError, EOFError, LookupError, ValueError, TypeError, AttributeError, RuntimeError),
    ) as error:
        raise FormatError(
            f"{path} is damaged or is not a docdater model ({error}). Restore it, or train again."
        ) from error


def is_model_file(path: Path) -> bool:
    """Whether it is or was one of ours, and so may be replaced by a new model."""
    with path.open("rb") as file:
        start = file.read(64)
    return start.startswith(b"PK") and _HEADER.encode() in start


def newest_version(path: Path) -> Path:
    """Kedro keeps ``name/<version>/name``; either folder stands for the newest file in it."""
    if not path.is_dir():
        return path
    path = path.resolve()
    versions = [*path.glob("*.docdater"), *path.glob("*/*.docdater")]
    named = [file for file in versions if file.is_file() and file.parents[1].name == file.name]
    if not named:
        raise FormatError(f"{path} is a folder without a model in it. Name the model's file.")
    return max(named)
