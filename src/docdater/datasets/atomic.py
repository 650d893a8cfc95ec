"""Versioned datasets whose versions are whole or not there at all."""

import filecmp
import os
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from glob import escape, glob
from pathlib import Path, PurePosixPath
from typing import Any

from kedro.io import AbstractVersionedDataset, Version

from docdater.datasets.artefact import Absent
from docdater.errors import StaleError
from docdater.storage import atomic_path

_LARGE_BYTES = 1_000_000


class AtomicDataset(AbstractVersionedDataset):
    """Writes under a temporary name, then renames. Saving ``Absent`` writes nothing.

    With no saved version, an ``optional`` dataset loads as ``Absent``; any other names the
    pipeline that it is ``made_by``.
    """

    def __init__(
        self,
        filepath: str,
        version: Version | None = None,
        made_by: str = "final",
        optional: bool = False,
        metadata: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(PurePosixPath(filepath), version, glob_function=self._glob)
        self._made_by = made_by
        self._optional = optional
        self.metadata = metadata

    @abstractmethod
    def read(self, path: Path) -> Any: ...

    @abstractmethod
    def write(self, data: Any, path: Path) -> None: ...

    @property
    def path(self) -> Path:
        """Where the version that loads lies."""
        return Path(self._get_load_path())

    def load(self) -> Any:
        if self.exists() or (self._version and self._version.load):
            return self.read(self.path)
        if self._optional:
            return Absent()
        raise StaleError(f"{self._filepath} is missing. Run the pipeline '{self._made_by}' first.")

    def save(self, data: Any) -> None:
        earlier = self.list_versions() if self._version else []
        with atomic_path(Path(self._get_save_path())) as partial:
            self.write(data, partial)
            for file in partial.iterdir() if partial.is_dir() else [partial]:
                _share(file, [Path(version, file.relative_to(partial)) for version in earlier])

    def resolve_load_version(self) -> str | None:
        """A run reads what it saved, even when a run beside it has saved a newer version."""
        version = self._version
        if version and version.save and not version.load:
            own = Path(self._get_versioned_path(version.save))
            if own.exists():
                return version.save
        return super().resolve_load_version()

    @classmethod
    def _save_wrapper(cls, save_func: Callable) -> Callable:
        checked = super()._save_wrapper(save_func)

        @wraps(save_func)
        def save(self: "AtomicDataset", data: Any) -> None:
            if not isinstance(data, Absent):
                checked(self, data)

        save.__savewrapped__ = True  # type: ignore[attr-defined]
        return save

    def _glob(self, pattern: str) -> list[str]:
        return glob(f"{escape(str(self._filepath))}/*/{escape(self._filepath.name)}")  # noqa: PTH207

    def _exists(self) -> bool:
        return self.path.exists()

    def _describe(self) -> dict[str, Any]:
        return {"filepath": self._filepath, "version": self._version}


def _share(file: Path, earlier: list[Path]) -> None:
    """Make a large file a hard link to an equal earlier one, where the file system allows."""
    if file.stat().st_size < _LARGE_BYTES:
        return
    for twin in earlier:
        with suppress(OSError):
            if filecmp.cmp(file, twin, shallow=False):
                link = file.with_name(f"{file.name}.link")
                os.link(twin, link)
                link.replace(file)
                return
