"""Giving a transcription in lower case, or in capitals, the letter case of the training texts.

Case tells names from other words, so folding every text would lose accuracy on all the rest.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from docdater.features.ngrams import Tokens, index_terms


@dataclass(frozen=True)
class Casing:
    spellings: str
    """Parted by spaces: each word's usual spelling, where it is not its folded one."""
    for_all: bool
    """Whether most training texts are in one case, so that every text is respelt."""

    @classmethod
    def learn(cls, tokens: Tokens) -> Self:
        plain = in_one_case(tokens)
        if plain.mean() > 0.5:
            return cls("", True)
        counts = np.bincount(tokens.ids[~plain[tokens.owners]], minlength=len(tokens.words))
        rising = np.argsort(counts, kind="stable")[np.count_nonzero(counts == 0) :]
        usual = {tokens.words[n].casefold(): tokens.words[n] for n in rising.tolist()}
        kept = " ".join(word for folded, word in usual.items() if word != folded)
        return cls(kept, False)

    def restore(self, tokens: Tokens) -> Tokens:
        respelt = (in_one_case(tokens) | self.for_all)[tokens.owners]
        if not respelt.any():
            return tokens
        ids, back = np.unique(tokens.ids[respelt], return_inverse=True)
        folded = (tokens.words[n].casefold() for n in ids.tolist())
        both = index_terms([tokens.words, [self._usual.get(word, word) for word in folded]])
        restored = tokens.ids.copy()
        restored[respelt] = both.ids[len(tokens.words) :][back]
        return Tokens(both.words, restored, tokens.starts)

    @cached_property
    def _usual(self) -> dict[str, str]:
        return {word.casefold(): word for word in self.spellings.split()}


def in_one_case(tokens: Tokens) -> NDArray[np.bool_]:
    """Whether each text has no capitalised word, or has mostly words in capitals."""
    kinds = np.array([_kind(word) for word in tokens.words], np.int64)
    counts = np.bincount(tokens.owners * np.int64(4) + kinds[tokens.ids], minlength=4 * len(tokens))
    _, lower, capitalised, capitals = counts.reshape(-1, 4).T
    return (capitalised == 0) | (capitals > lower + capitalised)


def _kind(word: str) -> int:
    """1 for lower case, 2 for capitalised, 3 for capitals, and 0 for a word that shows none."""
    if word[1:].islower():
        return 1 + word[0].isupper()
    return 3 if word[1:].isupper() else 0
