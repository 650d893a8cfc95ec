import os
from itertools import product

import mlflow
import pytest

from docdater.chronology.timeline import TASKS
from docdater.corpus.documents import SCORED_SETS
from docdater.models.registry import MODELS
from docdater.tracking.pages import pages_of_runs


@pytest.fixture(scope="module")
def client(finished):
    return mlflow.MlflowClient(*[f"sqlite:///{finished.folder}/mlflow.db"] * 2)


@pytest.fixture(scope="module")
def runs(client):
    found = client.search_runs([client.get_experiment_by_name("tiny").experiment_id])
    return {run.info.run_name: run for run in found}


def test_each_model_has_a_nested_run(finished, client, runs):
    assert "MLFLOW_TRACKING_URI" not in os.environ
    assert set(runs) == {"final", "dater_adapted", *MODELS}
    assert {run.info.status for run in runs.values()} == {"FINISHED"}
    network = runs["hierarchical"]
    assert network.data.tags["mlflow.parentRunId"] == runs["final"].info.run_id
    assert network.data.tags["mlflow.source.name"] == "docdater"
    assert network.data.tags["version.embeddings"] == finished.versions("embeddings")[0].parent.name
    assert network.data.params["final_training.hierarchical.width"] == "48"
    assert {f"f1/{name}/{task}" for name, task in product(SCORED_SETS, TASKS)} <= set(
        network.data.metrics
    )
    assert len(client.get_metric_history(network.info.run_id, "curve/loss")) > 1
    plots = {file.path for file in client.list_artifacts(runs["final"].info.run_id)}
    assert {"scores.csv", "calibration.png", "documents_per_year.png"} <= plots


def test_the_models_durations_are_parts_of_the_whole(runs):
    durations = {name: run.info.end_time - run.info.start_time for name, run in runs.items()}
    whole = durations.pop("final")
    assert min(durations.values()) > 0
    assert sum(durations.values()) <= whole


def test_parameters_say_what_was_used(finished, runs):
    encoder = finished.load("embeddings").details["encoder"]
    for run in (runs["final"], runs["hierarchical"]):
        parameters = run.data.params
        assert not {"None", "auto"} & set(parameters.values())
        assert parameters["embedding.precision"] in ("int8", "float16")
        assert parameters["embedding.revision"] == encoder["revision"]
        assert parameters["timeline.spans_from"] == "1901"
    assert runs["final"].data.params["tracking.served_model"] == "dater"


@pytest.mark.parametrize("name", ["baseline", "dater", "dater_adapted"])
def test_a_models_run_has_its_own_parameters_and_a_plot_of_the_same_name(client, runs, name):
    parameters = runs[name].data.params
    options = {key.split(".")[1] for key in parameters if key.startswith("final_training.")}
    assert options == {name.removesuffix("_adapted")}
    assert "embedding.model" not in parameters
    assert "confusion.png" in {file.path for file in client.list_artifacts(runs[name].info.run_id)}


def test_the_link_to_the_runs_names_their_experiment(finished, client):
    number = client.get_experiment_by_name("tiny").experiment_id
    assert list(pages_of_runs(finished.folder, 5001)) == [
        f"Runs of tiny: http://127.0.0.1:5001/#/experiments/{number}/runs"
    ]


def test_the_registered_model_has_its_scores(client, runs):
    version = client.get_model_version("docdater-tiny", "1")
    logged = client.get_logged_model(version.source.removeprefix("models:/"))
    metrics = {metric.key: metric.value for metric in logged.metrics}
    assert metrics["f1/same_genre/period"] == runs["dater"].data.metrics["f1/same_genre/period"]
    assert {name.split("/")[1] for name in metrics} == {"same_genre", "cross_genre"}
