from dataclasses import replace

import numpy as np
import pytest

from docdater.models.base import Inputs


def without(text, evidence):
    for piece in sorted(evidence, reverse=True):
        text = text[: piece.start] + text[piece.end :]
    return text


def test_removing_the_top_words_moves_the_date_more_than_removing_random_ones(dater, unseen):
    rng, texts = np.random.default_rng(0), unseen.inputs.texts[:60]
    before = dater.date(Inputs(texts)).distribution

    def moved(removed):
        after = dater.date(Inputs(list(map(without, texts, removed)))).distribution
        return np.abs((after - before).cumsum(axis=1)).sum(axis=1).mean()

    top = dater.explain_all(texts, limit=6)
    random = [[own[i] for i in rng.permutation(len(own))[:6]] for own in dater.explain_all(texts)]

    assert moved(top) > 3 * moved(random)


def test_old_words_pull_earlier_and_new_words_later(dater, language):
    old, new = language.topical[20], language.topical[-20]
    text = f"  {old}\n{new} ЖЖЖ"

    pulls = {text[start:end]: pull for start, end, pull in dater.explain(text)}

    assert list(pulls) == [old, new]
    assert pulls[old] < 0 < pulls[new]


def test_pulls_add_up_to_the_year_that_the_scores_point_to(dater, unseen):
    totals = [sum(e.pull for e in own) for own in dater.explain_all(unseen.inputs.texts)]

    assert np.corrcoef(totals, unseen.labels[:, 0])[0, 1] > 0.9


def test_a_text_is_explained_alike_in_any_batch(dater, unseen):
    texts = ["", "x", *unseen.inputs.texts, ""]

    together = dater.explain_all(texts)

    for row in (0, 1, 2, 201, 202):
        np.testing.assert_allclose(together[row], dater.explain(texts[row]), atol=1e-5)


@pytest.mark.parametrize(("year", "sign"), [(1903, -1), (1939, 1)])
def test_a_named_year_pulls_towards_itself(learn, language, year, sign):
    even = language.examples(60, seed=6, years=range(1902, 1941, 2))
    dater = learn(replace(even, inputs=Inputs([f"fu scritto nel {y}" for y in even.labels[:, 0]])))

    (strongest,) = dater.explain(f"fu scritto nel {year}", limit=1)

    assert strongest[:2] == (15, 19)
    assert sign * strongest.pull > 5
