from dataclasses import replace

import made_up
import pytest
from made_up import SMALL_NETWORK

from docdater import api
from docdater.api import Document, Interval
from docdater.errors import InputError, SettingsError

DOCUMENTS = made_up.documents(150)


def test_training_beats_the_median_and_finds_a_moved_date():
    moved = replace(DOCUMENTS[2], date=Interval(1928, 1928))
    training = api.train([*DOCUMENTS[:2], moved, *DOCUMENTS[3:]], language="la")
    assert training.accuracy.mean_error < 2 < 7 < training.median_guess.mean_error
    assert 0.8 <= training.accuracy.coverage <= 1
    assert training.suspects[0][:2] == ("d2", Interval(1928, 1928))
    assert training.other_masking is None


def test_wide_labels_are_clipped_and_the_unfit_are_accounted_for(caplog):
    extra = [
        Document("century", "A text.", Interval(1901, 2000)),
        Document("older", "Another text.", Interval(1701, 1800)),
        Document("blank", "", Interval(1910, 1910)),
        Document("undated", "A third text."),
    ]
    training = api.train(DOCUMENTS + extra, language="en")
    assert (training.model.timeline.first, training.model.timeline.last) == (1901, 1930)
    assert training.documents == 151
    assert "'older'" in caplog.text
    assert "'blank'" in caplog.text


def test_a_long_gap_is_warned_of(caplog):
    api.train([*DOCUMENTS, Document("slip", "A text.", Interval(1960, 1960))], language="en")
    assert "No document is dated 1931-1959" in caplog.text


def with_datelines():
    """The words say nothing of these dates, so only the dateline can."""
    dates = sorted((one.date for one in DOCUMENTS), key=str)
    return [
        Document(one.id, f"5.12.{date.latest % 1000} {one.text[:30]}", date)
        for one, date in zip(DOCUMENTS, dates, strict=True)
    ]


@pytest.mark.parametrize("mask", [False, True])
def test_dates_in_the_texts_are_measured_both_ways_and_masking_is_remembered(mask, tmp_path):
    training = api.train(with_datelines(), language="it", model="baseline", mask_dates=mask)
    errors = training.accuracy.mean_error, training.other_masking.mean_error
    assert training.own_dates == 150
    assert errors[mask] < errors[not mask] - 2
    training.model.save(tmp_path / "model")
    early, late = api.predict(api.load(tmp_path / "model"), ["5.12.902 the", "5.12.929 the"])
    assert (early.year == late.year) == mask


@pytest.mark.parametrize("mask", [False, True])
def test_dater_prints_its_error_without_the_datelines_year_and_still_reads_it(mask):
    training = api.train(with_datelines(), language="it", mask_dates=mask)
    assert training.other_masking.mean_error < training.accuracy.mean_error - 2
    answers = api.predict(training.model, ["5.12.902\nthe", "5.12.929\nthe"])
    assert [answer.year for answer in answers] == [1902, 1929]


@pytest.mark.parametrize("model", ["baseline", "dater"])
def test_duplicates_cannot_flatter_the_cross_validation(model):
    unrelated = [
        replace(one, date=DOCUMENTS[n * 7 % 30].date)
        for n, one in enumerate(made_up.documents(300)[::6][:40])
    ]
    copies = [replace(one, id=f"{one.id}-{n}") for one in unrelated for n in range(3)]
    assert api.train(copies, language="en", model=model).accuracy.mean_error > 3


def test_the_network_trains_from_raw_text(tiny_recogniser):
    settings = {
        "options": SMALL_NETWORK | {"sentences": "none"},
        "entities": {"model": str(tiny_recogniser)},
    }
    training = api.train(DOCUMENTS, language="en", model="hierarchical", settings=settings)
    assert training.accuracy.mean_error < training.median_guess.mean_error / 2
    assert training.accuracy.coverage is None


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        (DOCUMENTS[:10], "at least 20 different dated texts, and there are 10"),
        ([replace(one, date=Interval(1910, 1910)) for one in DOCUMENTS], "do not span two years"),
        ([replace(one, group="box") for one in DOCUMENTS], "at least 5 groups, and there are 1"),
    ],
)
def test_a_corpus_that_cannot_teach_is_refused(documents, message):
    with pytest.raises(InputError, match=message):
        api.train(documents, language="en")


def test_a_misspelt_setting_is_refused():
    with pytest.raises(SettingsError, match=r"options\.dater\.wrods"):
        api.train(DOCUMENTS, language="en", settings={"options": {"wrods": False}})
