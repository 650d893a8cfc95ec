import json

import numpy as np
import pandas as pd
import pytest
from kedro.io import DataCatalog, DatasetError, Version
from matplotlib.figure import Figure
from PIL import Image

from docdater.datasets.artefact import Absent, Artefact
from docdater.datasets.kinds import ArtefactDataset, CSVDataset, FigureDataset, TextDataset
from docdater.datasets.wrapper import AtomicWrapper
from docdater.errors import SettingsError


def dataset(tmp_path, kind=ArtefactDataset, save=None, **settings):
    return kind(str(tmp_path / "odd [name]" / "set"), Version(None, save), **settings)


def artefact(fill):
    return Artefact(pd.DataFrame({"id": ["007"]}), {"a": "b"}, {}, np.full((600, 512), fill, "f4"))


def test_an_equal_large_array_is_shared_between_versions(tmp_path):
    for version, fill in (("1", 0), ("2", 1), ("3", 0)):
        dataset(tmp_path, save=version).save(artefact(fill))
    first, second, third = sorted(tmp_path.glob("*/set/*/set/array.npy"))
    assert first.samefile(third)
    assert not first.samefile(second)
    loaded = dataset(tmp_path).load()
    assert (loaded.table["id"][0], loaded.array.sum()) == ("007", 0)


def test_a_save_cut_short_is_no_version(tmp_path):
    dataset(tmp_path, TextDataset, "1").save("whole")
    with pytest.raises(DatasetError, match="surrogate"):
        dataset(tmp_path, TextDataset, "2").save("half \ud800")
    assert dataset(tmp_path, TextDataset).load() == "whole"


def test_a_run_reads_its_own_version_beside_a_newer_one(tmp_path):
    dataset(tmp_path, TextDataset, "2").save("theirs")
    ours = dataset(tmp_path, TextDataset, "1")
    ours.save("ours")
    assert ours.load() == "ours"


def test_absent_is_not_saved_and_a_missing_input_names_its_pipeline(tmp_path):
    dataset(tmp_path).save(Absent())
    assert dataset(tmp_path, optional=True).load() == Absent()
    with pytest.raises(DatasetError, match="Run the pipeline 'ingestion' first"):
        dataset(tmp_path, made_by="ingestion").load()


def test_a_newer_format_is_refused(tmp_path):
    dataset(tmp_path).save(artefact(0))
    next(tmp_path.rglob("artefact.json")).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(DatasetError, match="has format version 99"):
        dataset(tmp_path).load()


def test_any_file_dataset_can_be_wrapped_and_an_old_version_loaded(tmp_path):
    wrapped = {"type": "json.JSONDataset", "save_args": {"indent": 1}}
    for version in ("1", "2"):
        dataset(tmp_path, AtomicWrapper, version, dataset=wrapped).save({"version": version})
    catalog = DataCatalog({"set": dataset(tmp_path, AtomicWrapper, dataset=wrapped)})
    assert (catalog.load("set"), catalog.load("set", "1")) == ({"version": "2"}, {"version": "1"})
    assert json.loads(catalog.get("set").preview()) == {"version": "2"}
    with pytest.raises(DatasetError, match="never replaced"):
        dataset(tmp_path, AtomicWrapper, "2", dataset=wrapped).save({})


def test_the_types_of_earlier_catalogs_save_and_load_as_they_did(tmp_path):
    def saved(kind, data):
        kind(str(tmp_path / kind.__name__)).save(data)
        return kind(str(tmp_path / kind.__name__)).load()

    table = pd.DataFrame({"id": ["007"], "value": [1 / 3]})
    assert saved(CSVDataset, table).to_numpy().tolist() == [["007", 0.333333]]
    assert saved(TextDataset, "Città\n") == "Città\n"
    assert saved(FigureDataset, Figure()).startswith(b"\x89PNG")


def test_the_wrapped_dataset_sees_the_suffix_that_chooses_its_format(tmp_path):
    wrapper = AtomicWrapper(str(tmp_path / "a.gif"), dataset="pillow.ImageDataset")
    wrapper.save(Image.new("L", (3, 2)))
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF")
    assert wrapper.load().size == (3, 2)


def test_a_remote_path_is_refused():
    with pytest.raises(SettingsError, match=r"memory://b/a\.csv is not on this machine"):
        AtomicWrapper("memory://b/a.csv", dataset="pandas.CSVDataset")
