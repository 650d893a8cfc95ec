"""The settings of ``dater``."""

from typing import Self

from pydantic import Field, model_validator

from docdater.options import Settings


class DaterOptions(Settings):
    """What ``dater`` reads, and how it is fitted.

    Args:
        words: Whether to read words, marks of punctuation, and pairs of them.
        characters: Whether to read runs of three to five characters within a word.
        years: Whether to read the years that a text names.
        entities: Whether to read named entities, which needs spaCy.
        embeddings: Whether to read the mean sentence embedding, which needs an encoder.
        penalty: The ridge penalty of a document of median length.
        balance: How far the choice of a class favours rare ones: the power of the prior to
            divide by.
        folds: The folds on which it is calibrated.
        shard_size: The most documents in one matrix of document pairs. More are fitted by
            iteration.
    """

    words: bool = True
    characters: bool = True
    years: bool = True
    entities: bool = False
    embeddings: bool = False

    penalty: float = Field(default=0.2, ge=0.01)
    balance: float = Field(default=0.5, ge=0, le=1)
    folds: int = Field(default=10, ge=2, le=20)
    shard_size: int = Field(default=10_000, ge=20, le=20_000)

    @model_validator(mode="after")
    def _reads_something(self) -> Self:
        if not self.blocks:
            raise ValueError("turn on at least one of words, characters, entities and embeddings")
        return self

    @property
    def blocks(self) -> tuple[str, ...]:
        switches = {
            "words": self.words,
            "capitalised": self.words,
            "pairs": self.words,
            "end_words": self.words,
            "end_pairs": self.words,
            "characters": self.characters,
            "entities": self.entities,
            "embeddings": self.embeddings,
        }
        return tuple(block for block, on in switches.items() if on)
