"""How alike two texts are in their words, and in their pairs of words, weighted by rarity."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from docdater.evidence.index import Index
from docdater.evidence.source import Case
from docdater.features import ngrams
from docdater.features.ngrams import Counts, Occurrences

WORDS, PAIRS = "words", "pairs"
WORD = re.compile(r"[^\W\d_]+")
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
    return {WORDS: ngrams.find_words(tokens).count(tokens), PAIRS: pairs.count(tokens)}


def likeness(
    cases: Sequence[Case], index: Index, commonest: Mapping[str, int]
) -> dict[str, csr_array]:
    """For each kind of term, cases × documents: the cosine in those that few enough hold."""
    known = [number for number, case in enumerate(cases) if case.row is not None]
    new = [number for number, case in enumerate(cases) if case.row is None]
    terms, order, cosines = text_terms([cases[n] for n in new]), np.argsort(known + new), {}
    for kind, most in commonest.items():
        postings, unknown = index.postings[kind], np.zeros(len(cases), np.float32)
        rows = postings.rows(terms[kind])
        # A term that the index lacks is as rare as can be.
        unknown[new] = np.diff(terms[kind].matrix.indptr) - np.diff(rows.indptr)
        if known:
            rows = vstack(
                [postings.by_document[[cases[n].row for n in known]], rows], format="csr"
            )[order]
        rows.data = postings.rarity[rows.indices] * (postings.counts[rows.indices] <= most)
        rows.eliminate_zeros()
        lengths = np.sqrt(rows.sum(axis=1) + (unknown + 1) * postings.greatest_rarity)
        rows.data /= np.repeat(lengths, np.diff(rows.indptr))
        cosines[kind] = alike = rows @ postings.by_term
        alike.data /= postings.lengths(most)[alike.indices]
    return cosines
