import logging
import re
import signal
from pathlib import Path

import made_up
import mlflow
import pandas as pd
import processes
import pytest
from processes import killed_at
from projects import Project

from docdater import api
from docdater.features.encoders import encoder

SMALL_COMMITS = "from docdater.features.encoders import encoder; encoder._SENTENCES_A_COMMIT = 300"


def test_a_run_killed_three_times_ends_with_the_scores_of_an_undisturbed_one(
    workplace, tiny_encoder, tiny_recogniser, empty_cache, monkeypatch, caplog
):
    project = Project(workplace, tiny_encoder, tiny_recogniser)

    def kill(function, call):
        preludes = [SMALL_COMMITS, killed_at(function, call)]
        done = processes.run_forked(*project.command(models="hierarchical"), preludes=preludes)
        assert done.returncode == -signal.SIGKILL, done.stderr
        return done.stderr

    kill("docdater.features.encoders.int8.Int8Backend.batches", 4)  # The first checks the export.
    assert not project.versions("embeddings")
    said = kill("docdater.models.hierarchical.steps.Trainer.averaged", 2)
    assert "Embeddings: 600 cached" in said
    kill("numpy.save", 4)
    [cut_short] = project.versions("hierarchical_validation.docdater")
    assert cut_short.name.startswith(".partial-")
    with pytest.raises(Exception, match=r"Nothing is saved as 'hierarchical\.validation_model'"):
        project.run("evaluation", models="hierarchical")
    with caplog.at_level(logging.INFO, "docdater"):
        project.run(models="hierarchical")
    assert re.search(r"Embeddings: \d+ cached, 0 to compute", caplog.text)
    after_kills = project.load("scores")

    (empty_cache / "embeddings").rename(empty_cache / "set aside")
    monkeypatch.setattr(encoder, "_SENTENCES_A_COMMIT", 300)
    project.run(models="hierarchical")
    pd.testing.assert_frame_equal(after_kills, project.load("scores"))


def test_training_killed_in_its_save_leaves_the_earlier_model(workplace, dater_file):
    table = made_up.write_table(workplace / "in.csv", made_up.documents(30))
    Path("model").write_bytes(dater_file.read_bytes())
    arguments = "train", table, "--language=en", "--out=model"
    done = processes.run(*arguments, preludes=[killed_at("numpy.save", 3)])
    assert done.returncode == -signal.SIGKILL
    assert Path("model").read_bytes() == dater_file.read_bytes()


def test_a_kill_while_the_first_store_is_made_leaves_the_next_run_able_to_log(tmp_path):
    table = made_up.write_table(tmp_path / "in.csv", made_up.documents(30))
    arguments = "train", table, "--language=en", "--model=baseline", "--out=model"
    prelude = killed_at("alembic.runtime.migration.HeadMaintainer.update_to_step", 2)
    killed = processes.run_forked(*arguments, preludes=[prelude], cwd=tmp_path)
    assert (killed.returncode, (tmp_path / "mlflow.db").exists()) == (-signal.SIGKILL, False)
    assert "MLflow run" in processes.run_forked(*arguments, cwd=tmp_path).stderr


def test_ctrl_c_closes_the_run_in_mlflow(project):
    prelude = killed_at("docdater.models.baseline.Baseline.learn", sign="SIGINT")
    assert processes.run_forked(*project.command(), preludes=[prelude]).returncode == 1
    client = mlflow.MlflowClient(f"sqlite:///{project.folder}/mlflow.db")
    [run] = client.search_runs([client.get_experiment_by_name("tiny").experiment_id])
    assert run.info.status == "KILLED"


@pytest.fixture
def interrupted(workplace, dater_file, empty_cache):
    """A prediction of 1,700 documents, killed in its third batch."""
    table = made_up.write_table(workplace / "in.csv", made_up.documents(1700, seed=4))
    arguments = ["predict", dater_file, table, "--out=out.jsonl"]
    done = processes.run(*arguments, preludes=[killed_at("docdater.models.dater.Dater.date", 3)])
    assert (done.returncode, Path("out.jsonl").exists()) == (-signal.SIGKILL, False)
    return arguments


def test_prediction_goes_on_without_repeating_finished_batches(interrupted, docdater, empty_cache):
    third_batch = killed_at("docdater.models.dater.Dater.date", 3)
    resumed = processes.run(*interrupted, preludes=[third_batch])
    assert "Took 1,000 answers from an interrupted job" in resumed.stderr
    assert not list(empty_cache.glob("predictions/*"))
    afresh = docdater(*interrupted[:-1], "--format=jsonl").stdout
    assert Path("out.jsonl").read_text() == afresh


@pytest.mark.parametrize(("change", "taken"), [("damage", "500"), ("text", "500"), ("model", None)])
def test_a_damaged_or_stale_checkpoint_is_not_used(
    interrupted, docdater, empty_cache, change, taken
):
    if change == "damage":
        file = next(empty_cache.glob("predictions/*"))
        content = bytearray(file.read_bytes())
        content[len(content) // 2] ^= 1
        file.write_bytes(content)
    elif change == "text":
        Path("in.csv").write_text(Path("in.csv").read_text().replace(" today.", " again.", 1))
    else:
        api.train(made_up.documents(60), language="en").model.save("other")
        interrupted[1] = "other"
    said = re.search(r"Took (\S+) answers", docdater(*interrupted).stderr)
    assert (said and said[1]) == taken
