"""Training the network, stopping on validation, and dating with it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.timeline import Labels, Timeline
from docdater.errors import InputError
from docdater.features.pieces import AugmentationSettings, cut_pieces
from docdater.models.base import Examples, Inputs, Prediction, State
from docdater.models.hierarchical.options import HierarchicalOptions
from docdater.models.hierarchical.reader import BatchReader
from docdater.models.tasks import teachable_tasks
from docdater.progress import progress
from docdater.scoring.f1 import macro_f1


class Hierarchical:
    """Learns from pieces, and dates a longer document by the mean of its pieces.

    Args:
        timeline: The years that it can answer with.
        options: Its shape and training; by default ``HierarchicalOptions()``.
        seed: For the first weights, the dropout and the order of the pieces.
    """

    Options = HierarchicalOptions

    def __init__(
        self, timeline: Timeline, options: HierarchicalOptions | None = None, seed: int = 0
    ) -> None:
        self.timeline = timeline
        self.options = options or HierarchicalOptions()
        self.seed = seed
        self.epochs = self.options.max_epochs
        self.history: list[dict[str, float]] = []

    @property
    def needs(self) -> frozenset[str]:
        wanted = {"embeddings": self.options.sentences != "none", "entities": self.options.entities}
        return frozenset({"pieces"} | {name for name, needed in wanted.items() if needed})

    @property
    def size(self) -> int:
        """The number of weights."""
        return sum(weights.size for weights in self._weights)

    def learn(self, examples: Examples, validation: Examples | None = None) -> None:
        from docdater.models.hierarchical.steps import seed_everything

        inputs = self._needed(examples.inputs)
        teachable = teachable_tasks(examples.labels, self.timeline)
        self._tasks = [task for task in teachable if task in self.options.tasks]
        if not self._tasks:
            raise InputError(f"No training date is fine enough for {list(self.options.tasks)}.")
        self._cap = max(inputs.sentence_counts())
        self._reader = BatchReader.fit(inputs, self.options)
        seed_everything(self.seed)
        self._reset(weights=None)
        self.history = []
        best, kept = -np.inf, []
        epochs = self.options.max_epochs if validation else self.epochs
        for epoch, loss in enumerate(self._epochs(inputs, examples.labels, epochs), 1):
            self.history.append({"loss": loss} | (self._validate(validation) if validation else {}))
            merit = self._merit(self.history[-1]) if validation else epoch
            if merit > best:
                best, kept, self.epochs = merit, self._network.get_weights(), epoch
            elif epoch - self.epochs >= self.options.patience:
                break
        self._reset(kept)

    def date(self, inputs: Inputs) -> Prediction:
        by_task = self._probabilities(inputs)
        return Prediction({task: by_task[task].argmax(axis=1) for task in self._tasks})

    def state(self) -> State:
        reader = self._reader
        values = {
            "tasks": self._tasks,
            "cap": self._cap,
            "epochs": self.epochs,
            "history": self.history,
            "terms": reader.terms,
            "weights": len(self._weights),
        }
        arrays = {"idf": reader.idf, "centre": reader.centre, "spread": reader.spread}
        return State(values, arrays | {f"weights/{n}": w for n, w in enumerate(self._weights)})

    def restore(self, state: State) -> Self:
        values, arrays = state.values, state.arrays
        self._tasks, self._cap = values["tasks"], values["cap"]
        self.epochs, self.history = values["epochs"], values["history"]
        self._reader = BatchReader(
            values["terms"], arrays["idf"], arrays["centre"], arrays["spread"], self.options
        )
        self._reset([arrays[f"weights/{n}"] for n in range(values["weights"])])
        return self

    def _reset(self, weights: list[NDArray] | None) -> None:
        """Hold weights as arrays, so that TensorFlow loads only to train or to date."""
        self._weights = weights or []
        vars(self).pop("_network", None)
        vars(self).pop("_predict", None)

    @cached_property
    def _network(self) -> Any:
        from docdater.models.hierarchical.network import build_network

        heads = {task: len(part) for task, part in self._heads.items()}
        network = build_network(
            self.options, len(self._reader.centre), self._reader.bag_size, heads
        )
        if self._weights:
            network.set_weights(self._weights)
        return network

    @cached_property
    def _predict(self) -> Any:
        from docdater.models.hierarchical.steps import predictor

        return predictor(self._network)

    @property
    def _heads(self) -> dict[str, Any]:
        """Every head learns from every label, even one that no label is fine enough to score."""
        partitions = self.timeline.partitions
        return {task: part for task, part in partitions.items() if task in self.options.tasks}

    def _needed(self, inputs: Inputs) -> Inputs:
        unneeded: dict[str, Any] = dict.fromkeys({"embeddings", "entities"} - self.needs)
        return replace(inputs, **unneeded)

    def _epochs(self, inputs: Inputs, labels: Labels, count: int) -> Iterator[float]:
        """Each epoch's mean loss, given while the network holds the averaged weights."""
        from docdater.models.hierarchical.steps import Trainer

        touched = {task: part.touched(labels).astype("f4") for task, part in self._heads.items()}
        priors = {task: self.options.balance * _log_prior(rows) for task, rows in touched.items()}
        trainer = Trainer(self._network, priors, self.options)
        random = np.random.default_rng(self.seed)
        with progress("Training the network", count * len(inputs), "pieces") as bar:
            for _ in range(count):
                total = 0.0
                for rows, batch in self._reader.batches(inputs, random):
                    targets = {task: classes[rows] for task, classes in touched.items()}
                    total += float(trainer.step(batch, targets)) * len(rows)
                    bar.update(len(rows))
                with trainer.averaged():
                    yield total / len(inputs)

    def _probabilities(self, inputs: Inputs) -> dict[str, NDArray[np.float64]]:
        inputs = self._needed(inputs)
        pieces = cut_pieces(inputs.sentence_counts(), AugmentationSettings(max_sentences=self._cap))
        sums = {task: np.zeros((len(inputs), len(part))) for task, part in self._heads.items()}
        for rows, batch in self._reader.batches(inputs.pieces(pieces)):
            for task, probabilities in self._predict(batch).items():
                np.add.at(sums[task], pieces[rows, 0], probabilities.numpy())
        return {task: total / total.sum(axis=1, keepdims=True) for task, total in sums.items()}

    def _validate(self, validation: Examples) -> dict[str, float]:
        scores = {"validation_loss": 0.0}
        for task, probabilities in self._probabilities(validation.inputs).items():
            partition = self.timeline.partitions[task]
            held = (probabilities * partition.touched(validation.labels)).sum(axis=1)
            scores["validation_loss"] -= float(np.log(held + 1e-12).mean())
            gold = partition.classes(validation.labels)
            if task in self._tasks and (fine := gold >= 0).any():
                predicted = probabilities[fine].argmax(axis=1)
                scores[f"validation_f1_{task}"] = macro_f1(gold[fine], predicted)
        return scores

    @staticmethod
    def _merit(scores: dict[str, float]) -> float:
        f1 = [value for name, value in scores.items() if name.startswith("validation_f1")]
        return float(np.mean(f1)) if f1 else -scores["validation_loss"]


def _log_prior(touched: NDArray[np.float32]) -> NDArray[np.float32]:
    """A coarse label counts evenly for its classes. A class that none touches is not favoured."""
    counts = (touched / touched.sum(axis=1, keepdims=True)).sum(axis=0)
    counts = np.where(counts > 0, counts + 1, counts.max())
    return np.log(counts / counts.sum())
