"""Writing a text file again in its own encoding."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from docdater.corpus.reading.decoding import open_text
from docdater.corpus.reading.records import Table
from docdater.corpus.writing.byte_order import marked_codec


@contextmanager
def rewritten(table: Table, target: Path) -> Iterator[tuple[TextIO, TextIO]]:
    """The table to read, and its copy to write."""
    with table.path.open("rb") as file:
        marked = marked_codec(file.read(4))
    with open_text(table.path, table.context.encoding, lambda message: None) as source:
        codec = marked or source.encoding.removesuffix("_sig")
        with target.open("w", encoding=codec, errors="xmlcharrefreplace", newline="") as copy:
            copy.write("\ufeff" if marked else "")
            yield source, copy


def line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def warn_of_lost_letters(text: str, codec: str, notify: Callable[[str], None]) -> None:
    if lost := re.sub(r"(?s).", lambda one: "" if one[0].encode(codec, "ignore") else one[0], text):
        notify(
            f"{codec} has no {lost[0]!r}, so it is written as &#{ord(lost[0])};, as is any like "
            "it; to keep such letters, save the table as UTF-8"
        )
