"""The command that opens the workbench."""

import logging
from pathlib import Path

import click

from docdater.cli.arguments import PATH

logger = logging.getLogger(__name__)


@click.command()
@click.argument("project", type=PATH, default="docdater-project")
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8765, or any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(project: Path, port: int | None, no_browser: bool) -> None:
    """Review and decide dates in the browser.

    PROJECT is the folder that keeps the work, by default docdater-project. It is made if need be.
    """
    from docdater.app.server import serve

    def announce(address: str) -> None:
        click.echo(address)
        logger.info("The project %s is open at that address. Ctrl+C closes it.", project)

    serve(project, port, not no_browser, announce)
