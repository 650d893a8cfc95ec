"""Kedro's hooks: check the parameters, record the run in MLflow, and close with its results."""

import atexit
import os
import threading
import time
from functools import partial
from pathlib import Path
from typing import Any

from kedro.framework.hooks import hook_impl
from kedro.io import MemoryDataset
from kedro.pipeline import Node

from docdater.datasets.artefact import Absent
from docdater.datasets.atomic import AtomicDataset
from docdater.datasets.viz import VizFolder
from docdater.errors import SettingsError
from docdater.options import parse_settings
from docdater.pipelines.parameters import Parameters
from docdater.pipelines.used_parameters import UsedParameters


class SetupHooks:
    """Refuses a run that cannot work, and hands ingestion the catalog entries that it names."""

    @hook_impl
    def after_context_created(self, context: Any) -> None:
        self._source = _parameters_of(context).ingestion.source

    @hook_impl
    def after_catalog_created(self, catalog: Any) -> None:
        named = [*self._source.sets.values(), *self._source.inventories]
        entries = named if self._source.reader == "catalog" else []
        if missing := [name for name in entries if name not in catalog]:
            raise SettingsError(
                f"ingestion.source names '{missing[0]}', which is not in the catalog. Add it to "
                "catalog.yml in your environment."
            )
        loaders = {name: partial(catalog.load, name) for name in entries}
        catalog["catalog_tables"] = MemoryDataset(loaders, copy_mode="assign")

    @hook_impl
    def before_pipeline_run(self, run_params: dict[str, Any]) -> None:
        if "ParallelRunner" in run_params["runner"]:
            raise SettingsError(
                "ParallelRunner is not supported: the nodes share the corpus in memory, and one "
                "MLflow run. Use --runner=ThreadRunner, or --params scheduler=ADDRESS for Dask."
            )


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
    """Tells the MLflow run what happens. Under ThreadRunner, one thread at a time does so."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    @hook_impl
    def after_context_created(self, context: Any) -> None:
        self.parameters = _parameters_of(context)

    @hook_impl
    def before_pipeline_run(self, run_params: dict[str, Any], catalog: Any) -> None:
        from docdater.tracking.pipeline_run import PipelineRun

        self.catalog = catalog
        self._used = UsedParameters(self.parameters, run_params["pipeline_names"] or ["final"])
        self._began: dict[str, float] = {}
        folder, used = Path(run_params["project_path"]), self._used
        self.record = PipelineRun(folder, self.parameters.corpus, used.run_name, used.served_model)
        self.record.run.log_parameters(used.from_the_start())
        # Kedro calls no hook after Ctrl-C.
        atexit.register(self._end, "KILLED")

    @hook_impl
    def before_node_run(self, node: Node) -> None:
        self._began[node.name] = time.time()

    @hook_impl
    def after_node_run(self, node: Node, outputs: dict[str, Any]) -> None:
        ended = time.time()
        with self._lock:
            if node.namespace:
                self.record.worked(node.namespace, self._began[node.name], ended)
            self._used.take_from(outputs)

    @hook_impl
    def after_dataset_loaded(self, dataset_name: str, data: Any) -> None:
        dataset = self.catalog.get(dataset_name)
        if isinstance(dataset, AtomicDataset) and not isinstance(data, Absent):
            with self._lock:
                self.record.loaded(dataset_name, dataset.path)
                self._used.take_from({dataset_name: data})

    def saved(self, name: str, data: Any, path: Path) -> None:
        with self._lock:
            self.record.saved(name, data, path)

    @hook_impl
    def after_pipeline_run(self) -> None:
        self._end("FINISHED")
        print(f"MLflow run {self.record.run.id} is in {self.record.run.client.tracking_uri}")
        if self.record.registered:
            print(f"Registered for serving: {self.record.registered.uri}")

    @hook_impl
    def on_pipeline_error(self) -> None:
        self._end("FAILED")

    def _end(self, status: str) -> None:
        atexit.unregister(self._end)
        self.record.end(status, self._used.in_the_end(), self._used.of_model)


class VizHooks:
    """Keeps each corpus's last run for the Workflow tab, once Kedro-Viz's own hooks are done."""

    @hook_impl
    def before_pipeline_run(self, run_params: dict[str, Any]) -> None:
        self._folder = VizFolder(Path(run_params["project_path"]))
        self._earlier = self._folder.events()

    @hook_impl(trylast=True)
    def after_pipeline_run(self, catalog: Any) -> None:
        # Kedro-Viz records only some kinds of run.
        if self._folder.events() != self._earlier:
            self._folder.keep_run(catalog.load("params:corpus"), catalog)

    @hook_impl(trylast=True)
    def on_pipeline_error(self, catalog: Any) -> None:
        self.after_pipeline_run(catalog)


def _parameters_of(context: Any) -> Parameters:
    return parse_settings(Parameters, context.config_loader["parameters"])
