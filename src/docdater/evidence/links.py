"""The documents that lie nearest to each case by the model of pairs, and what they tell it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docdater.evidence.case import Question
from docdater.evidence.gaps import GapModel
from docdater.evidence.index import Rows
from docdater.evidence.pairs import Pairing, Pairs
from docdater.lazy import cached_property
from docdater.models.loglinear import Matrix

DATED_LINKS, UNDATED_LINKS = 4, 5
"""Of each kind, so many documents speak to a case."""
_AT_ONCE = 32


class Links(NamedTuple):
    """In the order of the cases, and for each of them the strongest first."""

    cases: Rows
    rows: Rows
    ratios: Matrix
    """Links × classes of the gap."""
    ranks: Rows
    """From 0. That of an undated document counts the stronger dated ones too."""
    are_replies: NDArray[np.bool_]
    """Whether the two passed opposite ways between the same people."""


class Messages(NamedTuple):
    """Log-likelihoods, as cases × years × slots."""

    season: Matrix
    """Where in its era each linked document puts the case."""
    replies: Matrix
    """The part of that which comes from replies, either way."""
    era: Matrix


@dataclass(frozen=True)
class Linking:
    questions: Sequence[Question]
    pairing: Pairing
    gaps: GapModel

    @cached_property
    def dated(self) -> Links:
        return self._strongest(self.pairing.candidates(self.pairing.index.closed), DATED_LINKS)

    @cached_property
    def undated(self) -> Links:
        """A case that is dated to its year has none, since their beliefs may rest on that date."""
        index, pairs = self.pairing.index, self.pairing.candidates(self.pairing.index.believed)
        rows = (question.case.row for question in self.questions)
        is_open = np.array([row is None or not index.dates.single_years[row] for row in rows])
        links = self._strongest(pairs.only(is_open[pairs.cases]), UNDATED_LINKS)
        dated = np.zeros((len(self.questions), DATED_LINKS))
        dated[self.dated.cases, self.dated.ranks] = self._strengths(self.dated.ratios)
        stronger = dated[links.cases] > self._strengths(links.ratios)[:, None]
        return links._replace(ranks=links.ranks + stronger.sum(axis=1))

    def messages(
        self,
        links: Links,
        dates: Callable[[Rows], Matrix],
        fading: tuple[float, float],
    ) -> Messages:
        """The links of one case repeat each other, so the nth counts n to the power ``-fading``."""
        index = self.pairing.index
        sums = np.zeros((3, len(self.questions), index.years * index.slots), np.float32)
        weights = ((links.ranks[:, None] + 1.0) ** -np.array(fading)).astype(np.float32)
        for start in range(0, len(links.rows), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            season, era = self.gaps.told(dates(links.rows[some]), links.ratios[some], index.slots)
            season *= weights[some, :1]
            era *= weights[some, 1:]
            for at, case in enumerate(links.cases[some].tolist()):
                sums[0, case] += season[at]
                sums[2, case] += era[at]
                if links.are_replies[start + at]:
                    sums[1, case] += season[at]
        return Messages(*sums.reshape(3, -1, index.years, index.slots))

    def overlap(self, links: Links) -> Matrix:
        """For each case: how many of its links, in parts of the most, share its era."""
        in_era = links.ratios[:, : self.gaps.ERA] @ self.gaps.base[: self.gaps.ERA]
        return (np.bincount(links.cases, in_era, len(self.questions)) / UNDATED_LINKS).astype("f")

    def _strengths(self, ratios: Matrix) -> NDArray[np.floating]:
        """How much each pair says of its gap: the Kullback-Leibler divergence from any two."""
        return (ratios * np.log(ratios)) @ self.gaps.base

    def _strongest(self, pairs: Pairs, most: int) -> Links:
        """Documents that facts tie speak through those alone."""
        ids, ties = self.pairing.index.ids, [question.ties for question in self.questions]
        if any(ties):
            both = zip(pairs.cases.tolist(), pairs.rows.tolist(), strict=True)
            pairs = pairs.only(np.array([ids[row] not in ties[n] for n, row in both], bool))
        ratios = self.gaps.ratios(pairs.features)
        order = np.lexsort((-self._strengths(ratios), pairs.cases))
        ranks: NDArray[np.integer] = np.arange(len(order)) - np.searchsorted(
            pairs.cases, pairs.cases
        )
        kept = order[ranks < most]
        replies = pairs.feature("other way")[kept] > 0
        return Links(
            pairs.cases[kept], pairs.rows[kept], ratios[kept], ranks[ranks < most], replies
        )
