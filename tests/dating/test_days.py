"""As fine as the labels allow, on any timeline."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import made_up
import numpy as np
import pytest
from made_up_letters import bare, letters, undated

from docdater import api
from docdater.api import Day, Document, Interval
from docdater.chronology.days import month_length
from docdater.errors import InputError

DATED = bare(letters(500))
FRESH = [one for one in bare(letters(200, seed=1, prefix="U")) if "We saw" in one.text]


def in_months(one):
    year, month, _ = one.date.not_before
    last = Day(year, month, month_length(year, month, "gregorian"))
    return replace(one, date=Interval.of_days(Day(year, month, 1), last))


def in_years(one):
    return replace(one, date=Interval(one.date.earliest, one.date.latest))


def answers_after(documents):
    return api.predict(api.train(documents, language="en").model, undated(FRESH), precision="day")


def days_off(answers):
    pairs = zip(answers, FRESH, strict=True)
    numbers = [
        [day.number("gregorian") for day in (a.best_date, b.date.not_before)] for a, b in pairs
    ]
    return np.median(np.abs(np.diff(numbers)))


def test_labels_of_any_precision_together_teach_the_weeks():
    kinds = [lambda one: one, lambda one: one, in_months, in_years]
    answers = answers_after([kinds[n % 4](one) for n, one in enumerate(DATED)])
    pairs = zip(answers, FRESH, strict=True)

    assert days_off(answers) < 30
    assert np.mean([a.not_before <= b.date.not_before <= a.not_after for a, b in pairs]) >= 0.85


def test_from_years_alone_the_days_of_a_year_are_equally_likely():
    for answer in answers_after(map(in_years, DATED[:200])):
        assert answer.best_date[1:] in ((7, 1), (7, 2))
        assert answer.not_before == Day(answer.earliest, 1, 1)
        assert answer.not_after == Day(answer.latest, 12, 31)


def test_from_months_alone_a_range_is_in_whole_months():
    for answer in answers_after(map(in_months, DATED[:200])):
        assert answer.not_before.day == 1
        assert answer.not_after.day >= 28


def test_a_collection_on_both_sides_of_year_one(docdater):
    def moved(year):
        return (year - 1916) * 20 + 10

    def table(name, documents):
        cells = [(one.id, *[moved(one.date.earliest)] * 2, one.text) for one in documents]
        return made_up.write_table(Path(name), cells, ("id", "earliest", "latest", "text"))

    fresh = made_up.documents(30, seed=1, prefix="f")
    made_up.write_table(Path("new.csv"), [(one.id, one.text) for one in fresh], ("id", "text"))
    train = "train", table("dated.csv", made_up.documents(150)), "--language=la", "--out=model"
    docdater(*train, "--periods=-290,-100,1")
    docdater("predict", "model", "new.csv", "--precision=day", "--out=out.csv", "--report=r.html")
    scored = docdater("score", table("gold.csv", fresh), "out.csv", "--precision=day").stdout

    answers = list(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig"))))
    years = np.array([int(one["year"]) for one in answers])
    assert np.abs(years - [moved(one.date.earliest) for one in fresh]).mean() < 20
    assert (answers[0]["period"], answers[-1]["period"]) == ("Class1", "Class3")
    assert answers[0]["edtf"].startswith(f"[{int(answers[0]['earliest']) + 1:05}..")
    assert "BCE" in answers[0]["reason"]
    assert "mean_error" in scored


def test_a_timeline_of_four_thousand_years():
    def stretched(one):
        year = (one.date.earliest - 1901) * 140 - 2500
        return replace(one, date=Interval(year, year + 139 or 1))

    training = api.train(map(stretched, made_up.documents(150)), language="en")
    [answer] = api.predict(training.model, made_up.documents(1, seed=1)[0].text, precision="day")

    assert len(training.model.timeline.years) > 4000
    assert answer.year < -2000


def test_centuries_alone_are_learnt_with_no_periods_named(docdater):
    made = made_up.documents(90)
    cells = [(one.id, f"{15 + (one.date.latest - 1901) // 10}th century", one.text) for one in made]
    made_up.write_table(Path("new.csv"), [("new", made[29].text + " Again.")], ("id", "text"))
    docdater("train", made_up.write_table(Path("dated.csv"), cells), "--language=en", "--out=model")

    printed = docdater("predict", "model", "new.csv", "--report=report.html").stdout

    [answer] = csv.DictReader(io.StringIO(printed))
    assert 1600 <= int(answer["earliest"]) < int(answer["latest"]) - 80 <= 1620
    assert (
        "no class"
        in docdater("predict", "model", "new.csv", "--format=dadoeval", fails=True).stderr
    )


def test_dates_that_all_overlap_are_refused():
    vague = [replace(one, date=Interval(1901, one.date.latest)) for one in made_up.documents(30)]
    with pytest.raises(InputError, match="all overlap"):
        api.train(vague, language="en")


def test_a_mistyped_year_is_named_and_does_not_stretch_the_timeline(caplog):
    slip = Document("slip", "A text.", Interval(9121, 9121), source="dates.csv, row 7")
    timeline = api.train([*made_up.documents(60), slip], language="en").model.timeline
    assert timeline.last == 1930
    assert "dates.csv, row 7, 'slip', dated 9121" in caplog.text


def test_a_timeline_past_the_limit_is_refused():
    spread = [
        replace(one, date=Interval(*[n * 100 - 3950] * 2))
        for n, one in enumerate(made_up.documents(60))
    ]
    with pytest.raises(InputError, match="at most 5,000 years"):
        api.train(spread, language="en")
