"""The model as the rest of the package uses it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import level_out
from docdater.chronology.timeline import Labels, Timeline
from docdater.corpus.duplicates import find_copies
from docdater.corpus.split import group_numbers
from docdater.errors import DocdaterError, FormatError, InputError, TooLittleError
from docdater.models.base import Evidence, Examples, Inputs, Prediction, State
from docdater.models.dater.calibration import Calibrated, Calibration, LayerMaker
from docdater.models.dater.cells import pieces
from docdater.models.dater.classes import ClassRule
from docdater.models.dater.features import SENTENCE_BLOCKS
from docdater.models.dater.inference import Learnt, YearModel, text_warnings
from docdater.models.dater.novelty import Novelty
from docdater.models.dater.scores import Setup
from docdater.models.dater.settings import DaterOptions, Hyperparameters
from docdater.models.dater.training import Regression
from docdater.models.loglinear import Matrix
from docdater.models.packing import pack, unpack
from docdater.models.suspects import odds_of_error, rank_suspects
from docdater.options import Settings

_DOCUMENTS_AT_ONCE = 3000
MIN_DOCUMENTS = 20
MIN_GROUPS = 3
_UNLEARNT = "This dater has learnt nothing yet. Call learn() or restore()."


@dataclass(frozen=True)
class OutOfFold:
    """The answer of each training document, made without its fold."""

    folds: NDArray[np.int64]
    by_cell: Matrix
    caution: NDArray[np.floating]
    novelty: NDArray[np.floating]
    warnings: NDArray[np.str_]
    """The distinct ones."""
    warning_numbers: NDArray[np.int64]
    suspects: NDArray[np.int64]


@dataclass(frozen=True)
class _Saved:
    years: Learnt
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
        self._take_on(setup, _learn(self._checked(examples), setup, self.seed))

    def classify(
        self, distribution: NDArray[np.floating], caution: NDArray[np.floating]
    ) -> dict[str, NDArray[np.int64]]:
        return self._years.learnt.classes.choose(distribution, caution, self.timeline)

    @property
    def reach(self) -> float:
        """In years: how far from its own era it places a text of years that training lacked."""
        novelty = self._years.learnt.novelty
        return novelty.reach if novelty else 0

    def held_out(self, rows: NDArray[np.integer]) -> Prediction:
        held = self._held
        warnings = held.warnings[held.warning_numbers[rows]].tolist()
        by_cell = held.by_cell[rows].astype(float)
        return self._years.prediction(by_cell, warnings, held.caution[rows], held.novelty[rows])

    @property
    def out_of_fold(self) -> Prediction:
        """The training documents, each dated and calibrated without the labels of its fold."""
        return self.held_out(np.arange(len(self._held.folds)))

    def first_fold(self) -> NDArray[np.int64]:
        return np.flatnonzero(self._held.folds == self._held.folds.min())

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
        self._take_on(Setup(self.timeline, self.options, hyper), saved)
        return self

    def _take_on(self, setup: Setup, saved: _Saved) -> None:
        self._saved, self._year_model = saved, YearModel(setup, saved.years)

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
            raise TooLittleError(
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


def _learn(examples: Examples, setup: Setup, seed: int) -> _Saved:
    trainer = Regression(examples, setup, seed)
    scorer, held, eras = trainer.fit()
    cells, spans = scorer.cells, trainer.spans
    maker = LayerMaker(setup.timeline, cells, setup.hyper)
    calibration, by_cell = Calibration.fit(held, maker)
    scores = held.scores.take(slice(held.documents))

    starts = pieces(spans, len(setup.timeline.years))
    sample = by_cell[:: -(-len(by_cell) // _DOCUMENTS_AT_ONCE)]
    classes = ClassRule.fit(
        level_out(cells.by_year(sample), starts),
        examples.labels,
        cells.by_year(scorer.background.prior[0]),
        setup.timeline,
        (setup.options.balance, setup.hyper.rarest_class),
    )
    calibrated = Calibrated(calibration, maker)
    novelty = Novelty.fit(scores, by_cell, eras, calibrated.distribution(eras.scores), cells)
    out_of_fold = OutOfFold(
        trainer.folds,
        by_cell.astype(np.float32),
        calibrated.caution(scores),
        novelty.log_ratio(scores, by_cell),
        *np.unique(text_warnings(scores, setup.hyper), return_inverse=True),
        _suspects(by_cell, examples.labels, maker),
    )
    return _Saved(Learnt(scorer, calibration, starts, classes, novelty), out_of_fold)


def _suspects(
    by_cell: NDArray[np.floating], labels: Labels, maker: LayerMaker
) -> NDArray[np.int64]:
    parts = np.array_split(np.arange(len(labels)), -(-len(labels) // _DOCUMENTS_AT_ONCE))
    odds = [
        odds_of_error(maker.cells.by_year(by_cell[rows]), labels[rows], maker.timeline)
        for rows in parts
    ]
    return rank_suspects(np.concatenate(odds))
