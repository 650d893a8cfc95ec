"""The figures, ranges and warnings hold where it is hardest for them to."""

import random
from dataclasses import replace

import made_up
import numpy as np
import pytest

from docdater import api
from docdater.api import Document, Interval
from docdater.dating.answers import HELD_OUT

DOCUMENTS = made_up.documents(240)
FRESH = made_up.documents(150, seed=1, prefix="f")


def predict(model, documents, **how):
    return api.predict(model, [replace(one, date=Interval()) for one in documents], **how)


def held(answers, years):
    return np.array(
        [a.earliest <= year <= a.latest for a, year in zip(answers, years, strict=True)]
    )


def years_of(documents):
    return np.array([one.date.earliest for one in documents])


def test_fresh_texts_are_far_likelier_than_under_a_uniform_distribution(dater):
    pairs = zip(predict(dater, FRESH), years_of(FRESH) - 1901, strict=True)
    assert np.mean([np.log(answer.distribution[at]) for answer, at in pairs]) > np.log(1 / 30) + 2


def test_a_bound_keeps_the_coverage_and_the_text_still_narrows_it(dater):
    bounded = [replace(one, date=Interval(1901, one.date.latest + 5)) for one in FRESH]
    answers = api.predict(dater, bounded)
    assert held(answers, years_of(FRESH)).mean() >= 0.87
    assert np.mean([one.latest - one.earliest + 1 for one in answers]) < 4


@pytest.mark.parametrize("seed", range(3))
def test_the_range_holds_within_a_decade_after_few_texts_over_centuries(seed):
    chance = random.Random(seed)

    def written(count):
        years = [chance.randrange(1500, 1900) for _ in range(count)]
        return [(year, made_up.text_of(1901 + (year - 1500) * 30 // 400, chance)) for year in years]

    dated = [Document(str(n), text, Interval(y, y)) for n, (y, text) in enumerate(written(40))]
    model, fresh = api.train(dated, language="en", years=(1500, 1899)).model, written(200)
    decades = [Document("f", text, Interval(y - y % 10, y - y % 10 + 9)) for y, text in fresh]

    assert held(api.predict(model, decades), [year for year, _ in fresh]).mean() >= 0.85


def with_noise(text, chance):
    return "".join(chance.choice("ilco") if chance.random() < 0.04 else sign for sign in text)


@pytest.mark.parametrize("copy", [lambda text, _: f"{text} again", with_noise])
def test_near_copies_are_listed_and_cannot_flatter_the_error(copy):
    chance = random.Random(0)
    dates = chance.sample([one.date for one in DOCUMENTS[:90]], 90)
    originals = [replace(one, date=date) for one, date in zip(DOCUMENTS, dates, strict=False)]
    copies = [replace(one, id=f"{one.id}b", text=copy(one.text, chance)) for one in originals]

    alone, doubled = (api.train(own, language="en") for own in (originals, originals + copies))

    assert doubled.accuracy.mean_error > 0.9 * alone.accuracy.mean_error
    assert ["d0", "d0b"] in doubled.copies
    assert alone.copies == []


def test_texts_from_beyond_the_timeline_are_warned_of():
    model = api.train([one for one in DOCUMENTS if one.date.latest <= 1915], language="en").model
    later = predict(model, [one for one in FRESH if one.date.latest > 1920])
    within = predict(model, [one for one in FRESH if one.date.latest <= 1915])

    assert np.mean([one.latest - one.earliest < 5 and not one.warning for one in later]) <= 0.1
    assert np.mean([bool(one.warning) for one in within]) < 0.2


def test_texts_from_years_that_training_lacks_get_a_warning_or_a_range_that_holds():
    gap = range(1911, 1919)
    model = api.train([one for one in DOCUMENTS if one.date.latest not in gap], language="en").model
    missing = [one for one in FRESH if one.date.latest in gap]
    answers = predict(model, missing)

    assert held(answers, years_of(missing)).mean() >= 0.85
    assert np.mean(["1911-1918" in one.warning for one in answers]) > 0.5


@pytest.mark.parametrize("name", ["dater", "baseline"])
def test_a_training_document_gets_its_held_out_answer_also_from_a_saved_model(name, tmp_path):
    moved = replace(DOCUMENTS[2], date=Interval(1928, 1928))
    documents = [*DOCUMENTS[:2], moved, *DOCUMENTS[3:120]]
    api.train(documents, language="en", model=name).model.save(tmp_path / "model")
    others = [replace(moved, id="another"), replace(moved, text=DOCUMENTS[200].text)]

    own, renamed, rewritten = api.predict(api.load(tmp_path / "model"), [moved, *others])

    assert own.year < 1908
    assert HELD_OUT in own.warnings
    assert "suspect" in own.warning
    assert HELD_OUT not in renamed.warnings + rewritten.warnings


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_the_letter_case_of_a_transcription_hardly_matters(dater, case):
    usual, changed = (
        np.abs([one.year for one in api.predict(dater, texts)] - years_of(FRESH)).mean()
        for texts in ([one.text for one in FRESH], [case(one.text) for one in FRESH])
    )
    assert changed < 1.15 * usual


def test_a_bound_gives_an_answer_where_the_model_saw_no_chance(dater):
    early = replace(FRESH[0], text=FRESH[0].text * 20, date=Interval(1929, 1930))
    [answer] = api.predict(dater, [early], precision="day")
    assert 1929 <= answer.not_before.year <= answer.year <= 1930
    assert "against the catalogue's 1929-1930" in answer.warning
