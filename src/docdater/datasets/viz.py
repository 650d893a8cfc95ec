"""Row counts for Kedro-Viz that belong to the corpus on show."""

import json
import sys
from contextlib import suppress
from typing import Any

from kedro.framework.context import KedroContext
from kedro.io import DatasetError

from docdater.datasets.atomic import AtomicDataset
from docdater.storage import atomic_path


class CountingContext(KedroContext):
    """Kedro-Viz keeps one file of counts, which every run overwrites, whatever its corpus.

    It reads that file just after it asks for the catalog, and calls no hook. So the counts are
    taken here, from the versions that its previews will show.
    """

    @property
    def catalog(self) -> Any:
        catalog = super().catalog
        if "kedro_viz.integrations.kedro.data_loader" in sys.modules:
            counts = {}
            for name, dataset in catalog.items():
                with suppress(DatasetError, OSError, ValueError):
                    if isinstance(dataset, AtomicDataset) and (shape := dataset.shape()):
                        counts[name] = dict(zip(("rows", "columns"), shape, strict=True))
            with atomic_path(self.project_path / ".viz" / "stats.json") as partial:
                partial.write_text(json.dumps(counts))
        return catalog
