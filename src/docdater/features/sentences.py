"""Sentences, by a Punkt model fitted to the collection's own abbreviations."""

import random
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import PositiveInt

from docdater.errors import DownloadError
from docdater.features.abbreviations import ABBREVIATIONS
from docdater.options import Settings

MAX_SENTENCE_CHARACTERS = 2000
"""Unpunctuated text is cut here, so that no later step meets an endless sentence."""
_CHARACTERS_FROM_EACH_TEXT = 10_000
# Diaries end a thought with ".―", in which Punkt sees no end of a sentence.
_DASH_AFTER_STOP = re.compile(r"(?<=[.!?])[―—]+")
_NLTK_LANGUAGES = {
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fr": "french",
    "it": "italian",
    "nl": "dutch",
    "pt": "portuguese",
}


class SentenceSettings(Settings):
    punkt: Literal["trained", "pretrained"] = "trained"
    sample_characters: PositiveInt = 1_000_000


@dataclass(frozen=True)
class SentenceSplitter:
    """What Punkt has learnt, as plain lists."""

    abbreviations: list[str]
    collocations: list[list[str]]
    starters: list[str]
    orthography: dict[str, int]
    longest: int = MAX_SENTENCE_CHARACTERS
    """In characters."""

    @classmethod
    def fit(cls, texts: Sequence[str], language: str, settings: SentenceSettings) -> Self:
        if settings.punkt == "pretrained":
            learnt = _pretrained(language)
        else:
            learnt = _trained(_sample(texts, settings.sample_characters))
        return cls(
            sorted(learnt.abbrev_types | set(ABBREVIATIONS.get(language, "").split())),
            sorted(map(list, learnt.collocations)),
            sorted(learnt.sent_starters),
            {word: flags for word, flags in sorted(learnt.ortho_context.items()) if flags},
        )

    def split(self, text: str) -> list[str]:
        sentences = []
        spaced = " ".join(_DASH_AFTER_STOP.sub(" ", text).split())
        for sentence in self._tokenizer.tokenize(spaced):
            if len(sentence) > self.longest:
                sentences += textwrap.wrap(sentence, self.longest)
            elif any(map(str.isalnum, sentence)):
                sentences.append(sentence)
        return sentences or [spaced]

    @cached_property
    def _tokenizer(self) -> Any:
        from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

        learnt = PunktParameters()
        learnt.abbrev_types = set(self.abbreviations)
        learnt.collocations = set(map(tuple, self.collocations))
        learnt.sent_starters = set(self.starters)
        learnt.ortho_context.update(self.orthography)
        return PunktSentenceTokenizer(learnt)


def _sample(texts: Sequence[str], characters: int) -> str:
    openings = sorted(text[:_CHARACTERS_FROM_EACH_TEXT] for text in texts)
    random.Random(0).shuffle(openings)
    return "\n\n".join(openings)[:characters]


def _trained(text: str) -> Any:
    from nltk.tokenize.punkt import PunktTrainer

    trainer = PunktTrainer()
    # Punkt's statistics divide by the share of words with and without a full stop.
    trainer.train(f"{text}\n\nA short text ends here.")
    return trainer.get_params()


def _pretrained(language: str) -> Any:
    from nltk.tokenize.punkt import PunktTokenizer

    try:
        return PunktTokenizer(_NLTK_LANGUAGES.get(language, language))._params
    except LookupError:
        raise DownloadError(
            f"NLTK has no Punkt model installed for '{language}'. Run "
            "`python -m nltk.downloader punkt_tab`, or set ingestion.sentences.punkt=trained."
        ) from None
