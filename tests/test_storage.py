import os
import sqlite3

import pytest

from docdater.storage import Cache, atomic_folder, atomic_path, cached_folder, fingerprint


def upper(texts):
    for text in texts:
        yield [(text, text.upper().encode())]


def test_a_failed_write_leaves_the_earlier_file_and_no_litter(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("whole")

    def write():
        with atomic_path(path) as partial:
            partial.write_text("half")
            raise OSError("no space")

    with pytest.raises(OSError, match="no space"):
        write()
    assert path.read_text() == "whole"
    assert list(tmp_path.iterdir()) == [path]


def test_fingerprints_ignore_key_order_but_not_boundaries():
    assert fingerprint({"a": 1, "b": 2}) == fingerprint({"b": 2, "a": 1})
    assert fingerprint(["ab", "c"]) != fingerprint(["a", "bc"])


def test_an_interrupted_fill_goes_on_where_it_stopped(empty_cache):
    filling = Cache("words", {}).fill(["a", "b", "c"], upper)
    next(filling)
    filling.close()
    asked = []
    filled = Cache("words", {}).fill(
        ["a", "b", "c"], lambda rest: upper(asked.extend(rest) or rest)
    )
    assert dict(filled) == {"a": b"A", "b": b"B", "c": b"C"}
    assert asked == ["b", "c"]


def test_another_maker_sees_no_entry(empty_cache):
    Cache("words", {"revision": 1}).put([("a", b"A")])
    assert not list(Cache("words", {"revision": 2}).get(["a"]))


@pytest.mark.parametrize("damage", ["entry", "file"])
def test_damage_is_computed_again(empty_cache, damage):
    cache = Cache("words", {})
    cache.put([("a", b"A")])
    if damage == "file":
        cache.path.write_bytes(b"not a database" * 100)
    else:
        with sqlite3.connect(cache.path) as database:
            database.execute("UPDATE entry SET value = ?", [b"Z"])
    assert dict(cache.fill(["a"], upper)) == dict(cache.get(["a"])) == {"a": b"A"}


def test_a_cached_folder_is_made_once_and_again_when_damaged(empty_cache):
    made = []

    def make(folder):
        folder.mkdir()
        made.append((folder / "weights").write_text("whole"))

    folder = cached_folder("encoders", "tiny", make)
    assert (cached_folder("encoders", "tiny", make), len(made)) == (folder, 1)
    (folder / "weights").write_text("whale")
    assert (cached_folder("encoders", "tiny", make) / "weights").read_text() == "whole"


@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_replaced_file_keeps_its_mode_and_is_private_meanwhile(tmp_path, mode):
    path = tmp_path / "model"
    path.touch()
    path.chmod(mode)
    with atomic_path(path) as partial:
        partial.write_text("new")
        assert partial.stat().st_mode & 0o077 == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", mode)


def test_a_read_only_file_is_refused(tmp_path):
    path = tmp_path / "model"
    path.write_text("kept")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"), atomic_path(path) as partial:
        partial.write_text("new")
    assert path.read_text() == "kept"


def test_a_new_folder_clears_what_a_killed_run_left_but_not_a_live_ones(tmp_path):
    (left := tmp_path / ".partial-0123456789ab/new").mkdir(parents=True)
    (left / "a.xml").write_text("half")
    (tmp_path / "second").mkdir()
    with atomic_folder(tmp_path / "first") as first:
        with atomic_folder(tmp_path / "second") as second:
            (second / "b").write_text("b")
        (first / "a").write_text("a")
    assert sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")) == [
        "first",
        "first/a",
        "second",
        "second/b",
    ]


@pytest.mark.skipif(os.name != "nt", reason="elsewhere an open file can be replaced")
def test_a_file_that_excel_holds_is_named_before_any_work(tmp_path):
    import _winapi

    (path := tmp_path / "dates.xlsx").write_text("kept")
    only_others_read, existing = 1, _winapi.OPEN_EXISTING
    held = _winapi.CreateFile(str(path), _winapi.GENERIC_WRITE, only_others_read, 0, existing, 0, 0)
    with pytest.raises(PermissionError, match="open in another program") as refusal:
        atomic_path(path).__enter__()
    _winapi.CloseHandle(held)
    assert (refusal.value.filename, list(tmp_path.iterdir())) == (str(path), [path])


def test_a_failed_rename_names_the_file_and_not_the_partial_one(tmp_path):
    (tmp_path / "taken" / "inside").mkdir(parents=True)
    with (
        pytest.raises(OSError, match="taken") as failure,
        atomic_path(tmp_path / "taken") as partial,
    ):
        partial.write_text("new")
    assert failure.value.filename == str(tmp_path / "taken")
