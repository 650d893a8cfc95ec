"""Bytes to text."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

from charset_normalizer import CharsetMatch, from_bytes
from charset_normalizer.utils import iana_name

from docdater.corpus.reading import limits
from docdater.errors import InputError, SettingsError

_REMEDY = "save it as UTF-8, or name its encoding with --encoding"


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """``encoding`` is that of files that are not Unicode, by default Windows-1252."""
    match = _match(data, encoding)
    return Decoded(str(match), _notices(match, encoding))


@contextmanager
def open_text(path: Path, encoding: str | None, notify: Callable[[str], None]) -> Iterator[TextIO]:
    """Open a file that may be too large to decode at once. Line ends stay as they are."""
    match = _match(_head(path), encoding)
    codec = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    for notice in _notices(match, encoding):
        notify(notice)
    del match
    try:
        with path.open(encoding=codec, newline="") as text:
            yield text
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end + 30]
        raise InputError(f"it stops being {error.encoding} near {near!r}; {_REMEDY}") from None


def _match(data: bytes, encoding: str | None) -> CharsetMatch:
    other = _codec(encoding or "cp1252")
    # With one character to judge and no threshold, the first encoding that fits every byte wins.
    # Statistics would misjudge short texts.
    match = from_bytes(
        data,
        cp_isolation=[other] if other.startswith("utf") else ["utf_8", "utf_16", "utf_32", other],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
        enable_fallback=False,
    ).best()
    if match is None or str(match).count("\0") > len(data) // 4:
        tried = encoding or "UTF-8, Windows-1252 or UTF-16 with a BOM"
        raise InputError(f"it is not text in {tried}; {_REMEDY}")
    return match


def _codec(encoding: str) -> str:
    try:
        return iana_name(codecs.lookup(encoding).name.removesuffix("-sig"))
    except (LookupError, ValueError):
        raise SettingsError(
            f"--encoding {encoding!r} is unknown; name one such as cp1250, latin-1 or mac-roman."
        ) from None


def _notices(match: CharsetMatch, asked: str | None) -> tuple[str, ...]:
    if match.encoding == "utf_8":
        return ()
    name = match.encoding.replace("cp125", "Windows-125").replace("utf_", "UTF-")
    advice = "" if asked or match.bom else "; if letters look wrong, give --encoding"
    return (f"it is not UTF-8, and was read as {name}{advice}",)


def _head(path: Path) -> bytes:
    """As much as a document may hold, cut between two characters."""
    with path.open("rb") as file:
        head = bytearray(file.read(limits.DOCUMENT))
        while not head[-1:].isascii() and (more := file.read(4)):
            head += more
    return bytes(head)
