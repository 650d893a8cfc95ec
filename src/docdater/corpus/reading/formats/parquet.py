"""Parquet, read a few rows at a time."""

from collections.abc import Iterator
from pathlib import Path

from pyarrow.parquet import ParquetFile

from docdater.corpus.reading.formats import Row, TableContext, damaged_as_error
from docdater.corpus.reading.formats.cells import cell_text


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    with path.open("rb") as file, damaged_as_error("Parquet"):
        # Without a buffer size, a whole row group is held in memory.
        table = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        yield Row(0, table.schema_arrow.names)
        records = (
            record
            for batch in table.iter_batches(batch_size=256, use_threads=False)
            for record in zip(*(column.to_pylist() for column in batch.columns), strict=True)
        )
        for number, record in enumerate(records, 1):
            yield Row(number, [cell_text(value) for value in record])
