import io
import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import made_up
import numpy as np
import pytest

from docdater import api
from docdater.errors import FormatError

TEXTS = [one.text for one in made_up.documents(5, seed=9)]


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return target


def test_a_loaded_model_predicts_the_same_and_saving_repeats(dater, dater_file, tmp_path):
    loaded = api.load(dater_file)
    assert (loaded.predict(TEXTS).distribution == dater.predict(TEXTS).distribution).all()
    dater.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == dater_file.read_bytes()
    assert loaded.fingerprint == dater.fingerprint != replace(loaded, seed=1).fingerprint


@pytest.mark.parametrize("seed", range(20))
def test_damage_is_refused_by_name_or_changes_nothing(dater, dater_file, tmp_path, seed):
    content, chance = bytearray(dater_file.read_bytes()), random.Random(seed)
    place = chance.randrange(len(content))
    content[place] ^= 0xFF
    path = tmp_path / "hurt.docdater"
    path.write_bytes(content if seed % 4 else content[:place])
    try:
        outcome = api.predict(api.load(path), TEXTS)
    except FormatError as error:
        outcome = str(error)
    assert outcome == api.predict(dater, TEXTS) or "hurt.docdater is damaged" in outcome


def test_a_newer_format_is_refused_by_name(dater_file, tmp_path):
    def bump(name, content):
        return json.dumps({"format_version": 4}) if name == "model.json" else content

    with pytest.raises(FormatError, match=r"new\.docdater has format version 4"):
        api.load(rewritten(dater_file, tmp_path / "new.docdater", bump))


def test_an_array_of_objects_is_never_unpickled(dater_file, tmp_path):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))

    def swap(name, content):
        return pickled.getvalue() if name.endswith(".npy") else content

    with pytest.raises(FormatError, match="allow_pickle=False"):
        api.load(rewritten(dater_file, tmp_path / "pickled", swap))


@pytest.mark.parametrize(
    ("release", "change"),
    [
        ("current", {"first": 1905}),
        ("current", {"first": 1902, "last": 1931}),
        ("format 1", {"first": 1905}),
        ("format 1", {"first": 1890, "periods": []}),
    ],
)
def test_an_edited_timeline_is_damage(dater_file, tmp_path, release, change):
    def edit(name, content):
        if name != "model.json":
            return content
        header = json.loads(content)
        return json.dumps(header | {"timeline": header["timeline"] | change})

    [old] = Path(__file__).parents[1].glob("compatibility/format_1/data/*/*/dater.docdater/*/*")
    source = dater_file if release == "current" else old
    with pytest.raises(FormatError, match="edited is damaged"):
        api.load(rewritten(source, tmp_path / "edited", edit))
