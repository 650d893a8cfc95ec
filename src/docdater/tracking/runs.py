"""MLflow runs, addressed by id so that nothing depends on an active run."""

import logging
import os
import subprocess
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import mlflow
from mlflow.entities import Metric, Param, RunTag

from docdater import __version__
from docdater.storage import cache_folder, fingerprint, locked
from docdater.tracking.store import open_store, store_uri

logging.getLogger("mlflow").setLevel(logging.ERROR)
logging.getLogger("alembic").setLevel(logging.ERROR)


class Run:
    def __init__(
        self, client: mlflow.MlflowClient, experiment: str, name: str, **tags: str
    ) -> None:
        self.client = client
        self.experiment = experiment
        self.name = name
        self.tags = tags
        self.id: str = client.create_run(experiment, run_name=name, tags=tags).info.run_id
        self._children: dict[str, Run] = {}

    @classmethod
    def start(cls, folder: Path, experiment: str, name: str) -> Self:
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
        tags = {"docdater.version": __version__, **_git_tags(folder)}
        return cls(client, found.experiment_id, name, **tags)

    def child(self, name: str) -> "Run":
        """The nested run of that name, started on first use."""
        if name not in self._children:
            self._children[name] = self.nested(name)
        return self._children[name]

    def nested(self, name: str) -> "Run":
        """A new nested run, for the caller to end."""
        return Run(
            self.client, self.experiment, name, **self.tags | {"mlflow.parentRunId": self.id}
        )

    @property
    def family(self) -> list["Run"]:
        return [self, *self._children.values()]

    def log_parameters(self, parameters: Mapping[str, Any]) -> None:
        flat = [Param(name, str(value)) for name, value in _flatten(parameters)]
        self.client.log_batch(self.id, params=flat)

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        now = int(time.time() * 1000)
        batch = [Metric(name, float(value), now, step) for name, value in metrics.items()]
        self.client.log_batch(self.id, metrics=batch)

    def log_file(self, path: Path) -> None:
        self.client.log_artifact(self.id, str(path))

    def tag(self, tags: Mapping[str, str]) -> None:
        self.client.log_batch(self.id, tags=[RunTag(*tag) for tag in tags.items()])

    def end(self, status: str = "FINISHED") -> None:
        for run in self.family:
            self.client.set_terminated(run.id, status)


def _flatten(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _git_tags(folder: Path) -> dict[str, str]:
    def git(*words: str) -> str:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, check=True)
        return done.stdout.decode(errors="replace").strip()

    try:
        changed = bool(git("status", "--porcelain", "--untracked-files=no"))
        return {"mlflow.source.git.commit": git("rev-parse", "HEAD"), "git.dirty": str(changed)}
    except (OSError, subprocess.CalledProcessError):
        return {}
