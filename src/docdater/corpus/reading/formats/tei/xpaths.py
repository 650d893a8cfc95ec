"""The XPath expressions that options give."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from lxml import etree

from docdater.corpus.reading.options import ReadOptions
from docdater.errors import SettingsError

PREFIX = "docdater-prefix"
"""An attribute in the tree alone, for the prefix that an edition's own element had."""

_PREFIXED = re.compile(
    r"""("[^"]*"|'[^']*')|(@?)(?<![\w.-])(?!xml:)(?P<prefix>[^\W\d][\w.-]*):(?!:)(\*|[\w.-]+)"""
)


def check_xpaths(options: ReadOptions, roots: Iterator[etree._Element]) -> None:
    """Before the reading starts, so that a mistake is reported once. ``roots`` are the files'."""
    given = {
        "--tei-exclude": options.tei_exclude,
        "--tei-keep": options.tei_keep,
        "--tei-split": [options.tei_split],
        "--tei-date": [options.tei_date],
        "--field": options.field_paths.values(),
    }
    declared, files = {"tei"}, 0
    for option, xpaths in given.items():
        for xpath in filter(None, xpaths):
            nodes(etree.Element("TEI"), xpath, option)
            used = {found["prefix"] for found in _PREFIXED.finditer(xpath)} - {None}
            while used - declared and (root := next(roots, None)) is not None:
                declared.update(prefix for one in root.iter(etree.Element) for prefix in one.nsmap)
                files += 1
            if files and used - declared:
                raise SettingsError(
                    f"{option} {xpath!r} is not an XPath that selects elements, since no file "
                    f"declares the prefix {min(used - declared)!r}; correct it or leave it out."
                )


def name_as_typed(element: etree._Element) -> str:
    return ":".join(filter(None, (element.get(PREFIX), element.tag)))


def select(top: etree._Element, xpaths: Iterable[str], option: str) -> list[etree._Element]:
    """The elements that ``xpaths`` pick. A bare name means that element at any depth."""
    elements = []
    for xpath in xpaths:
        found = nodes(top, xpath, option)
        if not all(map(etree.iselement, found)):
            raise _not_elements(xpath, option)
        elements += found
    return elements


def nodes(top: etree._Element, xpath: str, option: str) -> list[Any]:
    """Elements, and the strings of attributes and text nodes."""
    try:
        found = _compiled(xpath)(top)
    except (etree.XPathError, ValueError):
        found = None
    if not isinstance(found, list):
        raise _not_elements(xpath, option)
    return found


@cache
def _compiled(xpath: str) -> etree.XPath:
    # The elements have lost their namespaces in parsing, and the attributes have not.
    bare = _PREFIXED.sub(_without_prefix, xpath.strip())
    return etree.XPath(re.sub(r"(^|\|)\s*(?=[\w*])", r"\1descendant-or-self::*/", bare))


def _without_prefix(found: re.Match[str]) -> str:
    quoted, is_attribute, _, name = found.groups()
    return quoted or (f"@*[local-name()='{name}']" if is_attribute else name)


def _not_elements(xpath: str, option: str) -> SettingsError:
    return SettingsError(
        f"{option} {xpath!r} is not an XPath that selects elements; "
        "write one such as //dateline or //div[@type='address']."
    )
