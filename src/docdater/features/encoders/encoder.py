"""Embeddings by way of the cache."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from docdater.cluster import current_cluster
from docdater.errors import ClusterError
from docdater.features.encoders import int8
from docdater.features.encoders.floating import TorchBackend, best_device
from docdater.features.encoders.saved_model import SavedModelBackend, is_saved_model
from docdater.features.encoders.source import EncoderSettings, modules_of, pin_encoder
from docdater.features.encoders.use_port import USE_PORT, UsePortBackend
from docdater.progress import progress
from docdater.storage import Cache, Entries, fingerprint, in_chunks

_SENTENCES_A_COMMIT = 2048
"""Enough to sort into even batches, and about half a minute's work to lose."""


class Encoder:
    """Loads its model only when a sentence is missing from the cache."""

    def __init__(self, settings: EncoderSettings) -> None:
        self.pinned = pin_encoder(settings)
        self.device = "cpu"
        if settings.precision != "int8":
            cluster = current_cluster()
            self.device = cluster.ask(best_device) if cluster else best_device()
        self.precision: str = settings.precision
        is_use = self.pinned.model == USE_PORT or is_saved_model(self.pinned.model)
        modules = [] if is_use else modules_of(self.pinned)
        # Only a transformer has products that gain from fewer bits.
        if modules[:1] != ["Transformer"]:
            self.precision = "float32"
        elif settings.precision == "auto":
            self.precision = "int8" if self.device == "cpu" else "float16"
        method = int8.METHOD if self.precision == "int8" else self.precision
        self.maker = {
            "model": self.pinned.model,
            "revision": self.pinned.revision,
            "modules": " ".join(modules),
            "method": method,
        }
        self._cache = Cache("embeddings", self.maker)

    @property
    def used(self) -> dict[str, str | None]:
        """Its settings, with nothing left to choose."""
        return self.pinned.model_dump() | {"precision": self.precision}

    @cached_property
    def backend(self) -> int8.Int8Backend | TorchBackend | SavedModelBackend | UsePortBackend:
        if self.pinned.model == USE_PORT:
            return UsePortBackend()
        if is_saved_model(self.pinned.model):
            return SavedModelBackend(self.pinned.model)
        if self.precision == "int8":
            return int8.Int8Backend.load(self.pinned)
        return TorchBackend(self.pinned, self.device, half=self.precision == "float16")

    def embed(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """One row for each sentence."""
        places: dict[str, list[int]] = {}
        for row, sentence in enumerate(sentences):
            places.setdefault(sentence, []).append(row)
        vectors = np.empty((0, 0), dtype=np.float32)
        for sentence, stored in self._cache.fill(list(places), self._compute):
            vector = np.frombuffer(stored, dtype="<f4")
            if not vectors.size:
                vectors = np.empty((len(sentences), len(vector)), dtype=np.float32)
            vectors[places[sentence]] = vector
        return vectors

    def _compute(self, sentences: list[str]) -> Iterator[Entries]:
        chunks = in_chunks(sentences, _SENTENCES_A_COMMIT)
        if cluster := current_cluster():
            model = cluster.install(fingerprint(self.maker), self._loader())
            with progress("Embedding", len(sentences), "sentences") as bar:
                for entries in cluster.map(Encoder._entries, model, chunks):
                    bar.update(len(entries))
                    yield entries
        else:
            _ = self.backend  # Loaded first, so that the bar's estimate leaves it out.
            with progress("Embedding", len(sentences), "sentences") as bar:
                yield from (self._entries(chunk, bar.update) for chunk in chunks)

    def _entries(
        self, sentences: list[str], advance: Callable[[int], object] = lambda count: None
    ) -> Entries:
        entries = []
        for rows, vectors in self.backend.batches(sentences):
            for row, vector in zip(rows, vectors.astype("<f4"), strict=True):
                entries.append((sentences[row], vector.tobytes()))
            advance(len(rows))
        return entries

    def _loader(self) -> Callable[[], "Encoder"]:
        precision = "auto" if self.precision == "float16" else self.precision
        return partial(_twin, self.pinned.model_copy(update={"precision": precision}), self.maker)


def _twin(settings: EncoderSettings, maker: dict[str, str | None]) -> Encoder:
    """A worker's vectors enter the caller's cache, so they must be made in the same way."""
    encoder = Encoder(settings)
    if encoder.maker != maker:
        raise ClusterError(
            f"It would embed as {encoder.maker}, not as {maker}. If only some workers have a "
            "GPU, set the encoder's precision to int8 or float32."
        )
    return encoder
