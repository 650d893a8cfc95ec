import random

import made_up
import numpy as np

from docdater.dating.correction import FEWEST, corrected, wording_rows

YEARS = np.arange(300) % 30
ROWS = wording_rows(
    [made_up.text_of(1901 + year, random.Random(n)) for n, year in enumerate(YEARS)]
)
IGNORANT = np.full((len(YEARS), 30), 1 / 30, np.float32)


def after(labels):
    decided = np.arange(len(labels))
    return corrected(IGNORANT, ROWS, decided, np.eye(30, dtype=np.float32)[labels], decided)


def test_decisions_date_the_texts_that_share_their_words():
    errors = np.abs(after(YEARS[:150]).argmax(axis=1) - YEARS)
    assert errors[150:].mean() < 1


def test_dates_that_the_words_cannot_explain_teach_nothing_even_of_their_own_texts():
    labels = np.random.default_rng(0).integers(30, size=150)
    by_year = after(labels)
    assert by_year.max() < 0.1
    assert (by_year[:150].argmax(axis=1) == labels).mean() < 0.15


def test_a_few_decisions_leave_the_wording_alone():
    assert after(YEARS[: FEWEST - 1]) is IGNORANT
