"""A project of format 1, with a model of format 2, must open in every later version.

Never make these files again. The letters are from ``made_up_letters``. The project has decisions
of each kind that an editor makes, an undone one, a fact, and an update of its model.
``release`` has more from the same format: three models with their answers, and a project with an
order between two letters and accepted answers.
"""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from made_up_letters import bare, undated
from review_projects import decide, rows

from docdater import api
from docdater.reporting.report.words import WordEvidence
from docdater.review import migration
from docdater.review.exports import export, exported
from docdater.review.learning import Learner
from docdater.review.progress import quietly
from docdater.review.project import Project
from docdater.review.viewing import examined_values

SAVED = Path(__file__).with_name("format_2")
RELEASE = SAVED / "release"


@pytest.fixture
def project(tmp_path):
    return Project.open(shutil.copytree(SAVED / "project", tmp_path / "project"))


def test_the_model_knows_its_documents_and_gives_their_years(docdater):
    [model] = SAVED.glob("project/models/*.docdater")
    letters = SAVED / "project/sources/letters.csv"
    docdater("predict", model, letters, "--precision=day", "--out=dates.csv")
    before, after = pd.read_csv(SAVED / "dates.csv"), pd.read_csv("dates.csv")
    assert list(after.columns) == list(before.columns)
    assert (after["best_date"] == before["best_date"]).mean() > 0.97
    held_out = [table["warning"].str.contains("held-out", na=False) for table in (before, after)]
    pd.testing.assert_series_equal(*held_out)


@pytest.mark.parametrize("name", ["columns", "years", "baseline"])
def test_a_model_answers_at_least_as_well_and_can_be_saved_anew(name, tmp_path):
    model, truth = api.load(RELEASE / f"{name}.docdater"), api.read(RELEASE / "truth.csv")
    years = np.array([one.date.earliest for one in truth])
    before, answers = pd.read_csv(RELEASE / f"{name}.csv"), api.predict(model, undated(truth))
    assert sum([one.year for one in answers] == years) >= sum(before["year"] == years)
    model.save(tmp_path / "again")
    again = api.load(tmp_path / "again")
    assert (again.format_version, api.predict(again, undated(truth))) == (3, answers)


def test_a_model_keeps_its_columns_its_clue_and_its_years():
    letter = undated(bare(api.read(RELEASE / "truth.csv")))[0]
    extra = {"postmark": "14. 3. 09", "sender": "Friend bame", "shelfmark": "MS 14000"}
    columns, years = (api.load(RELEASE / f"{name}.docdater") for name in ("columns", "years"))
    [answer] = api.predict(columns, [replace(letter, extra=extra)], precision="day")
    assert answer.year == 1909
    assert {"postmark", "order of shelfmark"} <= {one.source for one in answer.remarks}
    late = f"3 May 1925\nDear friend,\n{letter.text}"
    assert api.predict(columns, late)[0].year == 1925
    assert api.predict(years, late)[0].latest <= 1915


def test_a_project_keeps_its_order_and_its_accepted_answers_through_a_new_fit(tmp_path):
    project = Project.open(shutil.copytree(RELEASE / "project", tmp_path / "project"))
    learner = Learner(project)
    learner.update()
    export(learner.store, "decisions", quietly)
    before = pd.read_csv(RELEASE / "decisions.csv")
    pd.testing.assert_frame_equal(
        pd.read_csv(exported(project, "decisions"))[before.columns], before
    )
    loaded = learner.store.load()
    with project.reading() as database:
        shown = examined_values(database, "U3", loaded, WordEvidence(loaded.updated), None)
    assert "was written after U0 (it answers U0)" in shown["reason"]
    assert project.setting("trust")["documents"] == 52


def test_the_project_keeps_its_decisions(project):
    export(Learner(project).store, "decisions", quietly)
    before = pd.read_csv(SAVED / "decisions.csv")
    pd.testing.assert_frame_equal(
        pd.read_csv(exported(project, "decisions"))[before.columns], before
    )
    listed = rows(project)
    statuses = [listed[id_]["status"] for id_ in ("U0", "U21", "U22")]
    assert statuses == ["decided", "undated", "postponed"]


def test_the_project_keeps_its_answers_and_facts_and_goes_on_learning(project):
    learner = Learner(project)
    models = learner.store.load()
    with project.reading() as database:
        shown = examined_values(database, "U23", models, WordEvidence(models.trained), None)
    assert shown["year"] == rows(project)["U23"]["year"]
    assert len(shown["facts"]) == 1
    decide(project, "U23")
    learner.update()
    assert learner.store.load().name != models.name


def test_a_decision_that_format_1_left_on_another_text_goes_back_to_its_own(tmp_path):
    folder = shutil.copytree(SAVED / "project", tmp_path / "project")
    with closing(sqlite3.connect(folder / "project.sqlite")) as database, database:
        decided, name = database.execute(
            "SELECT id, decided FROM listed WHERE status = 'decided' AND catalogue = ''"
        ).fetchone()
        [other] = database.execute("SELECT id FROM listed WHERE status = 'undated'").fetchone()
        history = database.execute("SELECT count(*) FROM entry").fetchone()[0]
        for old, new in ((decided, "swap"), (other, decided), ("swap", other)):
            database.execute("UPDATE document SET id = ? WHERE id = ?", [new, old])

    project = Project.open(folder)

    assert (rows(project)[other]["decided"], rows(project)[decided]["decided"]) == (name, None)
    assert rows(project, q="friend", show="decided")
    with project.reading() as database:
        assert database.execute("PRAGMA user_version").fetchone()[0] == 2
        assert database.execute("SELECT count(*) FROM entry").fetchone()[0] == history


def test_a_migration_that_fails_leaves_the_project_as_it_was(tmp_path, monkeypatch):
    folder = shutil.copytree(SAVED / "project", tmp_path / "project")
    with monkeypatch.context() as broken:
        broken.setattr(migration, "traces", None)
        with pytest.raises(TypeError, match="not callable"):
            Project.open(folder)
    assert rows(Project.open(folder), show="decided")
