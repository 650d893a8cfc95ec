"""From documents to counts, from counts to TF-IDF, and how usual a text's style is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from docdater.errors import InputError
from docdater.features import ngrams
from docdater.features.ngrams import Counts, Keys, Occurrences, Tokens, locate
from docdater.lazy import cached_property
from docdater.models.base import Inputs
from docdater.models.dater.settings import Emphasis, Hyperparameters

MAX_TERMS = 2_000_000
_TEXTS_AT_ONCE = 1000
SENTENCE_BLOCKS = frozenset({"entities", "embeddings"})
"""The blocks that pretrained parts make from the sentences."""

Emphases = Mapping[str, Emphasis]


def emphases(view: str, blocks: Sequence[str], hyper: Hyperparameters) -> dict[str, Emphasis]:
    """The view's emphasis on each of the blocks that it uses, with shares that sum to one."""
    for table in (hyper.views[view], hyper.views["full"]):
        if used := {block: table[block] for block in blocks if block in table}:
            break
    total = sum(weighting.share for weighting in used.values())
    return {
        block: weighting._replace(share=weighting.share / total)
        for block, weighting in used.items()
    }


class TextBatch:
    """Some documents, with the terms of each block found once and only on demand."""

    def __init__(self, inputs: Inputs, tokens: Tokens, hyper: Hyperparameters) -> None:
        self.inputs, self.tokens, self.hyper = inputs, tokens, hyper

    def counts(self, blocks: Iterable[str]) -> dict[str, Counts]:
        """Of each block, and always of words, which show how familiar a text is."""
        return {block: self._count(block) for block in dict.fromkeys(["words", *blocks])}

    def occurrences(self, block: str) -> Occurrences:
        """Of a block whose terms are whole tokens."""
        if block == "capitalised":
            return ngrams.find_capitalised(self.tokens)
        found = self._pairs if block.endswith("pairs") else self._words
        if block.startswith("end_"):
            return ngrams.at_the_ends(found, self.tokens, *self.hyper.end_tokens)
        return found

    def _count(self, block: str) -> Counts:
        match block:
            case "characters":
                return ngrams.count_characters(self.tokens, self.hyper.character_lengths)
            case "entities":
                return _count_entities(self.inputs)
            case "embeddings":
                return _pool_embeddings(self.inputs)
        return self.occurrences(block).count(self.tokens)

    @cached_property
    def _words(self) -> Occurrences:
        return ngrams.find_words(self.tokens)

    @cached_property
    def _pairs(self) -> Occurrences:
        return ngrams.find_pairs(self.tokens)


@dataclass(frozen=True)
class Vocabulary:
    """The terms of one block, and the number of training documents that hold each."""

    keys: Keys
    frequency: NDArray[np.int32]
    documents: int

    @classmethod
    def of(cls, counts: Counts, documents: int) -> Self:
        """Of the first ``documents`` rows."""
        held = counts.matrix.indices[: counts.matrix.indptr[documents]]
        frequency = np.bincount(held, minlength=len(counts.keys)).astype(np.int32)
        kept = np.flatnonzero(frequency)
        if len(kept) > MAX_TERMS:
            kept = np.sort(np.argsort(-frequency, kind="stable")[:MAX_TERMS])
        return cls(counts.keys[kept], frequency[kept], documents)

    def look_up(self, counts: Counts) -> "Terms":
        places, matrix = ngrams.locate(counts.keys, self.keys), counts.matrix
        frequency = np.ones(len(places), np.float32)
        frequency[places >= 0] = self.frequency[places[places >= 0]]
        # Counts are at least one; what is smaller is an embedding's coordinate, and stays as it is.
        damped = np.maximum(matrix.data, 1)
        np.log(damped, out=damped)
        damped += np.minimum(matrix.data, 1)
        return Terms(
            csr_array((damped, matrix.indices, matrix.indptr), matrix.shape),
            frequency,
            np.log((self.documents + 1) / (frequency + 1)) + 1,
            places,
            len(self.keys),
        )


@dataclass(frozen=True)
class Terms:
    """A batch's terms of one block, as a vocabulary knows them."""

    frequencies: csr_array
    """Texts × the batch's terms: one plus the logarithm of the count."""
    holders: NDArray[np.float32]
    """The training documents that hold each term."""
    rarity: NDArray[np.float32]
    """The inverse document frequency of each."""
    places: NDArray[np.int64]
    """The place of each in the vocabulary, or -1."""
    vocabulary_size: int

    def factors(self, emphasis: Emphasis) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """By what TF-IDF multiplies each row of ``frequencies``, and each column.

        Unknown terms count towards a row's length, so a text with little known gets weak scores.
        """
        rarity, matrix = self.rarity**emphasis.rarity, self.frequencies
        squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
        lengths = np.maximum(squares @ rarity**2, 1e-12)
        if emphasis.commonest:
            rarity[self.holders > emphasis.commonest] = 0
        return np.sqrt(emphasis.share / lengths, dtype=np.float32), rarity

    def values(self, emphasis: Emphasis) -> NDArray[np.float32]:
        """The TF-IDF of each stored count."""
        (by_row, by_column), matrix = self.factors(emphasis), self.frequencies
        return matrix.data * by_column[matrix.indices] * np.repeat(by_row, np.diff(matrix.indptr))

    def weigh(self, rows: slice, by_row: NDArray, by_column: NDArray) -> csr_array:
        """Those texts × the vocabulary's terms, with the ``factors`` of some emphasis."""
        matrix = self.frequencies[rows]
        values = (
            matrix.data
            * by_column[matrix.indices]
            * np.repeat(by_row[rows], np.diff(matrix.indptr))
        )
        columns = self.places[matrix.indices].astype(np.int32)
        values[columns < 0] = 0
        shape = matrix.shape[0], self.vocabulary_size
        weighed = csr_array((values, np.maximum(columns, 0), matrix.indptr), shape)
        weighed.eliminate_zeros()
        return weighed


def look_up(
    counts: Mapping[str, Counts], vocabularies: Mapping[str, Vocabulary]
) -> dict[str, Terms]:
    return {block: vocabularies[block].look_up(part) for block, part in counts.items()}


def tf_idf(terms: Mapping[str, Terms], view: Emphases) -> csr_array:
    """Texts × the terms of all the view's blocks, side by side. Few texts are weighed at once."""
    factors = {block: terms[block].factors(emphasis) for block, emphasis in view.items()}
    texts, width = terms["words"].frequencies.shape[0], sum(terms[b].vocabulary_size for b in view)
    most = sum(terms[block].frequencies.nnz for block in view)
    values, columns = np.empty(most, np.float32), np.empty(most, np.int32)
    starts = np.zeros(texts + 1, np.int32 if most < 2**31 else np.int64)
    for first in range(0, texts, _TEXTS_AT_ONCE):
        rows = slice(first, first + _TEXTS_AT_ONCE)
        part = hstack([terms[block].weigh(rows, *factors[block]) for block in view], format="csr")
        starts[first + 1 : rows.stop + 1] = starts[first] + part.indptr[1:]
        stored = slice(starts[first], starts[first] + part.nnz)
        values[stored], columns[stored] = part.data, part.indices
    return csr_array((values[: starts[-1]], columns[: starts[-1]], starts), (texts, width))


def texts_alone(texts: Sequence[str]) -> Inputs:
    """With no entities and no embeddings."""
    return Inputs(texts, [np.empty((0, 0), np.float32)] * len(texts), [[]] * len(texts))


def _count_entities(inputs: Inputs) -> Counts:
    if inputs.entities is None:
        raise InputError("dater was set to use entities, but the documents come without them.")
    terms = ngrams.index_terms(list(chain.from_iterable(mentions)) for mentions in inputs.entities)
    return ngrams.find_words(terms).count(terms)


def _pool_embeddings(inputs: Inputs) -> Counts:
    if inputs.embeddings is None:
        raise InputError("dater was set to use embeddings, but the documents come without them.")
    width = max((sentences.shape[-1] for sentences in inputs.embeddings), default=0)
    sums = np.zeros((len(inputs), width), np.float32)
    for row, sentences in enumerate(inputs.embeddings):
        if len(sentences):
            sums[row] = sentences.sum(axis=0, dtype=np.float32)
    sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-12)
    return Counts(np.arange(width, dtype=np.uint64), csr_array(sums))


COMMON_WORDS = 200
LEAST_SCATTER = 0.02


@dataclass(frozen=True)
class Style:
    """A genre shows in its commonest words and punctuation, so those are compared."""

    keys: Keys
    centre: NDArray[np.floating]
    """The mean profile of the training documents."""
    trend: NDArray[np.floating]
    """The usual cosine to the centre, as a polynomial in the logarithm of the length."""
    scatter: NDArray[np.floating]
    """The usual distance from that trend, as a polynomial likewise."""
    lengths: NDArray[np.floating]
    """The least and greatest length on which the two were fitted."""
    least_scatter: float

    @classmethod
    def fit(cls, counts: Counts, documents: int, words: Vocabulary) -> Self:
        """The first rows are the ``documents``, and the rest passages."""
        keys = np.sort(words.keys[np.argsort(-words.frequency, kind="stable")[:COMMON_WORDS]])
        profiles = _profiles(counts, keys)
        centre = _unit(profiles[:documents].sum(axis=0))
        sizes = lengths(counts)
        limits = np.quantile(sizes, [0.01, 0.99])
        powers = np.vander(np.log1p(sizes.clip(*limits)), 3)
        trend = np.linalg.lstsq(powers, profiles @ centre)[0]
        errors = np.abs(profiles @ centre - powers @ trend) * np.sqrt(np.pi / 2)
        scatter = np.linalg.lstsq(powers[:, 1:], errors)[0]
        return cls(keys, centre, trend, scatter, limits, LEAST_SCATTER)

    def oddness(self, counts: Counts) -> NDArray[np.floating]:
        """By how many standard deviations each text is less typical than others of its length."""
        size = np.log1p(lengths(counts).clip(*self.lengths))
        shortfall = np.polyval(self.trend, size) - _profiles(counts, self.keys) @ self.centre
        return shortfall / np.maximum(np.polyval(self.scatter, size), self.least_scatter)


def lengths(words: Counts) -> NDArray[np.floating]:
    return words.matrix.sum(axis=1).astype(float)


def known_share(counts: Counts, known: NDArray[np.bool_]) -> NDArray[np.floating]:
    """The share of each text's distinct terms that are among the ``known`` columns."""
    held = counts.matrix.sign()
    return (held @ known) / np.maximum(held.sum(axis=1), 1)


def _profiles(counts: Counts, keys: Keys) -> NDArray[np.floating]:
    places = locate(keys, counts.keys)
    profiles = np.zeros((counts.matrix.shape[0], len(keys)))
    profiles[:, places >= 0] = counts.matrix[:, places[places >= 0]].toarray()
    return _unit(np.sqrt(profiles))


def _unit(rows: NDArray[np.floating]) -> NDArray[np.floating]:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
