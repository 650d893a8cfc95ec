"""An open project, with its model in memory and its work in the background."""

import shutil
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from docdater.corpus.document import Document
from docdater.dating.examination import examine
from docdater.errors import DocdaterError, InputError
from docdater.reporting.report.content import model_values
from docdater.reporting.report.words import WordEvidence
from docdater.review.background import Background
from docdater.review.listing import counts
from docdater.review.models import Loaded, ModelStore
from docdater.review.project import Project, get_setting
from docdater.review.uploads import LIMITS, source_entries
from docdater.review.viewing import document_values, examined_values

_UNDONE_SINCE_TRAINING = """
SELECT EXISTS (SELECT 1 FROM entry JOIN decision USING (id) WHERE trained AND entry IS NOT number)
"""


class Workbench:
    def __init__(self, project: Project) -> None:
        self.project, self._store = project, ModelStore(project)
        self._ready: tuple[Loaded, WordEvidence] | None = None
        self._lock = threading.Lock()
        self.background = Background(project, self._refresh)
        threading.Thread(target=self._warm_up, daemon=True).start()

    def close(self) -> None:
        self.background.close()

    def status(self) -> dict[str, Any]:
        """What changes while a page is open."""
        background = self.background
        job, update = background.jobs[-1] if background.jobs else None, background.update
        updating = bool(background.behind() or (update and update.is_active))
        with self.project.reading() as database:
            names = ("model", "collection", "trained on", "changes")
            model, collection, trained_on, changes = (get_setting(database, n) for n in names)
            unlearnt = database.execute(_UNDONE_SINCE_TRAINING).fetchone()[0]
            found = counts(database)
        failure = update.error if update and updating else ""
        return {
            "name": self.project.folder.name,
            "counts": found,
            "model": model and model[0],
            "version": [model, collection, changes],
            "outdated": model
            and ("sources" if collection != trained_on else unlearnt and "undone"),
            "updating": updating and not failure,
            "updateError": failure,
            "job": job and asdict(job),
        }

    def setup(self) -> dict[str, Any]:
        with self.project.reading() as database:
            names = ("offered", "read", "training", "trust")
            saved = {name: get_setting(database, name) for name in names}
        return saved | {"sources": source_entries(self.project), "limits": LIMITS}

    def frame(self) -> dict[str, Any]:
        """What the views need to know of the whole collection."""
        columns = (self.project.setting("read") or {}).get("columns", [])
        ready = self._model()
        values = model_values(ready[0].trained, ready[1]) if ready else {}
        return values | {"columns": [column["name"] for column in columns], "level": 0.9}

    def document(self, id_: str, off: Collection[str] | None = None) -> dict[str, Any]:
        ready = self._model()
        with self.project.reading() as database:
            if ready is None:
                return document_values(database, id_)
            return examined_values(database, id_, *ready, off)

    def _model(self) -> tuple[Loaded, WordEvidence] | None:
        if self._ready is None:
            self._refresh()
        return self._ready

    def _refresh(self) -> None:
        """Pages are served from the earlier model until the new one has its caches filled."""
        if not self.project.setting("model"):
            return
        with self._lock:
            earlier, loaded = self._ready, self._store.load()
            if earlier and earlier[0] is loaded:
                return
            same = earlier and earlier[0].trained is loaded.trained
            words = earlier[1] if earlier and same else WordEvidence(loaded.trained)
            example = Document("", loaded.trained.references.documents[0].text)
            examine(loaded.updated, example)
            loaded.trained.references.nearest([example.id], [example.text])
            next(words.of([example]))
            self._ready = loaded, words

    def _warm_up(self) -> None:
        with suppress(DocdaterError):
            self._refresh()


@contextmanager
def open_workbench(folder: Path) -> Iterator[Workbench]:
    """One at a time for each project."""
    project = Project.open(folder)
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
        yield stack.enter_context(closing(Workbench(project)))
