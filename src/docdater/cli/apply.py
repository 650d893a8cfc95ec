"""The command that writes decisions back."""

import logging
import os
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from docdater.cli.arguments import PATH, Source, reads_collection
from docdater.corpus.collection import ReadOptions
from docdater.corpus.problems import counted

logger = logging.getLogger(__name__)


@click.command()
@click.argument("decisions", type=PATH)
@reads_collection
@click.option("--out", required=True, type=PATH, metavar="FOLDER", help="A new folder for them.")
@click.option(
    "--schema", type=PATH, metavar="FILE", help="A .rng or .xsd that the copies must keep to."
)
@click.option("--relabel", is_flag=True, help="Rewrite the date's wording in a TEI header, too.")
@click.option(
    "--native-columns", is_flag=True, help="Fill AtoM's or ArchivesSpace's own date columns, too."
)
def apply(
    decisions: Path,
    source: Source,
    out: Path,
    schema: Path | None,
    relabel: bool,
    native_columns: bool,
) -> None:
    """Write copies of the input that hold the decided dates.

    DECISIONS is a table with id and date, and perhaps cert, resp and note.
    """
    from docdater.corpus.writing import apply_decisions, read_decisions

    applied = apply_decisions(
        read_decisions(decisions, source.options.encoding),
        source.inputs,
        source.labels,
        out,
        source.options,
        schema=schema,
        relabel=relabel,
        native_columns=native_columns,
    )
    copies = [*map(str, applied.inputs)]
    copies += (word for path in applied.inventories for word in ("--labels", str(path)))
    copies += _flags(replace(source.options, ignore_inferred=False))
    logger.info(
        "Wrote %s into %s. The copies are read as: %s",
        counted(applied.decisions, "decision"),
        counted(len(applied.changed), "file"),
        subprocess.list2cmdline(copies) if os.name == "nt" else shlex.join(copies),
    )


def _flags(options: ReadOptions) -> Iterator[str]:
    """Those that give these options."""
    for parameter in apply.params:
        name = parameter.name or ""
        value = vars(options).get(name)
        if value is True:
            yield parameter.opts[0]
        elif value != vars(ReadOptions()).get(name):
            for one in value if isinstance(value, tuple) else [value]:
                yield from (parameter.opts[0], str(one))
