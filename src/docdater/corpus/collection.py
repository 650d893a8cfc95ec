"""A user's collection, from tables, folders and zips, as a stream of documents."""

import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from docdater.chronology.interval import Interval
from docdater.console import printable
from docdater.corpus.document import Document
from docdater.corpus.problems import Problems, Remarks, counted, located, quoted, some_of
from docdater.corpus.reading import limits
from docdater.corpus.reading.date_column import DateColumn
from docdater.corpus.reading.files import File, folder_files
from docdater.corpus.reading.formats import Content, NotADocumentError
from docdater.corpus.reading.inventory import Inventories
from docdater.corpus.reading.listing import InventoryPaths, inventories_in, is_table, list_inputs
from docdater.corpus.reading.matching import NamedFiles
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.own_element import OwnElement
from docdater.corpus.reading.records import Record, Table
from docdater.errors import DateError, InputError

__all__ = ["Document", "ReadOptions", "input_files", "iter_documents"]

_DEFAULTS = ReadOptions()
_INVISIBLE = dict.fromkeys("\0\x1a\u00ad\u200b\ufeff", "") | dict.fromkeys("\u00a0\u202f", " ")
_OVERRULES = "its date was taken in place of another in {}, which is named earlier"
_SPLIT = (
    "it holds several documents, with ids like FILE#PART; --tei-split XPATH divides it otherwise"
)


class Found(NamedTuple):
    """A document, with the file, the part of it and the rows that describe it alone."""

    document: Document
    file: File | None
    part: str
    rows: list[Record]


def print_to_stderr(message: str) -> None:
    print(printable(message), file=sys.stderr)


def iter_documents(
    inputs: Sequence[Path],
    labels: InventoryPaths = None,
    options: ReadOptions = _DEFAULTS,
    notify: Callable[[str], None] = print_to_stderr,
) -> Iterator[Document]:
    """Read one document at a time. Bad rows are raised together, after the last good one.

    Args:
        inputs: Tables, folders, zips or single files.
        labels: An inventory that dates them, or several. Of two dates, the later inventory's wins.
        options: How to read them.
        notify: Is called with each remark on how they were read.
    """
    problems, labels = Problems(options.skip_invalid, notify), inventories_in(labels)
    with problems.reported(), ExitStack() as stack:
        listing = list_inputs(inputs, labels, stack, notify)
        found = False
        for one in Reading(listing, labels, options, problems).found():
            found = True
            yield one.document
    if not found:
        raise InputError(f"There is no usable document in {some_of(map(str, inputs))}.")


def input_files(
    inputs: Sequence[Path], labels: InventoryPaths = None, options: ReadOptions = _DEFAULTS
) -> set[Path]:
    """The resolved path of every file that is read, including those that a table names.

    ``inputs``, ``labels`` and ``options`` are as for ``iter_documents``.
    """
    labels = inventories_in(labels)
    paths = {*inputs, *labels}
    for path in inputs:
        if path.is_dir():
            paths.update(file.path for file in folder_files(path) if file.is_document)
        elif is_table(path):
            table = _open_table(path, labels, options, Problems(True, lambda message: None))
            if table.columns.text is None:
                named = NamedFiles(path)
                for record in table:
                    with suppress(InputError):
                        file = named.find(record.file)
                        paths.update(one.path for one in file.pages or [file])
    return {path.resolve() for path in paths}


def _open_table(
    path: Path, labels: Sequence[Path], options: ReadOptions, problems: Problems
) -> Table:
    optional = frozenset({"id", "date", "group"} if labels else ())
    table = Table(path, options, problems, optional)
    if table.columns.text is None and table.columns.file is None:
        raise InputError(
            f"{path}: no column holds the text or names a file. Give --text-column one of "
            f"{some_of(table.columns.names, 30)}, or give the folder of texts as input and "
            "this table as --labels"
        )
    return table


class Reading:
    """One pass over the inputs."""

    def __init__(
        self,
        listing: list[File | Path],
        labels: Sequence[Path],
        options: ReadOptions,
        problems: Problems,
    ) -> None:
        self.labels = labels
        self.options = options
        self.problems = problems
        self.sources: dict[str, str] = {}
        """Where each id was first seen."""
        self._named_by: dict[str, Table] = {}
        self.own_dates = DateColumn(options, problems.notify)
        """Reads the dates that files bear, which only options can settle."""
        self.remarks = Remarks()
        self.hidden = 0
        self.empty_fields = set(options.field_paths)
        self.tables: list[Table] = []
        """Those among the inputs that have been opened."""
        self.inventories = Inventories(labels, listing, options, problems)
        self.listing = self.inventories.listing
        self.own_element = OwnElement(self.listing, options)
        for table in self.inventories.tables:
            self._announce(table)
        if not labels and options.group_column and all(isinstance(item, File) for item in listing):
            raise InputError("--group-column needs a table; give the inventory as --labels.")

    def found(self) -> Iterator[Found]:
        for item in self.listing:
            yield from self._from_file(item) if isinstance(item, File) else self._from_table(item)
        self._report()

    def _report(self) -> None:
        for line in self.remarks.lines():
            self.problems.notify(line)
        self.own_element.report(self.problems.notify)
        self.inventories.report(self.problems)
        if self.options.ignore_inferred:
            hidden = counted(self.hidden, "document")
            self.problems.notify(f"--ignore-inferred hid the date of {hidden}.")
        if self.empty_fields:
            names = some_of(sorted(self.empty_fields))
            self.problems.notify(f"No document has a value for {names}; check --field's XPath.")

    def _from_file(self, file: File) -> Iterator[Found]:
        contents = []
        with self.problems.gathered():
            try:
                contents = self._read(file)
            except NotADocumentError as error:
                self.problems.notify(f"Passed over {error}")
        for content in contents:
            with self.problems.gathered():
                yield self._of_part(file, content) if content.part else self._of_file(file, content)

    def _of_file(self, file: File, content: Content) -> Found:
        rows = self.inventories.of_file(file)
        key = (rows and rows[0].id) or file.name
        # The inventories of two batches may each have a number 1.
        if rows and self._named_by.setdefault(key, rows[0].table) is not rows[0].table:
            key = file.name
        return Found(self._document(key, content, file.source, rows), file, "", rows)

    def _of_part(self, file: File, content: Content) -> Found:
        volumes, rows = self.inventories.of_part(file, content.part)
        key = rows[0].id if rows else f"{(volumes and volumes[0].id) or file.name}#{content.part}"
        every = [*(_for_part(volume, content) for volume in volumes), *rows]
        document = self._document(key, content, f"{file.source}#{content.part}", every)
        return Found(document, file, content.part, rows)

    def _from_table(self, path: Path) -> Iterator[Found]:
        table = _open_table(path, self.labels, self.options, self.problems)
        self._announce(table)
        self.tables.append(table)
        named = NamedFiles(path)
        prefix = f"{path.name}:" if len(self.listing) > 1 else ""
        if table.columns.id is not None:
            # Beside typed ids, a bare row number could repeat one of them.
            prefix += "row-"
        for number, record in enumerate(table, 1):
            with self.problems.gathered():
                key = record.id or f"{prefix}{number}"
                rows = [record, *self.inventories.of_id(key)]
                record.check()
                if record.file and table.columns.text is None:
                    yield from self._from_named(named, key, rows)
                else:
                    document = self._document(key, Content(record.text), record.source, rows)
                    yield Found(document, None, "", rows)

    def _from_named(self, named: NamedFiles, key: str, rows: list[Record]) -> Iterator[Found]:
        source = rows[0].source
        with located(source):
            file = named.find(rows[0].file)
            contents = self._read(file)
        for content in contents:
            part = f"#{content.part}" if content.part else ""
            own_rows = [_for_part(row, content) for row in rows] if part else rows
            document = self._document(key + part, content, source, own_rows)
            yield Found(document, file, content.part, [] if part else rows)

    def _read(self, file: File) -> list[Content]:
        contents = [self.own_element.dated(one, file) for one in file.read(self.options)]
        notices = [notice for content in contents for notice in content.notices]
        if len(contents) > 1:
            notices.append(_SPLIT)
        self.remarks.add(file.source, notices, (kind for one in contents for kind in one.left_out))
        return contents

    def _document(self, key: str, content: Content, source: str, rows: list[Record]) -> Document:
        """What a later row says overrides an earlier row, and any row the file itself."""
        key = printable(key, keep="")
        with located(source):
            if key in self.sources:
                raise InputError(
                    f"the id {quoted(key)} is also that of {self.sources[key]}; "
                    "give each document its own, or name another column with --id-column"
                )
            self.sources[key] = source
            limits.check_size(len(content.text), limits.DOCUMENT, "its text")
        group = next((row.group for row in reversed(rows) if row.group), None)
        extra = _extra(content, rows)
        self.empty_fields -= extra.keys()
        dated = next((row for row in reversed(rows) if row.dates), None)
        date = self._date(content, source, dated)
        self._compare_inventories(rows, dated, date)
        by_model = (dated or content).by_model and not date.undated
        date_columns = tuple(dict.fromkeys(name for row in rows for name in row.date_names))
        text = _tidy(content.text)
        datelines = tuple(filter(None, map(_tidy, content.datelines)))
        return Document(
            key,
            text,
            date,
            group,
            extra,
            source,
            date_columns,
            by_model,
            False,
            datelines,
            dict(content.keys),
        )

    def _compare_inventories(
        self, rows: list[Record], dated: Record | None, date: Interval
    ) -> None:
        others = (
            [row for row in rows if row is not dated and row.dates] if len(self.labels) > 1 else []
        )
        for row in others:
            with suppress(DateError):
                if dated and not (dated.is_decided or row.date().same_days(date)):
                    self.remarks.add(dated.source, [_OVERRULES.format(row.table.path)], [])

    def _date(self, content: Content, source: str, dated: Record | None) -> Interval:
        with located(dated.source if dated else source):
            date = dated.date() if dated else self.own_dates.read([content.date], source)
        if content.inferred and not (dated or date.undated):
            date = replace(date, inferred=True)
        if self.options.ignore_inferred and date.inferred and not date.undated:
            self.hidden += 1
            return Interval()
        return date

    def _announce(self, table: Table) -> None:
        notes = [f"took {table.columns.describe()}"]
        if table.columns.id is None:
            notes.append("found no id column, so the rows are numbered")
        if not table.columns.dates:
            notes.append(
                f"found no date column among {some_of(table.columns.names)}, so it dates nothing "
                "(give --date-column, or --start-column and --end-column)"
            )
        elif unused := table.columns.unused_dates:
            notes.append(f"did not date by {some_of(unused)} (see --date-column and --end-column)")
        self.problems.notify(f"{table.path}: {'; '.join(notes)}")


def _for_part(volume: Record, content: Content) -> Record:
    """The date of a whole volume says less than a document's own."""
    return replace(volume, date_cells=[]) if content.date else volume


def _extra(content: Content, rows: list[Record]) -> dict[str, str]:
    extra = dict(content.fields)
    for row in rows:
        extra |= {
            name: cell for name, cell in row.extra.items() if cell.strip() or name not in extra
        }
    return extra


def _tidy(text: str) -> str:
    """The same text whichever system saved it."""
    for character, replacement in _INVISIBLE.items():
        if character in text:
            text = text.replace(character, replacement)
    return unicodedata.normalize("NFC", "\n".join(map(str.rstrip, text.splitlines()))).strip()
