"""A document's answer, and the one way from documents to their answers."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import Candidate, DayDistribution, likeliest
from docdater.chronology.days import Day
from docdater.chronology.distribution import check_level, normalised
from docdater.chronology.years import iso_year
from docdater.corpus.document import Document
from docdater.corpus.problems import some_of
from docdater.corpus.reading.columns import fold
from docdater.corpus.reading.options import ReadOptions
from docdater.dating.batches import Checkpoints, predict_batches
from docdater.dating.dating_model import DatingModel
from docdater.dating.fact_limits import FactLimits, say_bearings
from docdater.dating.footnotes import Citation, Phrases, footnote_language, write_footnote
from docdater.dating.links import Link, Shelf
from docdater.errors import SettingsError
from docdater.evidence.case import Case, Question, questions_of
from docdater.evidence.columns import USUAL_CLUES
from docdater.evidence.facts import Fact
from docdater.evidence.index import Origin
from docdater.evidence.posterior import Posterior, limits_alone, posteriors
from docdater.evidence.statements import Caveat, Known, Limit, Remark
from docdater.forks import map_in_forks
from docdater.models.base import Classifies, Prediction

# A model that MLflow has registered imports these from here.
__all__ = ["COLUMNS", "Answer", "date_documents"]

logger = logging.getLogger(__name__)

Limits: TypeAlias = Callable[[Case], Sequence[Known]]
Precision: TypeAlias = Literal["year", "day"]

COLUMNS = ("id", "year", "earliest", "latest", "period", "five_years", "edtf", "warning")
DAY_COLUMNS = ("best_date", "year_chance", "not_before", "not_after", "candidates", "reason")
LINK_COLUMNS = ("related", "footnote")

EMPTY = Caveat("text", "the text is empty")
HELD_OUT = Caveat(
    "held out",
    "the model was trained on this document, so this is its held-out answer, made without it",
)
TRAINED = Caveat(
    "trained", "the model was trained on this document, so this answer may only repeat its date"
)
SUSPECT = Caveat("suspect", "training found its date suspect", ("catalogue",))
_COMPROMISE = "No one source points to this date; it is where they disagree least."


@dataclass(frozen=True)
class Answer:
    """When a document was written. What the model cannot give, or was not asked for, is ``None``.

    Args:
        id: The document's.
        year: The median year. Negative is BCE.
        earliest: The first year of the range.
        latest: Its last year.
        period: The period that holds ``year``, such as ``Class2``, if the timeline does.
        five_years: The five-year span that holds it.
        classes: For a submission: the class that does most for F1, in each task.
        warning: What to know before trusting it. An empty text gets only this.
        distribution: The probability of each year of the model's timeline, given that it is
            one of those. ``chances`` has the other years too.
        best_date: By the day: the median day of the likeliest year.
        year_chance: That year's probability.
        not_before: The first day of the range.
        not_after: Its last day.
        candidates: The likeliest separate dates, up to the level.
        remarks: What each source says; ``reason`` joins their sentences.
        warnings: The parts of ``warning``, as data.
        axis: The years that were weighed: the timeline, a margin, and any that are named.
        chances: The probability of each of those.
        related: If it was dated together with others, by the day: up to five documents that
            belong with it, the best first.
        footnote: In that case too: what decided the answer, in one to three sentences to print.
        citations: The documents that the footnote names.
    """

    id: str
    year: int | None = None
    earliest: int | None = None
    latest: int | None = None
    period: str | None = None
    five_years: str | None = None
    classes: dict[str, str] = field(default_factory=dict)
    warning: str = ""
    distribution: NDArray[np.floating] | None = field(default=None, repr=False, compare=False)
    best_date: Day | None = None
    year_chance: float | None = None
    not_before: Day | None = None
    not_after: Day | None = None
    candidates: tuple[Candidate, ...] = ()
    remarks: tuple[Remark, ...] = ()
    warnings: tuple[Caveat, ...] = ()
    axis: NDArray[np.int64] | None = field(default=None, repr=False, compare=False)
    chances: NDArray[np.floating] | None = field(default=None, repr=False, compare=False)
    related: tuple[Link, ...] = ()
    footnote: str = ""
    citations: tuple[Citation, ...] = ()

    @property
    def likeliest_year(self) -> int | None:
        """That of ``best_date``, at either precision. The median may lie between two peaks."""
        if self.best_date or self.axis is None or self.chances is None:
            return self.best_date.year if self.best_date else self.year
        return int(self.axis[likeliest(self.chances)])

    def chance_of(self, year: int) -> float | None:
        """The probability of that ``year``, on the timeline or off it."""
        return None if self.chances is None else float(self.chances[self.axis == year].sum())

    @property
    def edtf(self) -> str | None:
        """In the Extended Date/Time Format: one year of the range, or an uncertain year."""
        if self.year is None:
            return None
        if self.earliest is None or self.latest is None or self.earliest == self.latest:
            return f"{iso_year(self.year)}?"
        return f"[{iso_year(self.earliest)}..{iso_year(self.latest)}]"

    @property
    def reason(self) -> str:
        """A paragraph that can be cited: what speaks for the answer, and then against it."""
        sides = [[one.text for one in self.remarks if one.against == side] for side in (0, 1)]
        sides[0] = sides[0] or [_COMPROMISE] * bool(sides[1])
        return " ".join([*sides[0], *["Against this:"] * bool(sides[1]), *sides[1]])

    def row(self, precision: Precision = "year") -> dict[str, Any]:
        """The cells of ``predict``'s table at that ``precision``."""
        row = {column: getattr(self, column) for column in COLUMNS}
        if precision == "year":
            return row
        best, first, last = (day and str(day) for day in self.days)
        chance = self.year_chance and round(self.year_chance, 4)
        candidates = "; ".join(map(str, self.candidates)) or None
        cells = best, chance, first, last, candidates, self.reason or None
        return row | dict(zip(DAY_COLUMNS, cells, strict=True))

    @property
    def days(self) -> tuple[Day | None, Day | None, Day | None]:
        return self.best_date, self.not_before, self.not_after


@dataclass(frozen=True)
class Citing:
    """What it takes to give answers their related documents and their footnotes."""

    shelf: Shelf
    phrases: Phrases

    @classmethod
    def of(
        cls,
        model: DatingModel,
        at_hand: Callable[[str], Document | None],
        language: str | None = None,
    ) -> "Citing":
        return cls(
            Shelf(model, at_hand), Phrases(footnote_language(language, model.featuriser.language))
        )

    def by(self, model: DatingModel) -> "Citing":
        """For the same collection, with other sources."""
        return replace(self, shelf=replace(self.shelf, model=model))

    def completed(
        self, answer: Answer, question: Question, posterior: Posterior, level: float
    ) -> Answer:
        links = self.shelf.links(question, posterior.related)
        text, citations = write_footnote(
            question, posterior, links, self.shelf, self.phrases, level
        )
        return replace(answer, related=tuple(links), footnote=text, citations=citations)


def columns_at(precision: Precision) -> tuple[str, ...]:
    return COLUMNS + DAY_COLUMNS * (precision == "day")


def date_documents(
    model: DatingModel,
    documents: Iterable[Document],
    level: float = 0.9,
    adapt: bool = False,
    checkpoints: Checkpoints | None = None,
    *,
    precision: Precision = "year",
    facts: Sequence[Fact] = (),
    limits: Limits | None = None,
    options: ReadOptions = ReadOptions(),
    forks: int = 1,
    citing: Citing | None = None,
) -> Iterator[tuple[Document, Answer]]:
    """Each document with its answer, in order and a batch at a time.

    Args:
        model: A trained model.
        documents: What to date. With ``facts`` they are read twice.
        level: The probability that the range holds.
        adapt: Whether to adapt to their genre first, for which the model sees all at once.
        checkpoints: Where finished batches wait, so that a stopped job can go on.
        precision: ``"day"`` adds the best date, a range in days, candidates and a reason.
        facts: What is known of when matching documents can have been written.
        limits: In place of ``facts``, the limits that have been worked out from them.
        options: By which the dates of the ``facts`` are read.
        forks: How many copies of this process share the work that follows the model's scores.
        citing: With it, an answer by the day gets its related documents and its footnote.
    """
    check_level(level)
    check_precision(precision, model.name, model.gives_distribution)
    if facts and iter(documents) is documents:
        documents = list(documents)
    if facts:
        found = FactLimits(facts, model, documents, options)
        say_bearings(found)
        limits = found.on
    cases = _checking_columns(model, map(model.case, documents))
    batches = [(list(cases), None)] if adapt else predict_batches(model, cases, checkpoints)

    def answer_batch(scored: tuple[list[Case], Prediction | None]) -> list[Answer]:
        written = [case for case in scored[0] if case.document.text.strip()]
        prediction = model.prediction(written, scored[1], adapt)
        questions = questions_of(written, prediction, limits, precision == "day")
        return [
            answer for answer, _ in answer_questions(model, questions, prediction, level, citing)
        ]

    for (batch, _), answered in map_in_forks(answer_batch, batches, forks):
        answers = iter(answered)
        for document in (case.document for case in batch):
            empty = Answer(document.id, warning=EMPTY.text, warnings=(EMPTY,))
            yield document, next(answers) if document.text.strip() else empty


def answer_questions(
    model: DatingModel,
    questions: Sequence[Question],
    prediction: Prediction,
    level: float,
    citing: Citing | None = None,
) -> Iterator[tuple[Answer, Posterior]]:
    """``prediction`` is the model's for the same cases."""
    questions = [one._replace(linked=one.by_day) for one in questions] if citing else questions
    if model.gives_distribution:
        found = posteriors(model.evidence, questions, model.posterior)
    else:
        found = (limits_alone(model.evidence, question) for question in questions)
    for row, (question, posterior) in enumerate(zip(questions, found, strict=True)):
        of_text = prediction.warnings[row].split("; ") if prediction.warnings else []
        warnings = (
            *_provenance(model, question.case),
            *(Caveat("text", text, ("wording",)) for text in of_text if text),
            *posterior.caveats,
        )
        fields = _dates(posterior.days, model, level, question.by_day) if posterior.days else {}
        fields |= _classes(fields, model, prediction, row, posterior.limits)
        answer = Answer(
            question.case.document.id,
            warning="; ".join(one.text for one in warnings),
            warnings=warnings,
            remarks=tuple(posterior.remarks),
            **fields,
        )
        if citing and question.linked:
            answer = citing.completed(answer, question, posterior, level)
        yield answer, posterior


def check_precision(precision: str, model: str, gives_distribution: bool) -> None:
    if precision not in ("year", "day"):
        raise SettingsError(f"The precision is 'year' or 'day', not {precision!r}.")
    if precision == "day" and not gives_distribution:
        raise SettingsError(f"The model {model} cannot date to the day; dater can.")


def _checking_columns(model: DatingModel, cases: Iterator[Case]) -> Iterator[Case]:
    """Say at the end which of the model's columns no document had, and which clues it lacks."""
    missing, seen = list(model.reading.columns), False
    unused, ignored = set(USUAL_CLUES) - set(map(fold, missing)), set[str]()
    for case in cases:
        ignored |= {name for name in unused - ignored if case.cell(name)}
        # The model's own documents lack a column only where their cell is empty.
        missing = [name for name in missing if case.cell(name) is None]
        seen |= case.row is None
        yield case
    if missing and seen:
        logger.warning("The model learnt from %s, which this input lacks.", some_of(missing))
    if ignored and model.gives_distribution:
        logger.info(
            "The model was trained without %s as a clue, and does not read it.",
            some_of(sorted(ignored)),
        )


def _provenance(model: DatingModel, case: Case) -> Iterator[Caveat]:
    """A date that was read from the text is no label that the answer could repeat."""
    row = case.row
    if row is not None and row < model.known.trained:
        if model.evidence.index.dates.origins[row] != Origin.TEXT:
            yield HELD_OUT if model.is_held_out(case) else TRAINED
        if row in model.known.suspects:
            yield SUSPECT


def _dates(days: DayDistribution, model: DatingModel, level: float, by_day: bool) -> dict[str, Any]:
    years, chances = days.almanac.years, days.by_year
    # Where nothing is dated, many years are equally likely, and none may end a range by chance.
    first, last, tied = days.year_range(level, with_ties=not model.evidence.index.closed.any())
    found: dict[str, Any] = {"axis": years, "chances": chances, "year": int(years[days.median])}
    found |= {"earliest": int(years[first]), "latest": int(years[last])}
    if model.has_timeline:
        start = days.almanac.position(model.timeline.first)
        on_timeline = chances[start : start + model.evidence.index.years]
        found["distribution"] = normalised(on_timeline + 1e-300)
    if by_day:
        found["not_before"], found["not_after"] = days.range(level + tied, (first, last))
        found |= {
            "best_date": days.best_day,
            "year_chance": float(chances[days.likeliest_year]),
            "candidates": tuple(days.candidates(level + tied)),
        }
    return found


def _classes(
    dates: dict[str, Any], model: DatingModel, prediction: Prediction, row: int, limits: list[Limit]
) -> dict[str, Any]:
    if not model.has_timeline:
        return {}
    timeline, classes = model.timeline, {t: column[row] for t, column in prediction.classes.items()}
    partitions, mass = timeline.partitions, dates.get("distribution")
    if isinstance(model.model, Classifies) and prediction.caution is not None and mass is not None:
        chosen = model.model.classify(mass[None], prediction.caution[row : row + 1])
        classes = {task: numbers[0] for task, numbers in chosen.items()}
    elif model.model is None and mass is not None:
        classes = {task: partition.pool(mass).argmax() for task, partition in partitions.items()}
    if limits:
        ends = timeline.clip([[limit.date.earliest, limit.date.latest] for limit in limits])
        for task, number in classes.items():
            # A class that a limit rules out gives way to the likeliest, or nearest, that is left.
            left = partitions[task].class_of([ends[:, 0].max(), ends[:, 1].min()])
            if (nearest := np.clip(number, *left)) != number:
                classes[task] = nearest if mass is None else partitions[task].pool(mass).argmax()
    shown = best = {task: partitions[task].names[number] for task, number in classes.items()}
    year = dates["year"] if mass is not None else int(best["year"]) if "year" in best else None
    if year and not timeline.first <= year <= timeline.last:
        shown = {}
    elif year and mass is not None and "year" in best:
        # The best class for F1 can lie far from the median, and a row should agree with itself.
        shown = {task: partitions[task].names[partitions[task].class_of(year)] for task in best}
    return {"year": year, "classes": best} | {
        task: shown.get(task) for task in ("period", "five_years")
    }
