"""One answer for each document: a year, a range, classes and warnings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import check_level, median_year, restrict, year_range
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Labels, Timeline
from docdater.corpus.collection import Document
from docdater.dating.batches import predict_batches, written_texts
from docdater.dating.checkpoints import Checkpoints
from docdater.dating.dating_model import DatingModel
from docdater.models.base import Prediction

COLUMNS = ("id", "year", "earliest", "latest", "period", "five_years", "edtf", "warning")
_UNLIKELY = 0.005


@dataclass(frozen=True)
class Answer:
    """What the model cannot give is ``None``; an empty text gets only a warning."""

    id: str
    year: int | None = None
    earliest: int | None = None
    latest: int | None = None
    period: str | None = None
    five_years: str | None = None
    classes: dict[str, str] = field(default_factory=dict)
    """For a submission: the class that does most for F1, in each task that the model has learnt."""
    warning: str = ""
    distribution: NDArray[np.floating] | None = field(default=None, repr=False, compare=False)
    """The probability of each year of the model's timeline."""

    @property
    def edtf(self) -> str | None:
        """In the Extended Date/Time Format: one year of the range, or an uncertain year."""
        if self.year is None:
            return None
        if self.earliest == self.latest:
            return f"{self.year:04}?"
        return f"[{self.earliest:04}..{self.latest:04}]"

    def row(self) -> dict[str, Any]:
        return {column: getattr(self, column) for column in COLUMNS}


def date_documents(
    model: DatingModel,
    documents: Iterable[Document],
    level: float = 0.9,
    adapt: bool = False,
    checkpoints: Checkpoints | None = None,
) -> Iterator[tuple[Document, Answer]]:
    """A batch at a time, in order. To adapt, the model must see all documents at once."""
    check_level(level)
    if adapt:
        whole = list(documents)
        texts = written_texts(whole)
        batches = iter([(whole, model.predict(texts, adapt) if texts else Prediction({}))])
    else:
        batches = predict_batches(model, documents, checkpoints)
    for batch, prediction in batches:
        rows = count()
        for document in batch:
            if document.text.strip():
                yield document, _answer(document, prediction, next(rows), model.timeline, level)
            else:
                yield document, Answer(document.id, warning="the text is empty")


def _answer(
    document: Document, prediction: Prediction, row: int, timeline: Timeline, level: float
) -> Answer:
    classes = {task: int(chosen[row]) for task, chosen in prediction.classes.items()}
    mass = None if prediction.distribution is None else prediction.distribution[[row]]
    own = prediction.warnings[row] if prediction.warnings else ""
    warning = "; ".join(filter(None, [own, _against_catalogue(document.date, mass, timeline)]))
    if (bounds := _bounds(document.date, timeline)) is not None:
        mass = None if mass is None else restrict(mass, timeline, bounds)
        classes = _within(classes, bounds, mass, timeline)
    shown = best = _named(classes, timeline)
    year = int(best["year"]) if "year" in best else None
    earliest = latest = None
    if mass is not None:
        year = int(median_year(mass, timeline)[0])
        earliest, latest = year_range(mass, timeline, level)[0].tolist()
        if "year" in best:
            # The best class for F1 can lie far from the median, and a row should agree with itself.
            holding = {task: int(timeline.partitions[task].class_of(year)) for task in best}
            shown = _named(holding, timeline)
    return Answer(
        document.id,
        year,
        earliest,
        latest,
        shown.get("period"),
        shown.get("five_years"),
        best,
        warning,
        None if mass is None else mass[0],
    )


def _named(classes: dict[str, int], timeline: Timeline) -> dict[str, str]:
    return {task: timeline.partitions[task].names[number] for task, number in classes.items()}


def _bounds(date: Interval, timeline: Timeline) -> Labels | None:
    """An exact year is no bound: to repeat it would pass the catalogue off as the model."""
    row = np.array([date.earliest, date.latest], dtype=float)
    return None if date.earliest == date.latest or timeline.outside(row)[0] else timeline.clip(row)


def _against_catalogue(date: Interval, mass: NDArray | None, timeline: Timeline) -> str:
    row = np.array([date.earliest, date.latest], dtype=float)
    if timeline.outside(row)[0]:
        return (
            f"the catalogue's date, {date}, is outside the model's timeline, "
            f"{timeline.first}-{timeline.last}, so this answer cannot be right"
        )
    if mass is None or date.undated:
        return ""
    earliest, latest = timeline.clip(row)[0] - timeline.first
    if min(mass[0, earliest:].sum(), mass[0, : latest + 1].sum()) < _UNLIKELY:
        alone = median_year(mass, timeline)[0]
        return f"the text alone points to {alone}, against the catalogue's {date}"
    return ""


def _within(
    classes: dict[str, int], bounds: Labels, mass: NDArray | None, timeline: Timeline
) -> dict[str, int]:
    """Replace each class that the bounds rule out by the likeliest, or nearest, that is left."""
    kept = {}
    for task, number in classes.items():
        partition = timeline.partitions[task]
        kept[task] = int(np.clip(number, *partition.class_of(bounds[0])))
        if kept[task] != number and mass is not None:
            kept[task] = int(partition.pool(mass).argmax())
    return kept
