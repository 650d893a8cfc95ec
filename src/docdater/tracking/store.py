"""Where a project's MLflow store is, and making it whole or not at all."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import mlflow
from sqlalchemy import URL, make_url

from docdater.storage import atomic_path


def store_uri(folder: Path) -> str:
    """``MLFLOW_TRACKING_URI``, or else the address of ``mlflow.db`` in ``folder``."""
    return os.environ.get("MLFLOW_TRACKING_URI") or _address(folder.resolve() / "mlflow.db")


def open_store(uri: str) -> mlflow.MlflowClient:
    """MLflow makes its tables in many steps, and cannot go on if it is killed among them.

    So a new SQLite store is made elsewhere, and moved into place.
    """
    database = make_url(uri).database if uri.startswith("sqlite:///") else None
    if database and database != ":memory:" and _holds_nothing(Path(database)):
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            made = Path(scratch, "mlflow.db")
            mlflow.MlflowClient(_address(made))
            with atomic_path(Path(database)) as partial:
                shutil.copyfile(made, partial)
    return mlflow.MlflowClient(uri, uri)


def _address(path: Path) -> str:
    return URL.create("sqlite", database=path.as_posix()).render_as_string()


def _holds_nothing(path: Path) -> bool:
    """Whether it is missing, or was left before MLflow's last step: adding an experiment."""
    if not path.exists():
        return True
    with closing(sqlite3.connect(path, timeout=60)) as database:
        tables = {name for [name] in database.execute("SELECT name FROM sqlite_master")}
        return not tables or (
            "experiments" in tables
            and not any(
                database.execute(f"SELECT 1 FROM {table}").fetchone()
                for table in tables & {"experiments", "registered_models"}
            )
        )
