"""Markdown, without its marks and its front matter."""

import re

from markdown_it import MarkdownIt

from docdater.corpus.reading import limits
from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.formats import Content, hypertext
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)\s*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)\s*$", re.DOTALL | re.MULTILINE
)
_NESTING = 100
_PARSER = MarkdownIt("commonmark", {"breaks": True, "maxNesting": _NESTING})
_PARSER.enable(["table", "strikethrough"])
# "4. März 1790" at the start of a line would be a list's item, and lose its day.
_NUMBERED = re.compile(r"^( {0,3}\d+)([.)])(?=\s)", re.MULTILINE)


def read(data: bytes, options: ReadOptions) -> list[Content]:
    source, notices = decode(data, options.encoding)
    body, count = _FRONT_MATTER.subn("", "\n".join(source.splitlines()))
    tokens = _PARSER.parse(_NUMBERED.sub(r"\1\\\2", body))
    if any(token.level >= _NESTING - 1 for token in tokens):
        raise InputError(limits.too_deep(_NESTING))
    rendered = _PARSER.renderer.render(tokens, _PARSER.options, {})
    content = hypertext.content(hypertext.parse(rendered))
    return [content._replace(notices=notices, left_out=("front matter",) * count)]
