"""CMIF, the TEI in which editions of letters exchange their catalogues."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from docdater.corpus.marks import MODEL_RESP
from docdater.corpus.reading.formats import Row, TableContext
from docdater.corpus.reading.formats.tei.dates import sent_dates, span_of
from docdater.corpus.reading.formats.tei.editorial import XML_ID
from docdater.corpus.reading.formats.tei.fields import fields_of
from docdater.errors import DateError

_FIELDS = ("sender", "recipient", "place")


def rows(root: etree._Element, context: TableContext) -> Iterator[Row]:
    yield Row(0, ["id", "identifier", "file", "date", "inferred", "resp", *_FIELDS])
    for number, letter in enumerate(root.iter("correspDesc"), 1):
        try:
            own = span_of(sent_dates(letter))
        except DateError as error:
            context.reject(number, str(error))
            continue
        # A letter's address on the web mostly ends with the name of its file.
        file = unquote(re.split("[/=#]", letter.get("ref", "").rstrip("/"))[-1])
        own_id, fields = letter.get(XML_ID, ""), fields_of(letter, {})
        cells = [letter.get("key") or own_id or file, own_id, file, own.date]
        cells += [str(own.inferred).lower(), MODEL_RESP * own.by_model]
        yield Row(number, cells + [fields.get(name, "") for name in _FIELDS])
