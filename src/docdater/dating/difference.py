"""How a collection's undated documents differ from its dated ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from docdater.corpus.document import Document
from docdater.dating.answers import date_documents
from docdater.dating.dating_model import DatingModel
from docdater.dating.held_out import Review
from docdater.scoring.years import widths

FEWEST = 30
MOST = 500
# Two samples differ if a Kolmogorov-Smirnov test says so at this level, and by this much.
SIGNIFICANCE = 0.01
LEAST_DISTANCE = 0.1


@dataclass(frozen=True)
class Difference:
    """Each pair gives the median of the dated documents, held out, and then of the undated.

    Args:
        undated: How many undated documents were compared.
        years: The year that the model gives them.
        words: Their length.
        widths: The years in their 90% range.
        marked: Whether any of the three differs by more than chance would make it.
    """

    undated: int
    years: tuple[int, int]
    words: tuple[int, int]
    widths: tuple[int, int]
    marked: bool


def measure_difference(
    model: DatingModel, dated: Sequence[Document], undated: Sequence[Document], review: Review
) -> Difference | None:
    written = [document for document in undated if document.text.strip()]
    if len(written) < FEWEST:
        return None
    from scipy.stats import ks_2samp

    sample = written[:: -(-len(written) // MOST)]
    found = (answer for _, answer in date_documents(model, sample))
    answers = review.withheld, np.array([[one.year, one.earliest, one.latest] for one in found])
    pairs: list[list[Any]] = [
        [own[:, 0] for own in answers],
        [[len(document.text.split()) for document in own] for own in (dated, sample)],
        [widths(own[:, 1:]) for own in answers],
    ]
    tests = [ks_2samp(*pair, method="asymp") for pair in pairs]
    marked = any(test.pvalue < SIGNIFICANCE and test.statistic > LEAST_DISTANCE for test in tests)
    years, words, spans = ((_median(ours), _median(theirs)) for ours, theirs in pairs)
    return Difference(len(sample), years, words, spans, marked)


def _median(values: Sequence[int]) -> int:
    return int(np.quantile(values, 0.5, method="lower"))
