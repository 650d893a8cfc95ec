"""MLflow runs, addressed by id so that nothing depends on an active run."""

import logging
import os
import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import mlflow
from mlflow.entities import Metric, Param, RunTag

from docdater import __version__
from docdater.storage import cache_folder, fingerprint, locked
from docdater.tracking.settings import flattened
from docdater.tracking.store import open_store, store_uri

logging.getLogger("mlflow").setLevel(logging.ERROR)
logging.getLogger("alembic").setLevel(logging.ERROR)


class Run:
    """Times are in seconds since the epoch, and by default now."""

    def __init__(
        self,
        client: mlflow.MlflowClient,
        experiment: str,
        name: str,
        tags: dict[str, str],
        began: float | None = None,
    ) -> None:
        self.client = client
        self.experiment = experiment
        self.name = name
        self.tags = tags
        self._began = _milliseconds(began or time.time())
        self.id: str = client.create_run(experiment, self._began, tags, name).info.run_id

    @classmethod
    def start(cls, folder: Path, experiment: str, name: str, began: float | None = None) -> Self:
        """In ``MLFLOW_TRACKING_URI``, or else in ``mlflow.db`` in ``folder``."""
        folder = folder.resolve()
        chosen = os.environ.get("MLFLOW_TRACKING_URI")
        uri = store_uri(folder)
        # Two first runs would both create the tables and the experiment.
        with locked(cache_folder() / "locks" / fingerprint(uri)):
            client = open_store(uri)
            found = client.get_experiment_by_name(experiment)
            if found is None:
                artifacts = None if chosen else (folder / "mlruns" / experiment).as_uri()
                kind = {"mlflow.experimentKind": "custom_model_development"}
                found = client.get_experiment(client.create_experiment(experiment, artifacts, kind))
            elif found.lifecycle_stage == "deleted":
                client.restore_experiment(found.experiment_id)
        # MLflow shows a run's commit only beside the name of its source.
        source = {"mlflow.source.name": "docdater", "mlflow.source.type": "LOCAL"}
        tags = {"docdater.version": __version__, **source, **_git_tags(folder)}
        return cls(client, found.experiment_id, name, tags, began)

    def nested(self, name: str, began: float | None = None) -> "Run":
        """A new nested run, for the caller to end."""
        tags = self.tags | {"mlflow.parentRunId": self.id}
        return Run(self.client, self.experiment, name, tags, began)

    def log_parameters(self, parameters: Mapping[str, Any]) -> None:
        flat = [Param(name, str(value)) for name, value in flattened(parameters)]
        self.client.log_batch(self.id, params=flat)

    def log_metrics(
        self, metrics: Mapping[str, float], step: int = 0, model_id: str | None = None
    ) -> None:
        """With ``model_id`` they also appear on that logged model."""
        now = _milliseconds(time.time())
        batch = [Metric(name, float(value), now, step, model_id) for name, value in metrics.items()]
        self.client.log_batch(self.id, metrics=batch)

    def log_file(self, path: Path, name: str = "") -> None:
        with TemporaryDirectory() as scratch:
            self.client.log_artifact(
                self.id, str(shutil.copyfile(path, Path(scratch, name or path.name)))
            )

    def tag(self, tags: Mapping[str, str]) -> None:
        self.client.log_batch(self.id, tags=[RunTag(*tag) for tag in tags.items()])

    def end(self, status: str = "FINISHED", seconds: float | None = None) -> None:
        """``seconds`` is how long its own work took, if that is not the time since it began."""
        ended = None if seconds is None else self._began + _milliseconds(seconds)
        self.client.set_terminated(self.id, status, ended)


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _git_tags(folder: Path) -> dict[str, str]:
    def git(*words: str) -> str:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, check=True)
        return done.stdout.decode(errors="replace").strip()

    try:
        changed = bool(git("status", "--porcelain", "--untracked-files=no"))
        return {"mlflow.source.git.commit": git("rev-parse", "HEAD"), "git.dirty": str(changed)}
    except (OSError, subprocess.CalledProcessError):
        return {}
