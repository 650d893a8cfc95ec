"""Reading, checking, splitting and counting the corpus."""

import logging
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from docdater.corpus.documents import (
    SCORED_SETS,
    check_documents,
    documents_of,
    intervals,
    is_dated,
)
from docdater.corpus.duplicates import find_copies
from docdater.corpus.sources import read_corpus
from docdater.corpus.split import group_numbers, hold_out
from docdater.datasets.artefact import Artefact
from docdater.dating.admission import dated_documents, list_far_dates, on_timeline
from docdater.dating.featuriser import Featuriser
from docdater.dating.recipe import Recipe
from docdater.features.sentences import SentenceSplitter
from docdater.pipelines.ingestion.catalog_tables import CatalogTables, read_catalog_tables
from docdater.pipelines.parameters import IngestionParameters
from docdater.pipelines.shared.nodes import settings_of
from docdater.progress import progress
from docdater.reporting.corpus_plots import plot_documents_per_year
from docdater.storage import fingerprint

logger = logging.getLogger(__name__)


def read_documents(
    recipe: Recipe, parameters: IngestionParameters, root: str | None, tables: CatalogTables
) -> pd.DataFrame:
    source, folder = parameters.source, Path(str(root)) if root else None
    if source.reader == "catalog":
        documents = read_catalog_tables(source, tables, recipe.check_evidence)
    else:
        documents = read_corpus(source, folder, recipe.timeline, recipe.check_evidence)
    documents = _admitted(documents, recipe)
    check_documents(documents, recipe.timeline)
    if recipe.mask_dates:
        prepare = Featuriser(recipe.language, recipe.mask_dates).prepare
        documents = documents.assign(
            text=documents["text"].map(prepare), unmasked=documents["text"]
        )
    return documents.drop(columns="source")


def _admitted(table: pd.DataFrame, recipe: Recipe) -> pd.DataFrame:
    """Without the training documents that ``docdater train`` would leave out too."""
    training = table[table["set"] == "train"]
    read = zip(documents_of(training), training["source"], strict=True)
    documents = [replace(document, source=source) for document, source in read]
    list_far_dates(documents)
    admitted = set(map(id, on_timeline(dated_documents(documents), recipe.timeline)))
    left_out = [id(document) not in admitted for document in documents]
    return table.drop(training.index[left_out]).reset_index(drop=True)


def hold_out_validation(
    documents: pd.DataFrame, recipe: Recipe, parameters: IngestionParameters
) -> Artefact:
    training = documents[documents["set"] == "train"]
    held = hold_out(
        recipe.timeline.clip(intervals(training)),
        group_numbers(find_copies(training["text"].tolist()), training["group"].tolist()),
        parameters.validation_share,
        parameters.split_seed,
    )
    table = documents.copy()
    table.loc[training.index[held], "set"] = "validation"
    sizes = table["set"].value_counts().items()
    logger.info("Documents: %s.", ", ".join(f"{count:,} {name}" for name, count in sizes))
    content = {"content": fingerprint(table.to_numpy().tolist())}
    return Artefact(table, content | settings_of(recipe)["documents"])


def split_sentences(
    documents: Artefact, recipe: Recipe, parameters: IngestionParameters
) -> Artefact:
    table = documents.table
    training = table.loc[table["set"] == "train", "text"].tolist()
    splitter = SentenceSplitter.fit(training, recipe.language, parameters.sentences)
    rows = []
    with progress("Sentences", len(table), "documents") as bar:
        for id_, text in zip(table["id"], table["text"], strict=True):
            rows += [(id_, *numbered) for numbered in enumerate(splitter.split(text))]
            bar.update()
    learnt = asdict(splitter)
    return Artefact(
        pd.DataFrame(rows, columns=["id", "sentence", "text"]),
        {"documents": documents.fingerprint, "splitter": fingerprint(learnt)},
        {"splitter": learnt},
    )


def plot_years(documents: Artefact, recipe: Recipe) -> Figure:
    dated = documents.table[is_dated(documents.table)]
    labels = {
        name: recipe.timeline.clip(intervals(dated[dated["set"] == name]))
        for name in ("train", *SCORED_SETS)
        if (dated["set"] == name).any()
    }
    return plot_documents_per_year(labels, recipe.timeline)
