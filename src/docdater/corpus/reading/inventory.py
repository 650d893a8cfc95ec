"""A table that gives dates to documents held elsewhere."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from docdater.corpus.problems import Problems, counted, located, quoted, some_of
from docdater.corpus.reading.files import File
from docdater.corpus.reading.matching import FileIndex
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import Record, Table
from docdater.errors import InputError


class Inventory:
    """Hands each document its row, and remembers what found no partner."""

    def __init__(
        self, path: Path, listing: Sequence[File | Path], options: ReadOptions, problems: Problems
    ) -> None:
        self.table = Table(path, options, problems, optional=frozenset({"text"}))
        if self.table.columns.id is None:
            raise InputError(
                f"{path}: no column says which document a row describes; "
                f"give --id-column one of {some_of(self.table.columns.names, 30)}"
            )
        self._records = [replace(record, text="") for record in self.table]
        self._unused = {record.source for record in self._records}
        self._without_row: list[str] = []
        self._by_id: dict[str, list[Record]] = defaultdict(list)
        self._by_file: dict[File, list[Record]] = defaultdict(list)
        for record in self._records:
            self._by_id[record.id.casefold()].append(record)
        files = [item for item in listing if isinstance(item, File)]
        self._match(FileIndex(files), problems)
        if len(files) == len(listing) and not self._by_file:
            self._refuse_if_unused([file.name for file in files])

    def of_file(self, file: File) -> Record | None:
        return self._only(self._by_file.get(file, []), file.name)

    def of_id(self, key: str) -> Record | None:
        records = self._by_id.get(key.casefold(), [])
        return self._only([record for record in records if record.id == key] or records, key)

    def report(self, problems: Problems) -> None:
        self._refuse_if_unused(self._without_row)
        path = self.table.path
        unused = [row.file or row.id for row in self._records if row.source in self._unused]
        if unused:
            rows = counted(len(unused), "row")
            problems.notify(f"{path}: {rows} without a document: {some_of(unused)}")
        if self._without_row:
            documents = counted(len(self._without_row), "document")
            problems.notify(f"{path}: {documents} without a row: {some_of(self._without_row)}")

    def _match(self, index: FileIndex, problems: Problems) -> None:
        # The file column may name photographs, while the transcriptions are named after the ids.
        by_file = any(index.candidates(record.file) for record in self._records)
        for record in self._records:
            with problems.gathered(), located(record.source):
                name = record.file if by_file and record.file else record.id
                if index.candidates(name):
                    self._unused.discard(record.source)
                if file := index.find(name):
                    self._by_file[file].append(record)

    def _refuse_if_unused(self, documents: list[str]) -> None:
        if documents and len(self._unused) == len(self._records) > 0:
            names = some_of((record.file or record.id for record in self._records), 3)
            raise InputError(
                f"{self.table.path}: no row matches a document. The rows name {names} and the "
                f"documents are {some_of(documents, 3)}; give --id-column the column that holds "
                "these names"
            )

    def _only(self, records: list[Record], name: str) -> Record | None:
        self._unused.difference_update(record.source for record in records)
        if not records:
            self._without_row.append(name)
            return None
        if len(records) > 1:
            raise InputError(
                f"{records[1].source}: it describes {quoted(name)}, as does {records[0].source}; "
                "keep one of the rows"
            )
        records[0].check()
        return records[0]
