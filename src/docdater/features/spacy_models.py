"""Finding a spaCy model: a folder, an installed package, or a copy fetched from conda-forge."""

import asyncio
import importlib.util
import logging
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from docdater.errors import DownloadError
from docdater.storage import cached_folder

logger = logging.getLogger(__name__)

_VERSION = "3.8"
_BY_LANGUAGE = {"it": "it_core_news_md", "de": "de_core_news_md", "en": "en_core_web_sm"}
_MULTILINGUAL = "xx_ent_wiki_sm"


def default_model(language: str) -> str:
    return _BY_LANGUAGE.get(language, _MULTILINGUAL)


def model_folder(name: str) -> Path:
    """The folder with the model's ``config.cfg``."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]+)+", name):
            raise DownloadError(f"The spaCy model '{name}' is neither a folder nor a model's name.")
        installed = importlib.util.find_spec(name)
        if installed and installed.origin:
            folder = Path(installed.origin).parent
        else:
            folder = cached_folder("spacy", f"{name}-{_VERSION}", partial(_fetch, name))
    for config in (folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))):
        if config.exists():
            return config.parent.resolve()
    raise DownloadError(f"{folder} holds no spaCy model: it has no config.cfg.")


def _fetch(name: str, folder: Path) -> None:
    logger.info("Fetching spaCy's %s from conda-forge.", name)
    # A thread of its own, because a notebook's thread already runs an event loop.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(asyncio.run, _download(name, Path(scratch))).result()
        except Exception as error:  # rattler's errors share no base class.
            raise DownloadError(
                f"Cannot fetch spaCy's {name} from conda-forge ({error}). Install it with "
                f"`python -m spacy download {name}`, or name a local folder with "
                "--params entity_extraction.model=PATH."
            ) from error
        (Path(scratch) / "package" / "site-packages" / name).rename(folder)


async def _download(name: str, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{name} {_VERSION}.*"
    found = await Gateway(scratch / "index").query(
        ["conda-forge"], ["noarch"], [wanted], recursive=False
    )
    records = [record for channel in found for record in channel]
    if not records:
        raise LookupError(f"there is no package {wanted}")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await download_and_extract(Client(), newest.url, scratch / "package", newest.sha256)
