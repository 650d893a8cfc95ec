"""Plain text."""

from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.formats import Content
from docdater.corpus.reading.options import ReadOptions


def read(data: bytes, options: ReadOptions) -> list[Content]:
    text, notices = decode(data, options.encoding)
    return [Content(text, notices=notices)]
