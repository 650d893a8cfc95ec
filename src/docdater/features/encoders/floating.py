"""The torch path: float32 anywhere, or half precision on a GPU."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from docdater.features.encoders.batching import length_batches
from docdater.features.encoders.source import EncoderSettings, load_stock


def best_device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


class TorchBackend:
    def __init__(self, pinned: EncoderSettings, device: str, half: bool) -> None:
        stock = load_stock(pinned, device)
        self._model = stock.half() if half else stock.float()
        self._tokens_a_batch = 1024 if device == "cpu" else 16_384

    def batches(self, sentences: Sequence[str]) -> Iterator[tuple[NDArray, NDArray[np.float32]]]:
        """The positions and the vectors of one batch after another."""
        for rows in length_batches(self._lengths(sentences), self._tokens_a_batch):
            batch = [sentences[row] for row in rows]
            vectors = self._model.encode(batch, batch_size=len(batch), show_progress_bar=False)
            yield rows, vectors.astype(np.float32)

    def _lengths(self, sentences: Sequence[str]) -> list[int]:
        """In tokens for a transformer, and in words for a model that pads nothing."""
        tokenizer = self._model.tokenizer
        if not callable(tokenizer):
            return [len(sentence.split()) for sentence in sentences]
        tokens = tokenizer(list(sentences), truncation=True, max_length=self._model.max_seq_length)
        return list(map(len, tokens["input_ids"]))
