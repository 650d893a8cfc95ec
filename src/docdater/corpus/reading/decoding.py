"""Bytes to text."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

import chardet

from docdater.errors import InputError

# UTF-16 needs its byte-order mark: without one, a stray NUL would pass for it.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_NOT_TEXT = "it is not text in UTF-8, Windows-1252 or UTF-16 with a BOM; save it as UTF-8"


def decode(data: bytes) -> str:
    """The text in ``data``, which is UTF-8, UTF-16 or Windows-1252."""
    try:
        return data.decode(_encoding(data))
    except UnicodeError:
        raise InputError(_NOT_TEXT) from None


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open a file that may be too large to decode at once. Line ends stay as they are."""
    with path.open("rb") as raw:
        # Lines of plain ASCII tell nothing of the encoding, and may fill the first megabytes.
        lines = iter(lambda: raw.readline(1 << 16), b"")
        sample = b"".join(islice((line for line in lines if not line.isascii() or 0 in line), 200))
    try:
        with path.open(encoding=_encoding(sample), newline="") as text:
            yield text
    except UnicodeError:
        raise InputError(_NOT_TEXT) from None


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None and data.count(0) > len(data) // 4:
        raise InputError(_NOT_TEXT)
    return found["encoding"] or "utf-8"
