"""Divisions that were read as the writer's, but may be an editor's."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from docdater.corpus.reading.formats.tei.editorial import DIVISIONS

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_BY_THE_WRITER = re.compile(
    r"letter|brief|carta|text|transcri|writing|orig|diplomat|edition|main|body|entry|eintrag"
    r"|ad+res|envelope|umschlag|post|ps$|nachschrift|enclos|attach|beilage|open|clos|draft"
    r"|page|recto|verso|image|figure|chapter|section|part|poem|list|table",
    re.IGNORECASE,
)
_LANGUAGES = (
    "its divisions are in several languages; if one is a translation, leave it out with "
    "--tei-exclude XPATH"
)
_UNKNOWN = (
    "<{0} type={1!r}> was read as the writer's text; if it is an editor's, give "
    '--tei-exclude "{0}[@type={1!r}]"'
)


def about_divisions(tops: list[etree._Element], dropped: set[etree._Element]) -> Iterator[str]:
    """A division is in doubt only beside one of another language or another type."""
    groups = defaultdict(list)
    for division in (one for top in tops for one in top.iterdescendants(*DIVISIONS)):
        if len(division) and dropped.isdisjoint([division, *division.iterancestors()]):
            groups[division.getparent()].append(division)
    for group in ([top.getparent() for top in tops], *groups.values()):
        # The editions of EpiDoc are all the writer's, as on a stone with two languages.
        read = [one for one in group if one.get("type") not in ("edition", "textpart")]
        if len({one.get(_XML_LANG) for one in read}) > 1:
            yield _LANGUAGES
        if len({one.get("type") for one in read}) > 1:
            kinds = ((one.tag, one.get("type", "")[:60]) for one in read)
            yield from (
                _UNKNOWN.format(tag, kind)
                for tag, kind in kinds
                if kind and not _BY_THE_WRITER.search(kind)
            )
