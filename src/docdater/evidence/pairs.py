"""Which documents may belong together, and what is known of each such pair.

Candidates come from the index's lists of rare terms, so the work grows with the collection and
not with its square.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.datelines.mentions import Cue
from docdater.evidence.case import Case, plain_values
from docdater.evidence.index import Index, Rows, count_terms
from docdater.evidence.likeness import PAIRS, WORDS, Likeness, row_of, text_terms
from docdater.features.ngrams import Counts, locate, word_keys
from docdater.lazy import cached_property

PARTIES, DAYS, ANSWERED = "parties", "days", "answered days"
FEATURES = (
    *(
        "rare words",
        "very rare words",
        "rare pairs",
        "all words",
        "beside the best",
        "beside the many",
    ),
    *(
        "rank",
        "rank in the exchange",
        "same way",
        "other way",
        "length",
        "other length",
        "exchange",
    ),
    *("cites it", "is cited by it"),
)
CANDIDATES = 8
"""Of each kind: the most alike, and the most alike between the same two people."""
_FEWEST_HOLDERS = 10
_MANY = 20


@dataclass(frozen=True)
class Pairs:
    """Of some cases with documents of an index, in the order of the cases."""

    cases: Rows
    rows: Rows
    features: NDArray[np.float32]

    def feature(self, name: str) -> NDArray[np.float32]:
        return self.features[:, FEATURES.index(name)]

    def only(self, kept: NDArray) -> "Pairs":
        return Pairs(self.cases[kept], self.rows[kept], self.features[kept])


def pair_terms(cases: Sequence[Case], columns: Sequence[str]) -> dict[str, Counts]:
    """What an index must hold. ``columns`` are the two that name correspondents, or none."""
    ways = [parties(case, columns) for case in cases]
    back = [parties(case, columns[::-1]) for case in cases]
    return text_terms(cases) | {
        PARTIES: count_terms([way] * bool(way) for way in ways),
        DAYS: count_terms(map(_own_days, cases, ways, [True] * len(cases))),
        ANSWERED: count_terms(map(_answered_days, cases, back)),
    }


def parties(case: Case, columns: Sequence[str]) -> str:
    """Who wrote to whom, or nothing if either is unnamed."""
    sides = [";".join(sorted(plain_values(case, [column]))) for column in columns]
    return " to ".join(sides) * all(sides)


class Pairing:
    """Some cases beside the documents of an index."""

    def __init__(
        self,
        cases: Sequence[Case],
        index: Index,
        likeness: Likeness,
        columns: Sequence[str],
        commonest: int,
    ) -> None:
        self._cases, self.index, self.likeness = cases, index, likeness
        self._ways = [[parties(case, columns[::step]) for case in cases] for step in (1, -1)]
        self._commonest = commonest

    def candidates(self, among: NDArray[np.bool_]) -> Pairs:
        return self.described(self.likeliest(among))

    def likeliest(self, among: NDArray[np.bool_]) -> list[Rows]:
        """For each case, those of the documents ``among`` that are most likely to be near it."""
        chosen = []
        for number in range(len(self._cases)):
            rows, alike = row_of(self._alike, number)
            alike = alike * (among[rows] & self.are_others(number, rows))
            exchanged = self.are_exchanged(number, rows)
            found = [best_of(rows, alike), best_of(rows[exchanged], alike[exchanged])]
            for rows in filter(len, (row_of(citing, number)[0] for citing in self._citing)):
                rows = rows[among[rows] & self.are_others(number, rows)]
                found.append(rows[: 2 * CANDIDATES])
            chosen.append(np.unique(np.concatenate(found)))
        return chosen

    def described(self, chosen: Sequence[Rows]) -> Pairs:
        """``chosen`` has the rows for each case."""
        cases = np.repeat(np.arange(len(chosen)), list(map(len, chosen)))
        rows = np.concatenate([np.zeros(0, np.int64), *chosen])
        words, very_rare, pairs = (_at(cosines, cases, rows) for cosines in self._cosines)
        alike, words_held = words + 2 * pairs, self.index.postings[WORDS].by_document.indptr
        places = [self._places(number, own) for number, own in enumerate(chosen)]
        best, many, rank, in_exchange = np.concatenate([np.zeros((4, 0)), *places], axis=1)
        same, other = (codes[cases] == self._index_ways[rows] for codes in self._codes)
        sizes = np.append(self.index.postings[PARTIES].counts, 0)
        features = [
            *(np.log1p(50 * cosine) for cosine in (words, very_rare, 2 * pairs)),
            np.log1p(20 * self.likeness.in_all_words(cases, rows)),
            *(np.log((alike + 0.01) / (usual + 0.01)) for usual in (best, many)),
            *(np.log1p(rank) / 2, np.log1p(in_exchange) / 2 * (same | other), same & ~other, other),
            np.log1p(self.likeness.word_counts[cases]) - 4.5,
            np.log1p(words_held[rows + 1] - words_held[rows]) - 4.5,
            np.log1p(sum(sizes[codes] for codes in self._codes))[cases] / 2 * (same | other),
            *(_at(citing, cases, rows) > 0 for citing in self._citing),
        ]
        return Pairs(cases, rows, np.column_stack(features).astype(np.float32))

    def are_others(self, number: int, rows: Rows) -> NDArray[np.bool_]:
        """Whether each is neither that case nor of its group."""
        row, groups = self._cases[number].row, self.index.groups
        return groups[rows] != (-1 if row is None else groups[row])

    def are_exchanged(self, number: int, rows: Rows) -> NDArray[np.bool_]:
        """Whether each passed between the same two people as that case, either way."""
        ways = self._index_ways[rows]
        return (ways == self._codes[0][number]) | (ways == self._codes[1][number])

    def exchange(self, number: int) -> Rows:
        postings = self.index.postings[PARTIES]
        return np.union1d(*(postings.holders(codes[number]) for codes in self._codes))

    def _places(self, number: int, chosen: Rows) -> NDArray[np.floating]:
        """Where those rows stand among all that are like the case, dated or not."""
        rows, alike = row_of(self._alike, number)
        alike = alike * self.are_others(number, rows)
        own = np.zeros(len(chosen), np.float32)
        at = np.searchsorted(rows, chosen).clip(0, len(rows) - 1)
        if len(rows):
            own = alike[at] * (rows[at] == chosen)
        ranked, exchanged = np.sort(alike), np.sort(alike[self.are_exchanged(number, rows)])
        best, many = (ranked[-count] if len(ranked) >= count else 0 for count in (1, _MANY))
        ranks = (len(one) - np.searchsorted(one, own, "right") for one in (ranked, exchanged))
        return np.array([np.full(len(own), best), np.full(len(own), many), *ranks])

    @cached_property
    def _cosines(self) -> list[csr_array]:
        rarer = max(self._commonest // 4, _FEWEST_HOLDERS)
        kinds = (WORDS, self._commonest), (WORDS, max(self._commonest // 10, 4)), (PAIRS, rarer)
        return [self.likeness.cosines(kind, most) for kind, most in kinds]

    @property
    def faintly_alike(self) -> csr_array:
        """Cases × documents, in rare words and rare pairs of words."""
        return self._cosines[0] + self._cosines[2]

    @cached_property
    def _alike(self) -> csr_array:
        alike = self._cosines[0] + 2 * self._cosines[2]
        alike.sort_indices()
        return alike

    @cached_property
    def _citing(self) -> list[csr_array]:
        """The documents of the day that a case answers, and those that answer its own."""
        if DAYS not in self.index.postings:
            return [csr_array((len(self._cases), len(self.index.ids)))] * 2
        days, answered = self.index.postings[DAYS], self.index.postings[ANSWERED]
        theirs = count_terms(map(_answered_days, self._cases, self._ways[1]))
        ours = count_terms(map(_own_days, self._cases, self._ways[0]))
        return [days.rows(theirs) @ days.by_term, answered.rows(ours) @ answered.by_term]

    @cached_property
    def _codes(self) -> list[Rows]:
        """A number for who wrote to whom: in the cases, and in their answers."""
        return [locate(word_keys(ways), self.index.postings[PARTIES].keys) for ways in self._ways]

    @cached_property
    def _index_ways(self) -> Rows:
        postings, ways = self.index.postings[PARTIES], np.full(len(self.index.ids), -2)
        ways[postings.documents] = np.repeat(np.arange(len(postings.keys)), postings.counts)
        return ways


def _own_days(case: Case, way: str, by_catalogue: bool = False) -> list[str]:
    """A case is asked about as if it were undated, so only a document counts its catalogue's."""
    days = list(case.dateline.month_days) if case.dateline else []
    first, last = case.document.date.days
    if by_catalogue and first and first == last:
        days = [first[1:]]
    return [
        f"{way} {term}" for month, day in days if day for term in (f"{month}-{day}", f"None-{day}")
    ]


def _answered_days(case: Case, way_back: str) -> list[str]:
    """Without correspondents, a day needs its month to point anywhere."""
    days = (day for one in case.mentions if one.cue == Cue.LETTER for day in one.date.month_days)
    return [f"{way_back} {month}-{day}" for month, day in days if month or way_back]


def best_of(rows: Rows, alike: NDArray[np.floating]) -> Rows:
    if len(rows) > CANDIDATES:
        top = np.argpartition(alike, -CANDIDATES)[-CANDIDATES:]
        rows, alike = rows[top], alike[top]
    return rows[alike > 0]


def _at(matrix: csr_array, cases: Rows, rows: Rows) -> NDArray[np.float32]:
    return matrix[cases, rows].astype(np.float32) if len(rows) else np.zeros(0, np.float32)
