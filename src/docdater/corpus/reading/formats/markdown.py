"""Markdown, without its marks, its footnotes and its front matter."""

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
_FOOTNOTE = re.compile(
    r"^\[\^[^\]\s]{1,50}\]:.*(?:\n(?!\[\^)\S.*|\n{1,2}[ \t]+\S.*)*", re.MULTILINE
)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,50}\]")
# Transcribers put <illegible> or a restored <word> in angle brackets, which HTML would swallow.
_NO_TAG = re.compile(
    r"<(?!!--|/?(?:[abipsuq]|em|strong|su[bp]|span|small|mark|ins|del|[bh]r|div|img|center|font"
    r"|h[1-6]|[uo]l|li|table|t[rdh]|thead|tbody|blockquote|pre|code|details|summary)"
    r"(?:\s*/?>|\s+[\w-]+=))",
    re.IGNORECASE,
)


def read(data: bytes, options: ReadOptions) -> list[Content]:
    source, notices = decode(data, options.encoding)
    body, count = _FRONT_MATTER.subn("", "\n".join(source.splitlines()))
    body, notes = _FOOTNOTE.subn("", body)
    body = _FOOTNOTE_MARK.sub("", body) if notes else body
    tokens = _PARSER.parse(_NUMBERED.sub(r"\1\\\2", body))
    if any(token.level >= _NESTING - 1 for token in tokens):
        raise InputError(limits.too_deep(_NESTING))
    for token in (one for block in tokens for one in (block, *(block.children or ()))):
        if token.type in ("html_block", "html_inline"):
            token.content = _NO_TAG.sub("&lt;", token.content)
    rendered = _PARSER.renderer.render(tokens, _PARSER.options, {})
    content = hypertext.content(hypertext.parse(rendered))
    left_out = ("front matter",) * count + ("footnotes",) * bool(notes)
    return [content._replace(notices=notices, left_out=left_out)]
