"""Any file dataset of kedro-datasets, written atomically."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any, NewType

from kedro.io import AbstractDataset

from docdater.datasets.atomic import AtomicDataset

# Kedro-Viz picks its display by the name of a preview's return type.
HTMLPreview = NewType("HTMLPreview", str)

CSV, TEXT, FIGURE = "pandas.CSVDataset", "text.TextDataset", "matplotlib.MatplotlibDataset"

_UTF_8 = {
    "open_args_load": {"encoding": "utf-8"},
    "open_args_save": {"encoding": "utf-8", "newline": ""},
}
_DEFAULTS: dict[str, dict[str, Any]] = {
    CSV: {
        "fs_args": _UTF_8,
        "load_args": {"dtype": {"id": str, "class": str}},
        "save_args": {"float_format": "%.6g"},
    },
    TEXT: {"fs_args": _UTF_8},
    FIGURE: {"save_args": {"format": "png", "dpi": 110}},
}
_CHARACTERS_SHOWN = 20_000


class AtomicWrapper(AtomicDataset):
    """``dataset`` is the wrapped type's name, or its catalog entry without a ``filepath``."""

    def __init__(self, *place: Any, dataset: str | dict[str, Any], **settings: Any) -> None:
        super().__init__(*place, **settings)
        entry = {"type": dataset} if isinstance(dataset, str) else dataset
        self._entry = _DEFAULTS.get(entry["type"], {}) | entry

    def read(self, path: Path) -> Any:
        # Matplotlib's dataset cannot load, and a notebook can show the bytes of a PNG.
        return path.read_bytes() if self._entry["type"] == FIGURE else self._at(path).load()

    def write(self, data: Any, path: Path) -> None:
        self._at(path).save(data)

    def shape(self) -> tuple[int, int] | None:
        return self.load().shape if self._entry["type"] == CSV else None

    @property
    def preview(self) -> Callable[..., Any]:
        """The wrapped dataset's own, if it has one."""
        if self._entry["type"] == TEXT:
            return self._preview_text
        return self._at(self.path if self.exists() else self.filepath).preview  # type: ignore[attr-defined]

    def _preview_text(self) -> HTMLPreview:
        """Kedro-Viz takes any two underscores for italics, so each is an underlined space."""
        text = escape(self.load()[:_CHARACTERS_SHOWN]).replace("_", "<u> </u>")
        return HTMLPreview(f"<pre>{text}</pre>")

    def _at(self, path: Path) -> AbstractDataset:
        entry = self._entry | {"filepath": path.as_posix()}
        return AbstractDataset.from_config(self.filepath.name, entry)
