"""Handing jobs to a Dask scheduler, and taking their results in order."""

import logging
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.comm import CommClosedError

from docdater import __version__
from docdater.cluster.jobs import Resident, run_job
from docdater.errors import ClusterError, DocdaterError

logger = logging.getLogger(__name__)

T = TypeVar("T")
_JOBS_A_THREAD = 2
"""One that runs, and one that waits so that the thread is never idle."""


class Cluster:
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._residents: dict[str, str] = {}

    def ask(self, question: Callable[[], T]) -> T:
        """What the function gives on any one worker."""
        with self._explained():
            return self._client.submit(question, pure=False).result()

    def install(self, key: str, load: Callable[[], Any]) -> str:
        """Name a model that each worker, even one that joins later, loads at its first job."""
        if key not in self._residents:
            name = f"docdater-{uuid.uuid4().hex}"
            with self._explained():
                self._client.register_plugin(Resident(load, __version__), name=name)
            self._residents[key] = name
        return self._residents[key]

    def start(self, work: Callable[[Any, Any], T], model: str, chunk: Any) -> Callable[[], T]:
        """Start ``work(model, chunk)``, and give back a function that waits for its result."""
        # Closed over, the texts are out of sight of Dask, which searches arguments for its keys.
        job = partial(run_job, work, model, chunk)
        with self._explained():
            future = self._client.submit(job, key=f"docdater-{uuid.uuid4().hex}")
        return partial(self._wait, future)

    def ahead(self, started: Iterable[T]) -> Iterator[T]:
        """The same items, drawn early enough to keep every worker busy, and no earlier."""
        waiting: deque[T] = deque()
        for item in started:
            waiting.append(item)
            with self._explained():
                threads = sum(self._client.nthreads().values())
            while len(waiting) > _JOBS_A_THREAD * threads:
                yield waiting.popleft()
        yield from waiting

    def map(self, work: Callable[[Any, Any], T], model: str, chunks: Iterable[Any]) -> Iterator[T]:
        return (wait() for wait in self.ahead(self.start(work, model, one) for one in chunks))

    def close(self) -> None:
        """Take the models, which hold users' text, off the cluster."""
        # A scheduler that is gone holds nothing, and must not hide the error that says so.
        with self._client, suppress(Exception):
            for name in self._residents.values() if self._client.status == "running" else ():
                self._client.unregister_worker_plugin(name)

    def _wait(self, future: Any) -> Any:
        with self._explained():
            return future.result()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        where, again = f"the cluster at {self._address}", "run again; finished work is kept."
        try:
            yield
        except DocdaterError as error:
            raise type(error)(f"On a worker of {where}: {error}") from None
        except KilledWorker:
            raise ClusterError(
                f"One job killed several workers of {where}. Give each more memory, and {again}"
            ) from None
        except Exception as error:
            # A request under way fails before the client has noticed the loss.
            cut_off = isinstance(error, CancelledError | CommClosedError)
            if cut_off or self._client.status != "running":
                raise ClusterError(f"Lost {where}. Start it, and {again}") from None
            raise ClusterError(
                f"A job failed on {where} ({error!r}). Check the logs of its workers, and that "
                f"they and the scheduler have docdater {__version__}; then {again}"
            ) from error


class _Client(Client):
    def start(self, **options: Any) -> None:
        try:
            super().start(**options)
        except BaseException:
            self.close()  # Half started, it would hold up Python's exit for a minute.
            raise


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    # Dask gives its client a level of its own, at which a lost scheduler prints tracebacks.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    logger.info("Connecting to %s.", address)
    try:
        client = _Client(address, set_as_default=False, name="docdater")
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ClusterError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Give the address that "
            "`dask scheduler` printed and, for tls://, the certificates."
        ) from None
    cluster = Cluster(client, address)
    try:
        if workers := len(client.nthreads()):
            logger.info("Workers: %d.", workers)
        else:
            logger.info("Waiting for a worker. Start one with `dask worker %s`.", address)
        yield cluster
    finally:
        cluster.close()
