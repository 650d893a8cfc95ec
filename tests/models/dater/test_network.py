import random

import made_up
import numpy as np

from docdater import api
from docdater.api import Document, Interval
from docdater.models.dater import training


def short_texts(count, seed):
    chance = random.Random(seed)
    years = [1901 + n % 30 for n in range(count)]
    return [
        Document(f"{seed}-{n}", made_up.text_of(year, chance, 1), Interval(year, year))
        for n, year in enumerate(years)
    ]


def has_network(dater):
    return any(".networks." in name for name in dater.state().arrays)


def test_many_short_texts_also_get_a_network_which_is_saved(dater, monkeypatch, tmp_path):
    monkeypatch.setattr(training, "NETWORK_DOCUMENTS", 300)
    model, fresh = api.train(short_texts(300, 0), language="en").model, short_texts(60, 1)
    model.save(tmp_path / "model")
    texts = [one.text for one in fresh]

    answers = api.predict(api.load(tmp_path / "model"), texts)

    assert has_network(model.model)
    assert not has_network(dater)
    assert answers == api.predict(model, texts)
    assert (
        np.abs([a.year - d.date.earliest for a, d in zip(answers, fresh, strict=True)]).mean() < 1
    )
