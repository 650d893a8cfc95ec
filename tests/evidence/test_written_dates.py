"""Datelines, postmarks and notes."""

import random
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from made_up_letters import bare, body, exact, letters, moment_of, on, undated

from docdater import api
from docdater.api import Day, Interval
from docdater.evidence.case import Case, Question

BODY = body(date(1905, 6, 1), random.Random(0)).partition(" We saw")[0]


def test_a_weekday_leaves_only_the_years_that_it_fits(ask):
    answer = ask(f"Friday 19 June\nDear friend,\n{BODY}")

    assert answer.best_date in (Day(1903, 6, 19), Day(1908, 6, 19))
    assert answer.distribution[[2, 7]].sum() > 0.95
    assert "“Friday 19 June”, which fits 1903 and 1908" in answer.reason
    assert all(one.not_before == one.not_after for one in answer.candidates)


def test_a_feast_moves_with_the_year(ask):
    answer = ask(f"Easter Monday\nDear friend,\n{BODY}", date=Interval(1905, 1905))
    assert answer.best_date == Day(1905, 4, 24)


def test_a_date_that_is_only_mentioned_is_no_dateline(ask):
    answer = ask(f"Dear friend,\nI had your letter of 19 June, and thank you for it. {BODY}")
    assert "dateline" not in [remark.source for remark in answer.remarks]


def test_a_weekday_alone_makes_no_candidate_of_every_week(ask):
    assert len(ask(f"Friday\nDear friend,\n{BODY}").candidates) < 10


def test_the_year_and_the_day_agree_at_both_precisions(model, fresh):
    by_year, by_day = (api.predict(model, undated(fresh), precision=p) for p in ("year", "day"))
    assert [one.row() for one in by_year] == [one.row() for one in by_day]


def test_the_dateline_is_no_feature_and_its_year_is_withheld_from_the_printed_error(collection):
    # Only the dateline tells the year, and its weekday leaves several.
    datelines = (one.text.split("\n")[1] for one in collection)
    texts = (
        f"{dateline}\nDear friend,\n{body(date(1905, 6, 1), random.Random(dateline))}"
        for dateline in datelines
    )
    alike = [replace(one, text=text) for one, text in zip(collection[:100], texts, strict=False)]
    training = api.train(alike, language="en")
    first, second = (f"3 May {year}\nDear friend,\n{BODY}" for year in (1901, 1910))
    np.testing.assert_allclose(*training.model.predict([first, second]).distribution)
    assert training.other_masking.mean_error < 0.02 < 1 < training.accuracy.mean_error


def test_last_years_number_in_january_is_learnt_from_the_writers(collection, ask):
    def slipped(one):
        year = moment_of(one).year
        return replace(one, text=one.text.replace(f"January {year}", f"January {year - 1}"))

    careless = api.train(map(slipped, collection), language="en").model
    text = f"5 January 1905\nDear friend,\n{BODY}"

    assert api.predict(careless, text)[0].year == 1906
    assert ask(text).year == 1905


def test_a_postmark_dates_a_letter_and_its_delay_is_learnt(ask):
    answer = ask(BODY, postmark="14. 3. 09")

    assert answer.best_date == Day(1909, 3, 13)
    assert Day(1909, 3, 8) < answer.not_before < answer.not_after <= Day(1909, 3, 15)
    assert "The postmark reads “14. 3. 09”." in answer.reason


@pytest.mark.parametrize("note", ["1909", "März 09"])
def test_a_clue_may_be_partial(ask, note):
    assert ask(BODY, postmark=note).year == 1909


def test_a_postmark_that_repeats_the_dateline_does_not_count_twice(model):
    def odds(text, **extra):
        stated = model.evidence.state_of(Question(Case(api.Document("U", text, extra=extra))))
        by_year = stated.on(model.timeline)
        return by_year[8] / by_year[4]

    text = f"13 March 1909\nDear friend,\n{BODY}"
    dateline, postmark = odds(text), odds(BODY, postmark="14. 3. 09")
    assert min(dateline, postmark) > 20
    assert dateline / 2 < odds(text, postmark="14. 3. 09") < dateline * postmark / 100


def test_a_clue_gives_the_year_to_a_dateline_that_has_only_the_day(ask):
    answer = ask(f"March 4th\nDear friend,\n{BODY}", postmark="March 1909")
    assert ask(f"March 4th\nDear friend,\n{BODY}").year < 1908
    assert answer.best_date == Day(1909, 3, 4)
    assert answer.year_chance > 0.8


def test_what_speaks_against_the_answer_is_said(ask):
    answer = ask(f"13 March 1909\nDear friend,\n{BODY}", date=Interval(1901, 1904))
    assert "Against this: It is dated “13 March 1909”, which does not fit" in answer.reason
    assert "against the catalogue's 1901-1904" in answer.warning


def test_a_catalogue_that_contradicts_the_dateline_is_suspect_and_a_confirmed_one_is_not(
    collection,
):
    documents = collection[:200]
    late = next(one for one in collection[200:] if moment_of(one).year == 1910)
    early = next(one for one in collection[200:] if moment_of(one).year == 1901)
    miscopied = replace(late, id="miscopied", date=on(moment_of(late).replace(year=1909)))
    heading = late.text.partition("Dear")[0]
    confirmed = replace(
        late, id="confirmed", text=heading + "Dear friend,\n" + bare([early])[0].text
    )

    training = api.train([*documents, miscopied, confirmed], language="en")

    assert [one.id for one in training.suspects] == ["miscopied"]
    assert "1910”, which does not fit" in training.objections["miscopied"]
    assert "suspect" in api.predict(training.model, [miscopied])[0].warning


def test_all_the_evidence_dates_far_better_than_the_wording(model, fresh):
    answers = api.predict(model, undated(fresh), precision="day")
    worded = api.predict(model, undated(bare(fresh)), precision="day")
    pairs = zip(answers, fresh, strict=True)
    held = [a.not_before <= b.date.not_before <= a.not_after for a, b in pairs]

    assert exact(answers, fresh) > 0.9 > 0.75 > exact(worded, fresh)
    assert np.mean(held) >= 0.87


def test_undated_documents_that_differ_are_measured():
    dated = bare(letters(150))
    early = [one for one in bare(letters(200, seed=2, prefix="U")) if one.date.latest < 1904]
    alike = bare(letters(60, seed=3, prefix="U"))

    differing = api.train(dated + undated(early), language="en").difference

    assert differing.marked
    assert differing.years[1] < differing.years[0]
    assert not api.train(dated + undated(alike), language="en").difference.marked
