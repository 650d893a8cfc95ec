"""Parquet, whose other columns keep their types."""

from pathlib import Path

import pyarrow as pa
from pyarrow.parquet import read_table, write_table

from docdater.corpus.writing.tables import Changes
from docdater.errors import InputError


def write(changes: Changes, target: Path) -> None:
    table = read_table(changes.table.path)
    filled = (place for cells in (*changes.cells.values(), changes.new_names) for place in cells)
    for place in sorted(set(filled)):
        is_new = place in changes.new_names
        old = [None] * len(table) if is_new else table[place].cast(pa.string()).to_pylist()
        cells = [changes.cells.get(n, {}).get(place, cell) for n, cell in enumerate(old, 1)]
        column = changes.names[place], pa.array(cells, pa.string())
        table = table.append_column(*column) if is_new else table.set_column(place, *column)
    if changes.new_rows:
        rows = [{changes.names[p]: cell for p, cell in row.items()} for row in changes.new_rows]
        added = pa.Table.from_pylist(rows)
        try:
            added = added.cast(pa.schema(map(table.schema.field, added.column_names)))
        except pa.ArrowException as error:
            raise InputError(f"it cannot take a new row ({error}); add the row") from None
        table = pa.concat_tables([table, added], promote_options="default")
    write_table(table, target)
