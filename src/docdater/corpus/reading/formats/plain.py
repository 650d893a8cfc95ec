"""Plain text."""

from collections.abc import Sequence

from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.formats import Content


def read(data: bytes, tei_exclude: Sequence[str]) -> Content:
    return Content(decode(data))
