"""XML files, told apart by their root element."""

from lxml import etree

from docdater.corpus.reading.formats import Content, NotADocumentError, alto, page, tei
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError


def read(data: bytes, options: ReadOptions) -> Content:
    if not data.strip():
        return Content("")
    root = parse(data)
    match root.tag:
        case "TEI" | "TEI.2":
            return tei.content(root, options)
        case "alto":
            return Content(alto.text(root))
        case "PcGts":
            return Content(page.text(root))
        case "teiCorpus":
            raise InputError("it is a teiCorpus; save each TEI element in a file of its own")
    raise NotADocumentError(f"its root element <{root.tag}> is not that of TEI, ALTO or PAGE")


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
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        remedy = (
            "outside entities are never loaded, so write the characters themselves"
            if "Entity" in error.msg
            else "mend it in an XML editor"
        )
        raise InputError(f"it is not well-formed XML ({error.msg[:200]}); {remedy}") from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2].rpartition(":")[2]
    return root
