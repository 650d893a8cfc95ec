import shutil
from itertools import product

import made_up
import pandas as pd
import pytest
import yaml
from processes import CHECKOUT
from projects import SETS

from docdater import api
from docdater.chronology.timeline import TASKS
from docdater.corpus.documents import SCORED_SETS
from docdater.dating.recipe import ModelOptions
from docdater.models.registry import MODELS


def test_every_model_set_and_task_is_scored_and_learnt(finished):
    scores = finished.load("scores")
    assert ",".join(scores) == "model,seed,test_set,task,metric,value,ci_low,ci_high"
    f1 = scores[scores["metric"] == "f1"].set_index(["model", "test_set", "task"])["value"]
    assert set(f1.index) == set(product([*MODELS, "dater_adapted"], SCORED_SETS, TASKS))
    assert (f1[:, "same_genre", "period"] > 0.8).all()
    assert set(scores.loc[scores["metric"] == "coverage", "model"]) == {"dater", "dater_adapted"}
    assert "f1_minus_ngram_svm" in set(scores.loc[scores["model"] == "dater", "metric"])


def test_validation_is_unseen_at_first_and_learnt_in_the_refit(finished):
    documents, pieces = finished.load("documents").table, finished.load("pieces").table
    ids = documents.groupby("set")["id"].agg(set)
    first, final = (
        {known.id for known in finished.load(f"hierarchical.{name}").references.documents}
        for name in ("validation_model", "model")
    )
    assert (len(ids["validation"]), first) == (SETS["train"] // 5, ids["train"])
    assert final == set(pieces["id"]) == ids["train"] | ids["validation"]
    assert len(pieces) > SETS["train"]


def test_the_refit_runs_for_the_epochs_that_validation_chose(finished):
    chosen = finished.load("hierarchical.validation_model").model.epochs
    assert len(finished.load("hierarchical.model").model.history) == chosen


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_dates_raw_text_as_the_pipeline_did(finished, name, docdater):
    folder = finished.folder / "data/06_models/tiny" / f"{name}.docdater"
    texts = finished.corpus / "same_genre.csv"
    printed = docdater("predict", folder, texts, "--format", "dadoeval").stdout
    assert printed == finished.load(f"{name}.same_genre_submission")


def test_a_submission_scores_as_the_pipeline_says(finished):
    [submission] = finished.versions("baseline/same_genre.tsv")
    scores = api.score(finished.corpus / "same_genre.csv", submission, periods=(1901, 1911, 1921))
    saved = finished.load("scores").query("model == 'baseline' and test_set == 'same_genre'")
    expected = saved[saved["metric"] == "f1"]["value"].tolist()
    assert [one.value for one in scores if one.metric == "f1"] == pytest.approx(expected, abs=1e-5)


def test_each_pipeline_runs_alone_and_refuses_stale_inputs(project, tiny_encoder, tiny_recogniser):
    chosen = {
        "models": "hierarchical",
        "embedding": {"model": str(tiny_encoder)},
        "entity_extraction": {"model": str(tiny_recogniser)},
        "evaluation": {"development_only": True},
        "final_training": {"hierarchical": {"max_epochs": 1}},
    }
    steps = ["ingestion", "augmentation", "embedding", "entity_extraction", "final_training"]
    for step in steps:
        with pytest.raises(Exception, match=f"Run the pipeline '{step}'"):
            project.run("evaluation", **chosen)
        project.run(step, plots=True, **chosen)
    project.run("evaluation", **chosen)
    assert set(project.load("scores")["test_set"]) == {"validation", "cross_genre_dev"}
    assert not project.versions("hierarchical.docdater")
    with pytest.raises(Exception, match=r"other settings\. Run the pipeline 'final_training'"):
        project.run("evaluation", **chosen, seed=1)
    project.run("ingestion", **chosen, ingestion={"split_seed": 1})
    with pytest.raises(Exception, match=r"other sentences\. Run the pipeline 'augmentation'"):
        project.run("final_training", **chosen)


def test_coarse_training_labels_and_an_unlabelled_set(project):
    train = made_up.documents(90)
    rows = [
        (one.id, f"{(start := 1901 + (one.date.latest - 1901) // 10 * 10)}-{start + 9}", one.text)
        for one in train
    ]
    made_up.write_table(project.corpus / "train.csv", [*rows, ("new", "s.d.", "An undated text.")])
    letters = [(one.id, one.text) for one in made_up.documents(9, 5, "c")]
    made_up.write_table(project.corpus / "cross_genre.csv", letters, ("id", "text"))
    project.run(
        plots=True,
        models="baseline+ngram_svm",
        final_training={"ngram_svm": {"max_documents": 10}},
        tracking={"served_model": "dater"},
    )
    scores, summary = project.load("scores"), project.load("summary")
    assert (set(scores["task"]), "cross_genre" in set(scores["test_set"])) == ({"period"}, False)
    for note in ("No score for year", "cross_genre has no gold labels", "ngram_svm is left out"):
        assert note in summary
    assert project.load("baseline.cross_genre_submission").startswith("c0\tClass1\n")
    assert not project.versions("embeddings") + project.versions("entities")


def test_the_summary_says_which_sets_lack_classes(project):
    made_up.write_table(project.corpus / "cross_genre.csv", made_up.documents(12, 5, "c"))
    project.run()
    summary = project.load("summary")
    assert "- cross_genre has 2 of 3 periods, 3 of 6 five-year spans and 12 of 30 years." in summary
    assert "- same_genre" not in summary


def test_the_prediction_pipeline_answers_as_the_command_does(project, finished, docdater):
    shutil.copytree(finished.folder / "data/06_models", project.folder / "data/06_models")
    texts = project.corpus / "same_genre.csv"
    docdater(
        "run",
        "--pipeline=prediction",
        f"--env={project.env}",
        f"--params=prediction.inputs={texts}",
    )
    assert (
        project.load("dates")
        == docdater("predict", project.versions("dater.docdater")[0], texts).stdout
    )
    assert len(pd.read_csv(project.versions("dates.csv")[0])) == SETS["same_genre"]
    assert "same_genre59" in project.load("report")


def test_the_configuration_states_the_defaults_of_the_library():
    stated = yaml.safe_load((CHECKOUT / "conf/base/parameters_final_training.yml").read_text())
    assert ModelOptions(**stated["final_training"]) == ModelOptions()
