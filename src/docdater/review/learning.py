"""Training the project's model, and teaching it the editor's decisions."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from logging.handlers import BufferingHandler
from typing import Any

from docdater import api
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.corpus.problems import counted
from docdater.dating.answer import Answer
from docdater.dating.answers import date_documents
from docdater.dating.dating_model import DatingModel
from docdater.dating.update import Update
from docdater.dating.updater import Updater
from docdater.errors import InputError, StaleError
from docdater.evidence.base import EvidenceSettings
from docdater.progress import listening
from docdater.reporting.report.entries import row_values
from docdater.review.choices import TrainingChoices
from docdater.review.decisions import teaching
from docdater.review.documents import all_documents
from docdater.review.facts import fact_limits
from docdater.review.lessons import Lessons
from docdater.review.listing import OPEN
from docdater.review.models import Loaded, ModelStore
from docdater.review.progress import Report, counting, quietly
from docdater.review.project import Project, get_setting, put_setting
from docdater.review.reading import reading_choices
from docdater.review.trust import trust_values

_MOST_WARNINGS = 1000


class Learner:
    """It keeps in memory what does not depend on the decisions."""

    def __init__(self, project: Project) -> None:
        self.project, self.store = project, ModelStore(project)
        self._updater: Updater | None = None
        self._lessons: Lessons | None = None
        self._documents: list[Document] = []
        self._collection = ""

    def train(self, choices: TrainingChoices, report: Report = quietly) -> None:
        """From the catalogue's dates and the editor's, as ``docdater train`` does."""
        with self.project.reading() as database:
            documents, options = self._read(database), reading_choices(database).options
            (dates, entries), changes = teaching(database), get_setting(database, "changes", 0)
        if not documents:
            raise InputError("There are no documents yet. Add some, and read them.")
        known = [_decided(one, dates[one.id]) if one.id in dates else one for one in documents]
        dated = sum(not (one.date.undated or one.dated_by_model) for one in known)
        report(f"Learning from {counted(dated, 'dated document')}", 0, 0)
        with _warnings() as warnings, listening(lambda step: report(step, 0, 0)):
            calendar, fields = options.calendar or "gregorian", options.fields
            training = api.train(known, calendar=calendar, fields=fields, **choices.model_dump())
        report("Measuring how far it can be trusted", 0, 0)
        trust = trust_values(training, known) | {"warnings": warnings}
        update = self._updater_for(training.model, choices).update({})
        update = replace(update, decided=replace(update.decided, weighed=len(dates)))
        with self._publishing(training.model, update, changes, report, True) as database:
            put_setting(database, "training", choices.model_dump())
            put_setting(database, "trust", trust)
            put_setting(database, "objections", training.objections)
            put_setting(database, "trained on", self._collection)
            database.execute("UPDATE entry SET trained = 0 WHERE trained")
            database.executemany("UPDATE entry SET trained = 1 WHERE number = ?", zip(entries))

    def update(self, report: Report = quietly) -> None:
        """Date the open documents again; all of them, if the sources have changed."""
        report("Learning from your decisions", 0, 0)
        loaded = self.store.load()
        with self.project.reading() as database:
            self._read(database)
            dates, changes = teaching(database)[0], get_setting(database, "changes", 0)
            choices = TrainingChoices(**get_setting(database, "training"))
            everything = get_setting(database, "answered") != self._collection
        try:
            update = self._updater_for(loaded.trained, choices).update(dates, loaded.update)
        except StaleError:  # The project's status asks for a new training.
            update = loaded.update
        with self._publishing(loaded.trained, update, changes, report, everything):
            pass

    def _read(self, database: sqlite3.Connection) -> list[Document]:
        if (collection := get_setting(database, "collection", "")) != self._collection:
            self._documents, self._collection = list(all_documents(database)), collection
            self._updater = self._lessons = None
        return self._documents

    def _updater_for(self, model: DatingModel, choices: TrainingChoices) -> Updater:
        if self._updater is None or self._updater.model is not model:
            settings = EvidenceSettings(use=choices.use, clues=choices.clues)
            self._updater = Updater(model, settings, self._documents)
        return self._updater

    @contextmanager
    def _publishing(
        self, trained: DatingModel, update: Update, changes: int, report: Report, everything: bool
    ) -> Iterator[sqlite3.Connection]:
        """Answers and model change in one transaction, which touches no decision."""
        loaded = self.store.save(trained, update)
        rows, bound = self._answers(loaded, report, everything)
        with self.project.writing() as database:
            database.execute(
                "DELETE FROM answer" if everything else "UPDATE answer SET lesson = NULL"
            )
            database.executemany(
                "REPLACE INTO answer VALUES "
                "(:id, :year, :earliest, :latest, :chance, :suspect, :warning, :lesson)",
                rows,
            )
            self.store.publish(database, loaded)
            put_setting(database, "learnt", changes)
            put_setting(database, "answered", self._collection)
            put_setting(database, "bound", bound)
            yield database
        self.store.tidy()

    def _answers(
        self, loaded: Loaded, report: Report, everything: bool
    ) -> tuple[list[dict[str, Any]], list[str]]:
        """The rows of the answers that may have changed, and the ids that facts are about."""
        model = loaded.updated
        with self.project.reading() as database:
            limits = fact_limits(database, model, self._documents)
            asked, known = _ids(database, OPEN), _ids(database, "status IN ('dated', 'decided')")
            postponed = _ids(database, "status = 'postponed'")
            settled = known - {*limits.by_id, *get_setting(database, "bound", [])}
        documents = [one for one in self._documents if everything or one.id not in settled]
        dated = date_documents(model, documents, limits=limits)
        step = "Dating the documents" if everything else "Dating the open documents again"
        answers = [answer for _, answer in counting(dated, step, report, len(documents))]
        report("Ordering the queue", 0, 0)
        if self._lessons is None:
            self._lessons = Lessons(self._documents)
        waiting = [one for one in answers if one.id in asked or one.id in postponed]
        places = self._lessons.order(waiting, known, postponed)
        return _rows(answers, places, model), list(limits.by_id)


def _decided(document: Document, date: Interval) -> Document:
    return replace(document, date=replace(date, inferred=True), dated_by_model=False)


def _rows(answers: Sequence[Answer], order: list[str], model: DatingModel) -> list[dict[str, Any]]:
    places = {id_: place for place, id_ in enumerate(order)}
    return [
        row_values(likeliest(answer, model), model.timeline)
        | {"id": answer.id, "lesson": places.get(answer.id)}
        for answer in answers
    ]


def likeliest(answer: Answer, model: DatingModel) -> Answer:
    """An editor wants the likeliest year. The median may lie between two that a weekday allows."""
    if answer.distribution is None:
        return answer
    days = DayDistribution(model.stage.almanac, answer.distribution, {})
    return replace(answer, year=int(model.timeline.years[days.likeliest_year]))


def _ids(database: sqlite3.Connection, condition: str) -> set[str]:
    return {row[0] for row in database.execute(f"SELECT id FROM listed WHERE {condition}")}


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """Those that the command line would print. The list is filled as the block ends."""
    handler, logger = BufferingHandler(_MOST_WARNINGS), logging.getLogger("docdater")
    lines: list[str] = []
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield lines
    finally:
        logger.removeHandler(handler)
    lines += [record.getMessage() for record in handler.buffer]
