"""Remembering what the wording says of the days of a year, which no decision changes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from docdater.dating.known import key_of
from docdater.models.base import WithinYear
from docdater.models.dater import Dater

MOST_YEARS = 50_000
"""Of all texts together. Each takes 3 KB."""


class DayMemory:
    """Answers as ``dater.within_years`` does, and asks it only about years that are new."""

    def __init__(self, dater: Dater) -> None:
        self._dater = dater
        self._found: dict[tuple[int, int], WithinYear | None] = {}

    def within_years(
        self, texts: Sequence[str], distribution: NDArray[np.floating], own: Sequence[int | None]
    ) -> list[dict[int, WithinYear]]:
        keys, likely = [key_of("", text) for text in texts], self._dater.likely_years(distribution)
        missing = likely.copy()
        answers: list[dict[int, WithinYear]] = [{} for _ in texts]
        for row, year in np.argwhere(likely).tolist():
            if own[row] is None and (keys[row], year) in self._found:
                missing[row, year] = False
                if found := self._found[keys[row], year]:
                    answers[row][year] = found
        rows = np.flatnonzero(missing.any(axis=1)).tolist()
        asked = [texts[row] for row in rows], missing[rows], [own[row] for row in rows]
        for row, new in zip(rows, self._dater.within_chosen_years(*asked), strict=True):
            answers[row] = dict(sorted((answers[row] | new).items()))
            if own[row] is None and len(self._found) < MOST_YEARS:
                years = np.flatnonzero(missing[row]).tolist()
                self._found |= {(keys[row], year): new.get(year) for year in years}
        return answers
