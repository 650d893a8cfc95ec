"""Reading a whole collection before any work starts, without holding it in memory."""

import marshal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from tempfile import TemporaryFile, gettempdir
from typing import IO

from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.progress import progress

_unpacked = lru_cache(maxsize=4096)(Interval.unpacked)


@dataclass(frozen=True)
class Spool:
    file: IO[bytes]
    count: int
    columns: list[str]
    """The names of all the documents' other columns."""
    has_model_dates: bool = False

    def __iter__(self) -> Iterator[Document]:
        self.file.seek(0)
        while size := int.from_bytes(self.file.read(8)):
            values = marshal.loads(self.file.read(size))
            yield Document(**values | {"date": _unpacked(values["date"])})


@contextmanager
def spooled(documents: Iterable[Document]) -> Iterator[Spool]:
    """Every bad row is thus reported before the first answer is computed or written."""
    with TemporaryFile() as file:
        count, has_model_dates = 0, False
        columns: dict[str, str] = {}
        try:
            with progress("Reading", None, "documents") as bar:
                for document in documents:
                    packed = marshal.dumps(vars(document) | {"date": document.date.packed})
                    file.write(len(packed).to_bytes(8) + packed)
                    columns |= document.extra
                    count += 1
                    has_model_dates |= document.dated_by_model
                    bar.update()
            file.flush()
        except OSError as error:
            with suppress(OSError):
                file.close()  # It would fail again, and hide this error.
            error.filename = error.filename or f"A copy of the input in {gettempdir()} (TMPDIR)"
            raise
        yield Spool(file, count, list(columns), has_model_dates)
