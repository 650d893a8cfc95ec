import made_up
import pytest
from kedro.framework.project import configure_project
from kedro.framework.session import KedroSession

from docdater.errors import DocdaterError


@pytest.mark.parametrize("flags", ["--pipeline=final", "--pipelines=final --to-outputs=summary"])
def test_a_run_closes_with_its_scores_and_makes_no_noise(project, flags):
    done = project.kedro(*flags.split(), "--params=evaluation.development_only=true")
    assert done.returncode == 0, done.stderr
    assert "| validation      | baseline | " in done.stdout
    assert "data/08_reporting/tiny: " in done.stdout
    assert "Warning" not in done.stderr
    assert "INFO" not in done.stdout + done.stderr


def test_a_mistake_gets_one_line_and_no_traceback(project):
    done = project.kedro("--params=modles=dater")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith("Error: Unknown parameter 'modles'. Known at that level: corpus,")


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"embedding": {"precission": "int8"}}, "Unknown parameter 'embedding.precission'"),
        ({"final_training": {"hierarchical": {"widht": 3}}}, "'final_training.hierarchical.widht'"),
        ({"timeline": {"frist": 1900}}, "Unknown parameter 'timeline.frist'"),
        ({"models": "baseline+svm"}, "there is no model 'svm'"),
        ({"timeline": {"last": 1915}}, "do not fit the timeline"),
        ({"corpus_root": "nowhere"}, "corpus_root nowhere is not a folder"),
        ({"ingestion": {"source": {"sets": {"train": "gone.csv"}}}}, "gone.csv: No such file"),
    ],
)
def test_wrong_parameters_stop_the_run_before_anything_is_saved(project, parameters, message):
    with pytest.raises(DocdaterError, match=message):
        project.run(**parameters)
    assert not (project.folder / "data").exists()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("train3", "1905", "A text."), "duplicate id 'train3'.*genre.csv, row 2"),
        (("x", "late", "A text."), "same_genre.csv, row 2.*late"),
    ],
)
def test_wrong_rows_stop_the_run_before_anything_is_saved(project, row, message):
    made_up.write_table(project.corpus / "same_genre.csv", [row])
    with pytest.raises(DocdaterError, match=message):
        project.run()
    assert not (project.folder / "data").exists()


@pytest.mark.parametrize(("env", "first"), [(None, 1945), ("dadoeval", 1901), ("schnitzler", 1879)])
def test_each_environment_has_its_own_timeline_and_folders(tmp_path, env, first):
    configure_project("docdater")
    with KedroSession.create(tmp_path, env=env) as session:
        context = session.load_context()
    assert context.config_loader["parameters"]["timeline"]["first"] == first
    assert context.config_loader["catalog"]["scores"]["filepath"].split("/")[2] == (env or "sotu")
