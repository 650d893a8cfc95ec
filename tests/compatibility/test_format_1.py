"""What was saved in format 1 must open in every later version. Never make these files again.

They come from `docdater run --env env --pipeline final,model_selection` and then `prediction`,
on texts from ``made_up``, with the default encoder and en_core_web_sm, less plots and report.
The catalog and the served model are that release's too. So is ``network``, whose tiny pretrained
parts lie beside it; only their paths in the model were made relative.
"""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

from docdater import api

SAVED = Path(__file__).with_name("format_1")


def saved(name):
    [path] = SAVED.glob(f"data/*/tiny/{name}/*/*")
    return path


@pytest.fixture
def restored(workplace):
    from projects import Project

    project = Project(workplace)
    shutil.copytree(SAVED, workplace, dirs_exist_ok=True)
    return project


@pytest.mark.parametrize("name", ["baseline", "ngram_svm", "dater"])
def test_a_model_dates_raw_text_as_it_did(docdater, name):
    texts = SAVED / "corpus/same_genre.csv"
    printed = docdater("predict", saved(f"{name}.docdater"), texts, "--format=dadoeval").stdout
    assert printed == saved(f"{name}/same_genre.tsv").read_text()


def test_a_model_gives_the_same_ranges_and_its_evidence(docdater):
    texts = SAVED / "corpus/same_genre.csv"
    printed = docdater("predict", saved("dater.docdater"), texts, "--report=report.html").stdout
    assert printed == saved("dates.csv").read_text()
    assert re.search(r'"train\d+"', Path("report.html").read_text("utf-8"))


def test_the_network_still_names_its_pretrained_parts():
    featuriser = api.load(saved("hierarchical.docdater")).featuriser
    assert (len(featuriser.encoder.revision), featuriser.entities.model) == (40, "en_core_web_sm")
    assert featuriser.splitter.split("Mr. Baba came. He left.") == ["Mr. Baba came.", "He left."]


def test_the_network_dates_raw_text_as_it_did(docdater, workplace):
    pytest.importorskip("kedro")
    shutil.copytree(SAVED / "network", workplace, dirs_exist_ok=True)
    printed = docdater("predict", "network.docdater", SAVED / "corpus/same_genre.csv").stdout
    assert printed == Path("dates.csv").read_text()


@pytest.mark.parametrize("name", ["baseline", "dater"])
def test_a_model_that_is_saved_again_gives_the_same_answers(docdater, name):
    api.load(saved(f"{name}.docdater")).save("again.docdater")
    texts = SAVED / "corpus/same_genre.csv"
    printed = docdater("predict", "again.docdater", texts, "--format=dadoeval").stdout
    assert printed == saved(f"{name}/same_genre.tsv").read_text()


def test_the_catalog_is_evaluated_again_with_the_same_scores(restored):
    before = restored.load("scores"), restored.load("predictions").table
    restored.run("evaluation")
    assert len(restored.versions("scores.csv")) == 2
    pd.testing.assert_frame_equal(restored.load("scores"), before[0])
    pd.testing.assert_frame_equal(restored.load("predictions").table, before[1], atol=1e-4)


def test_the_winner_of_the_study_can_still_be_trained(restored):
    assert len(restored.load("trials").table) == 3
    chosen = {"models": "hierarchical", "evaluation": {"development_only": True}}
    restored.run("final_training", use_winner=True, **chosen)
    assert restored.load("hierarchical.validation_model").model.options.sentences == "none"


def test_a_registered_model_still_loads_and_answers(workplace):
    folder = shutil.copytree(SAVED / "served", workplace / "served")
    (folder / "served.py.txt").rename(folder / "served.py")
    shutil.copytree(saved("dater.docdater").parent, folder / "artifacts")
    texts = pd.read_csv(SAVED / "corpus/same_genre.csv", dtype=str)
    mlflow = pytest.importorskip("mlflow")
    answers = mlflow.pyfunc.load_model(str(folder)).predict(texts, params={"level": 0.9})
    assert answers.to_csv(index=False) == saved("dates.csv").read_text()
