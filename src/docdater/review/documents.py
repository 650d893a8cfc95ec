"""The collection in the project's database."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.corpus.problems import quoted
from docdater.dating.known import key_of
from docdater.evidence.index import plain
from docdater.reporting.report.entries import catalogue_values
from docdater.review.errors import MissingError

_WHOLE = """
SELECT id, text, fields FROM document JOIN detail USING (n) JOIN content ON content.rowid = n
"""


def replace_documents(
    database: sqlite3.Connection, documents: Iterable[tuple[Document, Sequence[str]]]
) -> None:
    """Each comes with the names of its scans."""
    for table in ("document", "detail", "cell", "content"):
        database.execute(f"DELETE FROM {table}")
    for n, (document, scans) in enumerate(documents, 1):
        shown, extra = catalogue_values(document), document.extra
        listed = [shown[name] for name in ("status", "catalogue", "catalogueYear", "words")]
        labels = "\n".join([document.id, shown["catalogue"], *extra.values()])
        cells = [(name, n, cell, f" {plain(cell)} ") for name, cell in extra.items() if cell]
        row = [n, document.id, digest_of(document), *listed]
        database.execute("INSERT INTO document VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        details = [n, _packed(document), json.dumps(scans)]
        database.execute("INSERT INTO detail VALUES (?, ?, ?)", details)
        database.executemany("INSERT INTO cell VALUES (?, ?, ?, ?)", cells)
        database.execute(
            "INSERT INTO content (rowid, text, labels) VALUES (?, ?, ?)", [n, document.text, labels]
        )


def all_documents(database: sqlite3.Connection) -> Iterator[Document]:
    return map(_document, database.execute(f"{_WHOLE} ORDER BY n"))


def find_document(database: sqlite3.Connection, id_: str) -> Document | None:
    row = database.execute(f"{_WHOLE} WHERE id = ?", [id_]).fetchone()
    return _document(row) if row else None


def get_document(database: sqlite3.Connection, id_: str) -> Document:
    if document := find_document(database, id_):
        return document
    raise MissingError(f"No such document: {quoted(id_)}.")


def scans_of(database: sqlite3.Connection, id_: str) -> list[str]:
    query = "SELECT scans FROM document JOIN detail USING (n) WHERE id = ?"
    row = database.execute(query, [id_]).fetchone()
    return json.loads(row[0]) if row else []


def digest_of(document: Document) -> str:
    """Of its words, so that other line breaks are no change."""
    return f"{key_of('', document.text):x}"


def packed_date(date: Interval) -> str:
    return json.dumps(date.packed)


def unpacked_date(packed: str) -> Interval:
    return Interval.unpacked(json.loads(packed))


def _document(row: sqlite3.Row) -> Document:
    fields = json.loads(row["fields"])
    fields |= {"date": unpacked_date(fields["date"]), "date_columns": tuple(fields["date_columns"])}
    fields["datelines"] = tuple(fields.get("datelines", ()))
    return Document(row["id"], row["text"], **fields)


def _packed(document: Document) -> str:
    fields = {name: value for name, value in vars(document).items() if name not in ("id", "text")}
    # So that reading a collection again, which an earlier release has read, changes nothing.
    fields = {
        name: value for name, value in fields.items() if value or name not in ("datelines", "keys")
    }
    return json.dumps(fields | {"date": packed_date(document.date)})
