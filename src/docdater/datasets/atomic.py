"""Versioned datasets whose versions are whole or not there at all."""

import filecmp
import os
from abc import abstractmethod
from contextlib import suppress
from glob import escape, glob
from pathlib import Path, PurePosixPath
from typing import Any

from kedro.io import AbstractVersionedDataset, DatasetError, Version
from kedro.io.core import get_protocol_and_path

from docdater.datasets.artefact import Absent
from docdater.errors import SettingsError, StaleError
from docdater.storage import atomic_path

_LARGE_BYTES = 1_000_000


class AtomicDataset(AbstractVersionedDataset):
    """Writes under a temporary name, then renames.

    Saving ``Absent`` writes nothing, and the same run then loads ``Absent``. So does an
    ``optional`` dataset with no saved version; any other names the pipeline that it is ``made_by``.
    """

    def __init__(
        self,
        filepath: str,
        version: Version | None = None,
        made_by: str = "final",
        optional: bool = False,
        metadata: dict[str, Any] | None = None,
    ) -> None:
        protocol, local = get_protocol_and_path(str(filepath))
        if protocol != "file":
            raise SettingsError(
                f"{filepath} is not on this machine, so a rename cannot make it whole. Name a "
                "local file, or use a dataset of kedro-datasets without the wrapper."
            )
        super().__init__(PurePosixPath(local), version, glob_function=self._glob)
        self.filepath = Path(local)
        self.metadata = metadata
        self._made_by = made_by
        self._optional = optional
        self._own: str | None = None
        self._skipped = False

    @abstractmethod
    def read(self, path: Path) -> Any: ...

    @abstractmethod
    def write(self, data: Any, path: Path) -> None: ...

    def shape(self) -> tuple[int, int] | None:
        """The rows and columns of a saved table."""
        return None

    def size(self) -> int:
        """The bytes of the version that loads."""
        if self._skipped or not self.exists():
            return 0
        files = filter(Path.is_file, [self.path, *self.path.rglob("*")])
        return sum(file.stat().st_size for file in files)

    @property
    def path(self) -> Path:
        """Where the version that loads lies."""
        return self._path_of(self.resolve_load_version())

    @property
    def _pinned(self) -> str | None:
        return self._version.load if self._version else None

    def load(self) -> Any:
        if self._skipped:
            return Absent()
        if self.exists() or self._pinned:
            return self.read(self.path)
        if self._optional:
            return Absent()
        raise StaleError(f"{self.filepath} is missing. Run the pipeline '{self._made_by}' first.")

    def save(self, data: Any) -> None:
        version = self.resolve_save_version()
        if not isinstance(data, Absent):
            path, earlier = self._path_of(version), self.list_versions() if version else []
            if version and path.exists():
                raise DatasetError(f"{path} exists, and a saved version is never replaced.")
            with atomic_path(path) as partial:
                self.write(data, partial)
                for file in list(partial.iterdir()) if partial.is_dir() else [partial]:
                    _share(file, [Path(one, file.relative_to(partial)) for one in earlier])
        self._own, self._skipped = version, isinstance(data, Absent)

    def resolve_load_version(self) -> str | None:
        """A run reads what it saved, even when a run beside it has saved a newer version."""
        if self._own and not self._pinned:
            return self._own
        return super().resolve_load_version()

    def _path_of(self, version: str | None) -> Path:
        return self.filepath / version / self.filepath.name if version else self.filepath

    def _glob(self, pattern: str) -> list[str]:
        return glob(f"{escape(str(self.filepath))}/*/{escape(self.filepath.name)}")  # noqa: PTH207

    # Kedro asks every dataset to define these two.

    def _exists(self) -> bool:
        return self.path.exists()

    def _describe(self) -> dict[str, Any]:
        return {"filepath": self.filepath, "load_version": self._pinned}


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
