"""Going through a table's remaining rows twice, without reading the file twice or holding it."""

import marshal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from tempfile import TemporaryFile, gettempdir

from docdater.corpus.reading.formats import Row


def after_a_look(rows: Iterable[Row], look: Callable[[Row], object]) -> Iterator[Row]:
    """Call ``look`` on every row before the first is yielded."""
    with TemporaryFile() as file:
        try:
            for row in rows:
                look(row)
                packed = marshal.dumps(tuple(row))
                file.write(len(packed).to_bytes(8) + packed)
            file.seek(0)
        except OSError as error:
            with suppress(OSError):
                file.close()  # It would fail again, and hide this error.
            error.filename = error.filename or f"A copy of the input in {gettempdir()} (TMPDIR)"
            raise
        while size := int.from_bytes(file.read(8)):
            yield Row(*marshal.loads(file.read(size)))
