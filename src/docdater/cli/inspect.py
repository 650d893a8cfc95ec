"""The command that shows how a collection is read."""

import logging
import sys
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from docdater.cli.arguments import FACTS, PRECISION, Source, reads_collection, with_options
from docdater.console import printable
from docdater.corpus.collection import Document, ReadOptions
from docdater.corpus.formulas import write_csv
from docdater.corpus.marks import MODEL_RESP
from docdater.corpus.problems import counted, some_of
from docdater.corpus.reading.spool import Spool, spooled

if TYPE_CHECKING:
    from docdater.reporting.written_dates import WrittenDates

logger = logging.getLogger(__name__)


@click.command()
@reads_collection
@PRECISION
@click.option("--text", "with_text", is_flag=True, help="Add the text as read.")
@click.option("--datelines", is_flag=True, help="Add each dateline and clue, and its reading.")
@click.option(
    "--clue",
    "clues",
    multiple=True,
    metavar="COLUMN",
    help="For that, a column of dates other than postmark and endorsement.",
)
@with_options(FACTS)
def inspect(
    source: Source,
    precision: str,
    with_text: bool,
    datelines: bool,
    clues: tuple[str, ...],
    facts: Path | None,
    registers: tuple[Path, ...],
) -> None:
    """Show, as CSV, how the input is understood.

    INPUT is a table, a folder, a zip or a document. With --facts or --register it shows each fact
    instead, and how many of the documents it bears on.
    """
    if facts or registers:
        write_csv(_fact_rows(source, facts, registers), sys.stdout)
        return
    columns = ["id", "earliest", "latest", "words"]
    columns += ["not_before", "not_after", "inferred"] if precision == "day" else []
    empty: list[str] = []
    written: WrittenDates | None = None

    def row(document: Document) -> list[object]:
        cells = _cells(document) | (written.cells(document) if written else {})
        empty.extend([] if cells["words"] else [document.id])
        if with_text and sys.stdout.isatty():
            cells["text"] = printable(document.text)
        return [cells[name] for name in columns]

    with spooled(source.documents()) as documents:
        if datelines or clues:
            written = _written_dates(documents, clues, source.options)
            columns += written.columns
        columns += ["text"] if with_text else []
        # Without it, this table would pass a model's dates off as an editor's.
        columns += ["resp"] if documents.has_model_dates else []
        write_csv(chain([columns], map(row, documents)), sys.stdout)
    if empty:
        logger.warning("%s without text: %s.", counted(len(empty), "document"), some_of(empty))


def _fact_rows(
    source: Source, table: Path | None, registers: tuple[Path, ...]
) -> list[list[object]]:
    from docdater.evidence.case import Case
    from docdater.evidence.facts import COLUMNS, Fact, FactIndex
    from docdater.evidence.registers import known_facts

    facts = known_facts(table, registers, source.options)
    index = FactIndex(facts, source.options)
    counts, ids = Counter[Fact](), set[str]()
    for document in source.documents():
        counts.update(index.about(Case(document)))
        ids.add(document.id)
    for fact in facts:
        counts[fact] *= fact.relation is None or (
            fact.relation.other in ids and fact.relation.other != fact.value
        )
    rows = (
        [*(getattr(fact, name) for name in COLUMNS), counts[fact], fact.place] for fact in facts
    )
    return [[*COLUMNS, "documents", "read_from"], *rows]


def _written_dates(
    documents: Spool, clues: tuple[str, ...], options: ReadOptions
) -> "WrittenDates":
    from docdater.reporting.written_dates import WrittenDates

    return WrittenDates(documents, clues, options.calendar or "gregorian")


def _cells(document: Document) -> dict[str, object]:
    date = document.date
    return {
        "id": document.id,
        "earliest": date.earliest,
        "latest": date.latest,
        "words": len(document.text.split()),
        "not_before": date.not_before,
        "not_after": date.not_after,
        "inferred": "true" if date.inferred else "false",
        "text": document.text,
        "resp": MODEL_RESP if document.dated_by_model else "",
    }
