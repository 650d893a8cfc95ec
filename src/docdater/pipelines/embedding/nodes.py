"""Embedding the corpus's sentences."""

import logging

from docdater.cluster import using_scheduler
from docdater.datasets.artefact import Absent, Artefact
from docdater.dating.recipe import Recipe
from docdater.features.encoders.encoder import Encoder
from docdater.pipelines.shared.nodes import from_sentences, sentence_counts

logger = logging.getLogger(__name__)


def embed_sentences(
    sentences: Artefact, recipe: Recipe, scheduler: str | None = None
) -> Artefact | Absent:
    """The table gives each document's number of rows in the array."""
    if not recipe.needs("embeddings"):
        logger.info("No chosen model reads embeddings.")
        return Absent()
    with using_scheduler(scheduler):
        encoder = Encoder(recipe.encoder)
        vectors = encoder.embed(sentences.table["text"].tolist())
    weights = {"weights": f"{encoder.pinned.revision} {encoder.precision}"}
    return Artefact(
        sentence_counts(sentences).reset_index(name="sentences"),
        from_sentences("embeddings", recipe, sentences) | weights,
        {"encoder": encoder.pinned.model_dump()},
        vectors,
    )
