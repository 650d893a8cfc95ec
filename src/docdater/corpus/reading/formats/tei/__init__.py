"""TEI: what the author wrote, when, and to whom."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from lxml import etree

from docdater.corpus.reading.formats import Content, NotADocumentError
from docdater.corpus.reading.formats.tei import doubts, editorial, parts
from docdater.corpus.reading.formats.tei.dates import (
    OWN,
    OwnDate,
    WhyUndated,
    heading_date,
    named_date,
    span_of,
    volume_date,
    written_date,
)
from docdater.corpus.reading.formats.tei.decided import decided_in
from docdater.corpus.reading.formats.tei.fields import fields_of, keys_of
from docdater.corpus.reading.formats.tei.text import text_of
from docdater.corpus.reading.formats.tei.xpaths import select
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

_BODIES = etree.XPath("text/body | text/group//text[not(ancestor::body)]/body")
_TYPED_DATELINES = etree.XPath("(.//div | .//ab | .//p)[@type = 'dateline']")
_DATELINES = etree.XPath(
    "(.//dateline | .//docDate | (.//opener | .//closer)/date[not(ancestor::dateline)])" + OWN
)
_NOT_FOLLOWED = "XInclude was not followed; expand it first, as xmllint --xinclude does"
_UNLINKED = (
    "its header describes letters that no part points to, so their dates are not used; link each "
    "with decls, or give them in an inventory"
)


class _Transcription(NamedTuple):
    """A TEI's bodies without the editors' divisions, what an option keeps, and what was emptied."""

    bodies: list[etree._Element]
    kept: set[etree._Element]
    left_out: tuple[str, ...]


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
        if bodies := _transcription(tei, options).bodies:
            units = parts.units(tei, bodies, options.tei_split)
            yield from ((part, tei, unit) for unit, part in _named(units, name))
            yield from [] if units else [(name, tei, None)]


def _contents(root: etree._Element, name: str, options: ReadOptions) -> list[Content]:
    fields, keys = fields_of(root, options.field_paths), keys_of(root)
    bodies, kept, left_out = _transcription(root, options)
    if not bodies:
        return []
    before, after = root.findall("text/front"), root.findall("text/back")
    sections = [*filter(kept.__contains__, before), *bodies, *filter(kept.__contains__, after)]
    left_out += tuple(
        f"<{one.tag}>" for one in before + after if one not in kept and _has_text(one)
    )
    dropped = {one for section in sections for one in _dropped(section, kept, options)}
    if units := parts.units(root, bodies, options.tei_split):
        found = [*_of_units(root, units, name, dropped, options)]
        left_out += ("text between the documents of a volume",) * parts.leave_text(bodies, units)
        notices = (_UNLINKED,) * parts.lack_links(root, units)
        return [
            one._replace(keys=keys, left_out=left_out, notices=one.notices + notices)
            for one in found
        ]
    content = _content(root, sections, dropped, options)
    if not content.text and len(root.findall("teiHeader//correspDesc")) > 1:
        raise NotADocumentError("it lists letters without their texts; give it as --labels")
    notices = content.notices + tuple(doubts.about_divisions(bodies, dropped))
    content = content._replace(
        fields=fields, keys=keys, part=name, left_out=left_out, notices=notices
    )
    return [_if_undated(content, partial(named_date, root))]


def _if_undated(content: Content, date_at: Callable[[str], OwnDate]) -> Content:
    """The collection may show where else its dates are."""

    def dated_at(xpath: str) -> Content:
        own = date_at(xpath)
        if not own.date:
            return content
        notices = [notice for notice in content.notices if not isinstance(notice, WhyUndated)]
        return content._replace(**own._replace(notices=(*notices, *own.notices))._asdict())

    return content if content.date else content._replace(dated_at=dated_at)


def _transcription(root: etree._Element, options: ReadOptions) -> _Transcription:
    bodies = _BODIES(root)
    tops = [root, *bodies]
    kept = {one for top in tops for one in select(top, options.tei_keep, "--tei-keep")}
    left_out = editorial.remove_versions(bodies, kept) if len(bodies) > 1 else []
    bodies = (_BODIES(root) if left_out else bodies) or root.findall("sourceDoc")
    for body in (one for one in bodies if one.tag == "body"):
        editorial.move_into_body(body.getparent(), kept)
        for division in _TYPED_DATELINES(body):
            division.tag = "dateline"
    left_out += [kind for body in bodies for kind in editorial.remove_from(body, kept)]
    return _Transcription(bodies, kept, tuple(left_out))


def _has_text(section: etree._Element) -> bool:
    """Lists of persons and notes do not count."""
    blocks = section.iter("p", "ab", "l", "opener", "closer", "dateline")
    return any(next(one.iterancestors("note", "person"), None) is None for one in blocks)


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
    of_heading, of_volume = cache(heading_date), cache(volume_date)
    for (unit, part), tei in zip(_named(units, above), parts.each_alone(root, units), strict=True):
        if dropped.isdisjoint([unit, *unit.iterancestors()]):
            content = _content(tei, unit.findall("body") or [unit], dropped, options)
            unsure = tuple(doubts.about_divisions([unit], dropped))
            if decided := decided_in(unit):
                content = content._replace(**span_of(decided[-1:])._asdict())
            elif not content.date:
                around = of_heading(unit.getparent())
                around = around if around.date else of_volume(root, options.tei_date)
                content = content._replace(**around._asdict()) if around.date else content
            fields = fields_of(tei, options.field_paths)
            content = content._replace(fields=fields, part=part, notices=content.notices + unsure)
            yield _if_undated(content, partial(of_volume, root))


def _content(
    root: etree._Element,
    bodies: list[etree._Element],
    dropped: set[etree._Element],
    options: ReadOptions,
) -> Content:
    text = "\n".join(filter(None, (text_of(body, dropped) for body in bodies)))
    marked = (one for body in bodies for one in _DATELINES(body))
    read = (one for one in marked if dropped.isdisjoint(one.iterancestors()))
    datelines = tuple(line for one in read for line in text_of(one, dropped).splitlines())
    return Content(text, datelines=datelines, **written_date(root, options.tei_date)._asdict())
