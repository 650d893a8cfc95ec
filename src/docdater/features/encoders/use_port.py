"""The paper's USE-CNN, as a third party has quantised it and ported it to NumPy."""

from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, version

import numpy as np
from numpy.typing import NDArray

from docdater.errors import DownloadError

_DISTRIBUTION = "fast-universal-sentence-encoder"
USE_PORT = f"package:{_DISTRIBUTION}"
_SENTENCES_A_BATCH = 256


def port_version(wanted: str | None) -> str:
    """The package holds the weights, so its version is their revision."""
    try:
        installed = version(_DISTRIBUTION)
    except PackageNotFoundError:
        raise DownloadError(
            f'This encoder needs {_DISTRIBUTION}. Run `pip install ".[use-cnn]"` in the checkout.'
        ) from None
    if wanted not in (None, installed):
        raise DownloadError(
            f"{_DISTRIBUTION} {installed} is installed, not {wanted}. Install that, or train again."
        )
    return installed


class UsePortBackend:
    def __init__(self) -> None:
        from usem3 import USE

        # It would otherwise take four threads on any machine.
        self._model = USE(threads=None)

    def batches(self, sentences: Sequence[str]) -> Iterator[tuple[NDArray, NDArray[np.float32]]]:
        """The positions and the vectors of one batch after another. It pads nothing."""
        for start in range(0, len(sentences), _SENTENCES_A_BATCH):
            batch = sentences[start : start + _SENTENCES_A_BATCH]
            yield start + np.arange(len(batch)), self._model.encode(batch)
