"""A made-up language whose topical words come and go with the years."""

from dataclasses import dataclass

import numpy as np
import pytest

from docdater.chronology.timeline import Timeline
from docdater.models.base import Examples, Inputs
from docdater.models.dater import Dater


@dataclass
class Language:
    timeline: Timeline
    letters: str = "abcdefghilmnoprstu"

    def __post_init__(self):
        rng = np.random.default_rng(0)
        words = np.array(["".join(rng.choice(list(self.letters), 6)) for _ in range(500)])
        self.common, self.topical = words[:100], words[100:]
        self.fashion = np.linspace(self.timeline.first, self.timeline.last, len(self.topical))

    def text(self, year, rng, length=40, letter=False):
        """Letters use the common words in other proportions, those of the earliest documents."""
        spread = len(self.timeline.years) / 20
        chances = np.exp(-0.5 * ((self.fashion - year) / spread) ** 2) + 0.03
        zipf = 1 / np.arange(1, 101)
        early = 1 if letter else 0.4 * (year < self.timeline.first + 4 * spread)
        common = early * zipf[::-1] + (1 - early) * zipf
        topical = rng.binomial(length, 0.12 if letter else 0.25)
        words = [
            *rng.choice(self.topical, topical, p=chances / chances.sum()),
            *rng.choice(self.common, length - topical, p=common / common.sum()),
        ]
        return " ".join(rng.permutation(words))

    def examples(self, count, seed, years=None, **how):
        rng = np.random.default_rng(seed)
        years = rng.choice(self.timeline.years if years is None else years, count)
        texts = [self.text(year, rng, **how) for year in years]
        return Examples(Inputs(texts), np.column_stack([years, years]))


@pytest.fixture(scope="session")
def make_language():
    return Language


@pytest.fixture(scope="session")
def language():
    return Language(Timeline(1901, 1940, periods=(1901, 1909, 1917, 1925, 1933)))


@pytest.fixture(scope="session")
def training(language):
    return language.examples(300, seed=1)


@pytest.fixture(scope="session")
def unseen(language):
    return language.examples(200, seed=2)


@pytest.fixture(scope="session")
def learn(language):
    def learn(examples, options=None, timeline=language.timeline):
        dater = Dater(timeline, options)
        dater.learn(examples)
        return dater

    return learn


@pytest.fixture(scope="session")
def dater(learn, training):
    return learn(training)


@pytest.fixture(scope="session")
def error(language):
    def error(prediction, examples, timeline=language.timeline):
        return np.abs(prediction.distribution @ timeline.years - examples.labels[:, 0]).mean()

    return error
