"""Setting the test sets aside, running the trials, and choosing among them."""

import pandas as pd

from docdater.cluster import using_scheduler
from docdater.corpus.documents import TRAINING_SETS, intervals
from docdater.datasets.artefact import Absent, Artefact, require
from docdater.dating.recipe import Recipe
from docdater.errors import InputError
from docdater.pipelines.shared.nodes import settings_of
from docdater.reporting.study import describe_study
from docdater.selection.candidates import Candidate, StudySettings
from docdater.selection.choice import rank_candidates
from docdater.selection.trials import StudyData, run_study
from docdater.storage import fingerprint


def keep_training_documents(documents: Artefact, sentences: Artefact, recipe: Recipe) -> StudyData:
    require(documents, "documents", "ingestion", settings_of(recipe)["documents"])
    require(sentences, "sentences", "ingestion", {"documents": documents.fingerprint})
    kept = documents.table[documents.table["set"].isin(TRAINING_SETS)]
    if not (kept["set"] == "validation").any():
        raise InputError("The study needs validation documents. Add dated documents.")
    return StudyData(
        kept["text"].tolist(),
        sentences.table.groupby("id")["text"].agg(list)[kept["id"]].tolist(),
        recipe.timeline.clip(intervals(kept)),
        (kept["set"] == "validation").to_numpy(),
        recipe.timeline,
        recipe.language,
    )


def run_trials(
    data: StudyData, recipe: Recipe, settings: StudySettings, scheduler: str | None = None
) -> Artefact:
    base = Candidate.of(recipe)
    made_from = {
        "documents": data.fingerprint,
        "settings": fingerprint(base.model_dump(), settings.model_dump()),
    }
    with using_scheduler(scheduler):
        return Artefact(pd.DataFrame(run_study(data, base, settings)), made_from)


def choose_winner(trials: Artefact, settings: StudySettings) -> tuple[Artefact | Absent, str]:
    """The winner is the first row of the ranking."""
    ranking = rank_candidates(trials.table, settings.weights)
    winner = Absent() if ranking.empty else Artefact(ranking, {"trials": trials.fingerprint})
    return winner, describe_study(trials.table, ranking, settings.first_sentences)
