import tracemalloc

import numpy as np
import pytest
from scipy.optimize import approx_fprime, least_squares
from scipy.special import expit
from sklearn.utils.estimator_checks import parametrize_with_checks

import porolib as pl
from porolib.models import search_ffbp
from porolib.models.network import Network, as_signal


def noisy(n, seed=0, noise=0.1):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 2))
    return X, np.sin(4 * X[:, 0]) + X[:, 1] + rng.normal(0, noise, n)


@parametrize_with_checks(
    [pl.FFBP(4, solver, 30) for solver in ("lm", "bayes", "gd")]
    + [pl.FFBP((4, 3), max_iter=30, early_stopping=True)]
)
def test_estimator_protocol(estimator, check):
    check(estimator)


@pytest.mark.parametrize("sizes", [(4, 5, 1), (3, 4, 3), (3, 4, 2, 1), (2, 3, 4, 2, 3)])
def test_derivatives_equal_finite_differences(sizes):
    rng, network = np.random.RandomState(0), Network(sizes)
    weights, inputs = network.random_weights(rng), as_signal(rng.random_sample((9, sizes[0])))
    signals, outputs = network.forward(weights, inputs)
    errors = outputs - rng.random_sample(outputs.shape)
    J = approx_fprime(weights, lambda w: network.forward(w, inputs)[1].ravel(), 1e-7)
    np.testing.assert_allclose(network.gradient(weights, signals, errors), J.T @ errors.ravel(), atol=1e-6)
    np.testing.assert_allclose(network.curvature(weights, signals), J.T @ J, atol=1e-6)
    own = network.jacobian(weights, signals, network.layers(weights)[-1][0, :-1])
    np.testing.assert_allclose(own.T, J[:9, : len(own)], atol=1e-6)


def test_prediction_is_the_textbook_forward_pass():
    X, y = noisy(50)
    model = pl.FFBP((3, 2), max_iter=5).fit(X, y)
    signal = (X - X.min(axis=0)) / np.ptp(X, axis=0)
    for weights, bias in zip(model.coefs_[:-1], model.intercepts_, strict=False):
        signal = expit(signal @ weights + bias)
    output = (signal @ model.coefs_[-1] + model.intercepts_[-1])[:, 0]
    np.testing.assert_allclose(model.predict(X), y.min() + np.ptp(y) * output)
    assert model.loss_curve_[-1] == pytest.approx(np.mean((model.predict(X) - y) ** 2) / np.ptp(y) ** 2)


@pytest.mark.parametrize("seed", range(3))
def test_lm_reaches_scipys_loss_from_the_same_start(seed):
    X, y = noisy(200)
    start = pl.FFBP(3, max_iter=0, random_state=seed).fit(X, y)
    inputs, target = as_signal(start.x_scale_.forward(X)), start.y_scale_.forward(y)
    peer = least_squares(
        lambda w: start.network_.forward(w, inputs)[1][0] - target, start.weights_, method="lm"
    )
    assert pl.FFBP(3, max_iter=500, random_state=seed).fit(X, y).loss_curve_[-1] <= 1.02 * np.mean(
        peer.fun**2
    )


def test_lm_beats_gradient_descent_and_neither_goes_uphill():
    lm, gd = (pl.FFBP(5, solver, 50).fit(*noisy(200)) for solver in ("lm", "gd"))
    assert (np.diff(lm.loss_curve_) < 0).all() and (np.diff(gd.loss_curve_) < 0).all()
    assert lm.loss_curve_[-1] < 0.5 * gd.loss_curve_[-1]
    assert (gd.n_iter_, len(gd.loss_curve_), gd.stop_reason_) == (50, 51, "max_iter")


@pytest.mark.parametrize("cure", [{"solver": "bayes"}, {"early_stopping": True}, {"alpha": 1e-3}])
def test_regularisation_cures_overfitting(cure):
    (X, y), (queries, truth) = noisy(60, noise=0.2), noisy(500, 1, noise=0)
    plain, cured = (
        np.std(pl.FFBP(15, **options).fit(X, y).predict(queries) - truth) for options in ({}, cure)
    )
    assert cured < 0.2 < plain


def test_early_stopping_keeps_the_best_weights():
    X, y = noisy(60, noise=0.2)
    model = pl.FFBP(15, early_stopping=True).fit(X, y)
    shorter = pl.FFBP(15, max_iter=int(model.validation_curve_.argmin()), early_stopping=True).fit(X, y)
    assert model.stop_reason_ == "early stopping"
    np.testing.assert_array_equal(model.weights_, shorter.weights_)


def test_seeds_decide_the_result():
    first, again, other = (
        pl.FFBP(max_iter=10, random_state=seed).fit(*noisy(80)).weights_ for seed in (1, 1, 2)
    )
    assert (first == again).all() and not np.allclose(first, other)


def test_units_do_not_matter_for_any_output():
    X, y = noisy(80)
    Y, model = np.column_stack([y, y**2]), pl.FFBP(4, max_iter=10)
    expected = model.fit(X, Y).predict(X) * [100, 1e-3]
    np.testing.assert_allclose(
        model.fit(X * 1e3 + 7, Y * [100, 1e-3]).predict(X * 1e3 + 7), expected, rtol=1e-6
    )


def test_a_singular_step_raises_the_damping(monkeypatch):
    solve, diagonals = np.linalg.solve, []

    def fails_twice(matrix, vector):
        diagonals.append(matrix[0, 0])
        if len(diagonals) <= 2:
            raise np.linalg.LinAlgError
        return solve(matrix, vector)

    monkeypatch.setattr(np.linalg, "solve", fails_twice)
    assert pl.FFBP(max_iter=3).fit(*noisy(40)).n_iter_ == 3
    assert diagonals[0] < diagonals[1] < diagonals[2]


@pytest.mark.parametrize("solver", ["lm", "bayes"])
def test_degenerate_data_ends_by_itself(solver):
    model = pl.FFBP(solver=solver, max_iter=10**6).fit(np.ones((5, 3)), np.full(5, 0.2))
    assert model.stop_reason_ in ("converged", "no better step")
    np.testing.assert_allclose(model.predict(np.ones((1, 3))), 0.2)


def test_a_huge_network_is_refused_before_memory_is_spent():
    tracemalloc.start()
    with pytest.raises(pl.InputError, match="too large"):
        pl.FFBP((5000, 5000)).fit(*noisy(40))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


@pytest.mark.parametrize(
    "bad", [{"hidden": 0}, {"hidden": ()}, {"hidden": 2.5}, {"solver": "adam"}, {"alpha": -1}]
)
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        pl.FFBP(**bad).fit(*noisy(10))


def test_search_tries_each_size_and_seed():
    (X, y), (X_val, y_val) = noisy(150), noisy(100, 1)
    found = search_ffbp(X, y, X_val, y_val, hidden=[1, 4], seeds=[0, 1], max_iter=40).set_index(
        ["hidden", "seed"]
    )
    alone = pl.FFBP(4, max_iter=40, random_state=1).fit(X, y)
    assert found.loc[(4, 1), "validation_mse"] == pytest.approx(np.mean((alone.predict(X_val) - y_val) ** 2))
    assert found["validation_mse"].idxmin()[0] == 4
