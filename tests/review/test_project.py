import os
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from processes import wait_until
from review_projects import decide, rows

from docdater.errors import FormatError, InputError
from docdater.review.background import Background
from docdater.review.project import DATABASE, FORMAT_VERSION, Project
from docdater.review.workbench import open_workbench


def test_a_moved_project_keeps_everything_and_names_no_path_of_its_old_place(trained, tmp_path):
    decide(trained, "U0")
    before = rows(trained)
    moved = trained.folder.rename(tmp_path / "ein anderer Ort #1")
    assert str(tmp_path.parent).encode() not in (moved / DATABASE).read_bytes()
    assert rows(Project.open(moved)) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_new_project_is_closed_to_other_users(empty):
    assert empty.folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_later_format_is_refused_and_left_alone(empty, journal):
    with closing(sqlite3.connect(empty.folder / DATABASE)) as database:
        database.execute(f"PRAGMA journal_mode = {journal}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = (empty.folder / DATABASE).read_bytes()
    with pytest.raises(FormatError, match=f"format version {FORMAT_VERSION + 1}.*Upgrade"):
        Project.open(empty.folder)
    assert (empty.folder / DATABASE).read_bytes() == before


def test_a_damaged_database_is_named(empty):
    (empty.folder / DATABASE).write_bytes(b"no database" * 100)
    with pytest.raises(FormatError, match=r"project\.sqlite is damaged.*Restore"):
        Project.open(empty.folder)


def test_a_folder_of_other_files_is_not_taken_over(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear friend")
    with pytest.raises(InputError, match="holds other files"):
        Project.open(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]


def test_a_project_is_open_in_one_app_at_a_time(empty):
    with (
        open_workbench(empty.folder),
        pytest.raises(InputError, match="open in another"),
        open_workbench(empty.folder),
    ):
        pass


@pytest.mark.parametrize(
    ("kind", "journal"), [("cifs", "delete"), ("nfs4", "delete"), ("ext4", "wal")]
)
def test_a_network_share_gets_a_journal_that_needs_no_shared_memory(
    trained, monkeypatch, kind, journal
):
    mounts = [SimpleNamespace(mountpoint=str(trained.folder.parent), fstype=kind)]
    monkeypatch.setattr("docdater.review.project.disk_partitions", lambda all: mounts)
    before = rows(trained)
    project = Project.open(trained.folder)
    assert rows(project) == before
    decide(project, "U0")
    assert rows(project) != before
    with project.reading() as database:
        assert database.execute("PRAGMA journal_mode").fetchone()[0] == journal


def test_further_documents_wait_for_a_fit_and_are_dated_if_it_brings_nothing(trained, monkeypatch):
    def wait_for(count):
        wait_until(lambda: trained.setting(count) == trained.setting("changes"), 60)

    monkeypatch.setattr("docdater.review.learning.NEIGHBOURS", 20)
    monkeypatch.setattr(Background, "behind", lambda self: None)
    monkeypatch.setattr(Background, "is_fitting", True)
    decide(trained, "U0")
    with open_workbench(trained.folder):
        wait_for("learnt")
        first = trained.setting("model")
        time.sleep(0.5)
        assert trained.setting("model") == first
        assert trained.setting("swept") != trained.setting("changes")
        monkeypatch.setattr(Background, "is_fitting", False)
        wait_for("swept")
