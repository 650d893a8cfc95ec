"""Making the recipe, and joining the documents with their features."""

import logging
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from docdater.corpus.documents import TRAINING_SETS, documents_of
from docdater.datasets.artefact import Absent, Artefact, require
from docdater.dating.dating_model import DatingModel
from docdater.dating.featuriser import Featuriser, by_document, entity_terms
from docdater.dating.learning import LabelledDocuments, Rows
from docdater.dating.recipe import Recipe
from docdater.features.entities import Entity
from docdater.models.base import CrossValidates, Inputs, LimitsSize
from docdater.options import parse_settings
from docdater.pipelines.parameters import IngestionParameters
from docdater.selection.candidates import Candidate
from docdater.storage import fingerprint

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class JoinedCorpus:
    documents: pd.DataFrame
    labelled: LabelledDocuments
    fingerprints: dict[str, str]

    def rows(self, *sets: str) -> Rows:
        return np.flatnonzero(self.documents["set"].isin(sets))

    def made_from(
        self, name: str, recipe: Recipe, saved: DatingModel | Absent | None = None
    ) -> dict[str, str]:
        """The fingerprints of all that shapes the model of that name.

        An option that no parameter sets has the default of the format that ``saved`` is in.
        """
        model = recipe.build(name)
        kind = (saved.model if isinstance(saved, DatingModel) and saved.model else model).Options
        options = kind(**model.options.model_dump(exclude_unset=True)).model_dump()
        form = recipe.entities.form if "entities" in model.needs else None
        used = {part: self.fingerprints[part] for part in ("documents", *sorted(model.needs))}
        if isinstance(model, CrossValidates) and (
            own := recipe.evidence.model_dump(exclude_defaults=True)
        ):
            used["evidence"] = fingerprint(own)
        return used | {"settings": fingerprint(options, recipe.seed, form)}

    def takes(self, name: str, recipe: Recipe) -> bool:
        """Whether the model is chosen, and can take a corpus of this size."""
        options = recipe.build(name).options
        most = options.max_documents if isinstance(options, LimitsSize) else np.inf
        return name in recipe.models and len(self.rows(*TRAINING_SETS)) <= most


def read_parameters(ingestion: IngestionParameters, **parameters: Any) -> Recipe:
    options = ingestion.source.options
    reading = {"calendar": options.calendar or "gregorian", "fields": options.fields}
    return parse_settings(Recipe, parameters | reading)


def make_recipe(recipe: Recipe, winner: Artefact | Absent, use_winner: bool) -> Recipe:
    """The parameters' own choices or, on request, those of the study's winner."""
    if not use_winner:
        return recipe
    first = require(winner, "winner", "model_selection", {}).table.iloc[0]
    logger.info("Using the study's winner: '%s' of %s.", first["candidate"], first["table"])
    return Candidate.model_validate_json(first["settings"]).into(recipe)


def settings_of(recipe: Recipe) -> dict[str, dict[str, str]]:
    """For each artefact, the fingerprint of the part of the recipe that shapes it."""
    reading = recipe.reading.model_dump(exclude_defaults=True).items()
    parts = {
        "documents": [recipe.language, asdict(recipe.timeline), recipe.mask_dates, *reading],
        "pieces": recipe.augmentation.model_dump(),
        "embeddings": recipe.encoder.model_dump(),
        "entities": recipe.entities.model_dump(exclude={"form"}),
    }
    return {name: {"settings": fingerprint(part)} for name, part in parts.items()}


def from_sentences(name: str, recipe: Recipe, sentences: Artefact) -> dict[str, str]:
    """What the pieces, the embeddings or the entities are made from."""
    return {"sentences": sentences.fingerprint} | settings_of(recipe)[name]


def join_features(
    recipe: Recipe,
    documents: Artefact,
    sentences: Artefact,
    pieces: Artefact | Absent,
    embeddings: Artefact | Absent,
    entities: Artefact | Absent,
) -> JoinedCorpus:
    """Take only what the chosen models need, and refuse whatever is out of date."""
    require(documents, "documents", "ingestion", settings_of(recipe)["documents"])
    require(sentences, "sentences", "ingestion", {"documents": documents.fingerprint})
    offered = {
        "pieces": (pieces, "augmentation"),
        "embeddings": (embeddings, "embedding"),
        "entities": (entities, "entity_extraction"),
    }
    needed: dict[str, Artefact] = {
        name: require(made, name, pipeline, from_sentences(name, recipe, sentences))
        for name, (made, pipeline) in offered.items()
        if recipe.needs(name)
    }
    table = documents.table
    labelled = LabelledDocuments.of(
        documents_of(table),
        _inputs(table, sentences, needed, recipe),
        _featuriser(recipe, sentences, needed),
        recipe,
        _piece_rows(table, needed["pieces"].table) if "pieces" in needed else None,
    )
    used = {"documents": documents, **needed}
    return JoinedCorpus(table, labelled, {name: made.fingerprint for name, made in used.items()})


def _inputs(
    documents: pd.DataFrame, sentences: Artefact, needed: dict[str, Artefact], recipe: Recipe
) -> Inputs:
    def by_id(by_sentence: Any, counts: pd.Series) -> list[Any]:
        found = dict(zip(counts.index, by_document(by_sentence, counts.tolist()), strict=True))
        return [found[id_] for id_ in documents["id"]]

    embeddings = entities = None
    if made := needed.get("embeddings"):
        embeddings = by_id(np.asarray(made.array), made.table.set_index("id")["sentences"])
    if made := needed.get("entities"):
        found: dict[tuple[str, int], list[Entity]] = {}
        for id_, number, text, kind in made.table.itertuples(index=False):
            found.setdefault((id_, number), []).append(Entity(text, kind))
        places = zip(sentences.table["id"], sentences.table["sentence"], strict=True)
        terms = entity_terms([found.get(place, []) for place in places], recipe.entities.form)
        entities = by_id(terms, sentence_counts(sentences))
    return Inputs(documents["text"].tolist(), embeddings, entities)


def sentence_counts(sentences: Artefact) -> pd.Series:
    return sentences.table.groupby("id", sort=False).size()


def _featuriser(recipe: Recipe, sentences: Artefact, needed: dict[str, Artefact]) -> Featuriser:
    values = Featuriser(recipe.language, recipe.mask_dates).to_values()
    for made in (sentences, *needed.values()):
        values |= made.details
    if values["entities"]:
        values["entities"] = values["entities"] | {"form": recipe.entities.form}
    return Featuriser.from_values(values)


def _piece_rows(documents: pd.DataFrame, pieces: pd.DataFrame) -> Rows:
    rows = pd.Index(documents["id"]).get_indexer(pd.Index(pieces["id"]))
    return np.column_stack([rows, pieces["start"], pieces["stop"]])
