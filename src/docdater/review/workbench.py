"""An open project, with its model in memory and its work in the background."""

import logging
import shutil
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from docdater.console import explain
from docdater.corpus.document import Document
from docdater.dating.examination import examine
from docdater.errors import InputError
from docdater.reporting.report.content import model_values
from docdater.reporting.report.filters import filter_values
from docdater.reporting.report.words import WordEvidence
from docdater.review.background import Background
from docdater.review.documents import get_document
from docdater.review.edition import edition_of
from docdater.review.facts import Verdict, judge_link
from docdater.review.learning import Learner
from docdater.review.listing import counts
from docdater.review.models import Loaded, model_name, why_outdated
from docdater.review.project import DATABASE, Project, get_setting
from docdater.review.uploads import LIMITS, source_entries
from docdater.review.viewing import document_values, examined_values
from docdater.review.wording import CONTROLS, in_app_words

logger = logging.getLogger(__name__)

_PAUSE = 0.05
"""Seconds between looks for a change that calls for new answers."""


class Workbench:
    def __init__(self, project: Project) -> None:
        self.project, self._learner = project, Learner(project)
        self.store, self._closed = self._learner.store, threading.Event()
        self._warmed, self._failure = "", ""
        self.background = Background(project, self._warm_up)
        self._dating = threading.Thread(target=self._keep_dating, daemon=True)
        self._dating.start()

    def close(self) -> None:
        self._closed.set()
        self.background.close()
        self._dating.join()

    def status(self) -> dict[str, Any]:
        """What changes while a page is open."""
        background = self.background
        job, update = background.jobs[-1] if background.jobs else None, background.update
        with self.project.reading() as database:
            model, collection = (get_setting(database, name) for name in ("model", "collection"))
            changes, learnt = (get_setting(database, name, 0) for name in ("changes", "learnt"))
            outdated, found = why_outdated(database), counts(database)
            unread = get_setting(database, "unread") or []
        fitting = bool(outdated or (update and update.is_active))
        failure = (update.error if update and fitting else "") or self._failure
        return {
            "name": self.project.folder.name,
            "counts": found,
            "model": model and model[0],
            "version": [model, collection, changes or None],
            "outdated": model and outdated in ("sources", "undone") and outdated,
            "updating": bool(fitting or (model and changes != learnt)) and not failure,
            "updateError": in_app_words(failure, self.project),
            "job": job and asdict(job),
            "update": update
            and fitting
            and {"step": update.step, "done": update.done, "total": update.total},
            "unread": unread,
        }

    def setup(self) -> dict[str, Any]:
        with self.project.reading() as database:
            names = ("offered", "read", "training", "trust", "questions")
            saved = {name: get_setting(database, name) for name in names}
            change = get_setting(database, "last change")
        sources, controls = source_entries(self.project), CONTROLS
        return saved | {
            "sources": sources,
            "limits": LIMITS,
            "controls": controls,
            "lastChange": change and change["what"],
        }

    def frame(self) -> dict[str, Any]:
        """What the views need to know of the whole collection."""
        columns = (self.project.setting("read") or {}).get("columns", [])
        loaded = self._model()
        values = model_values(loaded.updated, WordEvidence(loaded.updated)) if loaded else {}
        with self.project.reading() as database:
            has_pairs = database.execute("SELECT 1 FROM document WHERE pair NOT NULL").fetchone()
        values["hasCorrespondents"] = bool(has_pairs)
        values["byDay"] = bool(
            loaded and (loaded.updated.evidence.index.slots > 1 or not loaded.updated.model)
        )
        return values | {
            "columns": [column["name"] for column in columns],
            "level": 0.9,
            "filters": filter_values(),
        }

    def document(
        self, id_: str, off: Collection[str] | None = None, with_words: bool = True
    ) -> dict[str, Any]:
        loaded = self._model()
        with self.project.reading() as database:
            label, notes = edition_of(get_document(database, id_), self.project.sources)
            edition = {"edition": {"label": label, "notes": notes}}
            if loaded is None:
                return document_values(database, id_) | edition
            words = WordEvidence(loaded.updated) if with_words else None
            return examined_values(database, id_, loaded, words, off) | edition

    def words(self, id_: str) -> dict[str, Any]:
        """Those that speak for a date. A page can be read before they come."""
        with self.project.reading() as database:
            document = get_document(database, id_)
        loaded = self._model() if document.text.strip() else None
        return next(WordEvidence(loaded.updated).of([document])) if loaded else {}

    def judge_link(self, verdict: Verdict) -> dict[str, Any]:
        """By the time that it returns, both letters have their new answers."""
        step = judge_link(self.project, verdict)
        self._learner.date_at_once([verdict.id, verdict.other])
        return step

    def _model(self) -> Loaded | None:
        return self.store.load() if self.project.setting("model") else None

    def _warm_up(self) -> None:
        """Fill a new model's caches before a page or a decision waits for them."""
        loaded = self._model()
        if loaded and loaded.name != self._warmed:
            self._warmed, example = loaded.name, Document("", "An example")
            examine(loaded.updated, example)
            next(WordEvidence(loaded.updated).of([example]))

    def _keep_dating(self) -> None:
        """In this process, so that a decision's neighbours never wait for a job of the worker."""
        seen = None
        while not self._closed.wait(_PAUSE):
            try:
                with self.project.reading() as database:
                    state = [get_setting(database, "changes"), model_name(database)]
                state.append(self.background.is_fitting)
                # What failed is tried again only after a further change.
                if state != seen:
                    seen = state
                    self._warm_up()
                    # A fit will answer for the further documents, and dating them slows pages.
                    while self._learner.date_again():
                        if self._closed.is_set() or self.background.is_fitting:
                            break
                    self._failure = ""
            except Exception as error:
                if not (message := explain(error)):
                    logger.exception("Dating the documents again failed.")
                self._failure = message or repr(error)


@contextmanager
def open_workbench(folder: Path) -> Iterator[Workbench]:
    """One at a time for each project."""
    # Nothing is migrated under an app that has the project open.
    project = Project(folder) if (folder / DATABASE).exists() else Project.open(folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(project.folder / ".lock", timeout=0))
        except Timeout:
            raise InputError(
                f"{folder} is open in another docdater app. Use that one's address, or stop it."
            ) from None
        for leftover in project.folder.glob(".partial-*"):
            if leftover.is_dir():
                shutil.rmtree(leftover)
        yield stack.enter_context(closing(Workbench(Project.open(folder))))
