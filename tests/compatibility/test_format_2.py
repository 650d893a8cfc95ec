"""A project of format 1, with a model of format 2, must open in every later version.

Never make these files again. The letters are from ``made_up_letters``. The project has decisions
of each kind that an editor makes, an undone one, a fact, and an update of its model.
"""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from review_projects import decide, rows

from docdater.reporting.report.words import WordEvidence
from docdater.review.exports import export, exported
from docdater.review.learning import Learner
from docdater.review.progress import quietly
from docdater.review.project import Project
from docdater.review.viewing import examined_values

SAVED = Path(__file__).with_name("format_2")


@pytest.fixture
def project(tmp_path):
    return Project.open(shutil.copytree(SAVED / "project", tmp_path / "project"))


def test_the_model_gives_the_answers_that_it_gave(docdater):
    [model] = SAVED.glob("project/models/*.docdater")
    letters = SAVED / "project/sources/letters.csv"
    docdater("predict", model, letters, "--precision=day", "--out=dates.csv")
    before = pd.read_csv(SAVED / "dates.csv")
    pd.testing.assert_frame_equal(pd.read_csv("dates.csv")[before.columns], before, atol=0.002)


def test_the_project_keeps_its_decisions(project):
    export(Learner(project).store, "decisions", quietly)
    before = pd.read_csv(SAVED / "decisions.csv")
    pd.testing.assert_frame_equal(pd.read_csv(exported(project, "decisions")), before)
    listed = rows(project)
    statuses = [listed[id_]["status"] for id_ in ("U0", "U21", "U22")]
    assert statuses == ["decided", "undated", "postponed"]


def test_the_project_keeps_its_answers_and_facts_and_goes_on_learning(project):
    learner = Learner(project)
    models = learner.store.load()
    with project.reading() as database:
        shown = examined_values(database, "U23", models, WordEvidence(models.trained), None)
    assert shown["chance"] == pytest.approx(rows(project)["U23"]["chance"], abs=0.002)
    assert len(shown["facts"]) == 1
    decide(project, "U23")
    learner.update()
    assert learner.store.load().names != models.names
