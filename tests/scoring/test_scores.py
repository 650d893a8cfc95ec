import numpy as np
import pytest
from sklearn.metrics import f1_score

from docdater.chronology.timeline import Timeline
from docdater.scoring.bootstrap import bootstrap, f1_gain
from docdater.scoring.f1 import macro_f1
from docdater.scoring.tables import class_columns
from docdater.scoring.years import covered, widths, year_errors


@pytest.mark.parametrize("seed", range(20))
def test_macro_f1_averages_over_classes_in_gold_or_predictions(seed):
    gold, predicted = np.random.default_rng(seed).integers(12, size=(2, 15))
    assert macro_f1(gold, predicted) == pytest.approx(f1_score(gold, predicted, average="macro"))


def test_errors_and_coverage_are_measured_against_the_interval():
    gold = np.array([[1910, 1919]] * 3)
    assert year_errors(gold, np.array([1905, 1915, 1921])).tolist() == [5, 0, 2]
    ranges = np.array([[1900, 1909], [1900, 1910], [1915, 1915]])
    assert covered(gold, ranges).tolist() == [False, True, True]
    assert widths(ranges).tolist() == [10, 11, 1]


def test_the_interval_of_a_mean_agrees_with_theory():
    values = np.random.default_rng(0).normal(size=400)
    _, low, high = bootstrap(np.mean, values)
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)


def test_the_paired_bootstrap_resamples_both_systems_together():
    gold, system = np.random.default_rng(0).integers(3, size=(2, 50))
    assert bootstrap(f1_gain, gold, system, system, samples=50) == (0, 0, 0)


def test_a_model_that_gives_no_year_has_no_estimate():
    timeline = Timeline(1901, 1954, periods=(1901, 1919))
    assert class_columns({"period": [0, 1]}, timeline)["estimate"].isna().all()
    assert class_columns({"year": [0, 53]}, timeline)["estimate"].tolist() == [1901, 1954]
