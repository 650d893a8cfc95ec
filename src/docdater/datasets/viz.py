"""Counts, sizes and a last run for Kedro-Viz that belong to the corpus on show.

Kedro-Viz keeps one file of counts and one of a run's events, which every run overwrites, whatever
its corpus. It also takes the size of a dataset's folder of versions for that of the dataset.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from kedro.framework.context import KedroContext
from kedro.io import DatasetError

from docdater.datasets.atomic import AtomicDataset
from docdater.storage import atomic_path, fingerprint


class VizFolder:
    def __init__(self, project: Path) -> None:
        self._folder = project / ".viz"
        self._events = self._folder / "kedro_pipeline_events.json"
        self._on_show = self._folder / "corpus.json"

    def events(self) -> list[dict[str, Any]]:
        return _read(self._events, [])

    def show(self, corpus: str, catalog: Any) -> None:
        counts: dict[str, dict[str, int]] = {}
        for name, dataset in catalog.items():
            with suppress(DatasetError, OSError, ValueError):
                if isinstance(dataset, AtomicDataset) and dataset.exists():
                    counts[name] = {"file_size": dataset.size()}
                    counts[name] |= zip(("rows", "columns"), dataset.shape() or (), strict=False)
        _write(self._folder / "stats.json", counts)
        _write(self._on_show, corpus)
        self._show_run(corpus)

    def keep_run(self, corpus: str, catalog: Any) -> None:
        """Put the events away under their corpus, and give an open page its own back."""
        events = self.events()
        for event in events:
            if "size" in event and isinstance(
                saved := catalog.get(event["dataset"]), AtomicDataset
            ):
                event["size"] = saved.size()
        _write(self._run_of(corpus), events)
        self._show_run(_read(self._on_show, corpus))

    def _show_run(self, corpus: str) -> None:
        if events := _read(self._run_of(corpus), []):
            _write(self._events, events)
        else:
            self._events.unlink(missing_ok=True)

    def _run_of(self, corpus: str) -> Path:
        return self._folder / "runs" / f"{fingerprint(corpus)}.json"


class CountingContext(KedroContext):
    """Kedro-Viz reads its files just after it asks for the catalog, and calls no hook."""

    @property
    def catalog(self) -> Any:
        catalog = super().catalog
        if "kedro_viz.integrations.kedro.data_loader" in sys.modules:
            VizFolder(self.project_path).show(self.params["corpus"], catalog)
        return catalog


def _read(path: Path, default: Any) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return default


def _write(path: Path, value: Any) -> None:
    with atomic_path(path) as partial:
        partial.write_text(json.dumps(value))
