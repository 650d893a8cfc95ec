"""The project's model on the disk: one full training, and what decisions have added since."""

import sqlite3
import threading
import uuid
from dataclasses import dataclass
from pathlib import Path

from docdater.dating.dating_model import DatingModel
from docdater.dating.update import Update
from docdater.errors import InputError
from docdater.review.project import Project, get_setting, put_setting


@dataclass(frozen=True)
class Loaded:
    names: tuple[str, str]
    trained: DatingModel
    update: Update
    updated: DatingModel


class ModelStore:
    """Files are never overwritten, and the database names the pair that belongs to its answers."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.loaded: Loaded | None = None
        self._lock = threading.Lock()

    def load(self) -> Loaded:
        """The newest, of which only the part that changed is read."""
        with self._lock:
            names = tuple(self.project.setting("model", ()))
            if not names:
                raise InputError("There is no model yet. Train one first.")
            if self.loaded is None or self.loaded.names != names:
                same = self.loaded if self.loaded and self.loaded.names[0] == names[0] else None
                trained = same.trained if same else DatingModel.load(self.path(names[0]))
                update = Update.load(self.path(names[1]))
                self.loaded = Loaded(names, trained, update, update.applied_to(trained))
            return self.loaded

    def save(self, trained: DatingModel, update: Update) -> Loaded:
        """The files count only once ``publish`` has named them."""
        stamp = uuid.uuid4().hex[:12]
        names = f"{stamp}.docdater", f"{stamp}.update"
        if self.loaded and self.loaded.trained is trained:
            names = self.loaded.names[0], names[1]
        else:
            trained.save(self.path(names[0]))
        update.save(self.path(names[1]))
        return Loaded(names, trained, update, update.applied_to(trained))

    def publish(self, database: sqlite3.Connection, loaded: Loaded) -> None:
        put_setting(database, "earlier model", get_setting(database, "model", []))
        put_setting(database, "model", loaded.names)
        self.loaded = loaded

    def tidy(self) -> None:
        """The pair before the newest stays, for a reader that is just opening it."""
        kept = {*self.project.setting("model", ()), *self.project.setting("earlier model", ())}
        for path in self.project.models.iterdir():
            if path.name not in kept:
                path.unlink()

    def path(self, name: str) -> Path:
        return self.project.models / Path(name).name
