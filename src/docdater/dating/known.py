"""The documents that a model has indexed: how it knows them again, and what it keeps of them."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels
from docdater.corpus.document import Document
from docdater.dating.captions import principal_in
from docdater.lazy import cached_property
from docdater.models.base import Prediction

CHARACTERS_KEPT = 6000


@dataclass(frozen=True)
class KnownDocuments:
    """In the order of the index, which starts with those that the model was trained on."""

    keys: NDArray[np.uint64]
    """Of each one's id and text together."""
    trained: int
    suspects: NDArray[np.int64]
    """Their rows, the most contradicted first."""
    held_out: dict[str, NDArray[np.int64]]
    """The classes of a model that keeps no held-out answers itself, if it was cross-validated."""
    others: Prediction | None = None
    """What the model says of those that it was not trained on."""
    captions: list[list[str]] | None = None
    """The sender, the recipient and the number by which each is cited."""

    def row_of(self, id_: str, text: str) -> int | None:
        return self._rows.get(key_of(id_, text)) if len(self.keys) else None

    @cached_property
    def principal(self) -> str:
        return principal_in(self.captions or [])

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}


def key_of(id_: str, text: str) -> int:
    content = " ".join([id_, "\0", *text.split()]).encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest())


def in_order(documents: Iterable[Document]) -> list[Document]:
    """By their texts, so that no result depends on the order of the input or on numbered ids."""
    return sorted(
        documents, key=lambda one: (key_of("", one.text), sorted(one.extra.items()), one.id)
    )


class Reference(NamedTuple):
    id: str
    earliest: int
    latest: int
    text: str


Changes = Mapping[str, Reference | None]
"""By id. ``None`` takes one away."""


class References:
    """The openings of the dated documents. They are parsed only for a report."""

    def __init__(self, packed: bytes | str, changes: Changes | None = None) -> None:
        self._packed, self._changes = packed, dict(changes or {})

    @classmethod
    def of(cls, ids: Sequence[str], labels: Labels, texts: Sequence[str]) -> Self:
        rows = zip(ids, labels.tolist(), texts, strict=True)
        return cls(json.dumps([[id_, *label, text[:CHARACTERS_KEPT]] for id_, label, text in rows]))

    def changed(self, changes: Changes) -> "References":
        return References(self._packed, self._changes | dict(changes))

    @cached_property
    def documents(self) -> list[Reference]:
        saved = (Reference(*row) for row in json.loads(self._packed))
        kept = [one for one in saved if one.id not in self._changes]
        return kept + list(filter(None, self._changes.values()))

    @cached_property
    def openings(self) -> dict[str, str]:
        return {one.id: one.text for one in self.documents}
