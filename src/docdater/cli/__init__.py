"""The ``docdater`` command. Each subcommand imports what it needs, so that it starts quickly."""

import errno
import gc
import io
import os
import sys
from typing import Any

import click

from docdater import __version__
from docdater.cli import app, apply, dating, inspect, tools
from docdater.console import explain, show_messages


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument."""
    closed = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in closed and not error.filename


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if _is_closed_pipe(error):
                # click ends quietly on this one.
                raise BrokenPipeError(errno.EPIPE, "the reader has gone") from None
            if message := explain(error):
                raise click.ClickException(message) from None
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Commands,
    commands=[
        *(app.app, dating.date, inspect.inspect, dating.train, dating.predict, dating.score),
        *(apply.apply, tools.run, tools.sample, tools.schnitzler, tools.cache),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="docdater")
def main() -> None:
    """Learn from the dated part of a collection, and say when the rest was written."""
    show_messages()
    # Answers are millions of small objects without cycles, which each collection would visit.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


cli = click.Group("docdater")
"""Kedro adds this group of a project's ``cli`` module to its own commands, and fails without."""
