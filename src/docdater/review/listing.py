"""The table of documents: filters, search, order and pages."""

import re
import sqlite3
from collections import Counter
from typing import Any, Literal

from pydantic import BaseModel, Field

from docdater.evidence.index import plain
from docdater.reporting.report.content import excerpt

ROWS_A_PAGE = 25
COMMON_VALUES = 10
SURE, LIKELY = 0.9, 0.5
OPEN = "status IN ('undated', 'vague')"

_OPENING = 120
_SHOW = {
    "all": "1",
    "open": OPEN,
    **{
        status: f"status = '{status}'"
        for status in ("undated", "vague", "dated", "decided", "accepted", "postponed")
    },
    "warned": "(warning != '' OR suspect)",
    "suspect": "suspect",
    "changed": "changed",
}
_CERTAINTY = {
    "any": "1",
    "sure": f"chance >= {SURE}",
    "likely": f"chance >= {LIKELY} AND chance < {SURE}",
    "unsure": f"chance < {LIKELY}",
    **{cert: f"cert = '{cert}'" for cert in ("high", "medium", "low")},
}
_SORT = {
    "": "n",
    "id": "id COLLATE NOCASE",
    "year": "year",
    "chance": "chance",
    "range": "latest - earliest",
    "catalogue": "catalogue_year",
    "status": "status",
    "lesson": "lesson",
}
_TERM = re.compile(r'["“„]([^"“”]*)["“”]?|(\S+)')


class Query(BaseModel):
    q: str = Field(default="", max_length=500)
    """Whole words, and phrases in quotation marks. A document must hold them all."""
    show: Literal[tuple(_SHOW)] = "all"  # type: ignore[valid-type]
    certainty: Literal[tuple(_CERTAINTY)] = "any"  # type: ignore[valid-type]
    column: str = ""
    value: str = ""
    """Whole words of the cell in ``column``."""
    first: int | None = Field(default=None, ge=-9999, le=9999)
    last: int | None = Field(default=None, ge=-9999, le=9999)
    sort: Literal[tuple(_SORT)] = ""  # type: ignore[valid-type]
    down: bool = False
    page: int = Field(default=0, ge=0, le=10**6)


def list_documents(database: sqlite3.Connection, query: Query) -> dict[str, Any]:
    """One page, and how many documents of each year pass the other filters."""
    where, values = _conditions(query, with_years=False)
    placed = f"SELECT placed, count(*) FROM listed WHERE {where} GROUP BY placed"
    by_year = list(map(tuple, database.execute(placed, values)))
    total = sum(count for year, count in by_year if _within(year, query))
    page = min(query.page, max(total - 1, 0) // ROWS_A_PAGE)
    rows = select(database, query, "*", ROWS_A_PAGE, page * ROWS_A_PAGE)
    return {
        "total": total,
        "page": page,
        "byYear": [pair for pair in by_year if pair[0] is not None],
        "values": _common_values(database, query) if query.column else [],
        "rows": [_with_excerpt(database, dict(row), query) for row in rows],
    }


def select(
    database: sqlite3.Connection, query: Query, columns: str, limit: int = -1, offset: int = 0
) -> list[sqlite3.Row]:
    where, values = _conditions(query)
    order = f"{_SORT[query.sort]} {'DESC' if query.down else 'ASC'} NULLS LAST, n"
    statement = f"SELECT {columns} FROM listed WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?"
    return database.execute(statement, [*values, limit, offset]).fetchall()


def following(database: sqlite3.Connection, query: Query, id_: str, skip: bool) -> dict[str, Any]:
    """The ``id`` to turn to after ``id_``, and the ``total`` of the list.

    Unless ``id_`` is skipped, a queue offers its head.
    """
    ids = [row[0] for row in select(database, query, "id")]
    is_queue = query.show == "open" and query.sort == "lesson" and not skip
    start = ids.index(id_) + 1 if id_ in ids and not is_queue else 0
    return {"id": next((other for other in ids[start:] if other != id_), None), "total": len(ids)}


def counts(database: sqlite3.Connection) -> dict[str, int]:
    query = "SELECT status, count(*), sum(suspect), sum(changed) FROM listed GROUP BY status"
    rows = database.execute(query).fetchall()
    totals = [sum(row[place] for row in rows) for place in (1, 2, 3)]
    gone = "SELECT count(entry) FROM decision WHERE id NOT IN (SELECT id FROM document)"
    return {
        **{row[0]: row[1] for row in rows},
        **dict(zip(("all", "suspect", "changed"), totals, strict=True)),
        "gone": database.execute(gone).fetchone()[0],
    }


def _conditions(query: Query, with_years: bool = True) -> tuple[str, list[Any]]:
    parts: dict[str, list[Any]] = {_SHOW[query.show]: [], _CERTAINTY[query.certainty]: []}
    if match := _match(query.q):
        parts["n IN (SELECT rowid FROM content WHERE content MATCH ?)"] = [match]
    if query.column and (words := plain(query.value)):
        cells = "n IN (SELECT n FROM cell WHERE name = ? AND instr(words, ?))"
        parts[cells] = [query.column, f" {words} "]
    for condition, year in (("placed >= ?", query.first), ("placed <= ?", query.last)):
        if with_years and year is not None:
            parts[condition] = [year]
    return " AND ".join(parts), [value for values in parts.values() for value in values]


def _common_values(database: sqlite3.Connection, query: Query) -> list[tuple[str, int]]:
    """Those of the column among the documents that pass the other filters, with what each lists."""
    where, values = _conditions(query.model_copy(update={"value": ""}))
    cells = database.execute(
        "SELECT value, words, count(*) FROM cell WHERE name = ? "
        f"AND +n IN (SELECT n FROM listed WHERE {where}) GROUP BY value ORDER BY value",
        [query.column, *values],
    ).fetchall()
    held = Counter[str]()
    for cell, _, count in cells:
        for value in filter(None, map(str.strip, cell.split(";"))):
            held[value] += count
    common = ((value, f" {plain(value)} ") for value, _ in held.most_common(COMMON_VALUES))
    return [
        (value, sum(count for _, words, count in cells if phrase in words))
        for value, phrase in common
        if phrase.strip()
    ]


def _within(year: int | None, query: Query) -> bool:
    if year is None:
        return query.first is None and query.last is None
    return (query.first is None or query.first <= year) and (
        query.last is None or year <= query.last
    )


def _match(search: str) -> str:
    """Every term is quoted, so that nothing typed is taken for the query language."""
    terms = (phrase or word for phrase, word in _TERM.findall(search))
    phrases = (re.sub(r'["\0]', " ", term) for term in terms if plain(term))
    return " ".join(f'"{phrase}"' for phrase in phrases)


def _with_excerpt(database: sqlite3.Connection, row: dict[str, Any], query: Query) -> dict:
    start = "SELECT substr(text, 1, ?) FROM content WHERE rowid = ?"
    row["opening"] = excerpt(
        database.execute(start, [4 * _OPENING, row["n"]]).fetchone()[0], _OPENING
    )
    if match := _match(query.q):
        around = "SELECT snippet(content, 0, '', '', '…', 18) FROM content(?) WHERE rowid = ?"
        row["excerpt"] = database.execute(around, [match, row["n"]]).fetchone()[0]
    return row
