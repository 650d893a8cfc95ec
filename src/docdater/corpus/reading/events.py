"""Catalogues also date what happened to a document after it was written."""

import re
from collections.abc import Sequence

_WRITING = re.compile(r"creat|cr[eé]aci|creazi|produ|writ|entsteh", re.IGNORECASE)
_LATER = re.compile(
    r"digiti|scan|acqui|accession|accumul|custod|collect|reprodu|modif|record.?keep|usage|exist"
    r"|[ck]atalog|receiv|upload|re-?use|restor",
    re.IGNORECASE,
)


def is_later(event: str) -> bool:
    return bool(_LATER.search(event))


def of_the_writing(events: Sequence[str]) -> list[bool]:
    """Which of an item's dates count, by their events' names. A publication may stand in.

    >>> of_the_writing(["Creation", "Publication"]), of_the_writing(["digitized", "Publication"])
    ([True, False], [False, True])
    """
    usable = [not is_later(event) for event in events]
    written = [
        is_usable and (not event.strip() or bool(_WRITING.search(event)))
        for event, is_usable in zip(events, usable, strict=True)
    ]
    return written if any(written) else usable
