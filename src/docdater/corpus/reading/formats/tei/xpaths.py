"""The XPath expressions that options give."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from lxml import etree

from docdater.errors import SettingsError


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
    bare = re.sub(r"\btei:(?!:)", "", xpath.strip())
    return etree.XPath(re.sub(r"(^|\|)\s*(?=[\w*])", r"\1descendant-or-self::*/", bare))


def _not_elements(xpath: str, option: str) -> SettingsError:
    return SettingsError(
        f"{option} {xpath!r} is not an XPath that selects elements; "
        "write one such as //dateline or //div[@type='address']."
    )
