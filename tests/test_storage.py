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
