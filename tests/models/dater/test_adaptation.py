import numpy as np
import pytest

from docdater.chronology.timeline import Timeline
from docdater.models.base import Inputs
from docdater.models.dater import DaterOptions
from docdater.models.dater.adaptation import ONE_PERIOD, TOO_FEW


@pytest.fixture(scope="module")
def letters(language):
    return language.examples(150, seed=7, letter=True)


def accuracy(prediction, examples, timeline):
    gold = timeline.partitions["period"].classes(examples.labels)
    return np.mean(prediction.classes["period"] == gold)


def test_adapting_dates_a_new_genre_better(dater, letters, error):
    adapted = dater.date_adapted(letters.inputs)

    assert error(adapted, letters) < 0.93 * error(dater.date(letters.inputs), letters)
    np.testing.assert_allclose(adapted.distribution.sum(axis=1), 1)


def test_a_batch_from_all_periods_is_not_warned_of(dater, unseen):
    assert not any(ONE_PERIOD in warning for warning in dater.date_adapted(unseen.inputs).warnings)


@pytest.mark.parametrize("first", [1901, 1917, 1933])
def test_a_batch_from_one_period_survives_and_is_warned_of(dater, language, first):
    batch = language.examples(60, seed=8, years=range(first, first + 8))

    adapted, alone = dater.date_adapted(batch.inputs), dater.date(batch.inputs)

    assert accuracy(adapted, batch, dater.timeline) >= accuracy(alone, batch, dater.timeline) - 0.05
    assert all(ONE_PERIOD in warning for warning in adapted.warnings)


def test_crowding_is_seen_on_a_timeline_without_periods(learn, language, training, unseen):
    dater = learn(training, timeline=Timeline(1901, 1940))
    crowded = language.examples(40, seed=9, years=range(1914, 1920))

    assert ONE_PERIOD in dater.date_adapted(crowded.inputs).warnings[0]
    assert ONE_PERIOD not in dater.date_adapted(unseen.inputs).warnings[0]


def test_a_small_batch_is_left_as_it_is(dater, letters):
    few = Inputs([*letters.inputs.texts[:19], "", "другой язык"])

    adapted = dater.date_adapted(few)

    np.testing.assert_array_equal(adapted.distribution, dater.date(few).distribution)
    assert all(TOO_FEW.format(20) in warning for warning in adapted.warnings)


def test_a_batch_too_large_for_one_pair_matrix_keeps_its_order(dater, unseen, error):
    narrow = type(dater)(dater.timeline, DaterOptions(shard_size=70)).restore(dater.state())

    assert error(narrow.date_adapted(unseen.inputs), unseen) < 2
