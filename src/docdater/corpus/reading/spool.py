"""Reading a whole collection before any work starts, without holding it in memory."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile, gettempdir
from typing import IO

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.corpus.document import Document
from docdater.progress import progress


@dataclass(frozen=True)
class Spool:
    file: IO[str]
    count: int
    columns: list[str]
    """The names of all the documents' other columns."""

    def __iter__(self) -> Iterator[Document]:
        self.file.seek(0)
        for line in self.file:
            values = json.loads(line)
            date = values["date"]
            days = {end: Day(*date[end]) for end in ("not_before", "not_after") if date[end]}
            values["date_columns"] = tuple(values["date_columns"])
            yield Document(**values | {"date": Interval(**date | days)})


@contextmanager
def spooled(documents: Iterable[Document]) -> Iterator[Spool]:
    """Every bad row is thus reported before the first answer is computed or written."""
    with TemporaryFile("w+", encoding="ascii") as file:
        count = 0
        columns: dict[str, str] = {}
        try:
            with progress("Reading", None, "documents") as bar:
                for document in documents:
                    file.write(json.dumps(vars(document) | {"date": vars(document.date)}) + "\n")
                    columns |= document.extra
                    count += 1
                    bar.update()
            file.flush()
        except OSError as error:
            with suppress(OSError):
                file.close()  # It would fail again, and hide this error.
            error.filename = error.filename or f"A copy of the input in {gettempdir()} (TMPDIR)"
            raise
        yield Spool(file, count, list(columns))
