"""Facts that tie one document to another."""

import random
from datetime import timedelta
from itertools import pairwise, product
from math import inf

import numpy as np
import pytest
from made_up_letters import bare, day_of, moment_of, undated

from docdater import api
from docdater.api import Document, Fact
from docdater.chronology.almanac import Almanac
from docdater.errors import InputError
from docdater.evidence.chains import Spread, solve
from docdater.evidence.relations import Edge, Relation

SPREAD = Spread(np.array([2, 6]), np.array([0.6, 0.3, 0.1]))


@pytest.fixture(scope="module")
def texts(fresh):
    return undated(bare(fresh))


def answers(model, documents, *facts):
    stated = [Fact("id", *fact.split(" ", 1)) for fact in facts]
    return api.predict(model, documents, precision="day", facts=stated)


@pytest.mark.parametrize(
    ("written", "kind", "least", "most"),
    [
        ("answers L 7", "answers", 0, inf),
        ("Near L 7", "near", -inf, inf),
        ("same  day as L 7", "same day as", 0, 0),
        ("3..10 days after L 7", "after", 3, 10),
        ("3-10 days before id L 7", "before", -10, -3),
        ("1 day after L 7", "after", 1, 1),
        ("unrelated to L 7", "unrelated to", -inf, inf),
    ],
)
def test_a_relation_is_read(written, kind, least, most):
    assert Relation.read(written)[:4] == (kind, "L 7", least, most)


def test_counted_days_add_up_along_a_chain(model, texts, collection):
    start = moment_of(collection[0])
    facts = "U0 3..10 days after L0", "U1 same day as U0", "U1 2..4 days before U2"

    found = answers(model, texts[:3], *facts)

    for answer, (least, most) in zip(found, [(3, 10), (3, 10), (5, 14)], strict=True):
        assert day_of(start + timedelta(least)) <= answer.not_before
        assert answer.not_after <= day_of(start + timedelta(most))
    first, second, third = (one.best_date.number("gregorian") for one in found)
    assert first == second
    assert 2 <= third - second <= 4


def test_an_answer_follows_its_letter_closely_and_near_goes_either_way(model, texts, collection):
    letter = min(
        collection, key=lambda one: abs(one.date.earliest - api.predict(model, texts[:1])[0].year)
    )
    day = letter.date.not_before
    [answer], [near] = (
        answers(model, texts[:1], f"U0 {kind} {letter.id}") for kind in ("answers", "near")
    )
    assert day == answer.not_before <= answer.best_date <= day.shifted(31, "gregorian")
    assert near.not_before < day < near.not_after
    assert f"It answers {letter.id}." in answer.reason


def test_the_spread_is_learnt_from_the_facts_between_dated_letters(model, texts, collection):
    ordered = sorted(collection, key=moment_of)
    wide = [f"{a.id} near {b.id}" for a, b in zip(ordered[:300], ordered[25:], strict=False)]
    fact = f"U0 near {ordered[200].id}"
    usual, learnt = (answers(model, [texts[0], *ordered], fact, *more)[0] for more in ([], wide))
    assert learnt.candidates[0].not_before < usual.candidates[0].not_before.shifted(
        -20, "gregorian"
    )


def test_a_link_that_the_written_year_overrules_is_warned_of(model, collection):
    far = next(one for one in collection if one.date.earliest == 1902)
    dated = Document(
        "U", "Friday 5 March 1909\nDear friend,\nthanks.", extra={"postmark": "6. 3. 09"}
    )
    [answer] = answers(model, [dated], f"U near {far.id}")
    assert (
        answer.year == 1909 and "does not fit the answer" in answer.warning
    ) or "dateline" in answer.warning


def test_a_tie_that_no_day_allows_is_named_and_left_out(model, texts, collection):
    first, last = min(collection, key=moment_of), max(collection, key=moment_of)
    [answer] = answers(model, texts[:1], f"U0 same day as {first.id}", f"U0 after {last.id}")
    assert answer.best_date == first.date.not_before
    assert f"after {last.id} contradicts other dates or facts" in answer.warning


@pytest.mark.parametrize(
    "facts",
    [
        ("U0 same day as U1", "U0 3..4 days after U1"),
        ("U0 answers U1", "U1 answers U2", "U2 after U0"),
    ],
)
def test_ties_that_contradict_each_other_are_refused(model, texts, facts):
    with pytest.raises(InputError, match="contradict one another"):
        answers(model, texts[:3], *facts)


def test_a_true_chain_keeps_its_dates_in_range_and_its_best_dates_in_order(model, fresh):
    chain = sorted(bare(fresh[:40]), key=moment_of)
    facts = [f"{b.id} after {a.id}" for a, b in pairwise(chain)]
    alone, tied = answers(model, undated(chain)), answers(model, undated(chain), *facts)
    held = sum(
        one.not_before <= true.date.not_before <= one.not_after
        for one, true in zip(tied, chain, strict=True)
    )
    assert held >= 35
    assert all(a.best_date <= b.best_date for a, b in pairwise(tied))
    assert sum(one.latest - one.earliest for one in tied) < sum(
        one.latest - one.earliest for one in alone
    )
    implied = [f"{b.id} after {a.id}" for a, b in zip(chain, chain[2:], strict=False)]
    assert answers(model, undated(chain), *implied, *reversed(facts)) == tied


@pytest.mark.parametrize("seed", range(8))
def test_best_dates_keep_every_hard_fact_even_in_loops(model, texts, seed):
    chance = random.Random(seed)
    true = sorted(chance.sample(range(60), 7))
    pairs = chance.sample([(a, b) for a in range(7) for b in range(a)], 9)
    ends = {
        pair: (max(true[pair[0]] - true[pair[1]] - 2, 0), true[pair[0]] - true[pair[1]] + 2)
        for pair in pairs[:6]
    }
    facts = [f"U{a} {least}..{most} days after U{b}" for (a, b), (least, most) in ends.items()]

    found = answers(model, texts[:7], *facts, *(f"U{a} after U{b}" for a, b in pairs[6:]))

    days = [one.best_date.number("gregorian") for one in found]
    for a, b in pairs:
        least, most = ends.get((a, b), (0, inf))
        assert least <= days[a] - days[b] <= most
    assert all(one.not_before <= one.best_date <= one.not_after for one in found)


@pytest.mark.parametrize("seed", range(12))
def test_a_tree_of_ties_gets_the_chances_that_counting_every_case_gives(seed):
    chance, count = np.random.default_rng(seed), 14
    kinds = [(0, 0, False), (2, 5, False), (-inf, inf, True), (0, inf, True), (-3, -1, False)]
    edges = [
        Edge(str(n), str(chance.integers(n)), *kinds[chance.integers(5)], ()) for n in range(1, 4)
    ]
    edges[0] = Edge("1", "0", 0, inf, False, ()) if seed % 2 else edges[0]
    beliefs = {str(n): np.pad(chance.random(count), (0, 365 - count)) for n in range(4)}
    heights = [0.6 / 2.5, 0.3 / 4, 0.1 / 359]

    def fit(edge, gap):
        return (edge.least <= gap <= edge.most) * (
            heights[np.searchsorted([2, 6], abs(gap))] if edge.is_close else 1
        )

    joint = np.einsum("a,b,c,d->abcd", *(belief[:count] for belief in beliefs.values()))
    for edge in edges:
        table = np.reshape(
            [fit(edge, b - a) for a, b in product(range(count), repeat=2)], (count, count)
        )
        joint = joint * table.reshape(
            [count if str(n) in (edge.id, edge.other) else 1 for n in range(4)]
        )

    solution = solve(edges, beliefs, SPREAD, Almanac(1901, 1, "gregorian"))

    for n, (id_, belief) in enumerate(beliefs.items()):
        ours = belief * np.prod(
            [message for edge, message in solution.messages if edge.id == id_], axis=0
        )
        counted = joint.sum(axis=tuple({0, 1, 2, 3} - {n}))
        assert ours[:count] / ours.sum() == pytest.approx(counted / counted.sum(), abs=1e-8)
