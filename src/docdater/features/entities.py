"""Named entities of each sentence, by way of the cache."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from docdater.cluster import current_cluster, usable_cores
from docdater.errors import ClusterError, DownloadError
from docdater.features.spacy_models import default_model, model_folder
from docdater.options import Settings
from docdater.progress import progress
from docdater.storage import Cache, Entries, folder_fingerprint, in_chunks

_SENTENCES_A_COMMIT = 1000
_CHARACTERS_WORTH_WORKERS = 2_000_000
"""Below this, starting processes and loading the model in each costs more than it saves."""
_UNNEEDED = ("tagger", "morphologizer", "parser", "senter", "attribute_ruler", "lemmatizer")

EntityForm = Literal["text", "text_and_type", "type"]


class EntitySettings(Settings):
    model: str | None = None
    """A spaCy model's name or folder; by default, the language's."""
    form: EntityForm = "text"


class Entity(NamedTuple):
    text: str
    type: str

    def term(self, form: EntityForm) -> str:
        """What stands for this entity in the bag."""
        if form == "text_and_type":
            return f"{self.text}|{self.type}"
        return self.text if form == "text" else self.type


class Recogniser:
    """Loads spaCy only when a sentence is missing from the cache."""

    def __init__(self, settings: EntitySettings, language: str) -> None:
        name = settings.model or default_model(language)
        self.folder = model_folder(name)
        pinned = str(self.folder) if Path(name).expanduser().is_dir() else name
        self.pinned = settings.model_copy(update={"model": pinned})
        self.revision = folder_fingerprint(self.folder)
        self._cache = Cache("entities", {"revision": self.revision, "unit": "sentence"})

    def find(self, sentences: Sequence[str]) -> list[list[Entity]]:
        stored = dict(self._cache.fill(list(sentences), self._compute))
        return [[Entity(*pair) for pair in json.loads(stored[sentence])] for sentence in sentences]

    def _compute(self, sentences: list[str]) -> Iterator[Entries]:
        chunks = in_chunks(sentences, _SENTENCES_A_COMMIT)
        if cluster := current_cluster():
            model = cluster.install(self.revision, partial(_twin, self.pinned, self.revision))
            results = cluster.map(_recognise, model, chunks)
        else:
            large = sum(map(len, sentences)) > _CHARACTERS_WORTH_WORKERS
            results = self._in_processes(chunks, min(usable_cores(), 8) if large else 1)
        with progress("Entities", len(sentences), "sentences") as bar:
            for entries in results:
                bar.update(len(entries))
                yield entries

    def _in_processes(self, chunks: Iterable[list[str]], count: int) -> Iterator[Entries]:
        from joblib import Parallel, delayed, parallel_config

        jobs = (delayed(_recognise)((self.folder, self.revision), chunk) for chunk in chunks)
        with parallel_config("loky", idle_worker_timeout=5):
            yield from Parallel(count, return_as="generator")(jobs)


def _twin(pinned: EntitySettings, revision: str) -> tuple[Path, str]:
    """A worker's entities enter the caller's cache, so they must come from the same files."""
    own = Recogniser(pinned, language="")
    if own.revision != revision:
        raise ClusterError(f"Its spaCy model in {own.folder} differs. Install the same one there.")
    return own.folder, revision


def _recognise(model: tuple[Path, str], sentences: list[str]) -> Entries:
    read = _load(*model).pipe(sentences, batch_size=128)
    return [
        (sentence, json.dumps([(span.text, span.label_) for span in parsed.ents]).encode())
        for sentence, parsed in zip(sentences, read, strict=True)
    ]


@lru_cache(maxsize=1)
def _load(folder: Path, revision: str) -> Any:
    import spacy
    from thinc.api import Model, NumpyOps

    try:
        pipeline = spacy.load(folder, exclude=_UNNEEDED)
    except (OSError, ValueError) as error:
        raise DownloadError(f"Cannot load the spaCy model in {folder}: {error}") from error
    if "tok2vec" in pipeline.pipe_names and not pipeline.get_pipe("tok2vec").listening_components:
        pipeline.disable_pipe("tok2vec")
    # NumPy's BLAS multiplies these matrices much faster than the BLIS that spaCy brings along.
    operations = NumpyOps(use_blis=False)
    for _, component in pipeline.pipeline:
        if isinstance(network := getattr(component, "model", None), Model):
            for layer in network.walk():
                layer.ops = operations
    return pipeline
