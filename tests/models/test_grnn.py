import tracemalloc

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.utils.estimator_checks import parametrize_with_checks
from statsmodels.nonparametric.kernel_regression import KernelReg

import porolib as pl
from porolib.models.grnn import left_out_error


def rows(n, seed=0, inputs=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 1)) + 0.4 * rng.normal(size=(n, inputs))
    return X * 10.0 ** np.arange(inputs) + 3, 0.2 + 0.05 * np.sin(X[:, 0]) + rng.normal(0, 0.01, n)


def unit(X, like):
    return (X - like.min(axis=0)) / np.ptp(like, axis=0)


def left_out_mse(X, y, sigma, groups):
    exponent = -cdist(unit(X, X) / sigma, unit(X, X) / sigma, "sqeuclidean") / 2
    exponent[groups[:, None] == groups] = -np.inf
    return np.mean((softmax(exponent, axis=1) @ y - y) ** 2)


@parametrize_with_checks([pl.GRNN(), pl.GRNNCV(), pl.GRNNCV(per_feature=True)])
def test_estimator_protocol(estimator, check):
    check(estimator)


def test_equals_equation_8_written_out():
    (X, y), (queries, _) = rows(60), rows(7, 1)
    expected = []
    for x in unit(queries, X):
        weights = [np.exp(-((x - xi) @ (x - xi)) / (2 * 0.1**2)) for xi in unit(X, X)]
        expected.append(sum(w * yi for w, yi in zip(weights, y, strict=True)) / sum(weights))
    np.testing.assert_allclose(pl.GRNN(0.1).fit(X, y).predict(queries), expected, rtol=1e-12)


@pytest.mark.parametrize("sigma", [0.02, 0.3, np.array([0.03, 0.1, 0.05, 1.0])])
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_equals_statsmodels(sigma):
    (X, y), (queries, _) = rows(700), rows(300, 1)
    peer = KernelReg(y, unit(X, X), "cccc", reg_type="lc", bw=sigma * np.ones(4)).fit(unit(queries, X))[0]
    np.testing.assert_allclose(pl.GRNN(sigma).fit(X, y).predict(queries), peer, rtol=1e-9)


@pytest.mark.parametrize("sigma", [0.002, 0.01, 0.05, 2.0])
def test_skipping_distant_patterns_changes_nothing(sigma):
    (X, y), (queries, _) = rows(1500), rows(2500, 1)
    weights = softmax(-cdist(unit(queries, X), unit(X, X), "sqeuclidean") / (2 * sigma**2), axis=1)
    np.testing.assert_allclose(pl.GRNN(sigma).fit(X, y).predict(queries), weights @ y, rtol=1e-9)


@pytest.mark.parametrize("sigma", [1e-300, 1e-4, 0.02])
@pytest.mark.parametrize("far", [30.0, 1e6, 1e300])
def test_a_far_query_gets_its_nearest_pattern(sigma, far):
    model = pl.GRNN(sigma).fit([[0.0], [0.5], [1.0]], [0.1, 0.3, 0.2])
    np.testing.assert_allclose(model.predict([[far], [-far]]), [0.2, 0.1])


@pytest.mark.parametrize("seed", range(12))
def test_range_units_and_row_order(seed):
    rng = np.random.default_rng(seed)
    inputs = rng.integers(1, 6)
    (X, y), queries = rows(rng.integers(2, 400), seed, inputs), 3 * rows(100, seed + 50, inputs)[0] - 6
    model = pl.GRNN(10 ** rng.uniform(-2.5, 1))
    predicted = model.fit(X, y).predict(queries)
    assert y.min() <= predicted.min() and predicted.max() <= y.max()
    order, gain, shift = rng.permutation(len(y)), 10 ** rng.uniform(-2, 3, inputs), rng.normal(size=inputs)
    again = model.fit(X[order] * gain + shift, 100 * y[order]).predict(queries * gain + shift)
    np.testing.assert_allclose(again, 100 * predicted, rtol=1e-7)


def test_memory_does_not_grow_with_the_pairs():
    model, queries = pl.GRNN(0.01).fit(*rows(2000)), rows(30_000, 1)[0]
    tracemalloc.start()
    model.predict(queries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # all the distances would take 480 MB


@pytest.mark.parametrize("grouped", [False, True])
def test_search_equals_refitting_without_each_group(grouped):
    X, y = rows(300)
    groups, sigmas = np.arange(300) // (60 if grouped else 1), [0.3, 0.001, 0.02, 0.047, 5.0]
    model = pl.GRNNCV(sigmas).fit(X, y, [f"well {g}" for g in groups] if grouped else None)
    expected = [left_out_mse(X, y, sigma, groups) for sigma in sigmas]
    np.testing.assert_allclose(model.cv_mse_, expected, rtol=2e-4)
    assert model.sigma_ == sigmas[np.argmin(expected)]
    np.testing.assert_array_equal(model.predict(X), pl.GRNN(model.sigma_).fit(X, y).predict(X))


def test_gradient_in_the_sigmas_equals_finite_differences():
    (X, y), groups, start = rows(200), np.arange(200) // 4, np.log([0.03, 0.1, 0.05, 0.4])
    error, gradient = left_out_error(start, unit(X, X), y, groups)
    assert error == pytest.approx(left_out_mse(X, y, np.exp(start), groups))
    numeric = approx_fprime(start, lambda at: left_out_mse(X, y, np.exp(at), groups), 1e-7)
    np.testing.assert_allclose(gradient, numeric, rtol=1e-3, atol=1e-10)


def test_a_sigma_for_each_input_ignores_the_useless_one():
    X = np.random.default_rng(0).random((400, 2))
    y = np.sin(8 * X[:, 0]) + np.random.default_rng(1).normal(0, 0.1, 400)
    model, alone = pl.GRNNCV(per_feature=True).fit(X, y), np.arange(400)
    assert model.sigma_[1] > 10 * model.sigma_[0]
    assert left_out_mse(X, y, model.sigma_, alone) < 0.7 * pl.GRNNCV().fit(X, y).cv_mse_.min()


@pytest.mark.parametrize("sigma", [0, -1, np.nan, np.inf, [0.1, 0.2]])
def test_bad_sigmas_are_refused(sigma):
    with pytest.raises(ValueError, match="sigma"):
        pl.GRNN(sigma).fit(*rows(10))


def test_one_group_cannot_be_left_out():
    with pytest.raises(ValueError, match="two groups"):
        pl.GRNNCV().fit(*rows(10), groups=["A"] * 10)
