"""Running jobs in the worker one after another, and a new fit whenever the last is outdated."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from docdater.review.errors import ConflictError, MissingError
from docdater.review.models import why_outdated
from docdater.review.project import Project, get_setting

_PAUSE = 0.5
"""Seconds between looks at the project. An update waits until two looks find the same, since one
that began amid a run of decisions would have to be done again at once."""
# glibc would keep the memory of large arrays that a fit has long freed.
_RETURN_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "4000000"}
_FITTING = ("train", "update")
_SUPERSEDING = ("read", "sample", "train")
_WAITING, _RUNNING = "waiting", "running"
_DIED = "The work stopped, perhaps for lack of memory. Close other programs, and try again."


@dataclass
class Job:
    number: int
    kind: str
    given: Any = None
    state: str = _WAITING
    """Then running, and at last done, failed or cancelled."""
    step: str = "Waiting to start"
    done: int = 0
    total: int = 0
    error: str = ""
    result: Any = None
    started: float = field(default_factory=time.time)

    @property
    def is_active(self) -> bool:
        return self.state in (_WAITING, _RUNNING)


class Background:
    """``after`` is called when a job has ended, before anyone is told that it has."""

    def __init__(self, project: Project, after: Callable[[], None]) -> None:
        self._project, self._after = project, after
        self.jobs: list[Job] = []
        """Those that the user asked for."""
        self.update: Job | None = None
        """The newest that nobody asked for."""
        self._worker: subprocess.Popen[str] | None = None
        self._running: Job | None = None
        self._changed, self._closed = threading.Condition(), False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def start(self, kind: str, given: Any = None) -> Job:
        with self._changed:
            self.refuse_if_busy()
            self.jobs.append(job := Job(len(self.jobs), kind, given))
            # Such a job would make the fit that is under way useless.
            if kind in _SUPERSEDING and self.update and self.update.is_active and self._worker:
                self.update.state = "cancelled"
                self._worker.kill()
            self._changed.notify()
            return job

    def refuse_if_busy(self) -> None:
        if self.jobs and self.jobs[-1].is_active:
            raise ConflictError("Other work is under way. Wait for it, or cancel it.")

    @property
    def is_fitting(self) -> bool:
        return bool((job := self._running) and job.kind in _FITTING)

    def job(self, number: int) -> Job:
        if not 0 <= number < len(self.jobs):
            raise MissingError("There is no such job. Start it again.")
        return self.jobs[number]

    def cancel(self, number: int) -> None:
        """Each job writes in one transaction at its end, so a kill leaves all as it was."""
        with self._changed:
            if (job := self.job(number)).is_active:
                job.state = "cancelled"
                if job is self._running and self._worker:
                    self._worker.kill()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._worker:
                self._worker.kill()
        self._thread.join()
        self._bury()

    def behind(self) -> list[Any] | None:
        """The state of the project, if it calls for a new fit."""
        with self._project.reading() as database:
            now = [get_setting(database, name, 0) for name in ("changes", "collection")]
            return now if why_outdated(database) else None

    def _serve(self) -> None:
        while job := self._next():
            ending = self._run(job)
            # Even a killed job may have just finished. A model that cannot be loaded says so to
            # whoever opens a document.
            with suppress(Exception):
                if not self._closed:
                    self._after()
            with self._changed:
                self._running = None
                # A worker that has fitted a model would keep all that memory.
                if not self._closed and (job.kind in _FITTING or not job.is_active):
                    self._bury()
                if job.is_active:
                    vars(job).update(ending)

    def _next(self) -> Job | None:
        behind = None
        with self._changed:
            while not self._closed:
                if self.jobs and self.jobs[-1].state == _WAITING:
                    return self._begin(self.jobs[-1])
                if self._changed.wait(_PAUSE):
                    continue
                earlier, behind = behind, self.behind()
                if behind and behind == earlier:
                    last = self.update
                    # One that failed is tried again only after a further change.
                    if not (last and last.state == "failed" and last.given == behind):
                        self.update = Job(-1, "update", behind)
                        return None if self._closed else self._begin(self.update)
            return None

    def _begin(self, job: Job) -> Job:
        if self._worker is None or self._worker.poll() is not None:
            self._bury()
            # -P keeps the current folder, which may hold anything, out of the module path.
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "docdater.review.worker", self._project.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                # Ctrl+C is for the app, which then ends the worker.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                env=_RETURN_MEMORY | os.environ,
            )
        job.state, job.step, self._running = _RUNNING, "Starting", job
        return job

    def _run(self, job: Job) -> dict[str, Any]:
        assert self._worker is not None
        assert self._worker.stdin is not None
        with suppress(OSError, json.JSONDecodeError):
            print(json.dumps([job.kind, job.given]), file=self._worker.stdin, flush=True)
            for said in map(json.loads, self._worker.stdout or ()):
                if "state" in said:
                    return said
                vars(job).update(said)
        self._worker.kill()
        self._worker.wait()
        return {"state": "failed", "error": _DIED}

    def _bury(self) -> None:
        if self._worker:
            with suppress(OSError), self._worker:
                self._worker.kill()
            self._worker = None
