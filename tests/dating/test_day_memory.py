import made_up_letters
import numpy as np
import pytest

from docdater import api
from docdater.dating import day_memory
from docdater.dating.day_memory import DayMemory

TEXTS = [one.text for one in made_up_letters.letters(6, seed=1, with_year=False)]
OWN = [None] * len(TEXTS)


@pytest.fixture(scope="module")
def by_day():
    return api.train(made_up_letters.letters(120), language="en").model


@pytest.mark.parametrize("room", [3, day_memory.MOST_YEARS])
def test_remembered_days_are_the_daters_own_as_the_likely_years_change(by_day, monkeypatch, room):
    monkeypatch.setattr(day_memory, "MOST_YEARS", room)
    dater, memory, chance = by_day.model, DayMemory(by_day.model), np.random.default_rng(0)
    for _ in range(3):
        by_year = chance.dirichlet(np.full(len(by_day.timeline.years), 0.3), len(TEXTS))
        ours, theirs = (one.within_years(TEXTS, by_year, OWN) for one in (memory, dater))
        assert all(ours)
        for remembered, fresh in zip(ours, theirs, strict=True):
            assert list(remembered) == list(fresh)
            for year, within in fresh.items():
                assert remembered[year].shares == pytest.approx(within.shares, rel=1e-3)


def test_a_year_is_worked_out_once(by_day):
    memory, by_year = DayMemory(by_day.model), np.eye(len(by_day.timeline.years))[: len(TEXTS)]
    first, second = (memory.within_years(TEXTS, by_year, OWN) for _ in range(2))
    assert second[3][3] is first[3][3]
