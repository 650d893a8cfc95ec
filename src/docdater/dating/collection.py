"""Dating a collection in one step: learn what it can teach, and answer what it leaves open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from docdater.chronology.distribution import check_level
from docdater.corpus.document import Document
from docdater.corpus.reading.options import ReadOptions
from docdater.dating.answers import HELD_OUT, Answer, Precision, check_precision, date_documents
from docdater.dating.fact_limits import FactLimits, say_bearings
from docdater.dating.footnotes import footnote_language
from docdater.dating.together import date_together
from docdater.dating.training import Choices, Training, train_collection
from docdater.errors import InputError
from docdater.evidence.facts import Fact, FactIndex
from docdater.evidence.sources.catalogue import is_bound


def date_collection(
    documents: Sequence[Document],
    choices: Choices,
    options: ReadOptions,
    level: float,
    adapt: bool,
    precision: Precision | None,
    facts: Sequence[Fact],
    every: bool,
    forks: int = 1,
    language: str | None = None,
) -> tuple[Training, Iterator[tuple[Document, Answer]]]:
    """What can be refused is refused before any work. ``language`` is that of the footnotes."""
    if not documents:
        raise InputError("There is no document to date. Name a folder, a zip or a table of texts.")
    check_level(level)
    precision = precision or default_precision(choices.model)
    check_precision(precision, choices.model, choices.model == "dater")
    FactIndex(facts, options)
    footnote_language(language, "")
    training = train_collection(documents, choices)
    model, is_asked = training.model, (lambda _: True) if every else is_open
    if model.gives_distribution:
        dated = date_together(
            model,
            documents,
            level,
            adapt,
            precision=precision,
            facts=facts,
            options=options,
            forks=forks,
            language=language,
            is_asked=is_asked,
        )
    else:
        # A fact may tie a document that is asked about to one that is not.
        limits = FactLimits(facts, model, documents, options)
        say_bearings(limits)
        dated = date_documents(
            model, list(filter(is_asked, documents)), level, adapt, limits=limits.on, forks=forks
        )
    return training, ((document, _as_asked(answer)) for document, answer in dated)


def _as_asked(answer: Answer) -> Answer:
    """No answer here repeats its document's date, so being held out is nothing to warn of."""
    warnings = tuple(one for one in answer.warnings if one != HELD_OUT)
    return replace(answer, warnings=warnings, warning="; ".join(one.text for one in warnings))


def default_precision(model: str) -> Precision:
    return "day" if model == "dater" else "year"


def is_open(document: Document) -> bool:
    """Whether the catalogue leaves it undated, or spreads it over several years."""
    return document.date.undated or is_bound(document.date, by_day=False)
