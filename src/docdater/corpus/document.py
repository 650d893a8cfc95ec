"""One document of a collection."""

import hashlib
from dataclasses import dataclass, field

from docdater.chronology.interval import Interval


@dataclass(frozen=True)
class Document:
    """A text, with what its file and its catalogue say about it.

    Args:
        id: Its name, which no other document of the collection has.
        text: What its writer wrote.
        date: When it was written. The default is undated.
        group: Its cell in the column that ``--group-column`` names.
        extra: Every column of its row but the id and the text, as typed, and the fields of a TEI
            file, such as ``sender``. Semicolons part a field's values.
        source: The file and row, for messages.
        date_columns: The names in ``extra`` from which its date is read, even if they are empty.
        dated_by_model: Whether its date is a model's answer, marked ``#docdater``. No model learns
            from such a date.
        dated_by_text: Whether its date was read from its own dateline, for lack of another.
        datelines: The lines of its text that its markup calls a dateline.
        keys: By a correspondent's name, the ``key`` or ``ref`` that its markup gives them.

    >>> Document("L7", "My dear Lyell", Interval(1859, 1859)).date.undated
    False
    """

    id: str
    text: str
    date: Interval = field(default_factory=Interval)
    group: str | None = None
    extra: dict[str, str] = field(default_factory=dict)
    source: str = ""
    date_columns: tuple[str, ...] = ()
    dated_by_model: bool = False
    dated_by_text: bool = False
    datelines: tuple[str, ...] = ()
    keys: dict[str, str] = field(default_factory=dict)


def text_hash(text: str) -> str:
    """Of its words, whatever the line breaks. No spreadsheet takes it for a number."""
    content = " ".join(["", "\0", *text.split()]).encode("utf-8", "surrogatepass")
    return f"h{int.from_bytes(hashlib.blake2b(content, digest_size=8).digest()):x}"
