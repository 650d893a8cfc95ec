"""What every model takes, gives and stores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels, Timeline
from docdater.options import Settings


@dataclass(frozen=True)
class Inputs:
    """Documents as models read them. A feature that the model does not need is ``None``.

    Args:
        texts: One for each document.
        embeddings: For each document, sentences × dimensions.
        entities: For each document, the entity terms of each sentence.
    """

    texts: Sequence[str]
    embeddings: Sequence[NDArray[np.float32]] | None = None
    entities: Sequence[Sequence[Sequence[str]]] | None = None

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: Sequence[int] | NDArray[np.integer]) -> "Inputs":
        return Inputs(
            [self.texts[row] for row in rows],
            None if self.embeddings is None else [self.embeddings[row] for row in rows],
            None if self.entities is None else [self.entities[row] for row in rows],
        )

    def sentence_counts(self) -> list[int]:
        by_sentence = self.embeddings if self.embeddings is not None else self.entities
        return [len(document) for document in by_sentence or ()]

    def pieces(self, pieces: NDArray[np.integer]) -> "Inputs":
        """A row for each ``(document, start, stop)``; only the sentence features are cut."""

        def cut(feature: Sequence[Any] | None) -> list[Any] | None:
            return None if feature is None else [feature[row][a:b] for row, a, b in pieces]

        texts = [self.texts[row] for row in pieces[:, 0]]
        return Inputs(texts, cut(self.embeddings), cut(self.entities))


@dataclass(frozen=True)
class Examples:
    """Dated documents.

    Args:
        inputs: What the model reads of them.
        labels: One ``[earliest, latest]`` row of years for each. Negative is BCE.
        groups: A number for each. Those that share one are never split between folds.
        days: One row for each: the place of its first day in the year ``earliest``, and of its
            last in ``latest``, from 0 to 365 as in a leap year. Days are learnt with the other
            evidence, so no model reads them.
        copies_grouped: Whether ``groups`` already ties the copies of a text together.
        alternatives: By row, for a label that has several: ``[earliest, latest]`` of each.
    """

    inputs: Inputs
    labels: Labels
    groups: NDArray[np.integer] | None = None
    days: NDArray[np.integer] | None = None
    copies_grouped: bool = False
    alternatives: Mapping[int, Labels] = field(default_factory=dict)

    def take(self, rows: NDArray[np.integer]) -> "Examples":
        groups, days = (None if part is None else part[rows] for part in (self.groups, self.days))
        old = enumerate(np.arange(len(self.labels))[rows].tolist() if self.alternatives else [])
        parts = {new: self.alternatives[row] for new, row in old if row in self.alternatives}
        inputs, labels = self.inputs.take(rows), self.labels[rows]
        return Examples(inputs, labels, groups, days, self.copies_grouped, parts)

    def pieces(self, pieces: NDArray[np.integer]) -> "Examples":
        """Each piece with its document's label."""
        return replace(self.take(pieces[:, 0]), inputs=self.inputs.pieces(pieces))


@dataclass(frozen=True)
class Prediction:
    """What a model says of some documents, with a row for each.

    Args:
        classes: Each one's class, for the tasks that the training labels were fine enough to teach.
        distribution: Documents × years, each row summing to one.
        warnings: One for each document, empty where there is nothing to say.
        caution: From 0 to 1: how far each document may be of a genre that training lacked.
        novelty: The log of how much more each is like the texts of years that training lacked
            than like those of years that it had.
    """

    classes: dict[str, NDArray[np.int64]]
    distribution: NDArray[np.floating] | None = None
    warnings: Sequence[str] | None = None
    caution: NDArray[np.floating] | None = None
    novelty: NDArray[np.floating] | None = None

    def take(self, rows: NDArray[np.integer]) -> "Prediction":
        arrays = self.distribution, self.caution, self.novelty
        distribution, caution, novelty = (None if own is None else own[rows] for own in arrays)
        warnings = None if self.warnings is None else [self.warnings[row] for row in rows]
        classes = {task: numbers[rows] for task, numbers in self.classes.items()}
        return Prediction(classes, distribution, warnings, caution, novelty)

    @staticmethod
    def gather(parts: Sequence["Prediction"], rows: NDArray[np.integer]) -> "Prediction":
        """Join predictions that were made for ``rows``, in the documents' own order."""
        order, first = np.argsort(rows), parts[0]

        def joined(columns: Sequence[Any]) -> Any:
            return None if columns[0] is None else np.concatenate(columns)[order]

        warnings = joined([part.warnings for part in parts])
        return Prediction(
            {task: joined([part.classes[task] for part in parts]) for task in first.classes},
            joined([part.distribution for part in parts]),
            None if warnings is None else warnings.tolist(),
            joined([part.caution for part in parts]),
            joined([part.novelty for part in parts]),
        )


class Evidence(NamedTuple):
    """How far one token of a text moves its date.

    Args:
        start: The offset of the token's first character.
        end: The offset after its last.
        pull: In years; negative is earlier.
    """

    start: int
    end: int
    pull: float


@dataclass(frozen=True)
class State:
    """All that a fitted model has learnt, in forms that load without unpickling."""

    values: dict[str, Any]
    """Anything that JSON can hold."""
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Numeric arrays."""


class Model(Protocol):
    """A model as the pipelines and the command line use it."""

    Options: ClassVar[type[Settings]]
    timeline: Timeline
    options: Any

    def __init__(self, timeline: Timeline, options: Any, seed: int = 0) -> None: ...

    @property
    def needs(self) -> frozenset[str]:
        """Which of ``embeddings`` and ``entities`` it reads; ``pieces`` to learn from those."""

    def learn(self, examples: Examples, validation: Examples | None = None) -> None:
        """Fit afresh. ``validation`` only chooses a stopping point, which a later call keeps."""

    def date(self, inputs: Inputs) -> Prediction: ...

    def state(self) -> State: ...

    def restore(self, state: State) -> Self:
        """Take on the state of a model that had the same timeline and options."""


# What only some models can do.


@runtime_checkable
class StopsEarly(Protocol):
    """Needs validation documents to choose how long it trains."""

    epochs: int
    history: list[dict[str, float]]
    """The figures of each epoch."""


@runtime_checkable
class GivesDistribution(Protocol):
    """Its predictions have a distribution over the years."""

    gives_distribution: bool


@runtime_checkable
class Adapts(Protocol):
    def date_adapted(self, inputs: Inputs) -> Prediction:
        """Date documents of one new genre together, so that each answer depends on the rest."""


@runtime_checkable
class Explains(Protocol):
    def explain_all(self, texts: Sequence[str], limit: int | None = None) -> list[list[Evidence]]:
        """For each text, the tokens that pull its date, or the ``limit`` strongest."""


@runtime_checkable
class CrossValidates(Protocol):
    """Dates each of its training documents without it, as part of learning."""

    timeline: Timeline

    def held_out(self, rows: NDArray[np.integer]) -> Prediction:
        """Of those training documents, each made without the labels of its fold."""

    def first_fold(self) -> NDArray[np.int64]:
        """Training documents that were all held out together."""

    def suspects(self) -> NDArray[np.int64]:
        """The training documents whose date the rest contradicts, the most contradicted first."""


@runtime_checkable
class Classifies(Protocol):
    def classify(
        self, distribution: NDArray[np.floating], caution: NDArray[np.floating]
    ) -> dict[str, NDArray[np.int64]]:
        """The classes that it would choose for these distributions over the years."""


@runtime_checkable
class SeesNovelty(Protocol):
    """Its predictions say how much a text is like those of years that training lacks."""

    @property
    def reach(self) -> float:
        """In years: how far from its own era the model places such a text."""


@runtime_checkable
class LimitsSize(Protocol):
    """Options of a model that cannot learn from a corpus of any size."""

    max_documents: int
