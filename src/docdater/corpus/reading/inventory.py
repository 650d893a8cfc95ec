"""The tables that give dates to documents held elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from docdater.corpus.problems import Problems, counted, located, quoted, some_of
from docdater.corpus.reading.files import File, may_be_tei
from docdater.corpus.reading.matching import FileIndex, with_named_folders
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.records import Record, Table
from docdater.errors import InputError


class Inventories:
    """Hands each document its rows, and remembers what found no partner."""

    def __init__(
        self,
        paths: Sequence[Path],
        listing: Sequence[File | Path],
        options: ReadOptions,
        problems: Problems,
    ) -> None:
        self.listing = list(listing)
        """The inputs, in which each folder that a row names has become one document."""
        self._each: list[Inventory] = []
        self._without_row: list[str] = []
        for path in paths:
            self._each.append(Inventory(path, self.listing, options, problems))
            self.listing = self._each[-1].listing
        files = [item.name for item in self.listing if isinstance(item, File)]
        if len(files) == len(self.listing) and not any(map(may_be_tei, files)):
            self._refuse_if_unused(files)

    @property
    def tables(self) -> list[Table]:
        return [inventory.table for inventory in self._each]

    def of_file(self, file: File) -> list[Record]:
        return self._noted([one.of_file(file) for one in self._each], file.name)

    def of_id(self, key: str) -> list[Record]:
        return self._noted([one.of_id(key) for one in self._each], key)

    def of_part(self, file: File, part: str) -> tuple[list[Record], list[Record]]:
        """The rows of a whole volume, and those of one of its documents."""
        volumes = list(filter(None, (one.of_file(file) for one in self._each)))
        rows = [one.of_part(file, part) for one in self._each]
        self._noted([*volumes, *rows], f"{file.name}#{part}")
        return volumes, list(filter(None, rows))

    def report(self, problems: Problems) -> None:
        self._refuse_if_unused(self._without_row)
        for inventory in self._each:
            if unused := inventory.unused():
                rows = counted(len(unused), "row")
                problems.notify(
                    f"{inventory.table.path}: {rows} without a document: {some_of(unused)}"
                )
        if self._without_row:
            paths = " and ".join(str(table.path) for table in self.tables)
            documents = counted(len(self._without_row), "document")
            problems.notify(f"{paths}: {documents} without a row: {some_of(self._without_row)}")

    def _noted(self, rows: list[Record | None], name: str) -> list[Record]:
        if self._each and not any(rows):
            self._without_row.append(name)
        return list(filter(None, rows))

    def _refuse_if_unused(self, documents: list[str]) -> None:
        filled = [one for one in self._each if one.records]
        if documents and filled and all(len(one.unused()) == len(one.records) for one in filled):
            raise InputError(
                f"{filled[0].table.path}: no row matches a document. The rows name "
                f"{some_of(filled[0].unused(), 3)} and the documents are {some_of(documents, 3)}; "
                "give --id-column the column that holds these names"
            )


class Inventory:
    """One table, with its rows matched to the files."""

    def __init__(
        self, path: Path, listing: Sequence[File | Path], options: ReadOptions, problems: Problems
    ) -> None:
        self.table = Table(path, options, problems, frozenset({"text"}), is_inventory=True)
        if self.table.columns.id is None:
            raise InputError(
                f"{path}: no column says which document a row describes; "
                f"give --id-column one of {some_of(self.table.columns.names, 30)}"
            )
        self.records = [replace(record, text="") for record in self.table]
        self._unused = {record.source for record in self.records}
        self._by_id: dict[str, list[Record]] = defaultdict(list)
        self._by_file: dict[File, list[Record]] = defaultdict(list)
        # Each entry of EAD or CMIF goes by several names, and not all have the same ones.
        self._other_names = self.table.columns.aliases * (path.suffix.lower() == ".xml")
        for record in self.records:
            self._by_id[record.id.casefold()].append(record)
        for record, name in self._by_other_names():
            self._by_id.setdefault(name.casefold(), [record])
        self.listing = self._match(list(listing), options, problems)

    def of_file(self, file: File) -> Record | None:
        return self._only(self._by_file.get(file, []), file.name)

    def of_id(self, key: str) -> Record | None:
        return self._only(self._with_id(key), key)

    def of_part(self, file: File, part: str) -> Record | None:
        stem = file.name.rpartition(".")[0]
        names = (f"{file.name}#{part}", f"{stem}#{part}", part)
        return self._only(next(filter(None, map(self._with_id, names)), []), names[0])

    def unused(self) -> list[str]:
        return [row.file or row.id for row in self.records if row.source in self._unused]

    def _by_other_names(self) -> Iterator[tuple[Record, str]]:
        for record in self.records:
            names = (record.id, *(record.extra[column].strip() for column in self._other_names))
            yield from ((record, name) for name in names if name and self._other_names)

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
            index = FileIndex(self._within_reach(joined, names))
            if any(map(index.candidates, names)):
                if column:
                    problems.notify(f"{self.table.path}: found the files by {quoted(column)}")
                self._assign(names, index, problems)
                self._assign_the_rest(index)
                return joined
        return listing

    def _within_reach(self, listing: list[File | Path], names: list[str]) -> list[File]:
        """One that lies in a batch's folder, and names files of that, describes no other batch."""
        files, folder = [item for item in listing if isinstance(item, File)], self.table.path.parent
        beside = [file for file in files if file.path.is_relative_to(folder)]
        if not 0 < len(beside) < len(files):
            return files
        near, every = FileIndex(beside), FileIndex(files)
        return (
            beside
            if all(near.candidates(name) or not every.candidates(name) for name in names)
            else files
        )

    def _namings(self, options: ReadOptions) -> Iterator[tuple[str, list[str]]]:
        """What each column calls the documents, with the name of any that is not announced."""
        yield "", [record.file for record in self.records]
        yield "", [record.id for record in self.records]
        for column in [] if options.id_column else self.table.columns.aliases:
            yield column, [record.extra[column].strip() for record in self.records]

    def _assign(self, names: list[str], index: FileIndex, problems: Problems) -> None:
        for record, name in zip(self.records, names, strict=True):
            with problems.gathered(), located(record.source):
                if index.candidates(name or record.id):
                    self._unused.discard(record.source)
                if file := index.find(name or record.id):
                    self._by_file[file].append(record)

    def _assign_the_rest(self, index: FileIndex) -> None:
        """Such a file keeps its own name as its id, since the row's is not what found it."""
        for record, name in self._by_other_names():
            files = index.candidates(name) if record.source in self._unused else []
            if len(files) == 1 and files[0] not in self._by_file:
                self._unused.discard(record.source)
                self._by_file[files[0]].append(replace(record, id=""))

    def _only(self, records: list[Record], name: str) -> Record | None:
        self._unused.difference_update(record.source for record in records)
        if not records:
            return None
        if len(records) > 1:
            raise InputError(
                f"{records[1].source}: it describes {quoted(name)}, as does {records[0].source}; "
                "keep one of the rows"
            )
        records[0].check()
        return records[0]
