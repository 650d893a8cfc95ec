"""Which decision goes into which file."""

from collections import defaultdict
from collections.abc import Mapping

from docdater.chronology.interval import Interval
from docdater.corpus.collection import Found, Reading
from docdater.corpus.marks import REPLACED_COLUMN, is_models
from docdater.corpus.problems import located
from docdater.corpus.reading import formats, limits
from docdater.corpus.reading.files import File, may_be_tei
from docdater.corpus.reading.formats.markup import parse
from docdater.corpus.reading.records import Table
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.layout import Key, Layout, key_of
from docdater.corpus.writing.tables import Changes
from docdater.corpus.writing.tables.native import NativeColumns
from docdater.corpus.writing.tei import takes_decisions


class Plan:
    """A decision goes into the document's TEI and into every row that describes it."""

    def __init__(
        self, reading: Reading, layout: Layout, decided: Mapping[str, Decided], native: bool
    ) -> None:
        self.files: dict[Key, dict[str, Decided]] = defaultdict(dict)
        """For each TEI file, by part."""
        self.own_elements: dict[Key, str | None] = {}
        """For each of those, the XPath by which its date is read, if it takes one."""
        self.tables: dict[Key, Changes] = {}
        self.homeless: dict[str, Decided] = {}
        """By id, those that neither a file nor an inventory can hold."""
        self.repeated: list[str] = []
        """The documents whose model's answer is the date that they have, which is left alone."""
        self.overruled: list[str] = []
        """Those in which a model's answer contradicts a date that a person gave."""
        self.ids: set[str] = set()
        self.out_of_reach: list[str] = []
        """The files that a table names outside its own folder."""
        self.reading, self._native = reading, native
        self._inventory = next(filter(_takes_rows, reversed(reading.inventories.tables)), None)
        self._is_tei: dict[Key, bool] = {}
        listed = set(reading.listing)
        for found in reading.found():
            file, is_copied = found.file, True
            if file and file not in listed:
                is_copied = layout.add_named(reading.tables[-1].path, file)
                self.out_of_reach += [] if is_copied else [file.source]
            self.ids.add(found.document.id)
            if found.document.id in decided:
                self._place(found, decided[found.document.id], is_copied)

    def _place(self, found: Found, decided: Decided, is_copied: bool) -> None:
        document = found.document
        is_a_persons = not (document.date.undated or document.dated_by_model)
        if is_a_persons and decided.date.same_days(document.date):
            if is_models(decided.resp):
                self.repeated.append(document.id)
                return
            decided = decided._replace(confirms=True)
        elif (
            is_a_persons
            and is_models(decided.resp)
            and not _lies_within(decided.date, document.date)
        ):
            self.overruled.append(document.id)
        rows = [row for row in found.rows if _takes_decisions(row.table)]
        for row in rows:
            self._changes(row.table).decide(row, decided)
        if found.file and is_copied and self._holds_dates(found.file):
            self.files[key_of(found.file)][found.part] = decided
            self.own_elements[key_of(found.file)] = self.reading.own_element.xpath_for(found.file)
        elif not rows and self._inventory:
            self._changes(self._inventory).added[document.id] = decided
        elif not rows:
            self.homeless[document.id] = decided

    def _changes(self, table: Table) -> Changes:
        if (key := key_of(File("", table.path))) not in self.tables:
            # Columns that were filled once would otherwise keep the earlier decision.
            fills = self._native or table.columns.named(REPLACED_COLUMN) is not None
            self.tables[key] = Changes(table, NativeColumns.of(table.columns) if fills else None)
        return self.tables[key]

    def _holds_dates(self, file: File) -> bool:
        if file.pages or not may_be_tei(file.name):
            return False
        if (key := key_of(file)) not in self._is_tei:
            with located(file.source):
                data = file.data(limits.DOCUMENT)
                self._is_tei[key] = bool(data.strip()) and takes_decisions(parse(data))
        return self._is_tei[key]


def _lies_within(inner: Interval, outer: Interval) -> bool:
    (first, last), (start, end) = inner.days, outer.days
    return (not start or bool(first and start <= first)) and (not end or bool(last and last <= end))


def format_of(table: Table) -> str:
    return formats.TABLES[table.path.suffix.lower()]


def _takes_decisions(table: Table) -> bool:
    """DaDoEval's table has no header, under which new columns could stand."""
    return table.header.number > 0 or format_of(table) not in ("delimited", "workbook")


def _takes_rows(table: Table) -> bool:
    return _takes_decisions(table) and format_of(table) != "catalogue"
