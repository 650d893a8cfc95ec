"""Answers beyond the dated years, and in the gaps among them."""

from dataclasses import replace

import made_up
import numpy as np
import pytest
from made_up_letters import bare, letters, undated

from docdater import api
from docdater.api import Day, Fact, Interval
from docdater.chronology.distribution import normalised
from docdater.chronology.timeline import Timeline
from docdater.evidence.axis import Axis

BODY = f"\nDear friend,\n{bare(letters(1, seed=5))[0].text}"


@pytest.mark.parametrize(
    ("heading", "year"),
    [
        ("March 30th 1917", 1917),
        ("March 30/17", 1917),
        ("30 March 1877", 1877),
        ("30.3.1650", 1650),
    ],
)
def test_a_written_year_beyond_the_timeline_counts_in_full(ask, model, heading, year):
    answer = ask(heading + BODY)
    assert (answer.best_date, answer.year) == (Day(year, 3, 30), year)
    assert answer.year_chance > 0.9
    assert (answer.period, answer.five_years) == (None, None)
    assert [one.kind for one in answer.warnings] == ["unseen years"]
    assert answer.chance_of(year) == answer.year_chance
    assert len(answer.distribution) == len(model.timeline.years) < len(answer.axis)


def test_a_clue_a_fact_and_a_bound_count_there_too(ask):
    assert ask(BODY, postmark="14. 3. 1917").year == 1917
    assert ask(BODY, [Fact("id", "U", "1917")]).year == 1917
    assert ask(BODY, date=Interval(1950, None)).earliest >= 1950
    assert ask(BODY, date=Interval(None, 1850)).latest <= 1850


def test_a_lone_number_far_from_all_years_is_no_year(ask):
    assert 1901 <= ask("1146" + BODY).year <= 1910


def test_given_years_limit_the_answer_and_a_written_year_beyond_is_warned_of(collection):
    model = api.train(collection[:60], language="en", years=(1901, 1910)).model
    [answer] = api.predict(model, "March 30th 1917" + BODY, precision="day")
    assert 1901 <= answer.not_before.year <= answer.not_after.year <= 1910
    assert "“March 30th 1917” is outside the model's timeline, 1901-1910" in answer.warning


def test_a_collection_whose_undated_part_is_one_era_is_not_put_at_its_rim():
    documents, era = made_up.documents(450), range(1912, 1920)
    missing = [one for one in documents if one.date.latest in era]
    answers = api.date([one for one in documents if one not in missing], undated(missing))
    years = np.array([one.date.latest for one in missing])
    assert np.mean([a.earliest <= y <= a.latest for a, y in zip(answers, years, strict=True)]) > 0.8
    assert np.mean([one.best_date.year in era for one in answers]) > 0.7
    assert max(one.year_chance for one in answers) < 0.7


def test_a_sure_answer_is_not_warned_of_a_gap(collection):
    gapped = [one for one in collection if one.date.latest not in (1904, 1905, 1906)]
    model = api.train(gapped, language="en").model
    texts = [one for one in bare(collection) if one.date.latest in (1904, 1906)][:20]
    unsure = api.predict(model, undated(texts))
    headed = [replace(one, text=f"3 May 1908\nDear friend,\n{one.text}") for one in texts]
    assert any("may be from 1904-1906" in one.warning for one in unsure)
    assert not any("may be" in one.warning for one in api.predict(model, undated(headed)))


def test_a_gap_among_thinly_dated_years_does_not_draw_texts_that_say_little():
    prior = normalised(np.r_[np.full(3, 0.2), np.full(8, 0.01), np.full(9, 0.2), np.full(30, 5.0)])
    axis = Axis(Timeline(1831, 1880), "gregorian", False, 5, 4, ((1834, 1841),), (0, 0, 0.05))
    vague = np.tile(normalised(np.sqrt(prior)), (100, 1))
    fitted = axis.fitted(vague, np.zeros(100), prior)
    widened = fitted.widened(vague, np.zeros(100), prior)
    assert fitted.shares[2] < 0.05
    assert axis.usual.years[widened[0].argmax()] > 1850
