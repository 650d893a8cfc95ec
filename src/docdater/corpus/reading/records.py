"""A table's rows under its header, with each cell in its role."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from docdater.chronology.interval import Interval
from docdater.chronology.written.vocabulary import MONTH
from docdater.corpus.formulas import unguarded
from docdater.corpus.marks import is_models, is_worded_as_models
from docdater.corpus.problems import Problems, located, some_of
from docdater.corpus.reading import formats
from docdater.corpus.reading.columns import Columns, find_columns
from docdater.corpus.reading.date_column import DateColumn
from docdater.corpus.reading.files import is_document_name
from docdater.corpus.reading.formats import Row, TableContext
from docdater.corpus.reading.header import known_names
from docdater.corpus.reading.lookahead import after_a_look
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.row_dates import Cells, RowDates
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError

HEADER_WITHIN = 30

_LIKE_A_DATE = re.compile(
    rf"(?:[\d\W]|{MONTH}|ca?\.){{0,12}}(?<!\d)(?:1\d|20)\d\d(?!\d)[\d\W]{{0,20}}", re.IGNORECASE
)


@dataclass(slots=True)
class Record:
    """One row. A role that the table has no column for is empty."""

    source: str
    table: "Table"
    number: int
    id: str
    date_cells: Cells
    text: str
    file: str
    group: str | None
    extra: dict[str, str]
    dating: RowDates
    date_names: tuple[str, ...] = ()
    inferred: bool = False
    by_model: bool = False
    fault: str = ""
    """Why the cells cannot be trusted to lie under their column names."""

    @property
    def dates(self) -> tuple[str, ...]:
        """Its cells in the first of ``Columns.dates`` that is not empty."""
        return next(filter(any, self.date_cells), ())

    @property
    def is_decided(self) -> bool:
        kinds = (source.kind for source in self.table.columns.dates)
        return next(kinds, None) == "decided" and any(map(any, self.date_cells[:1]))

    @property
    def date_column(self) -> DateColumn:
        return self.dating.main

    def check(self) -> None:
        if self.fault:
            raise InputError(f"{self.source}: {self.fault}")

    def date(self) -> Interval:
        date = self.dating.read(self.date_cells, self.source)
        is_inferred = (self.inferred or self.by_model) and not date.undated
        return replace(date, inferred=True) if is_inferred else date


class Table:
    """The header is found at once; the records can be iterated one time."""

    def __init__(
        self,
        path: Path,
        options: ReadOptions,
        problems: Problems,
        optional: frozenset[str],
        is_inventory: bool = False,
    ) -> None:
        self.path = path
        self.context = context = TableContext(
            known_names=partial(known_names, options=options),
            notify=lambda message: problems.notify(f"{path}: {message}"),
            reject=lambda number, problem: problems.add(f"{path}, row {number}: {problem}"),
            encoding=options.encoding,
        )
        rows = read_rows(path, context)
        head = list(islice(rows, HEADER_WITHIN))
        if is_inventory and _is_list_of_labels(head, context):
            labels = _labels_as_rows(path, context)
            head, rows = labels[:HEADER_WITHIN], iter(labels[HEADER_WITHIN:])
        if "date" in optional:
            optional |= {"start", "end"}
        with located(str(path)):
            start = _header_position(head, context)
            self.header, below = head[start], head[start + 1 :]
            self._header = self.header.cells
            self.columns = _by_their_look(find_columns(self._header, options, optional), below)
        # Tables pasted together, or printed by the page, repeat their header.
        self._rows = (row for row in chain(below, rows) if row.cells != self._header)
        self._dates = RowDates(self.columns.dates, options, problems.notify)
        self.is_delimited = formats.TABLES[path.suffix.lower()] == "delimited"

    def __iter__(self) -> Iterator[Record]:
        for row in self._rows:
            record = self._record(row)
            if not record.fault and self._dates.observe(record.date_cells, row.number):
                yield from self._settled(chain([row], self._rows))
            else:
                yield record

    def _settled(self, rest: Iterator[Row]) -> Iterator[Record]:
        """From the first ambiguous date on, the rows wait until all have had their say."""
        rows = after_a_look(rest, self._observe)
        first = next(rows)
        self._dates.settle()
        return map(self._record, chain([first], rows))

    def _observe(self, row: Row) -> None:
        if not self._fault(row.cells):
            self._dates.observe(self._dates.cells(row.cells), row.number)

    def _record(self, row: Row) -> Record:
        columns, cell = self.columns, partial(_cell, row)
        decided, _, decided_by, _ = columns.decided
        date_cells = self._dates.cells(row.cells)
        if cell(decided).strip():
            by_model = is_models(cell(decided_by))
        else:
            wordings = " ".join(chain.from_iterable(date_cells))
            by_model = is_models(cell(columns.resp)) or is_worded_as_models(wordings)
        return Record(
            source=f"{self.path}, row {row.number}",
            table=self,
            number=row.number,
            id=unguarded(cell(columns.id).strip()),
            date_cells=date_cells,
            text="\n".join(map(cell, columns.texts(len(row.cells)))),
            file=unguarded(cell(columns.file).strip()),
            group=cell(columns.group).strip() or None,
            extra={name: cell(position) for name, position in columns.others.items()},
            dating=self._dates,
            date_names=columns.date_names,
            inferred=cell(columns.inferred).strip().lower() in ("true", "yes", "1"),
            by_model=by_model,
            fault=self._fault(row.cells),
        )

    def _fault(self, cells: list[str]) -> str:
        width = len(self._header)
        if not self.is_delimited:
            return ""
        if any(cell.strip() for cell in cells[width:]) and not self.columns.is_tropy:
            return (
                f"it has {len(cells)} cells under {width} column names; "
                'enclose in " each cell that holds the separator'
            )
        if len(cells) == 1 < width and self.columns.text not in (None, 0):
            return (
                f"it has one cell under {width} column names; delete it if it is a remark, "
                'or enclose in " the cell that runs over several lines'
            )
        return ""


def _is_list_of_labels(head: list[Row], context: TableContext) -> bool:
    """DaDoEval's tables have no header: each row is a name and its labels."""
    if not head or any(context.known_names(row.cells) for row in head):
        return False
    from docdater.corpus.reading.submission import is_distinctive

    return any(map(is_distinctive, head[0].cells[1:]))


def _labels_as_rows(path: Path, context: TableContext) -> list[Row]:
    # That module loads NumPy, which no other table needs.
    from docdater.corpus.reading.submission import as_inventory

    return as_inventory(path, context)


def _header_position(head: list[Row], context: TableContext) -> int:
    """Titles and remarks may stand above the header, which names more columns than they do."""
    if not head:
        raise InputError("it is empty; give a table with a header and a row for each document")
    if head[0].number == 0:
        return 0
    merits = [context.known_names(row.cells) for row in head]
    if not any(merits):
        raise InputError(
            f"no header names a column such as id, date, text or file (the first row is "
            f"{some_of(head[0].cells)}); add one, or name the columns with --id-column, "
            "--date-column and --text-column"
        )
    best = [position for position, merit in enumerate(merits) if merit == max(merits)]
    # A one-word title such as "Transcription" is narrower than the header below it.
    return next((p for p in best if sum(map(bool, head[p].cells)) > 1), best[0])


def _by_their_look(columns: Columns, rows: list[Row]) -> Columns:
    """Recognise file names and dates, under whichever name their column goes."""

    def mostly(position: int | None, fits: Callable[[str], object]) -> bool:
        cells = [cell for row in rows if (cell := _cell(row, position).strip())]
        return 2 * len(list(filter(fits, cells))) > len(cells)

    names_files = partial(mostly, fits=is_document_name)
    dated = (p for p in range(len(columns.names)) if mostly(p, _LIKE_A_DATE.fullmatch))
    columns = replace(columns, like_dates=frozenset(dated))
    if names_files(columns.text):
        key = columns.text if columns.id is None else columns.id
        return replace(columns, id=key, text=None, file=columns.text)
    if columns.text is None and columns.file is None:
        file = next(filter(names_files, [columns.id, *range(len(columns.names))]), None)
        return replace(columns, id=file if columns.id is None else columns.id, file=file)
    return columns


def _cell(row: Row, position: int | None) -> str:
    return "" if position is None or position >= len(row.cells) else row.cells[position]
