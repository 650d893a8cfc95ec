"""The table of documents that every pipeline shares, and its checks."""

import json
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.corpus.problems import refuse
from docdater.corpus.reading.columns import fold
from docdater.errors import InputError

TRAINING_SETS = ("train", "validation")
DEVELOPMENT_SETS = ("validation", "cross_genre_dev")
TEST_SETS = ("same_genre", "cross_genre")
SCORED_SETS = DEVELOPMENT_SETS + TEST_SETS


def document_table(rows: Iterable[tuple[str, str, Interval, str, str]]) -> pd.DataFrame:
    """Build the table from each document's id, text, date, set and source."""
    table = pd.DataFrame(
        [(id_, text, date.earliest, date.latest, *rest) for id_, text, date, *rest in rows],
        columns=["id", "text", "earliest", "latest", "set", "source"],
    )
    return table.astype({"earliest": "Int64", "latest": "Int64"}).assign(group="")


def with_details(
    table: pd.DataFrame, documents: Sequence[Document], kept: Sequence[str]
) -> pd.DataFrame:
    """Add the groups and, as JSON in ``details``, the rest of each date and ``kept`` columns."""
    wanted = set(map(fold, kept))
    details = []
    for document in documents:
        own = {
            "days": None if document.date.in_whole_years else document.date.days,
            "parts": document.date.packed[3:],
            "datelines": document.datelines,
            "inferred": document.date.inferred,
            "extra": {name: cell for name, cell in document.extra.items() if fold(name) in wanted},
        }
        details.append({name: value for name, value in own.items() if value})
    table = table.assign(group=[document.group or "" for document in documents])
    return table.assign(details=list(map(json.dumps, details))) if any(details) else table


def documents_of(table: pd.DataFrame) -> list[Document]:
    """With their texts as written, which ``unmasked`` holds where ``text`` is masked."""
    documents = []
    for row in table.astype(object).where(table.notna(), None).to_dict("records"):
        details = json.loads(row.get("details") or "{}")
        first, last = (day and Day(*day) for day in details.get("days", (None, None)))
        date = Interval(row["earliest"], row["latest"], first, last, details.get("inferred", False))
        if "parts" in details:
            date = Interval.unpacked([None, None, date.inferred, *details["parts"]])
        extra, datelines = details.get("extra", {}), tuple(details.get("datelines", ()))
        text = row.get("unmasked", row["text"])
        documents.append(Document(row["id"], text, date, row["group"], extra, datelines=datelines))
    return documents


def intervals(documents: pd.DataFrame) -> NDArray[np.float64]:
    """An ``[earliest, latest]`` row for each of a table's ``documents``; NaN is an open end."""
    return documents[["earliest", "latest"]].to_numpy(dtype=float, na_value=np.nan)


def is_dated(documents: pd.DataFrame) -> NDArray[np.bool_]:
    return documents[["earliest", "latest"]].notna().any(axis=1).to_numpy()


def check_documents(documents: pd.DataFrame, timeline: Timeline) -> None:
    """Refuse, all at once, whatever would make the scores wrong."""
    training = documents["set"].isin(TRAINING_SETS)
    if not training.any():
        raise InputError("The corpus has no training documents. Check corpus_root.")
    by_id = documents.drop_duplicates("id").set_index("id")["source"]
    repeated = documents[documents.duplicated("id")]
    problems = [
        f"{row.source}: duplicate id '{row.id}', first seen in {by_id[row.id]}. Keep one of them."
        for row in repeated.itertuples()
    ]
    faults = {
        "has no text. Fill it in or remove the row.": documents["text"].str.strip() == "",
        "has the text of a training document, so it is in two sets. Remove one.": (
            ~training & documents["text"].isin(documents.loc[training, "text"])
        ),
        "is a training document without a date. Date it or remove the row.": (
            training & ~is_dated(documents)
        ),
        f"is dated outside the timeline {timeline}. Correct the date, or "
        "widen the timeline parameter.": timeline.outside(intervals(documents)),
    }
    for fault, rows in faults.items():
        problems += [f"{row.source}: '{row.id}' {fault}" for row in documents[rows].itertuples()]
    refuse(problems)
