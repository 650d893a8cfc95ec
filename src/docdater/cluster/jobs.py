"""What runs on a worker."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any

from distributed import WorkerPlugin, get_worker

from docdater import __version__
from docdater.cluster import IN_JOB
from docdater.errors import ClusterError

# Tokenizers and Keras graphs cannot be shared between threads.
_ONE_AT_A_TIME = threading.Lock()


class Resident(WorkerPlugin):
    """A model that stays loaded. The scheduler keeps plugins, so no worker's death loses one."""

    def __init__(self, load: Callable[[], Any], version: str) -> None:
        self._load, self._version = load, version

    @cached_property
    def model(self) -> Any:
        if self._version != __version__:
            raise ClusterError(f"It has docdater {__version__}. Install {self._version} there.")
        logging.getLogger("distributed.worker").info("Loading a docdater model.")
        return self._load()


def run_job(work: Callable[[Any, Any], Any], name: str, chunk: Any) -> Any:
    resident: Any = get_worker().plugins[name]
    token = IN_JOB.set(True)
    try:
        with _ONE_AT_A_TIME:
            return work(resident.model, chunk)
    finally:
        IN_JOB.reset(token)
