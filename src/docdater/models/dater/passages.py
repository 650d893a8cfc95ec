"""Short passages cut from the training documents, which teach how far to trust a short text."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from docdater.models.base import Inputs

PASSAGES = 1500
PASSAGE_CHARACTERS = (30, 2500)

Sentences = TypeVar("Sentences", Sequence[Sequence[str]], NDArray[np.float32])


def with_passages(inputs: Inputs, rng: np.random.Generator) -> tuple[Inputs, NDArray[np.int64]]:
    """The documents and then passages of some, with the document that each is or is cut from."""
    documents = np.arange(len(inputs))
    drawn = rng.choice(documents, min(PASSAGES, 3 * len(documents)))
    shortest, longest = np.log(PASSAGE_CHARACTERS)
    wanted = np.exp(rng.uniform(shortest, longest, len(drawn)))
    parts = wanted / np.array([max(len(inputs.texts[row]), 1) for row in drawn])
    drawn, parts = drawn[parts < 0.7], parts[parts < 0.7]
    starts = rng.uniform(0, 1 - parts)
    cuts = [
        *((row, 0.0, 1.0) for row in documents.tolist()),
        *zip(drawn.tolist(), starts, starts + parts, strict=True),
    ]
    texts, embeddings, entities = inputs.texts, inputs.embeddings, inputs.entities
    cut = Inputs(
        [_passage(texts[row], a, b) for row, a, b in cuts],
        None if embeddings is None else [_sentences(embeddings[row], a, b) for row, a, b in cuts],
        None if entities is None else [_sentences(entities[row], a, b) for row, a, b in cuts],
    )
    return cut, np.concatenate([documents, drawn])


def _passage(text: str, start: float, end: float) -> str:
    passage = text[int(start * len(text)) : int(end * len(text))]
    if start == 0:
        return passage
    # The cut leaves a broken word at either end.
    return " ".join(passage.split()[1:-1]) or passage


def _sentences(sentences: Sentences, start: float, end: float) -> Sentences:
    first = int(start * len(sentences))
    return sentences[first : max(int(end * len(sentences)), first + 1)]
