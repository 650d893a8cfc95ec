"""The project's model: the last fit, on the disk, with the dates that were decided since."""

import sqlite3
import threading
import uuid
from dataclasses import dataclass, replace
from pathlib import Path

from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.dating.dating_model import DatingModel
from docdater.dating.model_file import FORMAT_VERSION
from docdater.errors import InputError
from docdater.review.decisions import teaching, unfitted
from docdater.review.documents import find_document
from docdater.review.project import Project, get_setting, put_setting

REFITTED_SHARE = 0.02
"""Of the dated documents: so many decisions make a new fit worth its time."""


@dataclass(frozen=True)
class Loaded:
    name: str
    trained: DatingModel
    changes: int
    """The project's count of changes, up to which ``updated`` has every decision."""
    updated: DatingModel


class ModelStore:
    """A file is never overwritten, and the database names the one that belongs to its answers."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.loaded: Loaded | None = None
        self._lock = threading.Lock()

    def load(self) -> Loaded:
        """The file is read only if it is another."""
        with self._lock, self.project.reading() as database:
            name, changes = model_name(database), get_setting(database, "changes", 0)
            if name is None:
                raise InputError("There is no model yet. Train one first.")
            if self.loaded and (self.loaded.name, self.loaded.changes) == (name, changes):
                return self.loaded
            if self.loaded is None or self.loaded.name != name:
                self.loaded = None  # So that two models are not held at once.
            trained = self.loaded.trained if self.loaded else DatingModel.load(self.path(name))
            dates = teaching(database)[0]
            found = filter(None, (find_document(database, id_) for id_ in unfitted(database)))
            updated = trained.with_dates(as_decided(one, dates.get(one.id)) for one in found)
            self.loaded = Loaded(name, trained, changes, updated)
            return self.loaded

    def save(self, model: DatingModel) -> str:
        """The file counts only once ``publish`` has named it."""
        name = f"{uuid.uuid4().hex[:12]}.docdater"
        model.save(self.path(name))
        return name

    def tidy(self) -> None:
        """The model before the newest stays, for a reader that is just opening it."""
        kept = {*self.project.setting("model", ()), *self.project.setting("earlier model", ())}
        for path in self.project.models.iterdir():
            if path.name not in kept:
                path.unlink()

    def path(self, name: str) -> Path:
        return self.project.models / Path(name).name


def model_name(database: sqlite3.Connection) -> str | None:
    return get_setting(database, "model", [None])[0]


def publish(database: sqlite3.Connection, name: str) -> None:
    """Say that there are new answers, by the model in that file."""
    if name != model_name(database):
        put_setting(database, "earlier model", get_setting(database, "model", []))
    put_setting(database, "model", [name, uuid.uuid4().hex[:12]])


def as_decided(document: Document, date: Interval | None) -> Document:
    """With an editor's date, or else with the catalogue's, unless a model gave that."""
    if date:
        return replace(document, date=replace(date, inferred=True), dated_by_model=False)
    return replace(document, date=Interval()) if document.dated_by_model else document


def why_outdated(database: sqlite3.Connection) -> str:
    """What calls for a new fit: ``unfitted``, ``sources``, ``undone`` or ``decisions``."""
    if model_name(database) is None:
        return "unfitted" * bool(get_setting(database, "collection"))
    if get_setting(database, "collection") != get_setting(database, "trained on"):
        return "sources"
    changed = unfitted(database)
    if any(changed.values()):
        return "undone"
    fitted = get_setting(database, "fitted", {})
    # A model of an earlier format has not indexed the undated documents.
    if fitted.get("format") != FORMAT_VERSION:
        return "decisions"
    if not changed:
        return ""
    first, last = fitted["years"] or (0, -1)
    dates = (date for id_, date in teaching(database)[0].items() if id_ in changed)
    is_beyond = any(
        (date.latest or last) < first or (date.earliest or first) > last for date in dates
    )
    return "decisions" * (is_beyond or len(changed) >= REFITTED_SHARE * fitted["dated"])
