"""The command that writes decisions back."""

import logging
import shlex
from pathlib import Path

import click

from docdater.cli.arguments import PATH, Source, reads_collection
from docdater.corpus.problems import counted

logger = logging.getLogger(__name__)


@click.command()
@click.argument("decisions", type=PATH)
@reads_collection
@click.option("--out", required=True, type=PATH, metavar="FOLDER", help="A new folder for them.")
def apply(decisions: Path, source: Source, out: Path) -> None:
    """Write copies of the input that hold the decided dates.

    DECISIONS is a table with id and date, and perhaps cert, resp and note.
    """
    from docdater.corpus.writing import apply_decisions, read_decisions

    read = read_decisions(decisions, source.options.encoding)
    applied = apply_decisions(read, source.inputs, source.labels, out, source.options)
    copies = [*applied.inputs, *(["--labels", applied.labels] if applied.labels else [])]
    logger.info(
        "Wrote %s into %s. The copies are read as: %s",
        counted(applied.decisions, "decision"),
        counted(len(applied.changed), "file"),
        shlex.join(map(str, copies)),
    )
