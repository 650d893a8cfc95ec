"""``dater`` behind scikit-learn's interface."""

from collections.abc import Iterable
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from docdater.chronology.distribution import median_year, year_range
from docdater.chronology.timeline import Labels, Timeline
from docdater.errors import InputError
from docdater.models.base import Examples, Inputs
from docdater.models.dater.model import Dater
from docdater.models.dater.settings import DaterOptions
from docdater.options import parse_settings
from docdater.scoring.years import year_errors

_DEFAULTS = DaterOptions()


class DaterEstimator(RegressorMixin, BaseEstimator):
    """``X`` holds raw texts, and ``y`` years or ``[earliest, latest]`` rows.

    Args:
        timeline: The years that it can answer with; by default, the span of the training labels.
        words: As in ``DaterOptions``, and so are ``characters``, ``years``, ``penalty``, ``folds``
            and ``shard_size``.
        random_state: The seed.
    """

    def __init__(
        self,
        timeline: Timeline | None = None,
        *,
        words: bool = _DEFAULTS.words,
        characters: bool = _DEFAULTS.characters,
        years: bool = _DEFAULTS.years,
        penalty: float = _DEFAULTS.penalty,
        folds: int = _DEFAULTS.folds,
        shard_size: int = _DEFAULTS.shard_size,
        random_state: int = 0,
    ) -> None:
        self.timeline = timeline
        self.words = words
        self.characters = characters
        self.years = years
        self.penalty = penalty
        self.folds = folds
        self.shard_size = shard_size
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Learn from the texts ``X`` and dates ``y``. Equal ``groups`` stay in one fold."""
        settings: dict[str, Any] = self.get_params(deep=False)
        timeline, seed, labels = settings.pop("timeline"), settings.pop("random_state"), _labels(y)
        timeline = timeline or Timeline(int(np.nanmin(labels)), int(np.nanmax(labels)))
        dater = Dater(timeline, parse_settings(DaterOptions, settings), seed)
        dater.learn(Examples(_inputs(X), labels, None if groups is None else np.asarray(groups)))
        self.dater_, self.classes_ = dater, timeline.years
        return self

    def predict_proba(self, X: Iterable[str]) -> NDArray[np.floating]:
        """The texts in ``X`` × the years in ``classes_``."""
        check_is_fitted(self)
        return np.asarray(self.dater_.date(_inputs(X)).distribution)

    def predict(self, X: Iterable[str]) -> NDArray[np.int64]:
        """The median year of each text in ``X``."""
        return median_year(self.predict_proba(X), self.dater_.timeline)

    def predict_range(self, X: Iterable[str], level: float = 0.9) -> Labels:
        """For each text in ``X``, the shortest run of years with ``level`` of the probability."""
        return year_range(self.predict_proba(X), self.dater_.timeline, level)

    def score(
        self, X: Iterable[str], y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> float:
        """Minus the mean years between ``X`` and its dates ``y``, weighted by ``sample_weight``."""
        years, labels = self.predict(X), _labels(y)
        errors = year_errors(labels, years)
        weights = None if sample_weight is None else np.asarray(sample_weight)
        return -float(np.average(errors, weights=weights))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


@runtime_checkable
class _Table(Protocol):
    """Iterating over one gives its column names, which would pass for texts."""

    columns: Any


def _inputs(X: Iterable[str]) -> Inputs:
    texts = list(X)
    is_table = isinstance(X, _Table)
    if isinstance(X, str) or is_table or not all(isinstance(text, str) for text in texts):
        raise InputError("X must be a list or a single column of texts, one for each document.")
    return Inputs(texts)


def _labels(y: ArrayLike) -> NDArray[Any]:
    labels = np.asarray(y, dtype=float)
    if labels.ndim == 0 or labels.shape[1:] not in ((), (1,), (2,)):
        raise InputError(f"y must hold years or [earliest, latest] rows, not shape {labels.shape}.")
    return labels if labels.shape[1:] == (2,) else np.column_stack([labels, labels])
