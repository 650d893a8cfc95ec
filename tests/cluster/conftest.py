"""A real Dask scheduler and workers on loopback, each with a cache of its own."""

import json
import os

import pytest
from distributed import Client
from forks import fork
from processes import wait_until

LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
DASK = "from dask.__main__ import main; main()"


class Farm:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, {}, []
        file = folder / "scheduler.json"
        self._start("scheduler", "scheduler", "--port=0", f"--scheduler-file={file}")
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def add_worker(self):
        name = f"worker{len(self.processes)}"
        options = [f"--name={name}", "--nthreads=1", "--no-nanny", "--memory-limit=0"]
        self._start(name, "worker", self.address, f"--local-directory={self.folder}", *options)
        self.workers.append(name)

    def ready(self):
        wait_until(lambda: len(self.client.nthreads()) == len(self.workers))

    def kill(self, name):
        self.processes[name].kill()
        self.workers = [worker for worker in self.workers if worker != name]

    def is_busy(self, name):
        def running(dask_scheduler):
            return {w.name: len(w.processing) for w in dask_scheduler.workers.values()}

        return self.client.run_on_scheduler(running)[name] > 0

    def loads(self):
        """How many models each worker has loaded so far."""
        logs = {name: (self.folder / f"{name}.log").read_text() for name in self.workers}
        return {name: log.count("Loading a docdater model") for name, log in logs.items()}

    def close(self):
        self.client.close()
        for process in self.processes.values():
            process.kill()
            process.join()

    def _start(self, name, *arguments):
        own = {"DOCDATER_CACHE": str(self.folder / name), "TMPDIR": str(self.folder)}
        log = self.folder / f"{name}.log"
        self.processes[name] = fork(
            DASK, [*arguments, *LOOPBACK], log, self.folder, os.environ | own
        )


@pytest.fixture(scope="module")
def _farm(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    yield farm
    farm.close()


@pytest.fixture
def farm(_farm):
    while len(_farm.workers) < 2:
        _farm.add_worker()
    _farm.ready()
    return _farm


@pytest.fixture
def bare_farm(tmp_path_factory):
    """A scheduler without workers."""
    farm = Farm(tmp_path_factory.mktemp("bare"))
    yield farm
    farm.close()
