"""Kedro's hooks: check the parameters, record the run in MLflow, and close with its results."""

import atexit
import os
from pathlib import Path
from typing import Any

import pandas as pd
from kedro.framework.hooks import hook_impl

from docdater.datasets.artefact import Absent
from docdater.datasets.atomic import AtomicDataset
from docdater.models.base import StopsEarly
from docdater.options import parse_settings
from docdater.pipelines.parameters import Parameters


class _SavedOutputs:
    """Tells a subclass of each dataset that a run really writes."""

    catalog: Any

    @hook_impl
    def after_dataset_saved(self, dataset_name: str, data: Any) -> None:
        dataset = self.catalog.get(dataset_name)
        if isinstance(dataset, AtomicDataset) and not isinstance(data, Absent):
            self.saved(dataset_name, data, dataset.path)

    def saved(self, name: str, data: Any, path: Path) -> None:
        raise NotImplementedError


class SummaryHooks(_SavedOutputs):
    """Prints the closing table and where the outputs are."""

    @hook_impl
    def before_pipeline_run(self, catalog: Any) -> None:
        self.catalog = catalog
        self._paths: list[Path] = []
        self._summary = ""

    def saved(self, name: str, data: Any, path: Path) -> None:
        self._paths.append(path)
        if name in ("summary", "study"):
            self._summary = data

    @hook_impl
    def after_pipeline_run(self, run_params: dict[str, Any]) -> None:
        names: dict[str, list[str]] = {}
        for path in sorted(self._paths):
            names.setdefault(os.path.relpath(path.parents[2]), []).append(path.name)
        print(f"\n{self._summary}")
        if names:
            print(f"Saved as NAME/{run_params['run_id']}/NAME in:")
        for folder, files in names.items():
            print(f"  {folder}: {', '.join(files)}")


class TrackingHooks(_SavedOutputs):
    """One MLflow run for the pipeline, with a nested run for each model."""

    @hook_impl
    def after_context_created(self, context: Any) -> None:
        self.parameters = parse_settings(Parameters, context.config_loader["parameters"])

    @hook_impl
    def before_pipeline_run(self, run_params: dict[str, Any], catalog: Any) -> None:
        from docdater.tracking.runs import Run

        self.catalog = catalog
        pipelines = "+".join(run_params["pipeline_names"] or ["final"])
        name = self.parameters.tracking.run_name or pipelines
        self.run = Run.start(Path(run_params["project_path"]), self.parameters.corpus, name)
        self.run.log_parameters(self._flat_parameters())
        self._versions: dict[str, str] = {}
        self._served = ""
        # Kedro calls no hook after Ctrl-C.
        atexit.register(self.run.end, "KILLED")

    @hook_impl
    def after_dataset_loaded(self, dataset_name: str, data: Any) -> None:
        dataset = self.catalog.get(dataset_name)
        if isinstance(dataset, AtomicDataset) and not isinstance(data, Absent):
            self._versions[dataset_name] = dataset.path.parent.name

    def saved(self, name: str, data: Any, path: Path) -> None:
        self._versions[name] = path.parent.name
        model, _, kind = name.rpartition(".")
        run = self.run.child(model) if model else self.run
        if path.suffix == ".png" or kind in ("scores", "class_scores", "summary", "study"):
            run.log_file(path)
        if kind == "validation_model":
            # With use_winner, these are not the ones in the parameters.
            run.log_parameters({"options": data.model.options.model_dump()})
            history = data.model.history if isinstance(data.model, StopsEarly) else []
            for epoch, figures in enumerate(history, 1):
                run.log_metrics({f"curve/{key}": value for key, value in figures.items()}, epoch)
        if name == f"{self.parameters.tracking.served_model or self.parameters.models[-1]}.model":
            from docdater.tracking.registry import register_model

            self._served = register_model(run, data, path, f"docdater-{self.parameters.corpus}")
        if kind == "trials":
            from docdater.tracking.trials import log_trials

            log_trials(run, data.table)
        if kind == "scores":
            self._log_scores(data)

    @hook_impl
    def after_pipeline_run(self) -> None:
        self._end("FINISHED")
        print(f"MLflow run {self.run.id} is in {self.run.client.tracking_uri}")
        if self._served:
            print(f"Registered for serving: {self._served}")

    @hook_impl
    def on_pipeline_error(self) -> None:
        self._end("FAILED")

    def _flat_parameters(self) -> dict[str, Any]:
        bulky = {"evaluation": {"published"}, "model_selection": {"grids"}}
        return self.parameters.model_dump(mode="json", exclude=bulky)

    def _log_scores(self, scores: pd.DataFrame) -> None:
        for model, rows in scores.groupby("model"):
            names = rows["metric"] + "/" + rows["test_set"] + "/" + rows["task"]
            self.run.child(str(model)).log_metrics(dict(zip(names, rows["value"], strict=True)))

    def _end(self, status: str) -> None:
        atexit.unregister(self.run.end)
        for run in self.run.family[1:]:
            run.log_parameters({"model": run.name, **self._flat_parameters()})
        for run in self.run.family:
            run.tag({f"version.{name}": version for name, version in self._versions.items()})
        self.run.end(status)
