"""The tuned CPU path: ONNX Runtime in int8, one single-threaded worker for each core."""

import json
import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from docdater.cluster import usable_cores
from docdater.errors import SettingsError
from docdater.features.encoders import quantise
from docdater.features.encoders.batching import length_batches
from docdater.features.encoders.outliers import fragile_weights
from docdater.features.encoders.source import EncoderSettings, load_stock
from docdater.storage import cached_folder, fingerprint

logger = logging.getLogger(__name__)

METHOD = "int8, pair-limited weights, 2"
"""Part of every cache key. Change it along with anything that changes the vectors."""
_TOKENS_A_BATCH = 256
_LEAST_COSINE = 0.95
_PROBES = ["The Council met in Vienna.", "Caro amico, ti scrivo da Trento dopo un lungo viaggio."]


class Int8Backend:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._text = json.loads((folder / quantise.TEXT_SETTINGS).read_text())
        self._tokenizer = Tokenizer.from_file(str(folder / quantise.TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._text["max_tokens"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / quantise.GRAPH, options, providers=["CPUExecutionProvider"]
        )

    @classmethod
    def load(cls, pinned: EncoderSettings) -> "Int8Backend":
        name = fingerprint(pinned.model, pinned.revision, METHOD)
        return cls(cached_folder("encoders", name, partial(_convert, pinned)))

    def batches(self, sentences: Sequence[str]) -> Iterator[tuple[NDArray, NDArray[np.float32]]]:
        """The positions and the vectors of one batch after another."""
        prompted = [self._text["prompt"] + sentence for sentence in sentences]
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(prompted)]
        batches = length_batches([len(ids) for ids in tokens], _TOKENS_A_BATCH)
        with ThreadPoolExecutor(usable_cores()) as workers:
            vectors = workers.map(lambda rows: self._run([tokens[row] for row in rows]), batches)
            try:
                yield from zip(batches, vectors, strict=True)
            finally:
                workers.shutdown(cancel_futures=True)

    def _run(self, tokens: list[list[int]]) -> NDArray[np.float32]:
        lengths = np.array([len(ids) for ids in tokens])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.full(mask.shape, self._text["pad"], dtype=np.int64)
        padded[mask] = np.concatenate(tokens)
        feed = {"input_ids": padded, "attention_mask": mask.astype(np.int64)}
        return self._session.run(None, feed)[0]


def _convert(pinned: EncoderSettings, folder: Path) -> None:
    """Export, and refuse a graph that does not answer as the model does."""
    logger.info("Converting %s to int8; this happens once.", pinned.model)
    stock, name = load_stock(pinned), pinned.model
    remedy = "Run it with --params embedding.precision=float32."
    expected = stock.encode(_PROBES, normalize_embeddings=True, show_progress_bar=False)
    try:
        quantise.export_int8(stock, folder, fragile_weights(stock, _PROBES))
        batches = list(Int8Backend(folder).batches(_PROBES))
    except OSError:
        raise
    except Exception as error:  # An unusual architecture can fail anywhere in the exporter.
        raise SettingsError(f"The encoder {name} cannot be converted to int8. {remedy}") from error
    cosine = min(
        ((vectors * expected[rows]).sum(axis=1) / np.linalg.norm(vectors, axis=1)).min()
        for rows, vectors in batches
    )
    if not cosine >= _LEAST_COSINE:
        raise SettingsError(
            f"In int8 the encoder {name} keeps a cosine of {cosine:.2f} to its own vectors, "
            f"below {_LEAST_COSINE}. {remedy}"
        )
