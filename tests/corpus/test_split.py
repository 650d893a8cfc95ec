import numpy as np
import pytest

from docdater.corpus.duplicates import find_copies
from docdater.corpus.split import deal_folds, group_numbers, hold_out


@pytest.mark.parametrize("seed", range(10))
def test_a_fifth_is_held_out_and_every_year_keeps_a_document(seed):
    years = 1901 + np.random.default_rng(seed).geometric(0.06, size=300)
    labels, groups = np.column_stack([years, years]), np.arange(300)
    held = hold_out(labels, groups, 0.2, seed)
    assert set(years[~held]) == set(years)
    assert 55 <= held.sum() <= 60
    assert (held == hold_out(labels, groups, 0.2, seed)).all()
    assert (held != hold_out(labels, groups, 0.2, seed + 1)).any()


def test_duplicates_and_groups_link_up_and_stay_in_one_fold():
    groups = group_numbers(
        find_copies(["A  text", "a text", "b", "c", "d"]), [None, "box", "box", "", ""]
    )
    assert groups.tolist() == [0, 0, 0, 1, 2]
    folds = deal_folds(np.arange(10).reshape(5, 2), groups, 3, 0)
    assert folds.tolist() == [0, 0, 0, 1, 2]
