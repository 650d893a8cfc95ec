"""Changes to an XML file that leave every other byte as it is.

A tree cannot be written back as it was typed, so the tree only finds the elements, and the changes
are spliced into the file's own bytes.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat
from xml.sax.saxutils import escape

from lxml import etree

from docdater.corpus.reading.formats.markup import parse
from docdater.corpus.writing.byte_order import marked_codec
from docdater.errors import InputError

_NUMBER = "docdater-number"
"""An attribute in the tree alone. It survives the copies that the readers make of elements."""
_START_TAG = re.compile(rb"""<([^\s/>]+)((?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(/?)>""")
_ATTRIBUTE = re.compile(rb"""(\s+)([^\s=]+)\s*=\s*(["']).*?\3""", re.DOTALL)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_QUOTES = {'"': "&quot;", "'": "&apos;"}


@dataclass(frozen=True)
class New:
    """An element to add. It takes the namespace of the element that it is put into."""

    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    content: Iterable["str | New"] = ()

    def markup(self, prefix: str) -> str:
        inside = "".join(
            one.markup(prefix) if isinstance(one, New) else _escaped(one) for one in self.content
        )
        given = (f" {_attribute(*pair)}" for pair in self.attributes.items() if pair[1])
        start = f"<{prefix}{self.tag}{''.join(given)}"
        return f"{start}>{inside}</{prefix}{self.tag}>" if inside else f"{start}/>"


class _Splice(NamedTuple):
    start: int
    end: int
    data: bytes


class XmlCopy:
    """Find elements in ``root``, say what to change, and take ``result``."""

    def __init__(self, data: bytes) -> None:
        self.root = parse(data)
        self._codec = marked_codec(data) or self.root.getroottree().docinfo.encoding or "utf-8"
        try:
            text = data.decode(self._codec)
            self._data = text.encode()
            self._spans = _spans(self._data)
            is_faithful = text.encode(self._codec) == data
        except (LookupError, UnicodeError, expat.ExpatError):
            is_faithful = False
        if not is_faithful:
            raise InputError(f"its bytes cannot be kept in {self._codec}; save it as UTF-8")
        for number, element in enumerate(self.root.iter(etree.Element)):
            element.set(_NUMBER, str(number))
        self._line_end = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
        self._splices: list[_Splice] = []

    def set(self, element: etree._Element, attributes: Mapping[str, str]) -> None:
        """An empty value removes the attribute. The others keep their place and their quotes."""
        tag, new = self._start_tag(element), dict(attributes)

        def changed(old: re.Match[bytes]) -> bytes:
            value = new.pop(name := old[2].decode(), None)
            if value is None or value == element.get(name):
                return old[0]
            return old[1] + _attribute(name, value, old[3].decode()).encode() if value else b""

        kept = _ATTRIBUTE.sub(changed, tag[2])
        added = "".join(f" {_attribute(*pair)}" for pair in new.items() if pair[1])
        self._splices.append(_Splice(*tag.span(2), kept + added.encode()))

    def insert_before(self, element: etree._Element, *new: New) -> None:
        start, indent = self._start_tag(element).start(), self._indent(element)
        data = b"".join(self._markup(one, element.getparent()) + indent for one in new)
        self._splices.append(_Splice(start, start, data))

    def insert_after(self, element: etree._Element, *new: New) -> None:
        end, indent = self._end(element), self._indent(element)
        data = b"".join(indent + self._markup(one, element.getparent()) for one in new)
        self._splices.append(_Splice(end, end, data))

    def append(self, parent: etree._Element, *new: New) -> None:
        """On lines of their own if the last child has one, and no text follows it."""
        if len(parent) and not (parent[-1].tail or "").strip():
            self.insert_after(parent[-1], *new)
        else:
            self.append_inline(parent, *new)

    def append_inline(self, parent: etree._Element, *new: New) -> None:
        """Without any space, which would become part of the text."""
        tag, data = self._start_tag(parent), b"".join(self._markup(one, parent) for one in new)
        if tag[3]:
            self._splices.append(_Splice(tag.start(3), tag.end(), b">%b</%b>" % (data, tag[1])))
        else:
            end = self._span(parent)[1]
            self._splices.append(_Splice(end, end, data))

    def replace(self, element: etree._Element, new: New) -> None:
        data = self._markup(new, element.getparent())
        self._splices.append(_Splice(self._start_tag(element).start(), self._end(element), data))

    def set_wording(self, element: etree._Element, content: Iterable[str | New]) -> None:
        """All that it holds but for its notes."""
        start, data = self._start_tag(element).end(), b""
        for one in content:
            data += self._markup(one, element) if isinstance(one, New) else _escaped(one).encode()
        for note in element.iterchildren("note"):
            self._splices.append(_Splice(start, self._start_tag(note).start(), data))
            start, data = self._end(note), b""
        self._splices.append(_Splice(start, self._span(element)[1], data))

    def replace_words(self, element: etree._Element, old: str, new: str) -> bool:
        """Whether its text holds ``old``, with any spaces between the words and no markup."""
        words = (re.escape(escape(word).encode()) for word in old.split())
        spaced = rb"(?:\s|\xc2\xa0|\xe2\x80[\x82-\x8a\xaf]|&#(?:160|x0*[aA]0);)+".join(words)
        pattern = re.compile(rb"(?<![\w\[])%b(?![\w\]])(?![^<]*>)" % spaced)
        found = pattern.search(self._data, self._start_tag(element).end(), self._span(element)[1])
        if found:
            self._splices.append(_Splice(*found.span(), _escaped(new).encode()))
        return bool(found)

    def remove(self, element: etree._Element) -> None:
        start = self._start_tag(element).start() - len(self._indent(element))
        self._splices.append(_Splice(start, self._end(element), b""))

    def result(self) -> bytes:
        pieces: list[bytes] = []
        done = 0
        for splice in sorted(self._splices, key=lambda splice: splice[:2]):
            pieces += self._data[done : splice.start], splice.data
            done = max(done, splice.end)
        text = b"".join([*pieces, self._data[done:]]).decode()
        return text.encode(self._codec, "xmlcharrefreplace")

    def _span(self, element: etree._Element) -> list[int]:
        return self._spans[int(element.get(_NUMBER))]

    def _start_tag(self, element: etree._Element) -> re.Match[bytes]:
        tag = _START_TAG.match(self._data, self._span(element)[0])
        if tag is None:
            raise InputError(
                f"its <{element.tag}> comes from an entity; expand it, as xmllint --noent does"
            )
        return tag

    def _end(self, element: etree._Element) -> int:
        tag = self._start_tag(element)
        return tag.end() if tag[3] else self._data.index(b">", self._span(element)[1]) + 1

    def _indent(self, element: etree._Element) -> bytes:
        """The line end and the spaces before an element that starts a line."""
        start = self._span(element)[0]
        match = re.search(rb"(?:\r\n?|\n)[ \t]*\Z", self._data[max(start - 200, 0) : start])
        return match[0] if match else b""

    def _markup(self, new: New, parent: etree._Element) -> bytes:
        prefix, colon, _ = self._start_tag(parent)[1].decode().rpartition(":")
        return new.markup(prefix + colon).replace("\n", self._line_end).encode()


def _spans(data: bytes) -> list[list[int]]:
    """Where each element's start tag and end tag begin, in the order of the document."""
    parser, skipped = expat.ParserCreate("utf-8"), len(data) - len(data.lstrip())
    spans: list[list[int]] = []
    unclosed: list[list[int]] = []

    def start(name: str, attributes: object) -> None:
        spans.append([skipped + parser.CurrentByteIndex])
        unclosed.append(spans[-1])

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: unclosed.pop().append(skipped + parser.CurrentByteIndex)
    parser.Parse(data[skipped:], True)
    return spans


def _escaped(text: str, quote: str = "") -> str:
    return escape(legal(text), {quote: _QUOTES[quote]} if quote else {})


def legal(text: str) -> str:
    """XML cannot hold most control characters, even escaped."""
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def _attribute(name: str, value: str, quote: str = '"') -> str:
    return f"{name}={quote}{_escaped(value, quote)}{quote}"
