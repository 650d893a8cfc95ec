"""The collection in the project's database."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from docdater.chronology.interval import Interval
from docdater.corpus.document import Document, text_hash
from docdater.corpus.problems import quoted
from docdater.dating.captions import Caption, principal_in
from docdater.evidence.case import Case
from docdater.evidence.index import plain
from docdater.reporting.report.entries import catalogue_values, order_of
from docdater.reporting.report.filters import folded
from docdater.reporting.report.marks import heading_of
from docdater.review.errors import MissingError
from docdater.review.project import get_setting, put_setting

_WHOLE = """
SELECT id, text, fields FROM document JOIN detail USING (n) JOIN body USING (n)
"""


def replace_documents(
    database: sqlite3.Connection, documents: Iterable[tuple[Document, Sequence[str]]]
) -> None:
    """Each comes with the names of its scans."""
    for table in ("document", "detail", "cell", "body"):
        database.execute(f"DELETE FROM {table}")
    database.execute("INSERT INTO searched (searched) VALUES ('delete-all')")
    captions = []
    for n, (document, scans) in enumerate(documents, 1):
        shown, extra = catalogue_values(document), document.extra
        captions.append(caption := Caption.of(Case(document)))
        listed = [shown[name] for name in ("status", "catalogue", "catalogueYear", "words")]
        listed += [
            days_of(document.date),
            day_number(document.date),
            heading_of(caption),
            _pair(caption),
        ]
        labels = "\n".join([document.id, shown["catalogue"], *extra.values()])
        cells = [(name, n, cell, searched_words(cell)) for name, cell in extra.items() if cell]
        row = [n, document.id, digest_of(document), *listed]
        database.execute("INSERT INTO document VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        database.execute(
            "INSERT INTO detail VALUES (?, ?, ?)", [n, _packed(document), json.dumps(scans)]
        )
        database.execute("INSERT INTO body VALUES (?, ?)", [n, document.text])
        database.executemany("INSERT INTO cell VALUES (?, ?, ?, ?)", cells)
        database.execute(
            "INSERT INTO searched (rowid, text, labels) VALUES (?, ?, ?)",
            [n, folded(document.text), folded(labels)],
        )
    put_setting(database, "principal", principal_in(captions))


def principal_of(database: sqlite3.Connection) -> str:
    return get_setting(database, "principal", "")


def searched_words(cell: str) -> str:
    """With a space at either end, so that whole words can be looked for."""
    return f" {plain(folded(cell))} "


def column_names(database: sqlite3.Connection) -> list[str]:
    return [row[0] for row in database.execute("SELECT DISTINCT name FROM cell")]


def digests(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT id, digest FROM document").fetchall())


def hashes(database: sqlite3.Connection) -> dict[str, str]:
    """Of each document's text, as a table of decisions has it."""
    return {id_: f"h{digest}" for id_, digest in digests(database).items()}


def days_of(date: Interval) -> str:
    return json.dumps(date.spans)


def day_number(date: Interval) -> int | None:
    """Of its first day, if it lies within one year."""
    return order_of(date.not_before) if date.not_before and date.earliest == date.latest else None


def _pair(caption: Caption) -> str | None:
    people = sorted(map(plain, caption[:2]))
    return "\n".join(people) if any(people) else None


def all_documents(database: sqlite3.Connection) -> Iterator[Document]:
    return map(document_of, database.execute(f"{_WHOLE} ORDER BY n"))


def find_document(database: sqlite3.Connection, id_: str) -> Document | None:
    row = database.execute(f"{_WHOLE} WHERE id = ?", [id_]).fetchone()
    return document_of(row) if row else None


def get_document(database: sqlite3.Connection, id_: str) -> Document:
    if document := find_document(database, id_):
        return document
    raise MissingError(f"No such document: {quoted(id_)}.")


def scans_of(database: sqlite3.Connection, id_: str) -> list[str]:
    query = "SELECT scans FROM document JOIN detail USING (n) WHERE id = ?"
    row = database.execute(query, [id_]).fetchone()
    return json.loads(row[0]) if row else []


def digest_of(document: Document) -> str:
    return text_hash(document.text).removeprefix("h")


def packed_date(date: Interval) -> str:
    return json.dumps(date.packed)


def unpacked_date(packed: str) -> Interval:
    return Interval.unpacked(json.loads(packed))


def document_of(row: sqlite3.Row) -> Document:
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
