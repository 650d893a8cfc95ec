import sqlite3
from contextlib import closing

import mlflow
import pytest

from docdater.tracking.runs import Run


@pytest.mark.parametrize("name", ["Lettere%20Trento", "what?", "n. #3"])
def test_the_store_and_its_files_lie_in_the_project_whatever_its_name(workplace, name):
    folder = workplace / name
    folder.mkdir()
    (workplace / "mlflow.db").rename(folder / "mlflow.db")
    (folder / "note.txt").touch()
    Run.start(folder, "letters", "first").log_file(folder / "note.txt")
    assert list(workplace.iterdir()) == [folder]
    assert list(folder.glob("mlruns/letters/*/artifacts/note.txt"))
    with closing(sqlite3.connect(folder / "mlflow.db")) as database:
        assert database.execute("SELECT name FROM runs").fetchall() == [("first",)]


def test_a_store_that_was_left_half_made_is_made_again(workplace):
    with closing(sqlite3.connect("mlflow.db")) as database:
        database.executescript(
            "DELETE FROM experiments; DELETE FROM alembic_version; DROP TABLE logged_models"
        )
    run = Run.start(workplace, "letters", "first")
    assert mlflow.MlflowClient(f"sqlite:///{workplace}/mlflow.db").get_run(run.id)
