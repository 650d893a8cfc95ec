"""The text's wording, as the model reads it, and the years of the dated documents as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.day_distribution import DayDistribution, likeliest
from docdater.chronology.distribution import normalised
from docdater.chronology.naming import listed
from docdater.chronology.years import span_name, year_name
from docdater.corpus.problems import counted
from docdater.evidence.case import Question
from docdater.evidence.index import Index
from docdater.evidence.source import Batch, Finding, Source, citation
from docdater.evidence.statements import Remark
from docdater.models.loglinear import Matrix

# The wording speaks against a year to which it gives less than this part of its best year's chance.
_AGAINST = 0.05
_SPREAD = 4
"""In years: how far a document may well lie from the one other that is dated."""


@dataclass(frozen=True)
class WordingSource(Source):
    name: ClassVar[str] = "wording"

    def findings(self, batch: Batch) -> dict[str, Finding]:
        if batch.questions[0].wording is None:
            return {"dated years": Finding(1, np.log(_near_the_dated(batch)))}
        assert batch.density is not None
        wording = np.array([question.wording for question in batch.questions])
        said = np.log(np.maximum(wording, 1e-30)).astype(np.float32)
        prior = np.broadcast_to(np.log(batch.density.prior), said.shape)
        return {"text": Finding(1, said - prior), "dated years": Finding(1, prior)}

    def remarks(self, batch: Batch, number: int, answer: DayDistribution) -> Iterator[Remark]:
        question, index = batch.questions[number], batch.index
        if (by_year := question.wording) is None or index.timeline is None:
            yield from self._of_the_dated(question, index)
            return
        years, best = index.timeline.years, likeliest(by_year)
        chosen = index.timeline.position(answer.best_day.year)
        compared = [best, chosen] if 0 <= chosen < len(years) else [best]
        chances = {int(years[at]): round(float(by_year[at]), 4) for at in compared}
        named = [f"{year_name(year)} a chance of {_percent(one)}" for year, one in chances.items()]
        details: dict[str, Any] = {
            "chances": [{"year": year, "chance": one} for year, one in chances.items()]
        }
        text = f"The wording alone gives {listed(named)}"
        if chosen not in compared:
            text += f", but it knows only {index.timeline}"
        elif (
            index.slots > 1
            and (row := batch.likeness.most_alike(number, answer.best_day.year)) is not None
        ):
            cited, cited_details = citation(row, index)
            text += (
                f"; of the documents of {year_name(answer.best_day.year)}, it is most like {cited}"
            )
            details |= cited_details
        against = bool(by_year[compared[-1]] < _AGAINST * by_year[best])
        yield Remark(self.name, f"{text}.", details, against)

    def _of_the_dated(self, question: Question, index: Index) -> Iterator[Remark]:
        rows = index.witnesses(np.flatnonzero(index.closed), question.case.row)
        if len(rows) and not question.case.bears_year:
            years = index.dates.ends[rows, :, 0]
            span = span_name(int(years.min()), int(years.max()))
            text = f"The collection has {counted(len(rows), 'dated document')}, of {span}."
            yield Remark(self.name, text, {"documents": len(rows)})


def _near_the_dated(batch: Batch) -> Matrix:
    """Where the wording cannot be learnt: the dated documents' years, each spread far."""
    index = batch.index
    counts = index.shares.sum(axis=0) - (batch.kindred @ index.shares).toarray()
    by_year = counts.reshape(len(counts), index.years, -1).sum(axis=2).clip(0)
    distances: NDArray[np.integer] = np.arange(index.years)[:, None] - np.arange(index.years)
    spread = normalised(1 / (1 + (distances / _SPREAD) ** 2))
    return normalised(by_year @ spread + 1 / index.years).astype(np.float32)


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{min(chance, 0.99):.0%}"
