"""Where heavy work runs: here, or on the workers of a Dask cluster."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING

from docdater.errors import ClusterError

if TYPE_CHECKING:
    from docdater.cluster.connection import Cluster

_CLUSTER: ContextVar["Cluster | None"] = ContextVar("cluster", default=None)
IN_JOB = ContextVar("in_job", default=False)


@contextmanager
def using_scheduler(address: str | None) -> Iterator[None]:
    """Within it, embedding, entity extraction and prediction go to that scheduler's workers.

    Without an ``address``, such as ``tcp://10.0.0.1:8786``, they run here.
    """
    with _connect(address) if address else nullcontext() as cluster:
        token = _CLUSTER.set(cluster)
        try:
            yield
        finally:
            _CLUSTER.reset(token)


def current_cluster() -> "Cluster | None":
    return _CLUSTER.get()


def usable_cores() -> int:
    """A worker's job takes one, since the machine's other cores have workers of their own."""
    from joblib import cpu_count

    return 1 if IN_JOB.get() else cpu_count()


def _connect(address: str) -> AbstractContextManager["Cluster"]:
    try:
        from docdater.cluster.connection import connect
    except ImportError as error:
        raise ClusterError(
            f'A scheduler needs Dask ({error}). Run `pip install ".[cluster]"` in a clone.'
        ) from None
    return connect(address)
