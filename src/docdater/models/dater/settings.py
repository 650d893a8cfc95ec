"""The options of ``dater``, and every number that prediction reads and training does not learn.

A model saves those numbers by name, so new defaults here never change an old model's answers.
docs/dater.md has the equations in which they stand.
"""

from typing import NamedTuple, Self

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


class Emphasis(NamedTuple):
    share: float
    """The block's part in the likeness of two documents."""
    rarity: float
    """The power of the inverse document frequency."""
    commonest: int | None = None
    """A term that more training documents hold is left out."""


Ramp = tuple[float, float]
"""Two values, between which a share passes from one to zero."""


class Hyperparameters(Settings):
    masks_dateline: bool = True
    """A text's own date is evidence of another kind, which an undated text lacks."""
    character_lengths: tuple[int, ...] = (3, 4, 5)
    end_tokens: tuple[int, int] = (6, 8)
    """The tokens of a text's opening, and of its close."""
    # Common words tell the date within a genre, but across genres they mostly tell the genre. So
    # the topical view leans on rare terms (names, titles, events), and serves unfamiliar documents.
    views: dict[str, dict[str, Emphasis]] = {  # noqa: RUF012
        "full": {
            "words": Emphasis(0.7, 2),
            "capitalised": Emphasis(0.3, 2),
            "pairs": Emphasis(1.5, 1),
            "characters": Emphasis(1, 2),
            "end_words": Emphasis(0.07, 1),
            "end_pairs": Emphasis(0.08, 1),
            "entities": Emphasis(0.5, 1),
            "embeddings": Emphasis(0.5, 0),
        },
        "topical": {
            "words": Emphasis(0.5, 3, 300),
            "capitalised": Emphasis(0.5, 3, 300),
            "characters": Emphasis(1, 3, 300),
            "entities": Emphasis(0.5, 2),
        },
        "network": {
            "words": Emphasis(0.5, 0),
            "capitalised": Emphasis(0.5, 0),
            "pairs": Emphasis(1, 0),
            "characters": Emphasis(2, 0),
        },
    }

    year_widths: tuple[float, ...] = (1, 3, 8, 24, 72)
    """Of the Gaussians that smooth the scores."""
    length_knots: tuple[float, ...] = (10, 100, 1000)
    """The lengths, in tokens, at which each layer has a weight of its own."""
    mention_spans: tuple[int, ...] = (1, 2, 6)
    mention_decay: float = 4

    odd: float = 2.5
    """The oddness, in standard deviations, at which a text is as likely of a new genre as not."""
    odd_slope: float = 3
    odd_sharpness: float = 0.8
    odd_warning: float = 3.5
    short: Ramp = (30, 60)
    """In percentiles of the training documents' lengths."""
    weak: Ramp = (20, 50)
    """In percentiles of the strength of their scores."""
    cautious_prior: float = 0.75
    """The power to which the cautious calibration raises the prior."""
    foreign: Ramp = (0.45, 0.65)
    """In parts of the usual share of known words."""
    few_tokens: int = 10
    unseen_documents: float = 4
    """However many documents agree, this many more might have been dated anywhere."""
    rarest_class: float = 0.3
    """No class is favoured as if it held less than this part of an even share."""

    adapt_least: int = 20
    adapt_centring: float = 0.7
    adapt_penalty: float = 1
    adapt_lending: float = 0.5
    """The weight of a document's scores as the rest of the batch predicts them..."""
    adapt_teaching: float = 1.5
    """...and of its first answer, predicted likewise."""
    adapt_prior: float = 1
    """The power to which the batch's own spread over the years is raised."""
    adapt_era: float = 1 / 12
    """The part of the timeline by which that spread is smoothed."""
    adapt_enough: int = 500
    """A smaller batch teaches less, and its spread counts less."""
    adapt_sharpness: float = 0.7
    """Borrowed scores repeat much of a document's own, so together they deserve less confidence."""
    adapt_parts: int = 5
    """Crowding is the batch's share in the fullest of this many parts of the timeline."""
    adapt_warning: float = 0.42
    adapt_fading: Ramp = (0.5, 0.7)

    @property
    def unreadable(self) -> float:
        """Below this part of the usual share of known words, a text is warned of."""
        return sum(self.foreign) / 2


LENDING_ALONE = {
    "adapt_lending": 1,
    "adapt_teaching": 0,
    "adapt_prior": 0,
    "adapt_era": 1,
    "adapt_enough": 1,
}
"""How the models of formats 1 and 2 adapt."""
