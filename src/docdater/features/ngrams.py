"""Counts of words, word pairs and character n-grams.

A term is known by a 64-bit hash, so that all the terms of a batch are found by array arithmetic
and a vocabulary is one sorted array. Character n-grams are found once for each distinct word.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.lazy import cached_property

Keys: TypeAlias = NDArray[np.uint64]

# Scripts written without spaces are read a character at a time; pairs then stand in for words.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# ``\w`` leaves out combining accents and the vowel signs of Hebrew, Arabic and Indic scripts.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0980-\u0dff"
TOKEN = re.compile(rf"[^\W{_UNSPACED}][\w{_MARKS}]*|\S")

_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Tokens:
    """A batch of texts as one run of indices into its distinct words."""

    words: list[str]
    ids: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Where each text begins in ``ids``, and then where the last one ends."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owners(self) -> NDArray[np.int32]:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def first(self, count: int) -> "Tokens":
        return Tokens(self.words, self.ids[: self.starts[count]], self.starts[: count + 1])


@dataclass(frozen=True)
class Counts:
    """Texts × terms. ``keys`` names the columns, in rising order."""

    keys: Keys
    matrix: csr_array
    words: list[str] | None = None
    """The term of each column, where it is kept."""


@dataclass(frozen=True)
class Occurrences:
    """Where in a batch's tokens the terms of one kind stand."""

    keys: Keys
    columns: NDArray[np.integer]
    """For each occurrence, its term's place in ``keys``."""
    firsts: NDArray[np.integer]
    """For each occurrence, its first token."""
    length: int
    """The tokens in one term."""

    def only(self, kept: NDArray[np.bool_]) -> "Occurrences":
        used, columns = np.unique(self.columns[kept], return_inverse=True)
        return Occurrences(self.keys[used], columns, self.firsts[kept], self.length)

    def count(self, tokens: Tokens) -> Counts:
        owners = tokens.owners[self.firsts]
        return Counts(self.keys, _tally(owners, self.columns, len(tokens), len(self.keys)))


def tokenize(texts: Iterable[str]) -> Tokens:
    """Split texts into words and single marks of punctuation."""
    return index_terms(TOKEN.findall(text) for text in texts)


def index_terms(documents: Iterable[Sequence[str]]) -> Tokens:
    """Number the terms of documents that are already split."""
    index: dict[str, int] = defaultdict(count().__next__)
    runs = [np.fromiter(map(index.__getitem__, terms), np.int32, len(terms)) for terms in documents]
    starts = np.cumsum([0, *map(len, runs)])
    return Tokens(list(index), np.concatenate([np.empty(0, np.int32), *runs]), starts)


def word_keys(words: Sequence[str]) -> Keys:
    codes, owners, starts = _spell(words)
    places = (np.arange(len(codes)) - starts[owners]).astype(np.uint64)
    return np.add.reduceat(_mix(codes + (places << np.uint64(32))), starts)


def find_words(tokens: Tokens) -> Occurrences:
    keys, columns = np.unique(word_keys(tokens.words), return_inverse=True)
    return Occurrences(keys, columns[tokens.ids], np.arange(len(tokens.ids)), 1)


def pair_keys(tokens: Tokens) -> tuple[Keys, NDArray[np.int64]]:
    """Of each pair of neighbours within a text, and the place of its first token."""
    keys, owners = word_keys(tokens.words)[tokens.ids], tokens.owners
    firsts = np.flatnonzero(owners[:-1] == owners[1:])
    return _mix(keys[firsts]) * _BASE + keys[firsts + 1], firsts


def find_pairs(tokens: Tokens) -> Occurrences:
    pairs, firsts = pair_keys(tokens)
    return Occurrences(*np.unique(pairs, return_inverse=True), firsts, 2)


def find_capitalised(tokens: Tokens) -> Occurrences:
    capital = np.array([word[0].isupper() for word in tokens.words], bool)
    return find_words(tokens).only(capital[tokens.ids])


def at_the_ends(found: Occurrences, tokens: Tokens, opening: int, closing: int) -> Occurrences:
    """Those among a text's first or last tokens, where salutations and signatures stand."""
    owners = tokens.owners[found.firsts]
    opens = found.firsts + found.length <= tokens.starts[owners] + opening
    kept = np.flatnonzero(opens | (found.firsts >= tokens.starts[owners + 1] - closing))
    keys = found.keys[found.columns[kept]] + opens[kept].astype(np.uint64)
    return Occurrences(*np.unique(keys, return_inverse=True), found.firsts[kept], found.length)


def count_characters(tokens: Tokens, lengths: Sequence[int]) -> Counts:
    grams = word_characters(tokens.words, lengths)
    words = _tally(tokens.owners, tokens.ids, len(tokens), len(tokens.words))
    return Counts(grams.keys, words @ grams.matrix)


def word_characters(words: Sequence[str], lengths: Sequence[int]) -> Counts:
    """Words × the character n-grams of each, with a space on either side of the word."""
    codes, owners, _ = _spell(words)
    rolling, rows, keys = codes, [], []
    for length in range(2, max(lengths) + 1):
        rolling = rolling[:-1] * _BASE + codes[length - 1 :]
        if length in lengths:
            inside = owners[: len(rolling)] == owners[length - 1 :]
            rows.append(owners[length - 1 :][inside])
            keys.append(rolling[inside])
    return _count(np.concatenate(rows), np.concatenate(keys), len(words))


def locate(keys: Keys, vocabulary: Keys) -> NDArray[np.int64]:
    """Each key's place in a sorted vocabulary, or -1."""
    if not len(vocabulary):
        return np.full(len(keys), -1)
    places = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    return np.where(vocabulary[places] == keys, places, -1)


def _spell(words: Sequence[str]) -> tuple[Keys, NDArray[np.int32], NDArray[np.int64]]:
    """The code points of all the padded words, the word of each, and where each word starts."""
    joined = "".join([f" {word} " for word in words]).encode("utf-32-le", "surrogatepass")
    lengths = np.fromiter(map(len, words), np.int64, len(words)) + 2
    owners = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    return np.frombuffer(joined, "<u4").astype(np.uint64), owners, lengths.cumsum() - lengths


def _mix(values: Keys) -> Keys:
    """SplitMix64's finaliser. Saved vocabularies depend on it, so it must never change."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


def _count(rows: NDArray[np.integer], keys: Keys, height: int) -> Counts:
    distinct, columns = np.unique(keys, return_inverse=True)
    return Counts(distinct, _tally(rows, columns, height, len(distinct)))


def _tally(
    rows: NDArray[np.integer], columns: NDArray[np.integer], height: int, width: int
) -> csr_array:
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), np.float32), places), shape=(height, width))
