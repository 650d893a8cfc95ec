"""A table that gives dates to documents held elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from docdater.corpus.problems import Problems, counted, located, quoted, some_of
from docdater.corpus.reading.files import File
from docdater.corpus.reading.matching import FileIndex, with_named_folders
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import Record, Table
from docdater.errors import InputError

_MAY_HOLD_SEVERAL = (".xml", ".tei")


class Inventory:
    """Hands each document its row, and remembers what found no partner."""

    def __init__(
        self, path: Path, listing: Sequence[File | Path], options: ReadOptions, problems: Problems
    ) -> None:
        self.table = Table(path, options, problems, frozenset({"text"}), is_inventory=True)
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
        self.listing = self._match(list(listing), options, problems)
        """The inputs, in which each folder that a row names has become one document."""
        files = [item.name for item in self.listing if isinstance(item, File)]
        is_settled = not any(name.lower().endswith(_MAY_HOLD_SEVERAL) for name in files)
        if is_settled and len(files) == len(self.listing) and not self._by_file:
            self._refuse_if_unused(files)

    def of_file(self, file: File) -> Record | None:
        return self._only(self._by_file.get(file, []), file.name)

    def of_id(self, key: str) -> Record | None:
        return self._only(self._with_id(key), key)

    def of_part(self, file: File, part: str) -> tuple[Record | None, Record | None]:
        """The row of a whole volume, and that of one of its documents."""
        volume = self.of_file(file) if file in self._by_file else None
        stem = file.name.rpartition(".")[0]
        names = (f"{file.name}#{part}", f"{stem}#{part}", part)
        records = next(filter(None, map(self._with_id, names)), [])
        return volume, self._only(records, names[0]) if records or not volume else None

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

    def _with_id(self, key: str) -> list[Record]:
        records = self._by_id.get(key.casefold(), [])
        return [record for record in records if record.id == key] or records

    def _match(
        self, listing: list[File | Path], options: ReadOptions, problems: Problems
    ) -> list[File | Path]:
        """The file column may name photographs, while the texts are named after an id."""
        for column, names in self._namings(options):
            if not any(names):
                continue
            joined = with_named_folders(listing, names)
            index = FileIndex(item for item in joined if isinstance(item, File))
            if any(map(index.candidates, names)):
                if column:
                    problems.notify(f"{self.table.path}: found the files by {quoted(column)}")
                self._assign(names, index, problems)
                return joined
        return listing

    def _namings(self, options: ReadOptions) -> Iterator[tuple[str, list[str]]]:
        """What each column calls the documents, with the name of any that is not announced."""
        yield "", [record.file for record in self._records]
        yield "", [record.id for record in self._records]
        for column in [] if options.id_column else self.table.columns.aliases:
            yield column, [record.extra[column].strip() for record in self._records]

    def _assign(self, names: list[str], index: FileIndex, problems: Problems) -> None:
        for record, name in zip(self._records, names, strict=True):
            with problems.gathered(), located(record.source):
                if index.candidates(name or record.id):
                    self._unused.discard(record.source)
                if file := index.find(name or record.id):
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
