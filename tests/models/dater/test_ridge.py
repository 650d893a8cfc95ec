import numpy as np
import pytest
from scipy.sparse import random_array, vstack

from docdater.models.dater import ridge
from docdater.models.dater.features import Terms, tf_idf
from docdater.models.dater.ridge import (
    IterativeRidge,
    PairInverse,
    TermWeights,
    likeness,
    ridge_for,
)
from docdater.models.dater.settings import Emphasis
from docdater.models.dater.targets import Targets


def sparse_rows(seed):
    """Columns from nearly empty to nearly full."""
    parts = [random_array((30, 120), density=d, dtype=np.float32, rng=seed) for d in (0.01, 0.5)]
    return vstack(parts).T.tocsr()


@pytest.mark.parametrize("seed", range(3))
def test_likeness_is_the_plain_inner_product(seed, monkeypatch):
    monkeypatch.setattr(ridge, "BAND", 7 + 40 * seed)
    dense = sparse_rows(seed).toarray()

    np.testing.assert_allclose(likeness(sparse_rows(seed), 100), dense @ dense[:100].T, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_leaving_documents_out_equals_fitting_without_them(seed):
    rng = np.random.default_rng(seed)
    kernel = likeness(sparse_rows(seed), 120).astype(float)
    penalties, targets = rng.uniform(0.5, 2, 120), rng.random((120, 4))
    out = rng.random(120) < 0.2

    duals = PairInverse(kernel.copy(), penalties).solve(targets, out)

    system = kernel[np.ix_(~out, ~out)] + np.diag(penalties[~out])
    np.testing.assert_allclose(duals[~out], np.linalg.solve(system, targets[~out]), atol=1e-8)
    assert not duals[out].any()


@pytest.mark.parametrize("seed", range(3))
def test_iteration_comes_close_to_the_exact_scores(seed):
    rng = np.random.default_rng(seed)
    rows = random_array((130, 900), density=0.02, dtype=np.float32, rng=seed).tocsr()
    penalties, targets = np.ones(120, "f4"), rng.normal(size=(120, 4)).astype("f4")
    out = rng.random(120) < 0.2
    scored = np.flatnonzero(out)

    solvers = [ridge_for(rows, penalties, most) for most in (120, 40)]
    exact, near = (own.held_out(targets, out, scored) for own in solvers)

    assert isinstance(solvers[1], IterativeRidge)
    assert np.linalg.norm(near - exact) < 0.08 * np.linalg.norm(exact)


def test_held_out_scores_are_those_of_a_fit_without_the_documents():
    rng, rows = np.random.default_rng(0), sparse_rows(0)
    targets, out = rng.normal(size=(100, 3)).astype("f4"), rng.random(100) < 0.2
    scored = np.append(np.flatnonzero(out), range(100, 120))
    kernel = (rows @ rows[np.flatnonzero(~out)].T).toarray()
    duals = np.linalg.solve(kernel[:100][~out] + np.eye(np.sum(~out)), targets[~out])

    held_out = ridge_for(rows, np.ones(100, "f4"), 100).held_out(targets, out, scored)

    np.testing.assert_allclose(held_out, kernel[scored] @ duals, atol=1e-3)


def test_targets_take_a_column_for_each_direction_in_which_they_differ():
    shares = np.repeat(np.eye(3, dtype="f4") / 5, 5, axis=1)[[0, 1, 2, 2, 1]]

    targets = Targets.of(shares, np.zeros(5, bool))

    assert targets.basis.shape == (2, 15)
    np.testing.assert_allclose(targets.mean + targets.centred @ targets.basis, shares, atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_compact_weights_score_as_full_ones_do(seed):
    rng = np.random.default_rng(seed)
    rows, duals = sparse_rows(seed), rng.normal(size=(120, 9)).astype(np.float32)
    basis, view = rng.normal(size=(9, 12)).astype("f4") / 3, {"words": Emphasis(1, 1)}
    places = np.where(rng.random(60) < 0.2, -1, np.arange(60))
    holders, rarity = rng.uniform(1, 3, (2, 60)).astype("f4")
    terms = Terms(sparse_rows(seed + 20), holders, rarity, places, 60)

    scores = TermWeights.of(rows, duals, basis).score({"words": terms}, view)

    full = tf_idf({"words": terms}, view) @ (rows.T @ duals) @ basis
    np.testing.assert_allclose(scores, full, atol=0.03)
