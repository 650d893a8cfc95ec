"""Commands for the pipelines, the practice data and the cache."""

import os
import shutil
from pathlib import Path
from typing import Any

import click

from docdater.cli.arguments import PATH, SCHEDULER, assignments
from docdater.errors import SettingsError


@click.command()
@click.option("--pipeline", "--pipelines", "names", default="final", metavar="NAME[,NAME]")
@click.option("--env", metavar="NAME|FOLDER", help="dadoeval, schnitzler, or a folder of YAML.")
@click.option("--params", multiple=True, callback=assignments, metavar="NAME=VALUE,...")
@SCHEDULER
def run(names: str, env: str | None, params: dict[str, Any], scheduler: str | None) -> None:
    """Run the pipelines, with data/ and mlflow.db in the current folder."""
    from docdater.storage import conf_folder

    source = conf_folder()
    # Kedro sets up logging as it is imported.
    os.environ.setdefault("KEDRO_LOGGING_CONFIG", str(source / "logging.yml"))
    from kedro.framework.project import configure_project, pipelines
    from kedro.framework.session import KedroSession

    configure_project("docdater")
    chosen = [name.strip() for name in names.split(",")]
    if unknown := [name for name in chosen if name not in pipelines]:
        known = ", ".join(name for name in pipelines if name != "__default__")
        raise SettingsError(f"There is no pipeline '{unknown[0]}'. Choose from {known}.")
    packaged = sorted(folder.name for folder in source.iterdir() if folder.is_dir())
    if env and env not in packaged:
        if not Path(env).is_dir():
            raise SettingsError(f"--env {env} is neither a folder nor one of {packaged}.")
        env = str(Path(env).resolve())
    if scheduler:
        params["scheduler"] = scheduler
    session = KedroSession.create(Path.cwd(), env=env, runtime_params=params)
    with session:
        session.run(pipeline_names=chosen)


@click.command()
@click.argument("folder", type=PATH)
def sample(folder: Path) -> None:
    """Write a folder of texts and an inventory to practise on."""
    from docdater.corpus.published.sample import write_sample

    write_sample(folder)
    click.echo(f"Wrote texts/, inventory.csv and truth.csv in {folder}.")


@click.command()
@click.argument("diary", type=PATH)
@click.argument("letters", type=PATH)
@click.option("--out", required=True, type=PATH, metavar="FOLDER")
def schnitzler(diary: Path, letters: Path, out: Path) -> None:
    """Build the four Schnitzler tables from copies of the two editions."""
    from docdater.corpus.published.schnitzler_editions import build_tables

    for path in build_tables(diary, letters, out):
        click.echo(f"Wrote {path}.")


@click.command()
@click.option("--clear", is_flag=True, help="Delete it all; it is made again when needed.")
def cache(clear: bool) -> None:
    """Show the cache's place and size, or clear it."""
    from docdater.storage import CACHE_PARTS, cache_folder

    click.echo(cache_folder())
    # Only our own subfolders: DOCDATER_CACHE may name a folder that holds other things.
    for part in (cache_folder() / name for name in CACHE_PARTS):
        size = sum(file.stat().st_size for file in part.rglob("*") if file.is_file())
        click.echo(f"  {part.name:<12}{size / 1e6:>10,.1f} MB{', cleared' if clear else ''}")
        if clear and part.exists():
            shutil.rmtree(part)
