"""Catalogues in XML as tables, told apart by their root element."""

from collections.abc import Iterator
from pathlib import Path

from docdater.corpus.reading import limits
from docdater.corpus.reading.formats import Row, TableContext, cmif, ead, markup
from docdater.errors import InputError


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    limits.check_size(path.stat().st_size, limits.CATALOGUE, "it")
    root = markup.parse(path.read_bytes())
    for notice in markup.encoding_notices(root):
        context.notify(notice)
    if (finding_aid := next(root.iter("ead"), None)) is not None:
        return ead.rows(finding_aid, context)
    if root.find(".//correspDesc") is not None:
        return cmif.rows(root, context)
    raise InputError(
        f"it is XML with the root <{root.tag}>, but neither EAD nor CMIF; export it as one of "
        "these, or as CSV"
    )
