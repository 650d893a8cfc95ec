"""Knowing a document that the model was trained on, so that it never confirms its own date."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

HELD_OUT = "the model was trained on this document, so this is its held-out answer, made without it"
NOT_HELD_OUT = "the model was trained on this document, so this answer may only repeat its date"
SUSPECT = "training found its date suspect"


@dataclass(frozen=True)
class KnownDocuments:
    keys: NDArray[np.uint64]
    """Of each training document's id and text together."""
    suspects: NDArray[np.int64]
    """Their rows, the most contradicted first."""
    classes: dict[str, NDArray[np.int64]]
    """The held-out answers of a model that does not keep its own, if it was cross-validated."""

    def row_of(self, id_: str, text: str) -> int | None:
        return self._rows.get(key_of(id_, text))

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}


def key_of(id_: str, text: str) -> int:
    content = " ".join([id_, "\0", *text.split()]).encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest())


def keys_of(ids: Sequence[str], texts: Sequence[str]) -> NDArray[np.uint64]:
    return np.array(list(map(key_of, ids, texts)), np.uint64)
