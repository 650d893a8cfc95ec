"""What is known beforehand: the catalogue's own date, and the facts about a document."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name, iso_ends
from docdater.evidence.case import Question
from docdater.evidence.source import Source
from docdater.evidence.statements import Limit, Remark, Statement


@dataclass(frozen=True)
class CatalogueSource(Source):
    name: ClassVar[str] = "catalogue"

    def statements(self, question: Question) -> Iterator[Statement]:
        if not (date := question.case.document.date).undated:
            yield catalogue_limit(date, is_bound(date, question.by_day))


@dataclass(frozen=True)
class FactSource(Source):
    name: ClassVar[str] = "fact"

    def statements(self, question: Question) -> Iterator[Statement]:
        yield from question.facts


def catalogue_limit(date: Interval, binds: bool = True) -> Limit:
    source, name = CatalogueSource.name, date_name(date)
    remark = Remark(source, f"The catalogue confines it to {name}.", iso_ends(date))
    return Limit(source, date, f"the catalogue's {name}", remark, binds)


def is_bound(date: Interval, by_day: bool) -> bool:
    """A date as fine as the answer is none: to repeat it would pass it off as the model's."""
    return date.not_before != date.not_after if by_day else date.earliest != date.latest
