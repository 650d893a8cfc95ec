"""What to ask where a reading left something unread or unsure. Each answer changes an option."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from docdater.corpus.document import Document
from docdater.corpus.problems import counted
from docdater.corpus.reading.files import folder_files
from docdater.corpus.reading.formats.tei.offers import Offer, dates_on_offer, parts_on_offer
from docdater.corpus.reading.own_element import some_roots
from docdater.errors import InputError
from docdater.review.choices import ReadingChoices, first_rows
from docdater.review.project import Project

_EXAMPLES, _MOST_ANSWERS, _LONGEST = 3, 12, 90
_OF_DATES: dict[str, tuple[str, dict[str, Any]]] = {
    "date_order": (
        "In dates such as these, what comes first?",
        {"The day": "dmy", "The month": "mdy"},
    ),
    "date_tail": (
        "In dates such as these, what stands after the year?",
        {"A month": "month", "A second year": "year"},
    ),
    "short_years": (
        "Are these years complete, as in AD 79?",
        {"Yes, read them as they stand": True},
    ),
}
_OF_COLUMNS = {
    "text_column": "Which column of {} holds the texts?",
    "id_column": "Which column of {} says which document a row is about?",
    "date_column": "Does a column of {} hold the dates?",
}
_ENCODINGS = {
    "Western": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Old Mac": "mac_roman",
}


class Question(NamedTuple):
    text: str
    examples: list[str]
    answers: list[dict[str, Any]]
    """Each has a ``label``, perhaps ``examples``, and the ``options`` that it sets."""


def questions(
    project: Project, choices: ReadingChoices, lines: Sequence[str], documents: Sequence[Document]
) -> list[dict[str, Any]]:
    """``lines`` are the reader's messages, which name the option that would settle a doubt."""
    options = choices.options
    doubts = {
        name: said
        for name in (*_OF_DATES, *_OF_COLUMNS, "encoding")
        if not getattr(options, name)
        and (said := [line for line in lines if f"--{name.replace('_', '-')}" in line])
    }
    asked = [
        *_about_columns(project, choices, doubts),
        *_about_dates(doubts),
        *_about_encoding(project, doubts.get("encoding", [])),
        *_about_inferred(choices, documents),
        *_about_tei(project, choices, documents),
    ]
    return [question._asdict() for question in asked]


def _about_columns(
    project: Project, choices: ReadingChoices, doubts: dict[str, list[str]]
) -> Iterator[Question]:
    for option, text in _OF_COLUMNS.items():
        for name in (*choices.tables, *choices.all_inventories):
            if any(str(project.sources / name) in line for line in doubts.get(option, ())):
                header, *rows = first_rows(project.sources / name) or [[]]
                answers = [
                    {
                        "label": column,
                        "examples": _some(row[at] for row in rows if at < len(row)),
                        "options": {option: column},
                    }
                    for at, column in enumerate(header)
                    if column
                ]
                yield Question(text.format(name), [], answers[:_MOST_ANSWERS])
                break


def _about_dates(doubts: dict[str, list[str]]) -> Iterator[Question]:
    for option, (text, answers) in _OF_DATES.items():
        if option in doubts:
            examples = _some(re.findall(r"'([^']*\d[^']*)'", " ".join(doubts[option])))
            yield Question(
                text,
                examples,
                [{"label": label, "options": {option: value}} for label, value in answers.items()],
            )


def _about_encoding(project: Project, lines: Sequence[str]) -> Iterator[Question]:
    files = (
        file
        for file in folder_files(project.sources)
        if any(str(file.path) in line for line in lines)
    )
    for file in islice(files, bool(lines)):
        with file.path.open("rb") as data:
            words = re.findall(rb"\w*[\x80-\xff][\w\x80-\xff]*", data.read(100_000))
        answers = [
            {
                "label": label,
                "examples": _some(word.decode(code, "replace") for word in words),
                "options": {"encoding": code},
            }
            for label, code in _ENCODINGS.items()
        ]
        yield Question(
            f"{file.name} is not in Unicode. Which of these is spelt right?", [], answers
        )


def _about_inferred(choices: ReadingChoices, documents: Sequence[Document]) -> Iterator[Question]:
    inferred = [one for one in documents if one.date.inferred and not one.dated_by_model]
    if inferred and not choices.options.ignore_inferred:
        text = f"An editor has inferred the year of {counted(len(inferred), 'document')}. "
        text += "Shall these be dated afresh?"
        answer = {"label": "Yes, treat them as undated", "options": {"ignore_inferred": True}}
        yield Question(text, _some(f"{one.id}: {one.date}" for one in inferred), [answer])


def _about_tei(
    project: Project, choices: ReadingChoices, documents: Sequence[Document]
) -> Iterator[Question]:
    options, roots = choices.options, list(some_roots(folder_files(project.sources)))
    in_tei = Counter(
        one.date.undated for one in documents if re.search(r"(?i)\.(xml|tei)(#|$)", one.source)
    )

    def answers(offers: list[Offer], option: str, value: Any) -> list[dict[str, Any]]:
        return [
            {"label": one.name, "examples": _some(one.examples), "options": {option: value(one)}}
            for one in offers[:_MOST_ANSWERS]
        ]

    with suppress(InputError):
        dates = dates_on_offer(roots)
        if (
            dates
            and in_tei[True] > in_tei[False]
            and not (options.tei_date or options.ignore_inferred)
        ):
            text = "Most of the TEI files are undated. Does one of these give the date of writing?"
            yield Question(text, [], answers(dates, "tei_date", lambda one: one.xpath))
        parts = [one for one in parts_on_offer(roots) if one.xpath not in options.tei_keep]
        if parts:
            text = "These parts were left out as an editor's. Is one of them the writer's own text?"
            yield Question(
                text, [], answers(parts, "tei_keep", lambda one: [*options.tei_keep, one.xpath])
            )
        marks = [
            one
            for one in dates
            if one.is_clue and not any(one.xpath in field for field in options.fields)
        ]
        if marks:
            text = "Is one of these a date that somebody noted on the letter, as on receiving it?"
            yield Question(
                text,
                [],
                answers(marks, "fields", lambda one: [*options.fields, f"endorsement={one.xpath}"]),
            )


def _some(values: Iterable[str]) -> list[str]:
    distinct = dict.fromkeys(" ".join(value.split())[:_LONGEST] for value in values)
    return list(islice(filter(None, distinct), _EXAMPLES))
