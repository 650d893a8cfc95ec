"""A whole corpus, with its sets, as the configuration describes it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import Field

from docdater.chronology.timeline import Timeline
from docdater.corpus.collection import Document, ReadOptions, iter_documents
from docdater.corpus.documents import document_table, with_details
from docdater.corpus.problems import counted
from docdater.corpus.published.dadoeval import read_dadoeval
from docdater.corpus.published.download import DownloadSettings, download_corpus
from docdater.corpus.published.sotu import read_sotu
from docdater.corpus.reading.listing import InventoryPaths
from docdater.errors import InputError, SettingsError
from docdater.options import Settings

logger = logging.getLogger(__name__)

Screen = Callable[[Sequence[Document]], Sequence[str]]
"""Checks the training documents' other columns, and names those to keep."""


class SourceSettings(Settings):
    reader: Literal["sotu", "dadoeval", "files", "catalog"]
    download: DownloadSettings | None = None
    """Where to fetch the corpus when no ``corpus_root`` is given."""
    sets: dict[Literal["train", "cross_genre_dev", "same_genre", "cross_genre"], str] = Field(
        default_factory=dict
    )
    """For ``files``: each set's table, folder or zip, below ``corpus_root``.

    For ``catalog``: each set's entry in Kedro's catalog.
    """
    labels: str | list[str] | None = None
    """The inventory that dates them, or several, named as the sets are."""
    options: ReadOptions = ReadOptions()

    @property
    def inventories(self) -> list[str]:
        return list(filter(None, self.labels if isinstance(self.labels, list) else [self.labels]))


def read_corpus(
    settings: SourceSettings, root: Path | None, timeline: Timeline, screen: Screen | None = None
) -> pd.DataFrame:
    if screen and settings.reader != "files":
        screen([])
    if settings.reader == "sotu":
        if root:
            raise SettingsError(
                f"corpus_root is {root}, but the bundled corpus reads no folder. Add "
                "--env=dadoeval, --env=schnitzler or your own environment."
            )
        return read_sotu()
    if root is None and settings.download is None:
        raise SettingsError("Name the corpus's folder with --params corpus_root=PATH.")
    if root is None and settings.download:
        root = download_corpus(settings.download)
    root = Path(str(root)).expanduser()
    if not root.is_dir():
        raise InputError(f"corpus_root {root} is not a folder. Check the path.")
    if settings.reader == "dadoeval":
        return read_dadoeval(root, timeline)
    labels = [root / name for name in settings.inventories]
    paths = {str(name): root / path for name, path in settings.sets.items()}
    return read_sets(paths, labels, settings.options, screen)


def read_sets(
    paths: Mapping[str, Path],
    labels: InventoryPaths,
    options: ReadOptions,
    screen: Screen | None = None,
    notify: Callable[[str], None] = logger.info,
) -> pd.DataFrame:
    """The documents of each set, with their groups. Undated ones cannot be trained on."""
    read = [
        (name, document)
        for name, path in paths.items()
        for document in iter_documents([path], labels, options, notify)
    ]
    if undated := sum(name == "train" and one.date.undated for name, one in read):
        notify(f"{paths['train']}: left out {counted(undated, 'undated document')}.")
        read = [(name, one) for name, one in read if name != "train" or not one.date.undated]
    if guessed := sum(one.dated_by_model for _, one in read):
        notify(f"Left out {counted(guessed, 'document')} dated by a model.")
        read = [(name, one) for name, one in read if not one.dated_by_model]
    table = document_table((one.id, one.text, one.date, name, one.source) for name, one in read)
    kept = screen([one for name, one in read if name == "train"]) if screen else ()
    return with_details(table, [document for _, document in read], kept)
