"""A corpus whose sets are catalog entries, such as SQL queries."""

import json
import logging
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from docdater.corpus.reading.formats.cells import cell_text
from docdater.corpus.sources import Screen, SourceSettings, read_sets
from docdater.errors import InputError

logger = logging.getLogger(__name__)

CatalogTables = Mapping[str, Callable[[], Any]]
"""What loads each of the entries that ``ingestion.source`` names."""


def read_catalog_tables(
    settings: SourceSettings, tables: CatalogTables, screen: Screen
) -> pd.DataFrame:
    """They pass through the reader of files, so that columns and dates mean the same in both."""
    with TemporaryDirectory() as scratch:
        paths = {name: Path(scratch, f"{number}.jsonl") for number, name in enumerate(tables)}

        def by_entry(message: str) -> str:
            for name, path in paths.items():
                message = message.replace(os.fspath(path), f"the catalog's {name}")
            return message

        for name, load in tables.items():
            _write_lines(name, load(), paths[name])
        sets = {str(part): paths[name] for part, name in settings.sets.items()}
        labels = [paths[name] for name in settings.inventories]
        try:
            documents = read_sets(
                sets, labels, settings.options, screen, lambda said: logger.info(by_entry(said))
            )
        except InputError as error:
            raise InputError(by_entry(str(error))) from None
    return documents.assign(source=documents["source"].map(by_entry))


def _write_lines(name: str, table: Any, path: Path) -> None:
    if not isinstance(table, pd.DataFrame) or table.empty:
        found = "no rows" if isinstance(table, pd.DataFrame) else f"a {type(table).__name__}"
        raise InputError(
            f"The catalog's {name} loads {found}. Name an entry that loads a pandas table "
            "with a row for each document."
        )
    if any(table.index.names):
        table = table.reset_index()
    names = list(map(str, table.columns))
    with path.open("w", encoding="utf-8") as file:
        for row in table.astype(object).where(table.notna(), None).itertuples(index=False):
            file.write(json.dumps(dict(zip(names, map(cell_text, row), strict=True))) + "\n")
