"""From raw text to what a model reads, the same way in training and in prediction."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from typing import Any, Self

from docdater.chronology.datelines import mask_dates
from docdater.dating.recipe import Recipe
from docdater.features.encoders.encoder import Encoder
from docdater.features.encoders.source import EncoderSettings, pin_encoder
from docdater.features.entities import Entity, EntityForm, EntitySettings, Recogniser
from docdater.features.sentences import SentenceSettings, SentenceSplitter
from docdater.format_1 import masking
from docdater.lazy import cached_property
from docdater.models.base import Inputs

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Featuriser:
    """The tokenizer, and the names of the pretrained parts. Unneeded ones are ``None``."""

    language: str
    masks_dates: bool = False
    splitter: SentenceSplitter | None = None
    encoder: EncoderSettings | None = None
    entities: EntitySettings | None = None
    entities_revision: str | None = None
    format_1_masking: bool = False

    @classmethod
    def fit(cls, texts: Sequence[str], recipe: Recipe) -> Self:
        parts: dict[str, Any] = {}
        if recipe.needs("embeddings"):
            parts["encoder"] = pin_encoder(recipe.encoder)
        if recipe.needs("entities"):
            recogniser = Recogniser(recipe.entities, recipe.language)
            parts |= {"entities": recogniser.pinned, "entities_revision": recogniser.revision}
        if parts:
            masked = list(map(cls(recipe.language, recipe.mask_dates).prepare, texts))
            parts["splitter"] = SentenceSplitter.fit(masked, recipe.language, SentenceSettings())
        return cls(recipe.language, recipe.mask_dates, **parts)

    def prepare(self, text: str) -> str:
        """The text as the model sees it; every character keeps its offset."""
        mask = masking.mask_dates if self.format_1_masking else mask_dates
        return mask(text) if self.masks_dates else text

    def inputs(self, texts: Sequence[str]) -> Inputs:
        texts = [self.prepare(text) for text in texts]
        if self.splitter is None:
            return Inputs(texts)
        split = [self.splitter.split(text) for text in texts]
        return sentence_inputs(texts, split, self._encoder, self._recogniser)

    def revisions(self) -> list[Any]:
        """What the names of its pretrained parts stand for on this machine."""
        encoder, recogniser = self._encoder, self._recogniser
        return [encoder and encoder.maker, recogniser and recogniser.revision]

    def used(self) -> dict[str, Any]:
        """The settings of its pretrained parts, with nothing left to choose."""
        return {
            "encoder": self._encoder and self._encoder.used,
            "entities": self.entities and self.entities.model_dump(),
        }

    def to_values(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in self.__dataclass_fields__},
            "splitter": self.splitter and asdict(self.splitter),
            "encoder": self.encoder and self.encoder.model_dump(),
            "entities": self.entities and self.entities.model_dump(),
        }

    @classmethod
    def from_values(cls, values: dict[str, Any]) -> Self:
        kinds = {
            "splitter": SentenceSplitter,
            "encoder": EncoderSettings,
            "entities": EntitySettings,
        }
        parts = {name: values[name] and kind(**values[name]) for name, kind in kinds.items()}
        return cls(**values | parts)

    @cached_property
    def _encoder(self) -> Encoder | None:
        return Encoder(self.encoder) if self.encoder else None

    @cached_property
    def _recogniser(self) -> Recogniser | None:
        if self.entities is None:
            return None
        recogniser = Recogniser(self.entities, self.language)
        if recogniser.revision != self.entities_revision:
            logger.warning(
                "The spaCy model in %s is not the one used in training, so dates may differ.",
                recogniser.folder,
            )
        return recogniser


def sentence_inputs(
    texts: Sequence[str],
    split: Sequence[Sequence[str]],
    encoder: Encoder | None,
    recogniser: Recogniser | None,
) -> Inputs:
    """``split`` holds the sentences of each text."""
    sentences = [sentence for document in split for sentence in document]
    counts = [len(document) for document in split]
    embeddings = entities = None
    if encoder:
        embeddings = by_document(encoder.embed(sentences), counts)
    if recogniser:
        terms = entity_terms(recogniser.find(sentences), recogniser.pinned.form)
        entities = by_document(terms, counts)
    return Inputs(texts, embeddings, entities)


def by_document(by_sentence: Any, counts: Sequence[int]) -> list[Any]:
    """Slices, which for an array are views and copy nothing."""
    return [by_sentence[a:b] for a, b in pairwise(accumulate(counts, initial=0))]


def entity_terms(by_sentence: Sequence[Sequence[Entity]], form: EntityForm) -> list[list[str]]:
    return [[entity.term(form) for entity in sentence] for sentence in by_sentence]
