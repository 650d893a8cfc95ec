"""The network's architecture and training settings."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from docdater.chronology.timeline import TASKS
from docdater.options import Settings

Share = Annotated[float, Field(ge=0, lt=1)]


class HierarchicalOptions(Settings):
    """The shape of the network, and how it is trained.

    Args:
        sentences: What reads the sentence embeddings.
        entities: Whether to read the bag of entities.
        order: Which head sits on which dense layer; ``absent`` puts all on the shared input.
        tasks: Those that get a head.
        attention_heads: Of the transformer block.
        head_size: The dimensions of each of them.
        feed_forward: The units of that block's hidden layer.
        lstm_units: Of the LSTM, if it reads the sentences.
        width: The units of each dense layer.
        dropout: The share of units that a training step leaves out.
        sentence_dropout: The share of a piece's sentences that a training step leaves out.
        entity_dropout: The same for its entities.
        entity_min_documents: An entity of fewer training documents is not read.
        entity_vocabulary: The most entities that are read.
        entity_scale: The length of the bag of entities, which sets its weight against sentences.
        balance: The power of the training prior that the heads are relieved of learning.
        learning_rate: Of the optimiser.
        transformer_rate: The transformer block's share of it; at the full rate it overfits first.
        label_smoothing: The share of each label that is spread over all classes.
        averaging: Momentum of the moving average of the weights, which is validated and kept.
        batch_size: The pieces in one training step.
        max_epochs: The most passes over the training set.
        patience: The epochs without a gain on validation after which training stops.
    """

    sentences: Literal["transformer", "lstm", "none"] = "transformer"
    entities: bool = True
    order: Literal["forward", "backward", "absent"] = "forward"
    tasks: tuple[Literal["period", "five_years", "year"], ...] = TASKS  # type: ignore[assignment]
    attention_heads: PositiveInt = 128
    head_size: PositiveInt = 2
    feed_forward: PositiveInt = 256
    lstm_units: PositiveInt = 64
    width: PositiveInt = 256
    dropout: Share = 0.3
    sentence_dropout: Share = 0.5
    entity_dropout: Share = 0.3
    entity_min_documents: PositiveInt = 2
    entity_vocabulary: PositiveInt = 50_000
    entity_scale: PositiveFloat = 48.0
    balance: NonNegativeFloat = 1.0
    learning_rate: PositiveFloat = 1e-3
    transformer_rate: PositiveFloat = 0.1
    label_smoothing: Share = 0.1
    averaging: Share = 0.98
    batch_size: PositiveInt = 32
    max_epochs: PositiveInt = 15
    patience: PositiveInt = 4

    @model_validator(mode="after")
    def _reads_something(self) -> Self:
        if self.sentences == "none" and not self.entities:
            raise ValueError("the network needs sentences, entities or both")
        return self
