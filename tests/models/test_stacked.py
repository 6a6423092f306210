import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import HuberRegressor, LinearRegression
from sklearn.multioutput import RegressorChain
from sklearn.neighbors import KNeighborsRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from porolib import StackedNetwork


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (300, 3))
    truth = np.column_stack([X[:, 0] - X[:, 1], X[:, 0] + X[:, 2], X[:, 1] + X[:, 2]])
    return X, truth + rng.normal(size=truth.shape) * [0.6, 0.01, 0.2], truth


@parametrize_with_checks([StackedNetwork(hidden=(4, 2), max_iter=15)])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_targets_are_ranked_by_noise_and_each_network_gains_an_input(data):
    X, Y, truth = data
    model = StackedNetwork().fit(X, Y)
    assert model.order_.tolist() == [1, 2, 0]
    assert [networks[0].n_features_in_ for networks in model.networks_] == [3, 4, 5]
    assert (np.std(model.predict(X) - truth, axis=0) < [0.3, 0.03, 0.1]).all()


def test_ranking_uses_rows_the_network_has_not_seen(data):
    X, Y, _ = data
    model = StackedNetwork(estimator=KNeighborsRegressor(1)).fit(X, Y)  # no error on its training rows
    assert model.validation_nrmse_.min() > 0.02


def test_measured_chain_equals_scikit_learns(data):
    X, Y, _ = data
    base = KNeighborsRegressor()
    model = StackedNetwork(estimator=base, chain="measured").fit(X[:200], Y[:200])
    peer = RegressorChain(base, order=model.order_).fit(X[:200], Y[:200])
    assert_allclose(model.predict(X[200:]), peer.predict(X[200:]))


def test_out_of_fold_chain_never_shows_a_row_its_own_measurement(data):
    X, Y, _ = data
    twins = np.column_stack([Y[:, 0], Y[:, 0]])
    weights = {
        chain: StackedNetwork(estimator=HuberRegressor(), chain=chain).fit(X, twins).networks_[1][0].coef_[-1]
        for chain in ("measured", "predicted")
    }
    assert weights["measured"] == pytest.approx(1, abs=0.01)
    assert weights["predicted"] < 0.3


def test_no_chain_is_a_model_per_target(data):
    X, Y, _ = data
    model = StackedNetwork(estimator=KNeighborsRegressor(), chain="none").fit(X, Y)
    assert_allclose(model.predict(X + 0.01), KNeighborsRegressor().fit(X, Y).predict(X + 0.01))


@pytest.mark.parametrize("chain", ["measured", "predicted", "none"])
def test_targets_never_logged_together_still_train(data, chain):
    X, _, truth = data
    Y = np.where(np.arange(300)[:, None] % 3 == np.arange(3), truth, np.nan)
    model = StackedNetwork(estimator=LinearRegression(), chain=chain).fit(X, Y, np.arange(300) // 50)
    assert_allclose(model.predict(X), truth, atol=1e-8)


def test_row_order_does_not_matter(data):
    X, Y, _ = data
    rows, groups = np.random.default_rng(1).permutation(300), np.arange(300) // 30
    first = StackedNetwork(max_iter=5).fit(X, Y, groups).predict(X)
    assert_array_equal(first, StackedNetwork(max_iter=5).fit(X[rows], Y[rows], groups[rows]).predict(X))


def test_an_ensemble_averages_different_networks(data):
    X, Y, _ = data
    model = StackedNetwork(n_seeds=3, max_iter=5).fit(X, Y[:, 0])
    members = np.array([network.predict(X) for network in model.networks_[0]])
    assert members.std(axis=0).mean() > 1e-3
    assert_allclose(model.predict(X), members.mean(axis=0))


def test_bad_settings_and_empty_targets_are_refused(data):
    X, Y, _ = data
    with pytest.raises(ValueError, match="chain must be"):
        StackedNetwork(chain="both").fit(X, Y)
    with pytest.raises(ValueError, match="at least 3 values"):
        StackedNetwork().fit(X, Y * [1, np.nan, 1])
