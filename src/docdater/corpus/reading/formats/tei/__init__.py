"""TEI: what the author wrote, when, and to whom."""

from lxml import etree

from docdater.corpus.reading.formats import Content
from docdater.corpus.reading.formats.tei.dates import written_date
from docdater.corpus.reading.formats.tei.editorial import editorial
from docdater.corpus.reading.formats.tei.fields import fields_of
from docdater.corpus.reading.formats.tei.text import text_of
from docdater.corpus.reading.formats.tei.xpaths import select
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

_BODIES = etree.XPath("text//body[not(ancestor::body or ancestor::front or ancestor::back)]")


def content(root: etree._Element, options: ReadOptions) -> Content:
    bodies = _BODIES(root)
    if not bodies:
        raise InputError("it is TEI without a <body>; put the transcription in one")
    texts = (
        text_of(body, {*editorial(body), *select(body, options.tei_exclude, "--tei-exclude")})
        for body in bodies
    )
    date, inferred = written_date(root)
    fields = fields_of(root, options.field_paths)
    return Content("\n".join(filter(None, texts)), date, inferred=inferred, fields=fields)
