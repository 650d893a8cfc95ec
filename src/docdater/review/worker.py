"""The process that does a project's long work, so that pages stay quick and work can be stopped.

It takes one job a line on standard input, and answers in lines of JSON.
"""

import json
import logging
import os
import queue
import sys
import threading
from pathlib import Path
from typing import Any, TextIO

from docdater.console import explain
from docdater.review.choices import ReadingChoices, TrainingChoices
from docdater.review.exports import export
from docdater.review.learning import Learner
from docdater.review.progress import Report
from docdater.review.project import Project
from docdater.review.proposals import Selection, propose
from docdater.review.reading import read_sample, read_sources
from docdater.review.wording import in_app_words

logger = logging.getLogger(__name__)

_NICENESS = 5


def work(learner: Learner, kind: str, given: Any, report: Report) -> Any:
    project = learner.project
    match kind:
        case "sample":
            return read_sample(project, report)
        case "read":
            return read_sources(project, given and ReadingChoices(**given), report)
        case "train":
            return learner.train(TrainingChoices(**given), report)
        case "update":
            return learner.update(report)
        case "propose":
            return propose(project, learner.store.load().updated, Selection(**given), report)
    if given["kind"] in ("answers", "report", "model"):
        learner.refit_if_outdated(report)
    return export(learner.store, report=report, **given)


def main(folder: Path, asked: TextIO, out: TextIO) -> None:
    def say(**values: Any) -> None:
        try:
            print(json.dumps(values), file=out, flush=True)
        except OSError:  # The app is gone.
            os._exit(0)

    learner, jobs = Learner(Project(folder)), queue.SimpleQueue[str]()
    threading.Thread(target=_listen, args=[asked, jobs], daemon=True).start()
    while True:
        kind, given = json.loads(jobs.get())
        try:
            result = work(learner, kind, given, lambda s, d, t: say(step=s, done=d, total=t))
        except Exception as error:
            if not (message := explain(error)):
                logger.exception("The job '%s' failed.", kind)
                message = (
                    f"docdater failed ({error!r}). Its own window shows where; please report it."
                )
            say(state="failed", error=in_app_words(message, learner.project))
        else:
            say(state="done", result=result)


def _listen(asked: TextIO, jobs: queue.SimpleQueue[str]) -> None:
    """It ends with the app, however that ends. Whatever it was writing is rolled back."""
    for line in asked:
        jobs.put(line)
    os._exit(0)


def _take_standard_input() -> TextIO:
    """On Windows, a Fortran library hangs as it loads while a thread waits on descriptor 0."""
    taken = os.fdopen(os.dup(0))
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)
    return taken


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    answers, sys.stdout = sys.stdout, sys.stderr
    main(Path(sys.argv[1]), _take_standard_input(), answers)
