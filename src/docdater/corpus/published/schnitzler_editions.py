"""The four Schnitzler tables, built from local copies of the diary and letter editions."""

import csv
import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from docdater.corpus.problems import located
from docdater.corpus.reading.formats import markup
from docdater.corpus.reading.formats.tei.text import text_of
from docdater.corpus.reading.formats.tei.xpaths import select
from docdater.errors import InputError
from docdater.storage import atomic_path

DIARY_TABLES = {"train.csv": 3000, "same-genre.csv": 750}
LETTER_TABLES = {"cross-genre-dev.csv": 400, "cross-genre.csv": 400}
MIN_WORDS = 30

_SCHNITZLER = "#pmb2121"
# Commentary, and whatever would give the date away: datelines, postmarks and letterheads.
_REMOVED = (
    *("note", "dateline", "date", "address", "stamp", "del"),
    *("opener//seg", "hi[@rend='pre-print']"),
)


class _Row(NamedTuple):
    id: str
    date: str
    text: str


def build_tables(
    diary: Path,
    letters: Path,
    out: Path,
    diary_tables: Mapping[str, int] = DIARY_TABLES,
    letter_tables: Mapping[str, int] = LETTER_TABLES,
) -> list[Path]:
    """Write the tables to the folder ``out`` from the two repositories' top folders."""
    tables = {
        **_deal(diary, "editions/entry__*.xml", _diary_entry, diary_tables),
        **_deal(letters, "data/editions/L*.xml", _letter, letter_tables),
    }
    # No table replaces an earlier one until all are written.
    with ExitStack() as stack:
        for name, rows in tables.items():
            partial = stack.enter_context(atomic_path(out / name))
            with partial.open("w", encoding="utf-8", newline="") as table:
                csv.writer(table, lineterminator="\n").writerows([_Row._fields, *rows])
    return [out / name for name in tables]


def _deal(
    edition: Path,
    pattern: str,
    read: Callable[[Path], tuple[str, str]],
    sizes: Mapping[str, int],
) -> dict[str, list[_Row]]:
    ids = {
        hashlib.sha1(path.relative_to(edition).as_posix().encode()).hexdigest()[:12]: path
        for path in edition.glob(pattern)
    }
    queue = iter(sorted(ids, key=lambda key: hashlib.sha256(key.encode()).hexdigest()))
    rows = (_Row(key, *_located_read(read, ids[key])) for key in queue)
    usable = (row for row in rows if row.date and len(row.text.split()) >= MIN_WORDS)
    tables = {name: list(islice(usable, size)) for name, size in sizes.items()}
    found, needed = sum(map(len, tables.values())), sum(sizes.values())
    if found < needed:
        raise InputError(
            f"{edition}: {pattern} gives {found:,} usable texts, and the tables need {needed:,}; "
            "name the top folder of a whole copy of the edition's repository"
        )
    return tables


def _located_read(read: Callable[[Path], tuple[str, str]], path: Path) -> tuple[str, str]:
    with located(str(path)):
        return read(path)


def _diary_entry(path: Path) -> tuple[str, str]:
    year = re.match(r"entry__(\d{4})", path.name)
    return year[1] if year else "", _text(markup.parse(path.read_bytes()).xpath("text/body"))


def _letter(path: Path) -> tuple[str, str]:
    """The year is empty unless Schnitzler alone sent the letter, on a known day."""
    root = markup.parse(path.read_bytes())
    sent = "(teiHeader//correspAction[@type='sent'])[1]"
    if root.xpath(f"{sent}/persName/@ref") != [_SCHNITZLER]:
        return "", ""
    year = root.xpath(f"string({sent}/date/@when)")[:4]
    return year, _text(root.xpath("text/body//div[@type='writingSession']"))


def _text(parts: list[etree._Element]) -> str:
    texts = (text_of(part, set(select(part, _REMOVED, "The XPath"))) for part in parts)
    return " ".join(" ".join(texts).split())
