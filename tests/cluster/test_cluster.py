import shutil
import sys
from pathlib import Path

import made_up
import numpy as np
import pandas as pd
import processes
import psutil
import pytest
from processes import wait_until
from projects import Project, free_port

from docdater import api
from docdater.cluster import connection
from docdater.dating import batches
from docdater.errors import ClusterError, DownloadError
from docdater.features import entities
from docdater.features.encoders import encoder
from docdater.features.encoders.source import EncoderSettings

SENTENCES = [one.text for one in made_up.documents(300, seed=8)]
IMPATIENT = "import dask; dask.config.set({'distributed.comm.timeouts.connect': '2s'})"
# Many small batches keep a short job going for long enough to be disturbed.
SMALL_BATCHES = "from docdater.dating import batches; batches._DOCUMENTS_A_BATCH = 40"


def embed(folder, address=None):
    with api.using_scheduler(address):
        return encoder.Encoder(EncoderSettings(model=str(folder))).embed(SENTENCES)


def least_cosine(first, second):
    norms = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return ((first * second).sum(axis=1) / norms).min()


@pytest.fixture(autouse=True)
def _small_jobs(monkeypatch, empty_cache):
    monkeypatch.setattr(encoder, "_SENTENCES_A_COMMIT", 20)
    monkeypatch.setattr(entities, "_SENTENCES_A_COMMIT", 20)
    monkeypatch.setattr(batches, "_DOCUMENTS_A_BATCH", 40)


@pytest.fixture(scope="module")
def local(new_project):
    """A project whose features and network were made without a cluster."""
    project = new_project("local")
    project.run(
        "ingestion,augmentation,embedding,entity_extraction,final_training",
        models="hierarchical",
        evaluation={"development_only": True},
    )
    return project


def test_the_pipelines_save_what_they_would_here(
    farm, workplace, local, tiny_encoder, tiny_recogniser, empty_cache
):
    project, before = Project(workplace, tiny_encoder, tiny_recogniser), farm.loads()
    for step in ("ingestion", "embedding", "entity_extraction"):
        project.run(step, scheduler=farm.address)
    pd.testing.assert_frame_equal(project.load("entities").table, local.load("entities").table)
    assert least_cosine(project.load("embeddings").array, local.load("embeddings").array) > 0.999
    assert farm.loads() == {name: count + 2 for name, count in before.items()}
    assert not (empty_cache / "encoders").exists()
    assert all((farm.folder / name / "encoders").exists() for name in farm.workers)
    project.run("embedding", scheduler=farm.address)
    assert farm.loads() == {name: count + 2 for name, count in before.items()}


def test_nothing_listens_beyond_loopback(farm):
    started = [psutil.Process(farm.processes[name].pid) for name in ("scheduler", *farm.workers)]
    assert {one.laddr.ip for process in started for one in process.net_connections()} == {
        "127.0.0.1"
    }


def test_a_model_with_pretrained_parts_dates_as_here(farm, local, docdater):
    [model] = local.versions("hierarchical_validation.docdater")
    arguments = "predict", model, local.corpus / "same_genre.csv"
    assert docdater(*arguments, "--scheduler", farm.address).stdout == docdater(*arguments).stdout


def test_training_takes_its_features_from_the_workers(farm, workplace, docdater, tiny_recogniser):
    table = made_up.write_table(workplace / "in.csv", made_up.documents(60))
    arguments = ["train", table, "--language=en", "--set=options.entities=true"]
    arguments.append(f"--set=entities.model={tiny_recogniser}")
    before = sum(farm.loads().values())
    docdater(*arguments, "--out=model", "--scheduler", farm.address)
    assert sum(farm.loads().values()) > before
    assert api.load("model").featuriser.entities


def test_what_a_worker_lacks_is_named(farm, tiny_encoder, tiny_recogniser, tmp_path, monkeypatch):
    model = shutil.copytree(tiny_recogniser, tmp_path / "recogniser")
    recogniser = entities.Recogniser(entities.EntitySettings(model=str(model)), "en")
    (model / "meta.json").write_text("{}")
    with api.using_scheduler(farm.address), pytest.raises(ClusterError, match=r"worker.*differs"):
        recogniser.find(SENTENCES)
    shutil.rmtree(model)
    with api.using_scheduler(farm.address), pytest.raises(DownloadError, match=r"worker.*neither"):
        recogniser.find(SENTENCES)
    monkeypatch.setattr(connection, "__version__", "9.9")
    with pytest.raises(ClusterError, match=r"Install 9\.9 there"):
        embed(tiny_encoder, farm.address)


def test_embedding_survives_a_killed_worker(farm, tiny_encoder, empty_cache, monkeypatch):
    victim, put = farm.workers[0], encoder.Cache.put

    def kill_at_first_result(cache, entries):
        if victim in farm.workers:
            farm.kill(victim)
        put(cache, entries)

    monkeypatch.setattr(encoder.Cache, "put", kill_at_first_result)
    spread = embed(tiny_encoder, farm.address)
    shutil.rmtree(empty_cache)
    assert least_cosine(spread, embed(tiny_encoder)) > 0.999
    assert len(farm.workers) == 1


def test_prediction_survives_a_killed_worker(farm, workplace, docdater, dater_file, empty_cache):
    rows = [*made_up.documents(2000, seed=5), ("blank", "", ""), ("last", "ante 1905", "Baba.")]
    arguments = "predict", dater_file, made_up.write_table(workplace / "in.csv", rows)
    (victim, survivor), before = farm.workers, farm.loads()
    spread = "--out=out.csv", "--scheduler", farm.address
    job = processes.start(*arguments, *spread, preludes=[SMALL_BATCHES])
    wait_until(lambda: list(empty_cache.glob("predictions/*.npz")) and farm.is_busy(victim))
    farm.kill(victim)
    done = processes.finish(job)
    assert done.returncode == 0, done.stderr
    assert Path("out.csv").read_text() == docdater(*arguments).stdout
    assert farm.loads() == {survivor: before[survivor] + 1}
    [plugins] = farm.client.run(lambda dask_worker: list(dask_worker.plugins)).values()
    assert not [name for name in plugins if name.startswith("docdater")]


def test_a_job_waits_for_a_worker_and_goes_on_after_its_scheduler_dies(
    bare_farm, workplace, docdater, dater_file, empty_cache
):
    table = made_up.write_table(workplace / "in.csv", made_up.documents(2000))
    arguments = "predict", dater_file, table, "--out=out.csv"
    preludes = [IMPATIENT, SMALL_BATCHES]
    job = processes.start(*arguments, "--scheduler", bare_farm.address, preludes=preludes)
    assert "Waiting for a worker" in job.stderr.readline() + job.stderr.readline()
    bare_farm.add_worker()
    wait_until(lambda: list(empty_cache.glob("predictions/*.npz")))
    bare_farm.client.close()
    bare_farm.kill("scheduler")
    failed = processes.finish(job)
    assert failed.stderr.splitlines()[-1].startswith("Error: Lost the cluster"), failed.stderr
    assert "Traceback" not in failed.stderr, failed.stderr
    assert "distributed.client" not in failed.stderr, failed.stderr
    assert "from an interrupted job" in docdater(*arguments).stderr


@pytest.mark.parametrize("address", ["127.0.0.1:{}", "tls://127.0.0.1:{}", "nonsense://127.0.0.1"])
def test_a_wrong_address_gets_one_line(dater_file, address):
    address = address.format(free_port())
    arguments = "predict", dater_file, "in.csv", "--scheduler", address
    _, error = processes.run(*arguments, preludes=[IMPATIENT]).stderr.splitlines()
    assert error.startswith(f"Error: Cannot reach a Dask scheduler at {address}")


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "docdater.cluster.connection")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"\[cluster\]"), api.using_scheduler("127.0.0.1"):
        pass
