"""The project's own dataset types, with their previews for Kedro-Viz."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NewType

import numpy as np
import pandas as pd
from pyarrow.parquet import read_metadata

from docdater.datasets.artefact import Artefact
from docdater.datasets.atomic import AtomicDataset
from docdater.datasets.wrapper import CSV, FIGURE, TEXT, AtomicWrapper
from docdater.dating.dating_model import DatingModel
from docdater.dating.model_file import open_model_file
from docdater.errors import FormatError
from docdater.storage import check_format

FORMAT_VERSION = 1
_COLUMNS_SHOWN, _CHARACTERS_SHOWN = 8, 120

# Kedro-Viz picks its display by the name of a preview's return type.
TablePreview = NewType("TablePreview", dict)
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

    def shape(self) -> tuple[int, int]:
        """That of its array, if it has one."""
        if (array := self.path / "array.npy").exists():
            return np.load(array, mmap_mode="r").shape[:2]
        table = read_metadata(self.path / "table.parquet")
        return table.num_rows, len(table.schema.to_arrow_schema())

    def preview(self, rows: int = 10) -> TablePreview:
        """Rows from all over it. The array stands for the table, and names for class numbers."""
        artefact = self.read(self.path)
        table, array = artefact.table, artefact.array
        count = len(table if array is None else array)
        some = np.linspace(0, count - 1, min(rows, count), dtype=int)
        if array is None:
            shown = table.iloc[some].astype(object)
        else:
            shown = pd.DataFrame(array[some, :_COLUMNS_SHOWN].astype(float).round(3))
            shown = shown.assign(**{f"… {array.shape[1]:,} in all": "…"}).rename(columns=str)
            shown.insert(0, "row", some)
        for task, names in artefact.details.get("classes", {}).items():
            shown[task] = shown[task].map(dict(enumerate(names)))
        return TablePreview(shown.map(_cell).reset_index(drop=True).to_dict(orient="split"))


def _cell(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.size:,} values"
    if pd.isna(value):
        return ""
    return f"{value:g}" if isinstance(value, float) else str(value)[:_CHARACTERS_SHOWN]


class ModelDataset(AtomicDataset):
    """The same file that ``docdater train`` writes and ``docdater predict`` opens."""

    def read(self, path: Path) -> DatingModel:
        return DatingModel.load(path)

    def write(self, data: DatingModel, path: Path) -> None:
        data.save(path)

    def preview(self) -> JSONPreview:
        with open_model_file(self.path) as file:
            return JSONPreview(json.dumps(file.header))


class _Preset(AtomicWrapper):
    """Catalogs written for release 0.1.0 name the wrapped type through these classes."""

    wraps: str

    def __init__(self, *place: Any, **settings: Any) -> None:
        super().__init__(*place, dataset=self.wraps, **settings)


class CSVDataset(_Preset):
    wraps = CSV


class TextDataset(_Preset):
    wraps = TEXT


class FigureDataset(_Preset):
    wraps = FIGURE
