"""Columns, clues, facts and days, through the pipelines and the model that they register."""

import io
import random
from datetime import date, timedelta

import made_up
import mlflow
import pandas as pd
import pytest

HEADER = ("id", "date", "text", "sender", "postmark")
EVIDENCE = {"models": "dater", "evidence": {"use": "sender", "clues": "postmark"}}
FACTS = "field,value,date,source\nid,bounded,1913,Diary\n"
TEXT = made_up.text_of(1915, random.Random(0))
NEW = [
    ("early", "", TEXT, "Correspondent A", ""),
    ("late", "", TEXT, "Correspondent J", ""),
    ("stamped", "", TEXT, "", "18 June 1922"),
    ("bounded", "", TEXT, "", ""),
]


def letters(count, name):
    """The texts say nothing of their dates. Each correspondent writes for three years."""
    chance = random.Random(name)
    for number in range(count):
        day = date(1901 + number % 30, 1, 1) + timedelta(chance.randrange(360))
        stamp = f"{day + timedelta(1):%d.%m.%Y}" if number % 4 == 0 else ""
        sender = f"Correspondent {'ABCDEFGHIJ'[number % 30 // 3]}"
        yield f"{name}{number}", str(day), made_up.text_of(1915, chance), sender, stamp


@pytest.fixture(scope="module")
def trained(new_project):
    project = new_project("evidence")
    for name in ("train", "cross_genre_dev", "same_genre", "cross_genre"):
        rows = letters(150 if name == "train" else 30, name)
        made_up.write_table(project.corpus / f"{name}.csv", rows, HEADER)
    project.run(**EVIDENCE)
    return project


def through_kedro(project):
    table = made_up.write_table(project.folder / "new.csv", NEW, HEADER)
    (project.folder / "facts.csv").write_text(FACTS)
    asked = {"inputs": str(table), "precision": "day", "facts": str(project.folder / "facts.csv")}
    project.run("prediction", prediction=asked)
    return pd.read_csv(io.StringIO(project.load("dates")))


def through_mlflow(project):
    [stored] = project.folder.glob("mlruns/tiny/models/*/artifacts")
    model = mlflow.pyfunc.load_model(str(stored))
    return model.predict(pd.DataFrame(NEW, columns=HEADER), {"precision": "day", "facts": FACTS})


@pytest.fixture(scope="module", params=[through_kedro, through_mlflow])
def answers(request, trained):
    return request.param(trained).set_index("id")


def test_the_scores_count_the_evidence(trained):
    errors = trained.load("scores").query("metric == 'mean_error'")
    assert errors["value"].max() < 2


def test_a_column_moves_the_year(answers):
    assert answers["year"]["early"] <= 1903
    assert answers["year"]["late"] >= 1928
    assert "Correspondent J" in answers["reason"]["late"]


def test_a_clue_gives_the_day(answers):
    assert answers["best_date"]["stamped"] == "1922-06-17"


def test_a_fact_bounds_the_answer(answers):
    bounded = answers.loc["bounded"]
    assert (bounded["not_before"][:4], bounded["not_after"][:4]) == ("1913", "1913")
    assert "Diary" in bounded["reason"]


def test_a_model_trained_with_other_evidence_is_stale(trained):
    with pytest.raises(Exception, match="comes from other"):
        trained.run("evaluation", models="dater", evidence={"use": "sender"})


def test_documents_that_are_dated_together_get_links_and_footnotes(trained):
    stamped = ("first", "", f"{TEXT} The zebra of Quillimane.", "", "18 June 1922")
    rows = [stamped, ("second", "", "Thanks for the zebra of Quillimane.", "", "")]
    table = made_up.write_table(trained.folder / "pair.csv", rows, HEADER)
    asked = {"inputs": str(table), "precision": "day", "together": True}
    trained.run("prediction", prediction=asked)
    dates = pd.read_csv(io.StringIO(trained.load("dates"))).set_index("id")
    assert dates.loc["second", "related"].split(";")[0] == "first"
    assert "postmark" in dates.loc["first", "footnote"]
