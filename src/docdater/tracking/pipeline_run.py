"""One MLflow run for a pipeline, with a nested run for each model."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from docdater.corpus.documents import TEST_SETS
from docdater.dating.dating_model import DatingModel
from docdater.models.base import StopsEarly
from docdater.tracking.registry import Registered, register_model
from docdater.tracking.runs import Run
from docdater.tracking.trials import log_trials

_ATTACHED = ("scores", "class_scores", "summary", "study")


class PipelineRun:
    """It registers the model named ``served``."""

    def __init__(self, folder: Path, corpus: str, name: str, served: str) -> None:
        self.run = Run.start(folder, corpus, name)
        self.registered: Registered | None = None
        self._corpus, self._served = corpus, served
        self._models: dict[str, Run] = {}
        self._began: dict[str, float] = {}
        self._seconds: dict[str, float] = defaultdict(float)
        self._versions: dict[str, str] = {}

    def worked(self, model: str, began: float, ended: float) -> None:
        """A model's run lasts as long as its own nodes, though other nodes run between them."""
        self._began.setdefault(model, began)
        self._seconds[model] += ended - began

    def loaded(self, name: str, path: Path) -> None:
        self._versions[f"version.{name}"] = path.parent.name

    def saved(self, name: str, data: Any, path: Path) -> None:
        self.loaded(name, path)
        model, _, kind = name.rpartition(".")
        run = self._of(model) if model else self.run
        if path.suffix == ".png" or kind in _ATTACHED:
            # The UI compares the files of two runs by their name.
            run.log_file(path, path.name.removeprefix(f"{model}_"))
        if kind == "validation_model":
            _log_fit(run, data)
        elif name == f"{self._served}.model":
            self.registered = register_model(run, data, path, f"docdater-{self._corpus}")
        elif kind == "trials":
            log_trials(run, data.table)
        elif kind == "scores":
            self._log_scores(data)

    def end(
        self,
        status: str,
        parameters: Mapping[str, Any],
        of_model: Callable[[str], Mapping[str, Any]],
    ) -> None:
        for name, run in self._models.items():
            run.log_parameters({"model": name, **of_model(name)})
            run.tag(self._versions)
            run.end(status, self._seconds[name])
        self.run.log_parameters(parameters)
        self.run.tag(self._versions)
        self.run.end(status)

    def _of(self, model: str) -> Run:
        if model not in self._models:
            self._models[model] = self.run.nested(model, self._began.get(model))
        return self._models[model]

    def _log_scores(self, scores: pd.DataFrame) -> None:
        """The registered refit has learnt from the validation set, and dated only the tests."""
        for (model, test_set), rows in scores.groupby(["model", "test_set"]):
            names = rows["metric"] + "/" + rows["test_set"] + "/" + rows["task"]
            logged = self.registered if model == self._served and test_set in TEST_SETS else None
            metrics = dict(zip(names, rows["value"], strict=True))
            self._of(str(model)).log_metrics(metrics, model_id=logged and logged.model_id)


def _log_fit(run: Run, fitted: DatingModel) -> None:
    assert fitted.model is not None
    run.log_parameters({"options": fitted.model.options.model_dump()})
    history = fitted.model.history if isinstance(fitted.model, StopsEarly) else []
    for epoch, figures in enumerate(history, 1):
        run.log_metrics({f"curve/{key}": value for key, value in figures.items()}, epoch)
