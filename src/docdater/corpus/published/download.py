"""Fetching the official DaDoEval files."""

import hashlib
import logging
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from pydantic import Field

from docdater.errors import DownloadError
from docdater.options import Settings
from docdater.storage import cached_folder, fingerprint

logger = logging.getLogger(__name__)


class DownloadSettings(Settings):
    url: str
    """A zip of a git repository at one commit."""
    blobs: dict[str, str] = Field(default_factory=dict)
    """Git's hash of files in it, by name. GitHub's zips differ in their bytes, the files do not."""


def download_corpus(settings: DownloadSettings) -> Path:
    """The unpacked folder, fetched on first use."""
    return cached_folder("corpora", fingerprint(settings.model_dump()), partial(_fetch, settings))


def _fetch(settings: DownloadSettings, folder: Path) -> None:
    logger.info("Downloading %s.", settings.url)
    try:
        _unpack(settings.url, folder)
        _check_blobs(folder, settings.blobs)
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise DownloadError(
            f"Cannot download {settings.url} ({error}). Get a copy another way, and name "
            "its folder with --params corpus_root=PATH."
        ) from error


def _unpack(url: str, folder: Path) -> None:
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        fetched = pooch.retrieve(url, None, path=scratch, downloader=pooch.HTTPDownloader())
        with zipfile.ZipFile(fetched) as archive:
            archive.extractall(folder)


def _check_blobs(folder: Path, blobs: dict[str, str]) -> None:
    for name, expected in blobs.items():
        path = next(folder.rglob(name), None)
        if path is None:
            raise ValueError(f"it lacks {name}")
        content = path.read_bytes()
        found = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
        if found != expected:
            raise ValueError(f"{name} has the git hash {found}, not {expected}")
