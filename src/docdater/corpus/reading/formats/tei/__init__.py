"""TEI: what the author wrote, when, and to whom."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

from docdater.corpus.reading.formats import Content, NotADocumentError
from docdater.corpus.reading.formats.tei import editorial, parts
from docdater.corpus.reading.formats.tei.dates import span_of, surrounding_date, written_date
from docdater.corpus.reading.formats.tei.decided import decided_in
from docdater.corpus.reading.formats.tei.fields import fields_of
from docdater.corpus.reading.formats.tei.text import text_of
from docdater.corpus.reading.formats.tei.xpaths import select
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

_BODIES = etree.XPath("text/body | text/group//text[not(ancestor::body)]/body")
_NOT_FOLLOWED = "XInclude was not followed; expand it first, as xmllint --xinclude does"


def contents(root: etree._Element, options: ReadOptions) -> list[Content]:
    notices = (_NOT_FOLLOWED,) * any(one.get("href") for one in root.iter("include"))
    found = [
        content for name, tei in parts.nested(root) for content in _contents(tei, name, options)
    ]
    if not found and notices:
        raise NotADocumentError(f"it holds no text of its own. {_NOT_FOLLOWED}")
    if not found:
        raise InputError("it is TEI without a <body>; put the transcription in one")
    return [found[0]._replace(notices=found[0].notices + notices), *found[1:]]


def places(
    root: etree._Element, options: ReadOptions
) -> Iterator[tuple[str, etree._Element, etree._Element | None]]:
    """Each document's name within the file, its TEI, and its element if that is a volume."""
    for name, tei in parts.nested(root):
        if bodies := _BODIES(tei):
            _remove_editorial(bodies, options)
            units = parts.units(tei, bodies, options.tei_split)
            yield from ((part, tei, unit) for unit, part in _named(units, name))
            yield from [] if units else [(name, tei, None)]


def _contents(root: etree._Element, name: str, options: ReadOptions) -> list[Content]:
    bodies = _BODIES(root)
    if not bodies:
        return []
    fields = fields_of(root, options.field_paths)
    kept, left_out = _remove_editorial(bodies, options)
    dropped = {one for body in bodies for one in _dropped(body, kept, options)}
    if units := parts.units(root, bodies, options.tei_split):
        found = [*_of_units(root, units, name, dropped, options)]
        left_out += ("text between the documents of a volume",) * parts.leave_text(bodies, units)
        return [content._replace(left_out=left_out) for content in found]
    content = _content(root, bodies, dropped)
    if not content.text and len(root.findall("teiHeader//correspDesc")) > 1:
        raise NotADocumentError("it lists letters without their texts; give it as --labels")
    return [content._replace(fields=fields, part=name, left_out=left_out)]


def _remove_editorial(
    bodies: list[etree._Element], options: ReadOptions
) -> tuple[set[etree._Element], tuple[str, ...]]:
    """What an option keeps, and the kinds of division that were emptied."""
    kept = {one for body in bodies for one in select(body, options.tei_keep, "--tei-keep")}
    return kept, tuple(kind for body in bodies for kind in editorial.remove_from(body, kept))


def _named(units: list[etree._Element], above: str) -> list[tuple[etree._Element, str]]:
    names = (f"{above}.{name}" if above else name for name in parts.names(units))
    return list(zip(units, names, strict=True))


def _dropped(
    body: etree._Element, kept: set[etree._Element], options: ReadOptions
) -> set[etree._Element]:
    return {*editorial.within(body)} - kept | {*select(body, options.tei_exclude, "--tei-exclude")}


def _of_units(
    root: etree._Element,
    units: list[etree._Element],
    above: str,
    dropped: set[etree._Element],
    options: ReadOptions,
) -> Iterator[Content]:
    alone, date_around = parts.each_alone(root, units), cache(surrounding_date)
    for (unit, part), tei in zip(_named(units, above), alone, strict=True):
        if dropped.isdisjoint([unit, *unit.iterancestors()]):
            content = _content(tei, unit.findall("body") or [unit], dropped)
            if decided := decided_in(unit):
                content = content._replace(**span_of(decided[-1:])._asdict())
            elif not content.date:
                content = content._replace(**date_around(unit.getparent())._asdict())
            yield content._replace(fields=fields_of(tei, options.field_paths), part=part)


def _content(
    root: etree._Element, bodies: list[etree._Element], dropped: set[etree._Element]
) -> Content:
    text = "\n".join(filter(None, (text_of(body, dropped) for body in bodies)))
    return Content(text, **written_date(root)._asdict())
