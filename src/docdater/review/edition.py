"""A document's date in the words of its edition."""

from contextlib import suppress
from pathlib import Path

from docdater.corpus.document import Document
from docdater.corpus.reading import limits
from docdater.corpus.reading.files import File, may_be_tei
from docdater.corpus.reading.formats.markup import parse
from docdater.corpus.reading.formats.tei.offers import as_edited
from docdater.errors import InputError
from docdater.review.uploads import inside


def edition_of(document: Document, sources: Path) -> tuple[str, list[str]]:
    """The date as it is written, brackets and all, and the editor's notes on it."""
    cells = " / ".join(
        filter(None, (document.extra.get(name, "") for name in document.date_columns))
    )
    if may_be_tei(document.source):
        with suppress(InputError, OSError):
            file = File(document.source, inside(sources, document.source))
            label, notes = as_edited(parse(file.data(limits.DOCUMENT)))
            return cells or label, notes
    return cells, []
