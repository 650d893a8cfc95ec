"""Warnings agree with the answer, and small collections do not boast."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from made_up_letters import bare, letters, undated

from docdater import api
from docdater.api import Day, Fact, Interval

BODY = f"\nDear friend,\n{bare(letters(1, seed=5))[0].text}"


def conflicts(answer):
    return [set(one.sources) for one in answer.warnings if one.kind == "conflict"]


@pytest.mark.parametrize(
    ("heading", "given", "between"),
    [
        ("May 6th 1906", {"facts": [Fact("id", "U", "1905")]}, {"dateline", "fact"}),
        ("May 6th", {"facts": [Fact("id", "U", "June 1905")]}, {"dateline", "fact"}),
        ("May 6th 1906", {"date": Interval(1905, 1905)}, {"dateline", "catalogue"}),
        ("Monday 6 May", {"date": Interval(1905, 1905)}, {"dateline", "catalogue"}),
        ("May 6th 1906", {"postmark": "7. 5. 03"}, {"dateline", "postmark"}),
        ("May 6th", {"postmark": "7. 11. 03"}, {"dateline", "postmark"}),
        ("", {"postmark": "7. 5. 03", "date": Interval(1905, 1908)}, {"postmark", "catalogue"}),
        ("", {"postmark": "7. 5. 03", "facts": [Fact("id", "U", "1905")]}, {"postmark", "fact"}),
        (
            "",
            {"date": Interval(1901, 1909), "facts": [Fact("id", "U", "1910")]},
            {"catalogue", "fact"},
        ),
    ],
)
def test_each_conflict_is_warned_of_with_its_sources(ask, heading, given, between):
    answer = ask(heading + BODY, **given)
    assert between in conflicts(answer)
    assert answer.warning == "; ".join(one.text for one in answer.warnings)


def test_sources_that_agree_are_not_warned_of(ask, fresh):
    letter = fresh[0]
    year = letter.date.earliest
    facts = [Fact("id", "U", f"post {year - 1}")]
    assert ask(letter.text, facts, Interval(year - 1, year + 1), **letter.extra).warnings == ()


def test_a_conflict_is_the_same_by_the_year(model):
    letter = api.Document("U", "May 6th" + BODY, extra={"postmark": "7. 11. 03"})
    by_year, by_day = (api.predict(model, [letter], precision=p)[0] for p in ("year", "day"))
    assert by_year.warnings == by_day.warnings != ()


@pytest.mark.parametrize("date", ["{}", "post {}"])
def test_a_thousand_facts_make_a_short_row(ask, date):
    answer = ask(BODY, [Fact("id", "U", date.format(f"AD {906 + n}")) for n in range(1000)])
    assert len(answer.warning) < 400
    assert len(answer.reason) < 600
    assert (date == "{}") == ({"fact"} in conflicts(answer)) or answer.earliest >= 1905


@pytest.mark.parametrize(("order", "day"), [("dmy", "1905-03-04"), ("mdy", "1905-04-03")])
def test_facts_obey_the_date_order(docdater, dater_file, order, day):
    Path("a.txt").write_text(BODY)
    Path("facts.csv").write_text("field,value,date\nid,a.txt,04/03/1905\n")
    given = (
        "a.txt",
        "--facts=facts.csv",
        f"--date-order={order}",
        "--precision=day",
        "--format=jsonl",
    )
    for command in (["predict", dater_file], ["date"]):
        answer = json.loads(docdater(*command, *given).stdout)
        assert answer["not_before"] == answer["not_after"] == day
        assert "; ".join(one["text"] for one in answer["warnings"]) == answer["warning"]


@pytest.mark.parametrize("holders", [1, 2])
def test_a_rare_address_neither_narrows_the_range_nor_overrules_a_written_year(holders):
    dated = sorted(letters(50), key=lambda one: one.date.not_before)
    heading = "The Old Forge, Tenby\n"
    dated[:holders] = [
        replace(one, text=heading + one.text.partition("\n")[2]) for one in dated[:holders]
    ]
    late = bare(dated)[-1].text[::-1]
    texts = [f"{heading}{dateline}\nDear friend,\n{late}" for dateline in ("Monday", "May 1909")]
    unsure, written = api.date(dated, texts)
    assert unsure.latest - unsure.earliest >= 4
    assert Day(1909, 5, 1) <= written.best_date <= Day(1909, 5, 31)


@pytest.mark.parametrize("count", [3, 10, 25])
def test_few_dated_documents_promise_no_more_than_they_keep(count):
    chances, right, held = [], [], []
    for seed in range(4):
        fresh = bare(letters(40, seed=seed + 10, prefix="U"))
        answers = api.date(bare(letters(count, seed=seed)), undated(fresh), years=(1895, 1915))
        for answer, letter in zip(answers, fresh, strict=True):
            chances.append(answer.year_chance)
            right.append(answer.best_date.year == letter.date.earliest)
            held.append(answer.not_before <= letter.date.not_before <= answer.not_after)
    assert np.mean(chances) - np.mean(right) < 0.05
    assert np.mean(held) >= 0.87


def test_the_table_of_sources_ends_with_the_one_accuracy(training):
    accuracy, last = training.accuracy, [one for one in training.worths if one.kept][-1]
    assert (last.exact, last.mean_error) == pytest.approx((accuracy.exact, accuracy.mean_error))
    assert accuracy.exact_interval[0] <= accuracy.exact <= accuracy.exact_interval[1]
    assert accuracy.error_interval[0] <= accuracy.mean_error <= accuracy.error_interval[1]
