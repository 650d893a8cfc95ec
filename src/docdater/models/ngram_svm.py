"""The winner of DaDoEval (Brivio, 2020): n-grams under a linear one-versus-one SVM."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveFloat, PositiveInt
from scipy import sparse

from docdater.chronology.timeline import Timeline
from docdater.errors import InputError
from docdater.models.base import Examples, Inputs, Prediction, State
from docdater.models.tasks import teachable_tasks
from docdater.models.tfidf import fit_tfidf, restore_tfidf, terms_of
from docdater.options import Settings

_BLOCKS: dict[str, dict[str, Any]] = {
    "words": {"analyzer": "word", "ngram_range": (1, 2), "min_df": 0.004, "max_df": 0.9},
    "characters": {"analyzer": "char", "ngram_range": (3, 5), "min_df": 0.001, "max_df": 0.3},
}
_KERNEL_ROWS = 64


class NgramSvmOptions(Settings):
    c: PositiveFloat = 0.881
    max_documents: PositiveInt = 10_000
    """Time and memory grow with the square of the corpus."""


class NgramSvm:
    Options = NgramSvmOptions
    needs: frozenset[str] = frozenset()

    def __init__(
        self, timeline: Timeline, options: NgramSvmOptions | None = None, seed: int = 0
    ) -> None:
        self.timeline = timeline
        self.options = options or NgramSvmOptions()

    def learn(self, examples: Examples, validation: Examples | None = None) -> None:
        texts = examples.inputs.texts
        if len(texts) > self.options.max_documents:
            raise InputError(
                f"ngram_svm compares every pair of documents and takes at most "
                f"{self.options.max_documents:,}, not {len(texts):,}. Use the model dater."
            )
        tasks = teachable_tasks(examples.labels, self.timeline)
        fitted = {name: fit_tfidf(texts, lowercase=False, **how) for name, how in _BLOCKS.items()}
        self._blocks = {name: vectoriser for name, (vectoriser, _) in fitted.items()}
        self._lengths = min(map(len, texts)), max(map(len, texts))
        self._documents = self._join([matrix for _, matrix in fitted.values()], texts)
        kernel = self._kernel(self._documents)
        self._machines = {
            task: _fit_machine(kernel, classes, self.options.c) for task, classes in tasks.items()
        }

    def date(self, inputs: Inputs) -> Prediction:
        blocks = [block.transform(inputs.texts) for block in self._blocks.values()]
        kernel = self._kernel(self._join(blocks, inputs.texts))
        return Prediction({task: _vote(kernel, **parts) for task, parts in self._machines.items()})

    def state(self) -> State:
        values: dict[str, Any] = {name: terms_of(block) for name, block in self._blocks.items()}
        values["analysers"] = {
            name: {"analyzer": block.analyzer, "ngram_range": block.ngram_range}
            for name, block in self._blocks.items()
        }
        arrays = {f"{name}/idf": block.idf_ for name, block in self._blocks.items()}
        arrays |= {part: getattr(self._documents, part) for part in ("data", "indices", "indptr")}
        for task, machine in self._machines.items():
            arrays |= {f"{task}/{name}": array for name, array in machine.items()}
        return State({**values, "lengths": self._lengths, "tasks": list(self._machines)}, arrays)

    def restore(self, state: State) -> Self:
        values, arrays = state.values, state.arrays
        self._blocks = {
            name: restore_tfidf(
                values[name],
                arrays[f"{name}/idf"],
                lowercase=False,
                analyzer=how["analyzer"],
                ngram_range=tuple(how["ngram_range"]),
            )
            for name, how in values["analysers"].items()
        }
        self._lengths = tuple(values["lengths"])
        self._documents = sparse.csr_matrix(
            (arrays["data"], arrays["indices"], arrays["indptr"]),
            shape=(len(arrays["indptr"]) - 1, sum(len(values[name]) for name in _BLOCKS) + 1),
        )
        parts = ("classes", "support", "counts", "dual", "intercept")
        self._machines = {
            task: {part: arrays[f"{task}/{part}"] for part in parts} for task in values["tasks"]
        }
        return self

    def _join(self, blocks: list[Any], texts: Sequence[str]) -> sparse.csr_matrix:
        shortest, longest = self._lengths
        length = [[(len(text) - shortest) / max(longest - shortest, 1)] for text in texts]
        return sparse.hstack([*blocks, sparse.csr_matrix(length)], format="csr", dtype=np.float32)

    def _kernel(self, matrix: sparse.csr_matrix) -> NDArray[np.float64]:
        """Products with the training documents; a dense strip at a time is the fastest way."""
        strips = [
            (self._documents @ matrix[start : start + _KERNEL_ROWS].T.toarray(order="C")).T
            for start in range(0, matrix.shape[0], _KERNEL_ROWS)
        ]
        return np.vstack(strips).astype(float)


def _fit_machine(kernel: NDArray, classes: NDArray[np.int64], c: float) -> dict[str, NDArray]:
    from sklearn.svm import SVC

    rows = np.flatnonzero(classes >= 0)
    machine = SVC(kernel="precomputed", C=c, class_weight="balanced")
    machine.fit(kernel[np.ix_(rows, rows)], classes[rows])
    # scikit-learn turns libsvm's signs round when there are only two classes.
    sign = -1 if len(machine.classes_) == 2 else 1
    return {
        "classes": machine.classes_,
        "support": rows[machine.support_],
        "counts": machine.n_support_,
        "dual": sign * machine.dual_coef_,
        "intercept": sign * machine.intercept_,
    }


def _vote(
    kernel: NDArray,
    classes: NDArray,
    support: NDArray,
    counts: NDArray,
    dual: NDArray,
    intercept: NDArray,
) -> NDArray[np.int64]:
    """libsvm's one-versus-one vote, from its coefficients alone."""
    of_class = np.split(np.arange(len(support)), np.cumsum(counts)[:-1])
    pulls = [kernel[:, support[vectors]] @ dual[:, vectors].T for vectors in of_class]
    votes = np.zeros((len(kernel), len(classes)), dtype=int)
    for pair, (first, second) in enumerate(combinations(range(len(classes)), 2)):
        first_wins = pulls[first][:, second - 1] + pulls[second][:, first] + intercept[pair] > 0
        votes[:, first] += first_wins
        votes[:, second] += ~first_wins
    return classes[votes.argmax(axis=1)]
