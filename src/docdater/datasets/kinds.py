"""The catalog's dataset types, with their previews for Kedro-Viz."""

import base64
import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NewType

import numpy as np
import pandas as pd

from docdater.datasets.artefact import Artefact
from docdater.datasets.atomic import AtomicDataset
from docdater.dating.dating_model import DatingModel
from docdater.dating.model_file import open_model_file
from docdater.errors import FormatError
from docdater.storage import check_format

FORMAT_VERSION = 1

# Kedro-Viz picks its display by the name of a preview's return type.
TablePreview = NewType("TablePreview", dict)
ImagePreview = NewType("ImagePreview", str)
JSONPreview = NewType("JSONPreview", str)


class ArtefactDataset(AtomicDataset):
    """A folder: ``artefact.json``, ``table.parquet`` and, mapped from disk, ``array.npy``."""

    def read(self, path: Path) -> Artefact:
        try:
            header = json.loads((path / "artefact.json").read_text())
            check_format(header.get("format_version"), FORMAT_VERSION, path)
            array = np.load(path / "array.npy", mmap_mode="r") if header["array"] else None
            table = pd.read_parquet(path / "table.parquet")
            return Artefact(table, header["made_from"], header["details"], array)
        except (OSError, EOFError, ValueError, KeyError) as error:
            raise FormatError(
                f"{path} cannot be read ({error}). Run the pipeline '{self._made_by}' again."
            ) from error

    def write(self, data: Artefact, path: Path) -> None:
        path.mkdir()
        header = {
            "format_version": FORMAT_VERSION,
            "made_from": data.made_from,
            "details": data.details,
            "array": data.array is not None,
        }
        (path / "artefact.json").write_text(json.dumps(header))
        data.table.to_parquet(path / "table.parquet", index=False)
        if data.array is not None:
            with (path / "array.npy").open("wb") as file:
                # Given a real file, NumPy would report a full disk without its error code.
                np.save(SimpleNamespace(write=file.write), data.array, allow_pickle=False)

    def preview(self, rows: int = 10) -> TablePreview:
        return _table_preview(self.read(self.path).table.head(rows))


class ModelDataset(AtomicDataset):
    """The same file that ``docdater train`` writes and ``docdater predict`` opens."""

    def read(self, path: Path) -> DatingModel:
        return DatingModel.load(path)

    def write(self, data: DatingModel, path: Path) -> None:
        data.save(path)

    def preview(self) -> JSONPreview:
        with open_model_file(self.path) as file:
            return JSONPreview(json.dumps(file.header))


class CSVDataset(AtomicDataset):
    def read(self, path: Path) -> pd.DataFrame:
        return pd.read_csv(path, dtype={"id": str, "class": str})

    def write(self, data: pd.DataFrame, path: Path) -> None:
        data.to_csv(path, index=False, float_format="%.6g")

    def preview(self, rows: int = 50) -> TablePreview:
        return _table_preview(self.read(self.path).head(rows))


class TextDataset(AtomicDataset):
    def read(self, path: Path) -> str:
        return path.read_text(encoding="utf-8")

    def write(self, data: str, path: Path) -> None:
        path.write_text(data, encoding="utf-8", newline="")


class FigureDataset(AtomicDataset):
    """Saves a Matplotlib figure, and loads the bytes of its PNG."""

    def read(self, path: Path) -> bytes:
        return path.read_bytes()

    def write(self, data: Any, path: Path) -> None:
        data.set_dpi(110)
        # Left to itself, savefig would draw the whole figure an extra time to lay it out.
        if layout := data.get_layout_engine():
            layout.execute(data)
            data.set_layout_engine(None)
        data.savefig(path, format="png", dpi=data.dpi)

    def preview(self) -> ImagePreview:
        return ImagePreview(base64.b64encode(self.read(self.path)).decode())


def _table_preview(table: pd.DataFrame) -> TablePreview:
    return TablePreview(table.map(lambda cell: str(cell)[:120]).to_dict(orient="split"))
