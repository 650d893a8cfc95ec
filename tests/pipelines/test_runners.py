import pandas as pd
import pytest
from kedro.framework.project import pipelines
from kedro.runner import ParallelRunner, ThreadRunner

from docdater.errors import SettingsError


def test_threads_give_the_scores_of_a_sequential_run(finished, new_project):
    project = new_project("threads")
    project.run(plots=True, runner=ThreadRunner(4), evaluation={"adapt": True})
    pd.testing.assert_frame_equal(project.load("scores"), finished.load("scores"))
    assert project.load("dater.confusion_matrices") == finished.load("dater.confusion_matrices")


def test_processes_are_refused_before_any_work(project):
    (project.folder / "mlflow.db").unlink()
    with pytest.raises(SettingsError, match="Use --runner=ThreadRunner"):
        project.run(runner=ParallelRunner())
    assert {path.name for path in project.folder.iterdir()} == {"corpus", "env"}


def test_a_stages_tag_selects_the_whole_stage(project):
    with project.session():
        for stage in ("ingestion", "embedding", "final_training", "evaluation"):
            tagged = pipelines["final"].only_nodes_with_tags(stage)
            assert set(tagged.nodes) == set(pipelines[stage].nodes)
