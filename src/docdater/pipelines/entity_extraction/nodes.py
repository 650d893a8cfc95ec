"""Finding the entities in the corpus's sentences."""

import logging

import pandas as pd

from docdater.cluster import using_scheduler
from docdater.datasets.artefact import Absent, Artefact
from docdater.dating.recipe import Recipe
from docdater.features.entities import Recogniser
from docdater.pipelines.shared.nodes import from_sentences

logger = logging.getLogger(__name__)


def find_entities(
    sentences: Artefact, recipe: Recipe, scheduler: str | None = None
) -> Artefact | Absent:
    """One row for each mention."""
    if not recipe.needs("entities"):
        logger.info("No chosen model reads entities.")
        return Absent()
    recogniser = Recogniser(recipe.entities, recipe.language)
    table = sentences.table
    with using_scheduler(scheduler):
        found = recogniser.find(table["text"].tolist())
    mentions = [
        (id_, number, *entity)
        for id_, number, entities in zip(table["id"], table["sentence"], found, strict=True)
        for entity in entities
    ]
    return Artefact(
        pd.DataFrame(mentions, columns=["id", "sentence", "text", "type"]),
        from_sentences("entities", recipe, sentences) | {"weights": recogniser.revision},
        {"entities": recogniser.pinned.model_dump(), "entities_revision": recogniser.revision},
    )
