"""The table of documents: filters, search, order and pages."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Collection
from typing import Any, Literal

from pydantic import BaseModel, Field

from docdater.corpus.problems import quoted
from docdater.reporting.report.content import excerpt
from docdater.reporting.report.filters import (
    CHANCES,
    COMMON_VALUES,
    ROWS_A_PAGE,
    SHOWS,
    Show,
    folded,
)
from docdater.reporting.report.words import SHOWN_CHARACTERS
from docdater.review.documents import searched_words
from docdater.review.errors import MissingError
from docdater.review.imports import OPEN as UNSETTLED

EXCHANGE_SHOWN = 8
"""The letters on either side of one."""


def _passing(show: Show) -> str:
    tests = [f"status = '{status}'" for status in show.statuses]
    tests += [f"{flag} NOT IN (0, '')" for flag in show.flags]
    return f"({' OR '.join(tests) or 1})"


_OPENING, _AROUND_A_HIT = 120, 9
_SHOW = {name: _passing(show) for name, show in SHOWS.items()}
OPEN = _SHOW["open"]
_CERTAINTY = {
    "any": "1",
    **{
        name: f"chance >= {least} AND chance < {most}" for name, (_, least, most) in CHANCES.items()
    },
    **{cert: f"cert = '{cert}'" for cert in ("high", "medium", "low")},
}
_SORT = {
    "": "n",
    "id": "id COLLATE NOCASE",
    "heading": "nullif(heading, '') COLLATE NOCASE",
    "day": "day",
    "year": "coalesce(best, iif(catalogue_year = year, catalogue_day, year * 10000))",
    "chance": "chance",
    "range": "latest - earliest",
    "catalogue": "catalogue_day",
    "status": "status",
    "lesson": "lesson",
}
_QUEUES = ("lesson", "chance")
_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*")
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
    exchange: str = ""
    """A document's id: only the letters between its two correspondents pass."""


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


def following(
    database: sqlite3.Connection, query: Query, id_: str, skip: bool, passed: Collection[str] = ()
) -> dict[str, Any]:
    """The ``id`` to turn to after ``id_``, and the ``total`` of the list.

    A queue changes its order with every decision, so it offers its head, less those that the
    editor has ``passed`` over. Where none are named, to ``skip`` one is to take that after it.
    """
    ids, left_out = [row[0] for row in select(database, query, "id")], {id_, *passed}
    is_queue = query.show == "open" and query.sort in _QUEUES and (bool(passed) or not skip)
    start = ids.index(id_) + 1 if id_ in ids and not is_queue else 0
    return {
        "id": next((one for one in ids[start:] if one not in left_out), None),
        "total": len(ids),
    }


def exchange(database: sqlite3.Connection, id_: str, day: int | None = None) -> dict[str, Any]:
    """The letters between its two correspondents around ``day``, or else around its own."""
    own = database.execute("SELECT * FROM listed WHERE id = ?", [id_]).fetchone()
    if own is None:
        raise MissingError(f"No such document: {quoted(id_)}.")
    day = own["day"] if day is None else day
    days = database.execute(
        "SELECT n, day FROM listed WHERE pair = ? AND id != ? ORDER BY day NULLS LAST, n",
        [own["pair"], id_],
    ).fetchall()
    at = 0 if day is None else sum(other is not None and other <= day for _, other in days)
    start, shown = max(at - EXCHANGE_SHOWN, 0), [n for n, _ in days[: at + EXCHANGE_SHOWN]]
    rows = [
        dict(database.execute("SELECT * FROM listed WHERE n = ?", [n]).fetchone())
        for n in shown[start:]
    ]
    rows.insert(at - start, dict(own) | {"day": day})
    return {
        "rows": [_with_excerpt(database, row, Query()) for row in rows] if own["pair"] else [],
        "earlier": start,
        "later": len(days) - len(shown),
    }


def counts(database: sqlite3.Connection) -> dict[str, int]:
    query = """
        SELECT status, count(*), sum(suspect), sum(changed), sum(against != '')
        FROM listed GROUP BY status"""
    rows = database.execute(query).fetchall()
    totals = [sum(row[place] for row in rows) for place in (1, 2, 3, 4)]
    further = {
        "gone": "SELECT count(*) FROM decision WHERE withheld = 'gone'",
        "disagreements": f"SELECT count(*) FROM disagreement WHERE {UNSETTLED}",
    }
    return {
        **{row[0]: row[1] for row in rows},
        **dict(zip(("all", "suspect", "changed", "against"), totals, strict=True)),
        **{name: database.execute(count).fetchone()[0] for name, count in further.items()},
    }


def _conditions(query: Query, with_years: bool = True) -> tuple[str, list[Any]]:
    parts: dict[str, list[Any]] = {_SHOW[query.show]: [], _CERTAINTY[query.certainty]: []}
    searches = []
    for phrase in _phrases(query.q):
        # Every term is quoted, so that nothing typed is taken for the query language.
        found = "n IN (SELECT rowid FROM searched WHERE searched MATCH ?)"
        year = int(phrase[0]) if re.fullmatch("[0-9]{1,4}", " ".join(phrase)) else None
        searches.append((f"({found} OR placed = ?)", [f'"{" ".join(phrase)}"', year]))
    if query.column and (words := searched_words(query.value)).strip():
        cells = "n IN (SELECT n FROM cell WHERE name = ? AND instr(words, ?))"
        parts[cells] = [query.column, words]
    if query.exchange:
        parts["pair = (SELECT pair FROM document WHERE id = ?)"] = [query.exchange]
    for condition, year in (("placed >= ?", query.first), ("placed <= ?", query.last)):
        if with_years and year is not None:
            parts[condition] = [year]
    every = [*parts.items(), *searches]
    return " AND ".join(part for part, _ in every), [one for _, values in every for one in values]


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
    common = ((value, searched_words(value)) for value, _ in held.most_common(COMMON_VALUES))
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


def _phrases(search: str) -> list[list[str]]:
    terms = (phrase or word for phrase, word in _TERM.findall(search))
    return [words for term in terms if (words := searched_words(term).split())]


def _with_excerpt(database: sqlite3.Connection, row: dict[str, Any], query: Query) -> dict:
    """And with its cells."""
    phrases = _phrases(query.q)
    whole = """
        SELECT substr(text, 1, ?), json_extract(fields, '$.extra')
        FROM body JOIN detail USING (n) WHERE n = ?"""
    text, extra = database.execute(
        whole, [SHOWN_CHARACTERS if phrases else 4 * _OPENING, row["n"]]
    ).fetchone()
    row |= {"opening": excerpt(text, _OPENING), "extra": json.loads(extra)}
    return row | {"excerpt": _around(text, phrases[0])} if phrases else row


def _around(text: str, phrase: list[str]) -> str:
    """The first place that has it, or else the opening."""
    found = list(_WORD.finditer(text))
    words = folded(" ".join(word[0] for word in found)).split(" ")
    at = next(
        (
            n
            for n, word in enumerate(words)
            if word == phrase[0] and words[n : n + len(phrase)] == phrase
        ),
        None,
    )
    if at is None:
        return excerpt(text, _OPENING)
    first, last = max(at - _AROUND_A_HIT, 0), min(at + len(phrase) + _AROUND_A_HIT, len(found)) - 1
    return (
        "…" * bool(first)
        + text[found[first].start() : found[last].end()]
        + "…" * (last < len(found) - 1)
    )
