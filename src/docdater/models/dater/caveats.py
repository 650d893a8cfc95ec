"""What a reader should know before trusting an answer."""

from collections.abc import Iterable

import numpy as np

from docdater.models.dater.hyperparameters import Hyperparameters
from docdater.models.dater.scores import Scores

EMPTY = "empty text"
VERY_SHORT = "very short text"
UNFAMILIAR = "unlike the training texts: most of its words are new (another language?)"
OTHER_STYLE = "written in another style than most training texts"


def text_warnings(scores: Scores, hyper: Hyperparameters) -> list[str]:
    """For each text, the gravest that applies."""
    cases = {
        EMPTY: scores.lengths == 0,
        VERY_SHORT: scores.lengths < hyper.few_tokens,
        UNFAMILIAR: scores.known < hyper.unreadable,
        OTHER_STYLE: scores.oddness > hyper.odd_warning,
    }
    return np.select(list(cases.values()), list(cases), "").tolist()


def joined(*warnings: Iterable[str]) -> list[str]:
    return ["; ".join(filter(None, own)) for own in zip(*warnings, strict=False)]
