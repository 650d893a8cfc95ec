"""Logging a saved model to MLflow, and registering it for serving."""

import contextlib
import io
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import mlflow

from docdater.dating.dating_model import DatingModel
from docdater.tracking.requests import signature_of
from docdater.tracking.runs import Run


class Registered(NamedTuple):
    uri: str
    """What to serve."""
    model_id: str


def register_model(run: Run, model: DatingModel, model_file: Path, name: str) -> Registered:
    with (
        _global_store(run.client.tracking_uri),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        mlflow.start_run(run.id, run.experiment),
    ):
        logged = mlflow.pyfunc.log_model(
            name=run.name,
            python_model=str(Path(__file__).with_name("served.py")),
            artifacts={"model": str(model_file)},
            signature=signature_of(model),
            # It is served where docdater is installed; no index is asked for that name.
            pip_requirements=[f"mlflow=={mlflow.__version__}"],
            registered_model_name=name,
        )
    return Registered(f"models:/{name}/{logged.registered_model_version}", logged.model_id)


@contextlib.contextmanager
def _global_store(uri: str) -> Iterator[None]:
    """Logging a model needs it, and MLflow would leave it in the environment for later runs."""
    chosen = os.environ.get("MLFLOW_TRACKING_URI")
    mlflow.set_tracking_uri(uri)
    try:
        yield
    finally:
        mlflow.set_tracking_uri(chosen)
