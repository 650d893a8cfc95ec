"""Fitting the project's model, and dating again what a decision or a fact touches."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import chain
from logging.handlers import BufferingHandler
from typing import Any

import numpy as np

from docdater.chronology.years import shift_year
from docdater.corpus.document import Document
from docdater.corpus.problems import counted
from docdater.dating.admission import with_teaching_dates
from docdater.dating.answers import date_documents
from docdater.dating.collection import is_open
from docdater.dating.dating_model import DatingModel
from docdater.dating.footnotes import footnote_language
from docdater.dating.together import believing
from docdater.dating.training import Choices, Training, train_collection
from docdater.errors import InputError
from docdater.evidence.axis import LIFETIME
from docdater.evidence.facts import Fact
from docdater.progress import listening
from docdater.reporting.report.entries import order_of, row_values
from docdater.reporting.report.filters import LIKELY, SURE
from docdater.reporting.training_text import describe_basis
from docdater.review.choices import TrainingChoices, reading_choices
from docdater.review.decisions import teaching
from docdater.review.documents import all_documents, column_names, find_document, get_document
from docdater.review.limits import bound_by, fact_limits, ties_reaching
from docdater.review.listing import OPEN
from docdater.review.models import Loaded, ModelStore, as_decided, model_name, publish, why_outdated
from docdater.review.progress import Report, counting, quietly
from docdater.review.project import Project, get_setting, put_setting
from docdater.review.queue import teaching_order
from docdater.review.stated import numbered_facts
from docdater.review.wording import in_app_words
from docdater.scoring.years import year_errors

NEIGHBOURS = 200
"""The documents that are dated again at a time, those that a change touches most first."""
_BEYOND = 10
_SLIGHTLY = 1e-9
_MOST_WARNINGS = 1000
_DISTANCES = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_UNSETTLED = "status NOT IN ('dated', 'decided')"


class Learner:
    def __init__(self, project: Project) -> None:
        self.project, self.store = project, ModelStore(project)
        self._answered: Loaded | None = None
        """The model whose answers the table holds, or will once ``_touched`` is empty."""
        self._facts: set[Fact] = set()
        self._touched: Counter[Any] = Counter()

    def train(self, choices: TrainingChoices, report: Report = quietly) -> None:
        """From the catalogue's dates, the texts' and the editor's, as ``docdater date`` does."""
        footnote_language(choices.footnote_language, "")
        with self.project.reading() as database:
            documents, options = list(all_documents(database)), reading_choices(database).options
            dates, entries = teaching(database)
            changes, collection = (
                get_setting(database, name, 0) for name in ("changes", "collection")
            )
        if not documents:
            raise InputError("There are no documents yet. Add some, and read them.")
        known = [as_decided(one, dates[one.id]) if one.id in dates else one for one in documents]
        dated = sum(not (one.date.undated or one.dated_by_model) for one in known)
        report(f"Learning from {counted(dated, 'dated document')}", 0, 0)
        reading: dict[str, Any] = {
            "calendar": options.calendar or "gregorian",
            "fields": options.fields,
        }
        with _warnings() as warnings, listening(lambda step: report(step, 0, 0)):
            chosen = Choices(
                choices.language,
                years=_years(choices, known),
                use=choices.use,
                clues=choices.clues,
                **reading,
            ).completed(known)
            training = train_collection(known, chosen)
        # Facts stay out of the beliefs, since one may be taken back before the next fit.
        model = believing(training.model, known, None)
        name = self.store.save(model)
        rows = self._rows(model, documents, report)
        timeline = model.evidence.axis.timeline
        settings = {
            "training": choices.model_dump()
            | {name: getattr(chosen, name) for name in ("language", "use", "clues")},
            "chosen": choices.model_dump(),
            "trust": _trust(training, len(documents), len(dates))
            | {"warnings": [in_app_words(line, self.project) for line in warnings]},
            "objections": training.objections,
            "trained on": collection,
            "fitted": {
                "format": model.format_version,
                "dated": training.documents,
                "years": timeline and [timeline.first, timeline.last],
            },
            "learnt": changes,
            "swept": changes,
        }
        # Answers and model change in one transaction, which touches no decision.
        with self.project.writing() as database:
            if get_setting(database, "collection", 0) != collection:
                return
            database.execute("DELETE FROM answer")
            _put_answers(database, rows)
            _put_order(database, _order(database, model))
            publish(database, name)
            for setting, value in settings.items():
                put_setting(database, setting, value)
            database.execute("UPDATE entry SET trained = 0 WHERE trained")
            database.executemany("UPDATE entry SET trained = 1 WHERE number = ?", zip(entries))
        self.store.tidy()

    def update(self, report: Report = quietly) -> None:
        """Bring all answers up to date, with a new fit if the last one is outdated."""
        if not self.refit_if_outdated(report):
            while self.date_again():
                pass

    def refit_if_outdated(self, report: Report = quietly) -> bool:
        """With the editor's last choices, less any column that has gone with its source."""
        with self.project.reading() as database:
            if not why_outdated(database):
                return False
            choices = get_setting(database, "chosen") or {}
            columns = column_names(database)
        for kind in ("use", "clues"):
            if choices.get(kind):
                choices[kind] = [name for name in choices[kind] if name in columns] or None
        self.train(TrainingChoices(**choices), report)
        return True

    def date_again(self) -> bool:
        """The documents that the changes touch most, if any is waiting. Nothing is fitted."""
        with self.project.reading() as database:
            counts = [get_setting(database, name, 0) for name in ("changes", "swept")]
            name, facts = model_name(database), set(numbered_facts(database))
        if name is None:
            return False
        loaded = self.store.load()
        if counts[0] == counts[1] == loaded.changes:
            self._answered, self._facts, self._touched = loaded, facts, Counter()
            return False
        with self.project.reading() as database:
            self._note_what_changed(database, loaded)
            collection = get_setting(database, "collection")
            ids = [id_ for id_, _ in self._touched.most_common(NEIGHBOURS)]
            documents = list(filter(None, (find_document(database, id_) for id_ in ids)))
        rows = self._rows(loaded.updated, documents, quietly)
        with self.project.writing() as database:
            # A new fit may have brought answers of its own meanwhile.
            if (model_name(database), get_setting(database, "collection")) != (
                loaded.name,
                collection,
            ):
                return True
            _put_answers(database, rows)
            publish(database, loaded.name)
            put_setting(database, "learnt", loaded.changes)
        for id_ in ids:
            del self._touched[id_]
        if not self._touched:
            self._finish(loaded)
        return True

    def date_at_once(self, ids: Sequence[str]) -> None:
        """A few documents, whose new answers somebody is waiting for."""
        if not self.project.setting("model"):
            return
        with self.project.reading() as database:
            documents = [get_document(database, id_) for id_ in ids]
        rows = self._rows(self.store.load().updated, documents, quietly)
        with self.project.writing() as database:
            _put_answers(database, rows)

    def _finish(self, loaded: Loaded) -> None:
        with self.project.reading() as database:
            order = _order(database, loaded.updated)
        with self.project.writing() as database:
            if model_name(database) == loaded.name:
                _put_order(database, order)
                put_setting(database, "swept", loaded.changes)

    def _note_what_changed(self, database: sqlite3.Connection, loaded: Loaded) -> None:
        """Add to each document how much it is touched since the last look."""
        before, model, facts = self._answered, loaded.updated, set(numbered_facts(database))
        if before is loaded:
            return
        index, unsettled = model.evidence.index, _ids(database, _UNSETTLED)
        is_same_fit = before is not None and before.name == loaded.name
        if not is_same_fit:
            # A decision or a fact may have come and gone unseen, so in the end all are dated.
            self._touched = Counter(dict.fromkeys(_ids(database, "1"), 0.0))
            self._touched.update(dict.fromkeys(unsettled, _SLIGHTLY))
        earlier = before.updated if before and is_same_fit else loaded.trained
        changed = [index.ids[row] for row in index.dates.differing(earlier.evidence.index.dates)]
        found = filter(None, (find_document(database, id_) for id_ in changed))
        reach = model.evidence.reach(list(map(model.case, found))) if changed else np.zeros(0)
        near = {index.ids[row]: float(reach[row]) for row in np.flatnonzero(reach)}
        self._touched.update({id_: near[id_] for id_ in near.keys() & unsettled})
        bound = bound_by(database, list(facts ^ self._facts), all_documents(database))
        bound |= bound_by(database, ties_reaching(database, facts, [*changed, *bound]), ())
        self._touched.update(dict.fromkeys([*changed, *bound], np.inf))
        self._answered, self._facts = loaded, facts

    def _rows(
        self, model: DatingModel, documents: Sequence[Document], report: Report
    ) -> list[dict[str, Any]]:
        with self.project.reading() as database:
            limits = fact_limits(database, model, documents)
        # The day of an open document places it in its exchange.
        open_, others = (
            [one for one in documents if is_open(one) == side] for side in (True, False)
        )
        dated = chain(
            date_documents(model, open_, precision="day", limits=limits),
            date_documents(model, others, limits=limits),
        )
        answers = counting(dated, "Dating the documents", report, len(documents))
        return [
            row_values(answer)
            | {"id": answer.id, "day": answer.best_date and order_of(answer.best_date)}
            for _, answer in answers
        ]


def _years(choices: TrainingChoices, documents: Sequence[Document]) -> tuple[int, int] | None:
    """An open end lies a little beyond all that is dated, or else a lifetime from the other."""
    first, last = choices.years or (None, None)
    if (first and last) or not (bound := first or last):
        return (first, last) if first and last else None
    dates = (one.date for one in with_teaching_dates(documents, True, None, "gregorian"))
    side = 1 if first else -1
    beyond = [
        year
        for date in dates
        for year in (date.earliest, date.latest)
        if year and side * year >= side * bound
    ]
    other = (
        shift_year(max(beyond, key=lambda year: side * year), side * _BEYOND)
        if beyond
        else shift_year(bound, side * LIFETIME)
    )
    return min(bound, other), max(bound, other)


def _put_answers(database: sqlite3.Connection, rows: list[dict[str, Any]]) -> None:
    database.executemany(
        "REPLACE INTO answer VALUES (:id, :year, :earliest, :latest, :chance, :suspect, :warning, "
        "(SELECT lesson FROM answer WHERE id = :id), :day)",
        rows,
    )


def _order(database: sqlite3.Connection, model: DatingModel) -> list[str]:
    waiting = f"SELECT id, coalesce(chance, 0) FROM listed WHERE {OPEN} OR status = 'postponed'"
    chances = dict(database.execute(f"{waiting} ORDER BY n").fetchall())
    return teaching_order(model.evidence.index, chances, _ids(database, "status = 'postponed'"))


def _put_order(database: sqlite3.Connection, ids: list[str]) -> None:
    database.execute("UPDATE answer SET lesson = NULL WHERE lesson IS NOT NULL")
    database.executemany("UPDATE answer SET lesson = ? WHERE id = ?", enumerate(ids))


def _trust(training: Training, documents: int, decided: int) -> dict[str, Any]:
    """Every figure is of the same held-out answers."""
    values: dict[str, Any] = {
        "basis": describe_basis(training, documents, decided),
        "bounded": training.model.has_timeline,
        "documents": training.documents,
        "accuracy": training.accuracy and asdict(training.accuracy),
        "guess": training.median_guess and asdict(training.median_guess),
        "examples": 0,
        "within": [],
        "bands": {},
        "sources": [one._asdict() for one in training.worths],
        "differs": bool(training.difference and training.difference.marked),
        "suspects": len(training.suspects),
        "copies": len(training.copies),
    }
    if training.trial is None:
        return values
    labels, by_year = training.trial.labels, training.trial.by_year
    chances = by_year.max(axis=1)
    errors = year_errors(labels, training.model.timeline.years[by_year.argmax(axis=1)])
    guessed = year_errors(labels, np.sort(labels.ravel())[len(labels)])
    bands = {"sure": chances >= SURE, "likely": (chances >= LIKELY) & (chances < SURE)}
    return values | {
        "examples": len(labels),
        "within": [
            {"years": years, "model": np.mean(errors <= years), "guess": np.mean(guessed <= years)}
            for before, years in zip((-1, *_DISTANCES), _DISTANCES, strict=False)
            if np.mean(errors <= before) < 0.98
        ],
        "bands": {
            name: {"answers": int(band.sum()), "right": int((errors[band] == 0).sum())}
            for name, band in (bands | {"unsure": chances < LIKELY}).items()
        },
    }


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
