"""The model as the rest of the package uses it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from docdater.chronology.timeline import Timeline
from docdater.corpus.duplicates import find_copies
from docdater.corpus.split import group_numbers
from docdater.errors import DocdaterError, FormatError, InputError
from docdater.models.base import Evidence, Examples, Inputs, Prediction, State, WithinYear
from docdater.models.dater.days import NO_FOLD, DayModel, DayRegression, heaviest
from docdater.models.dater.features import SENTENCE_BLOCKS, look_up, texts_alone, tf_idf
from docdater.models.dater.fitted import Parameters, YearModel
from docdater.models.dater.hyperparameters import Hyperparameters
from docdater.models.dater.learning import OutOfFold, learn
from docdater.models.dater.options import DaterOptions
from docdater.models.dater.regression.weights import Compact
from docdater.models.dater.scorer import Setup
from docdater.models.packing import pack, unpack
from docdater.options import Settings

MIN_DOCUMENTS = 20
MIN_GROUPS = 3
_UNLEARNT = "This dater has learnt nothing yet. Call learn() or restore()."


@dataclass(frozen=True)
class _Saved:
    years: Parameters
    days: DayRegression | None
    out_of_fold: OutOfFold


class YearDater:
    """What a dater of any format can do once it has learnt."""

    gives_distribution = True

    def __init__(self, timeline: Timeline, options: DaterOptions, seed: int = 0) -> None:
        self.timeline, self.options, self.seed = timeline, options, seed
        self._year_model: YearModel | None = None

    @property
    def needs(self) -> frozenset[str]:
        return frozenset(self.options.blocks) & SENTENCE_BLOCKS

    def date(self, inputs: Inputs) -> Prediction:
        """The classes, the distribution over the years, and the warnings of each of ``inputs``."""
        return self._years.date(inputs)

    def date_adapted(self, inputs: Inputs) -> Prediction:
        """Date ``inputs`` of one new genre together, so that each answer depends on the rest.

        More than ``shard_size`` documents are dealt into batches, each adapted by itself.
        """
        return self._years.date_adapted(inputs)

    def explain(self, text: str, limit: int | None = None) -> list[Evidence]:
        """The tokens of ``text`` that pull the date, or the ``limit`` strongest, in its order.

        Entities, embeddings and the network belong to no one token, and are left out.
        """
        return self.explain_all([text], limit)[0]

    def explain_all(self, texts: Sequence[str], limit: int | None = None) -> list[list[Evidence]]:
        """As ``explain`` for each of ``texts`` with that ``limit``, but much faster."""
        return self._years.explain_all(texts, limit)

    @property
    def _years(self) -> YearModel:
        if self._year_model is None:
            raise DocdaterError(_UNLEARNT)
        return self._year_model


class Dater(YearDater):
    """Gives each document one probability distribution over time.

    Args:
        timeline: The years that it can answer with.
        options: What it reads and how it is fitted; by default ``DaterOptions()``.
        seed: For the folds, the passages and the network.
    """

    Options: ClassVar[type[Settings]] = DaterOptions

    def __init__(
        self, timeline: Timeline, options: DaterOptions | None = None, seed: int = 0
    ) -> None:
        super().__init__(timeline, options or DaterOptions(), seed)

    def learn(self, examples: Examples, validation: Examples | None = None) -> None:
        """Fit afresh to ``examples``. There is no stopping point, so ``validation`` is not used."""
        setup = Setup(self.timeline, self.options, Hyperparameters())
        years, days, out_of_fold = learn(self._checked(examples), setup, self.seed)
        self._take_on(setup, _Saved(years, days.regression if days else None, out_of_fold), days)

    def classify(
        self, distribution: NDArray[np.floating], caution: NDArray[np.floating]
    ) -> dict[str, NDArray[np.int64]]:
        return self._years.learnt.classes.choose(distribution, caution, self.timeline)

    def within_years(
        self, texts: Sequence[str], distribution: NDArray[np.floating], own: Sequence[int | None]
    ) -> list[dict[int, WithinYear]]:
        return self.within_chosen_years(texts, self.likely_years(distribution), own)

    def likely_years(self, distribution: NDArray[np.floating]) -> NDArray[np.bool_]:
        """Texts × years: those in which the days are told apart."""
        hyper = self._years.setup.hyper
        ranks = np.argsort(-distribution, axis=1, kind="stable").argsort(axis=1)
        return (ranks < hyper.day_years) & (distribution >= hyper.day_least_chance) | (ranks == 0)

    def within_chosen_years(
        self, texts: Sequence[str], likely: NDArray[np.bool_], own: Sequence[int | None]
    ) -> list[dict[int, WithinYear]]:
        found: list[dict[int, WithinYear]] = [{} for _ in texts]
        if self._days is None or not texts:
            return found
        alike = self._days.likeness(self._day_rows(self._days, texts, own))
        folds = np.array([NO_FOLD if row is None else self._held.folds[row] for row in own])
        for position in np.flatnonzero(likely.any(axis=0)).tolist():
            asked = np.flatnonzero(likely[:, position])
            answers = self._days.within_year(alike[asked], folds[asked], position)
            for row, answer in zip(asked, answers, strict=False):
                found[row][position] = answer
        return found

    def held_out(self, rows: NDArray[np.integer]) -> Prediction:
        held = self._held
        warnings = held.warnings[held.warning_numbers[rows]].tolist()
        by_cell = held.by_cell[rows].astype(float)
        return self._years.prediction(by_cell, warnings, held.caution[rows])

    @property
    def out_of_fold(self) -> Prediction:
        """The training documents, each dated and calibrated without the labels of its fold."""
        return self.held_out(np.arange(len(self._held.folds)))

    def suspects(self) -> NDArray[np.int64]:
        """The training documents whose date the rest contradicts, the most contradicted first."""
        return self._held.suspects

    def state(self) -> State:
        hyper = self._years.setup.hyper
        return State({"hyperparameters": hyper.model_dump(mode="json")}, pack(self._saved, "dater"))

    def restore(self, state: State) -> Self:
        try:
            saved = unpack(_Saved, state.arrays, "dater")
            named = state.values["hyperparameters"]
            # Today's default must never stand in for a number that the file has lost.
            hyper = Hyperparameters(**{name: named[name] for name in Hyperparameters.model_fields})
        except KeyError as missing:
            raise FormatError(f"The saved dater lacks {missing}. Train it again.") from None
        days = saved.days and DayModel(saved.days, hyper)
        self._take_on(Setup(self.timeline, self.options, hyper), saved, days)
        return self

    def _day_rows(
        self, days: DayModel, texts: Sequence[str], own: Sequence[int | None]
    ) -> csr_array:
        """The texts' heaviest terms. The regression has those of its own documents already."""
        documents = days.regression.documents
        if None not in own and np.isin(rows := np.array(own), documents).all():
            return days.regression.rows.matrix[np.searchsorted(documents, rows)]
        setup, scorer = self._years.setup, self._years.learnt.scorer
        counts = scorer.batch(texts_alone(texts), setup).counts(setup.text_view)
        weighted = tf_idf(look_up(counts, scorer.vocabularies), setup.text_view)
        return Compact.of(heaviest(weighted, setup.hyper.day_terms)).matrix

    def _take_on(self, setup: Setup, saved: _Saved, days: DayModel | None) -> None:
        self._saved, self._days, self._year_model = saved, days, YearModel(setup, saved.years)

    @property
    def _held(self) -> OutOfFold:
        if self._year_model is None:
            raise DocdaterError(_UNLEARNT)
        return self._saved.out_of_fold

    def _checked(self, examples: Examples) -> Examples:
        labels = np.asarray(examples.labels)
        if len(labels) != len(examples.inputs):
            raise InputError(f"There are {len(examples.inputs)} texts but {len(labels)} dates.")
        written = sum(bool(text.strip()) for text in examples.inputs.texts)
        if written < MIN_DOCUMENTS:
            raise InputError(
                f"dater needs at least {MIN_DOCUMENTS} dated documents with text, "
                f"and got {written}."
            )
        if (labels == 0).any():
            raise InputError("There is no year 0. Write -1 for 1 BCE, or 1 for 1 CE.")
        wrong = self.timeline.outside(labels) | (labels[:, 0] > labels[:, 1])
        if wrong.any():
            raise InputError(
                f"The date {labels[wrong][0].tolist()} runs backwards or lies outside the timeline "
                f"{self.timeline}. Mend it, or widen the timeline."
            )
        labels = self.timeline.clip(labels)
        if labels[:, 0].max() <= labels[:, 1].min():
            raise InputError(
                "The training dates do not tell any two years apart, since they all overlap. "
                "Add documents with finer or more varied dates."
            )
        return replace(examples, labels=labels, groups=_groups(examples))


def _groups(examples: Examples) -> NDArray[np.integer]:
    groups = examples.groups
    if groups is None or not examples.copies_grouped:
        given = None if groups is None else groups.tolist()
        groups = group_numbers(find_copies(examples.inputs.texts), given)
    if (count := len(np.unique(groups))) < MIN_GROUPS:
        raise InputError(
            f"The dated documents form only {count} distinct texts or groups, and dater "
            f"needs {MIN_GROUPS} to check itself. Add documents, or group them more finely."
        )
    return groups
