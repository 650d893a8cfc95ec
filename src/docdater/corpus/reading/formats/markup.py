"""XML files, told apart by their root element."""

import re
from html.entities import html5

from lxml import etree

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Content, NotADocumentError, alto, load, page, tei
from docdater.corpus.reading.formats.tei.xpaths import PREFIX
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

# Without this declaration, few elements of a TEI file are left to rename one by one.
_TEI_NAMESPACE = b' xmlns="http://www.tei-c.org/ns/1.0"'
_QUALIFIED = etree.XPath("descendant-or-self::*[namespace-uri() or contains(name(), ':')]")
_NAMED_CHARACTER = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,30});")
_HINTS = {
    "ead": "; give a finding aid as --labels",
    "mets": "; to join pages, a METS file must be named like mets.xml and list their files",
}


def read(data: bytes, options: ReadOptions) -> list[Content]:
    if not data.strip():
        return [Content("")]
    root = parse(data)
    first, *others = _contents(root, options)
    return [first._replace(notices=encoding_notices(root) + first.notices), *others]


def encoding_notices(root: etree._Element) -> tuple[str, ...]:
    name = root.getroottree().docinfo.encoding or "UTF-8"
    is_plain = name.upper() in ("UTF-8", "UTF8", "US-ASCII", "ASCII")
    return () if is_plain else (f"it is not UTF-8, and was read as {name}, which it declares",)


def _contents(root: etree._Element, options: ReadOptions) -> list[Content]:
    match root.tag:
        case "TEI" | "TEI.2" | "teiCorpus" | "teiCorpus.2":
            return tei.contents(root, options)
        case "alto":
            return [Content(alto.text(root))]
        case "PcGts":
            return [Content(page.text(root))]
        case "html":
            return [load("hypertext").content(root)]
    hint = _HINTS.get(root.tag, "")
    raise NotADocumentError(f"its root element <{root.tag}> is not that of TEI, ALTO or PAGE{hint}")


def parse(data: bytes) -> etree._Element:
    """The tree with bare element names, since each version of a format has its own namespace."""
    parser = etree.XMLParser(
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        source = _with_numbered_characters(data.lstrip().replace(_TEI_NAMESPACE, b"", 1))
        root = etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        if re.search("Excessive depth|XML_PARSE_HUGE|huge", error.msg):
            raise InputError(limits.past_markup_limit(error.msg)) from None
        remedy = (
            "outside entities are never loaded, so write the characters themselves"
            if "Entity" in error.msg
            else "save it as UTF-8, or declare its encoding in its first line"
            if "encoding" in error.msg
            else "mend it in an XML editor"
        )
        raise InputError(f"it is not well-formed XML ({error.msg[:200]}); {remedy}") from None
    usual = root.prefix
    for element in _QUALIFIED(root):
        if element.prefix not in (None, usual):
            element.set(PREFIX, element.prefix)
        element.tag = element.tag.rpartition("}")[2].rpartition(":")[2]
    return root


def _with_numbered_characters(data: bytes) -> bytes:
    """The DTDs of TEI P4 and EAD 2002, which are not loaded, name characters as HTML does."""
    if b"<!DOCTYPE" not in data[:2000]:
        return data
    own = set(re.findall(rb"<!ENTITY\s+(\w+)", data))

    def numbered(entity: re.Match[bytes]) -> bytes:
        characters = "" if entity[1] in own else html5.get(f"{entity[1].decode()};", "")
        return b"".join(b"&#%d;" % ord(one) for one in characters) or entity[0]

    return _NAMED_CHARACTER.sub(numbered, data)
