import logging

import made_up
import mlflow
import nbformat
import pytest
from nbclient import NotebookClient
from processes import CHECKOUT
from projects import Project

from docdater.errors import SettingsError, StaleError


@pytest.fixture(scope="module")
def studied(new_project, tiny_encoder):
    project = new_project("studied")
    encoders = {"LaBSE": {"encoder": {"model": str(project.folder / "missing")}}}
    encoders |= {"USE-Transformer": None, "USE-CNN": None, "USE-CNN-port": None}
    bert = {"model": str(tiny_encoder), "max_tokens": 32, "learning_rate": 0.002, "epochs": 12}
    settings = {
        "tables": "embedding_time+truncation+entities",
        "seeds": 2,
        "common": {"network": {"max_epochs": 5}},
        "grids": {
            "embedding_time": {"axes": {"encoder": encoders}},
            "truncation": {"fixed": {"bert": bert}},
            "entities": {"axes": {"form": {"text with type": None}}},
        },
    }
    project.run("ingestion")
    project.run("model_selection", model_selection=settings)
    return project, settings


def test_the_tables_have_every_candidate_or_its_reason(studied):
    project, _ = studied
    trials, study = project.load("trials").table, project.load("study")
    f1 = trials.groupby("candidate")["f1/validation/period"].mean()
    assert f1["text"] > 0.8 > 0.5 > f1["type alone"]
    assert f1["head"] > 0.6
    assert trials.set_index("candidate")["sentences_a_second"]["SBERT"] > 0
    assert "LaBSE was not measured. Cannot load the encoder" in study
    assert "±" in study.split("## entities")[1].splitlines()[4]
    assert "The winner is 'text' of entities" in study


def test_each_trial_is_a_nested_run_and_the_notebook_compares_them(studied):
    project, _ = studied
    client = mlflow.MlflowClient(f"sqlite:///{project.folder}/mlflow.db")
    experiment = client.get_experiment_by_name("tiny").experiment_id
    [run] = client.search_runs([experiment], "run_name = 'entities: type alone, seed 1'")
    assert run.data.params["entities.form"] == "type"
    assert not {"None", "auto"} & set(run.data.params.values())
    assert (run.info.end_time - run.info.start_time) / 1000 == pytest.approx(
        run.data.metrics["seconds"], abs=0.001
    )
    assert {"f1/train/year", "f1/validation/year"} <= set(run.data.metrics)
    notebook = nbformat.read(CHECKOUT / "notebooks/compare_trials.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": project.folder}}).execute()
    assert "type alone" in str(notebook.cells[-2].outputs)
    assert "image/png" in notebook.cells[-1].outputs[0].data


def test_other_test_sets_change_nothing_and_a_new_setting_reruns_only_its_trials(studied, caplog):
    project, settings = studied
    before = project.load("trials")
    for name in ("same_genre", "cross_genre", "cross_genre_dev"):
        made_up.write_table(project.corpus / f"{name}.csv", [(name, "1901", f"Other {name}.")])
    project.run("ingestion")
    form = {"text with type": None, "type alone": {"network": {"width": 8}}}
    grids = settings["grids"] | {"entities": {"axes": {"form": form}}}
    with caplog.at_level(logging.INFO, "docdater"):
        project.run("model_selection", model_selection=settings | {"grids": grids})
    assert project.load("trials").made_from["documents"] == before.made_from["documents"]
    assert "entities: text, seed 1, cached." in caplog.messages
    assert "entities: type alone, seed 1." in caplog.messages


def test_final_trains_the_winner_on_request(studied):
    project, _ = studied
    project.run(models="hierarchical", use_winner=True, evaluation={"development_only": True})
    options = project.load("hierarchical.validation_model").model.options
    assert (options.sentences, options.max_epochs) == ("none", 8)
    assert not project.versions("embeddings")


def test_a_shorter_study_reads_only_the_first_sentences(workplace, tiny_encoder, tiny_recogniser):
    project = Project(workplace, tiny_encoder, tiny_recogniser)
    openings = [
        (f"d{year}-{n}", str(year), f"It rained in {made_up.TOWNS[0]}. We left for {town}.")
        for year, town in zip((1905, 1915, 1925), made_up.TOWNS[1:], strict=False)
        for n in range(20)
    ]
    rows = [(name, year, f"{text} That was {name}.") for name, year, text in openings]
    made_up.write_table(project.corpus / "train.csv", rows)
    project.run("ingestion")
    grids = {"entities": {"axes": {"form": {"text with type": None, "type alone": None}}}}
    f1 = {}
    for count in (1, 2):
        settings = {"tables": "entities", "seeds": 1, "first_sentences": count, "grids": grids}
        project.run("model_selection", model_selection=settings)
        [f1[count]] = project.load("trials").table["f1/validation/period"]
    assert f1[1] < 0.5 < 0.9 < f1[2]
    assert "cut after sentence 2" in project.load("study")


def test_mistakes_are_named(project):
    with pytest.raises(StaleError, match="Run the pipeline 'model_selection'"):
        project.run(use_winner=True)
    with pytest.raises(SettingsError, match=r"Unknown parameter 'common\.network\.widht'"):
        project.run("model_selection", model_selection={"common": {"network": {"widht": 1}}})
