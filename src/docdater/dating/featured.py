"""Documents joined with their features, and the one way in which a model is fitted to them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.places import places_of
from docdater.corpus.document import Document
from docdater.corpus.duplicates import find_copies
from docdater.corpus.split import group_numbers
from docdater.dating.dating_model import DatingModel
from docdater.dating.featuriser import Featuriser
from docdater.dating.held_out import Review, learn_evidence, review
from docdater.dating.known import KnownDocuments, keys_of
from docdater.dating.recipe import Recipe
from docdater.dating.references import References
from docdater.evidence.weighing import Worth
from docdater.models.base import CrossValidates, Examples, Inputs, Model, StopsEarly
from docdater.progress import announce

Rows = NDArray[np.int64]


@dataclass(frozen=True)
class Fitted:
    model: DatingModel
    worths: list[Worth]
    review: Review | None
    """From a model that cross-validates itself."""


@dataclass(frozen=True)
class Featured:
    documents: Sequence[Document]
    examples: Examples
    copies: NDArray[np.int64]
    """A number for each document, which its copies share."""
    featuriser: Featuriser
    pieces: NDArray[np.int64] | None = None
    """``(document, start, stop)`` rows, for models that learn from pieces."""

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        inputs: Inputs,
        featuriser: Featuriser,
        recipe: Recipe,
        pieces: NDArray[np.int64] | None = None,
    ) -> Self:
        """Copies are found in the texts as the model reads them, since that is where they leak."""
        dates, timeline = [document.date for document in documents], recipe.timeline
        copies = find_copies(inputs.texts)
        examples = Examples(
            inputs,
            timeline.clip([[date.earliest, date.latest] for date in dates]),
            group_numbers(copies, [document.group for document in documents]),
            places_of(dates, timeline),
            copies_grouped=True,
        )
        return cls(documents, examples, copies, featuriser, pieces)

    def fit(
        self,
        name: str,
        recipe: Recipe,
        rows: Rows,
        validation: Rows | None = None,
        earlier: DatingModel | None = None,
    ) -> Fitted:
        """Fit to ``rows``. ``validation`` chooses a stopping point, or ``earlier`` has done so."""
        model: Model = recipe.build(name)
        if earlier and isinstance(earlier.model, StopsEarly):
            model = copy(earlier.model)
        whole = examples = self.examples.take(rows)
        if "pieces" in model.needs and self.pieces is not None:
            examples = self.examples.pieces(self.pieces[np.isin(self.pieces[:, 0], rows)])
        held_out = self.examples.take(validation) if validation is not None else None
        model.learn(examples, held_out if held_out and len(held_out.labels) else None)

        documents = [self.documents[row] for row in rows]
        ids = [document.id for document in documents]
        combination, worths, reviewed = None, list[Worth](), None
        if isinstance(model, CrossValidates):
            announce("Weighing the sources of evidence")
            cases, combination, worths = learn_evidence(model, documents, whole, recipe)
            announce("Checking the catalogue's dates")
            reviewed = review(model, combination, cases, whole.labels)
        keys = keys_of(ids, [document.text for document in documents])
        trained = DatingModel(
            name,
            model,
            recipe.seed,
            self._featuriser_for(model),
            References.of(ids, whole.labels, whole.inputs.texts),
            reading=recipe.reading.model_copy(update={} if combination else {"columns": ()}),
            evidence=combination,
            known=KnownDocuments(keys, reviewed.suspects if reviewed else np.empty(0, int), {}),
        )
        return Fitted(trained, worths, reviewed)

    def _featuriser_for(self, model: Model) -> Featuriser:
        unneeded: dict[str, Any] = {}
        if "embeddings" not in model.needs:
            unneeded["encoder"] = None
        if "entities" not in model.needs:
            unneeded |= {"entities": None, "entities_revision": None}
        if not model.needs:
            unneeded["splitter"] = None
        return replace(self.featuriser, **unneeded)
