"""How alike two texts are in their words, and in their pairs of words, weighted by rarity."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from docdater.evidence.case import WORD, Case
from docdater.evidence.index import Index, Rows
from docdater.features import ngrams
from docdater.features.ngrams import Counts, Occurrences
from docdater.lazy import cached_property

WORDS, PAIRS = "words", "pairs"
# Pairs are so many that half of each hash is dropped, which halves their part of a model file.
_PAIR_BITS = np.uint64(0xFFFFFFFF00000000)


def text_terms(cases: Sequence[Case]) -> dict[str, Counts]:
    """No pair takes a word from the dateline, which would give the day away."""
    datelines: list[tuple[int, int]] = []

    def split() -> Iterator[list[str]]:
        for case in cases:
            text, date = case.document.text, case.dateline
            start, end = (date.start, date.end) if date else (0, 0)
            parts = [
                WORD.findall(part.casefold())
                for part in (text[:start], text[start:end], text[end:])
            ]
            datelines.append((len(parts[0]), len(parts[0]) + len(parts[1])))
            yield parts[0] + parts[1] + parts[2]

    tokens = ngrams.index_terms(split())
    keys, firsts = ngrams.pair_keys(tokens)
    first, stop = (np.reshape(datelines, (-1, 2)) + tokens.starts[:-1, None])[
        tokens.owners[firsts]
    ].T
    kept = (firsts + 1 < first) | (firsts >= stop)
    pairs = Occurrences(*np.unique(keys[kept] & _PAIR_BITS, return_inverse=True), firsts[kept], 2)
    words = ngrams.find_words(tokens).count(tokens)
    spelt = np.unique(ngrams.word_keys(tokens.words), return_index=True)[1]
    words = replace(words, words=[tokens.words[number] for number in spelt.tolist()])
    return {WORDS: words, PAIRS: pairs.count(tokens)}


class Likeness:
    """Of some cases to the documents of an index. A text that it holds is not read again."""

    def __init__(self, cases: Sequence[Case], index: Index) -> None:
        self._cases, self._index = cases, index
        self._held: dict[str, tuple[csr_array, NDArray[np.float32]]] = {}
        self._cosines: dict[tuple[str, int], csr_array] = {}

    def cosines(self, kind: str, commonest: int) -> csr_array:
        """Cases × documents, in the terms that at most ``commonest`` documents hold."""
        if (kind, commonest) not in self._cosines:
            postings, (held, unknown) = self._index.postings[kind], self._terms(kind)
            rows = held.copy()
            rows.data = postings.rarity[rows.indices] * (postings.counts[rows.indices] <= commonest)
            rows.eliminate_zeros()
            # A term that the index lacks is as rare as can be.
            lengths = np.sqrt(rows.sum(axis=1) + (unknown + 1) * postings.greatest_rarity)
            rows.data /= np.repeat(lengths, np.diff(rows.indptr))
            alike = self._cosines[kind, commonest] = rows @ postings.by_term
            alike.data /= postings.lengths(commonest)[alike.indices]
        return self._cosines[kind, commonest]

    def in_all_words(self, cases: Rows, rows: Rows) -> NDArray[np.floating]:
        """The cosine of each of those cases with the document beside it."""
        words, (held, unknown) = self._index.postings[WORDS], self._terms(WORDS)
        lengths = np.sqrt(held @ words.rarity + (unknown + 1) * words.greatest_rarity)
        used = np.unique(held.indices)
        columns = np.full(len(words.keys), len(used))
        columns[used] = np.arange(len(used))
        ours = np.pad(held[:, used].toarray() * words.rarity[used], [(0, 0), (0, 1)])
        theirs = words.by_document[rows]
        pairs = np.repeat(np.arange(len(rows)), np.diff(theirs.indptr))
        shared = np.bincount(pairs, ours[cases[pairs], columns[theirs.indices]], len(rows))
        return shared / lengths[cases] / words.lengths(words.size)[rows]

    @cached_property
    def word_counts(self) -> NDArray[np.floating]:
        """How many different words each case has."""
        held, unknown = self._terms(WORDS)
        return np.diff(held.indptr) + unknown

    def shared_words(self, number: int, row: int) -> Rows:
        """Those of that case and that document, the rarest first."""
        words = self._index.postings[WORDS]
        ours, theirs = row_of(self._terms(WORDS)[0], number)[0], row_of(words.by_document, row)[0]
        shared = np.intersect1d(ours, theirs, assume_unique=True)
        return shared[np.argsort(words.counts[shared], kind="stable")]

    def most_alike(self, number: int, year: int) -> int | None:
        """Of the documents dated to that year, the one whose words are most like a case's."""
        index, words = self._index, self._index.postings[WORDS]
        (rows, holds), ours = index.of_year(year, WORDS), row_of(self._terms(WORDS)[0], number)[0]
        weights = np.zeros(len(words.keys), np.float32)
        weights[ours] = words.rarity[ours]
        alike = holds @ weights / words.lengths(words.size)[rows]
        alike *= index.are_witnesses(rows, self._cases[number].row)
        return int(rows[alike.argmax()]) if alike.any() else None

    def _terms(self, kind: str) -> tuple[csr_array, NDArray[np.float32]]:
        """Cases × the indexed terms, and how many further terms each case has."""
        if kind not in self._held:
            postings, terms = self._index.postings[kind], self._new_terms[kind]
            is_new = np.array([case.row is None for case in self._cases], bool)
            rows, unknown = postings.rows(terms), np.zeros(len(is_new), np.float32)
            unknown[is_new] = np.diff(terms.matrix.indptr) - np.diff(rows.indptr)
            if known := [case.row for case in self._cases if case.row is not None]:
                order = np.argsort(np.argsort(is_new, kind="stable"))
                rows = vstack([postings.by_document[known], rows], format="csr")[order]
            self._held[kind] = rows, unknown
        return self._held[kind]

    @cached_property
    def _new_terms(self) -> dict[str, Counts]:
        return text_terms([case for case in self._cases if case.row is None])


def row_of(matrix: csr_array, row: int) -> tuple[Rows, NDArray[np.floating]]:
    """Its columns and values, without the cost of a matrix of its own."""
    stored = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[stored], matrix.data[stored]
