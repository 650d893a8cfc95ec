from contextlib import ExitStack

import mlflow
import numpy as np
import pandas as pd
import processes
from projects import Project


def test_two_first_runs_share_the_cache_the_catalog_and_the_store(
    tmp_path, tiny_encoder, tiny_recogniser, empty_cache
):
    project = Project(tmp_path, tiny_encoder, tiny_recogniser, sets=["train"])
    reads = {f"final_training.dater.{feature}": "true" for feature in ("embeddings", "entities")}
    with ExitStack() as both:
        commands = (project.command(models="dater", seed=seed, **reads) for seed in (1, 2))
        results = [both.enter_context(processes.forked(*one, cwd=tmp_path)) for one in commands]
    for done in results:
        assert done.returncode == 0, done.stderr
    seeds = [pd.read_csv(path)["seed"].unique().tolist() for path in project.versions("scores.csv")]
    assert sorted(seeds) == [[1], [2]]
    client = mlflow.MlflowClient(*[f"sqlite:///{tmp_path}/mlflow.db"] * 2)
    runs = client.search_runs([client.get_experiment_by_name("tiny").experiment_id])
    assert sorted((run.data.params["seed"], run.info.status) for run in runs) == [
        *[("1", "FINISHED")] * 2,
        *[("2", "FINISHED")] * 2,
    ]
    assert len(client.search_model_versions("name = 'docdater-tiny'")) == 2
    project.run("embedding")
    first, *others = (np.load(path / "array.npy") for path in project.versions("embeddings"))
    assert len(others) == 2
    assert all(np.allclose(first, other, atol=0.01) for other in others)
