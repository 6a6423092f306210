import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

from porolib.evaluate.importance import drop_importance, nrmse_by_log, permutation_importance

TWINS = {"twins": ["a", "twin"]}


@pytest.fixture
def rows():
    a, b, idle, error = np.random.default_rng(0).normal(size=(4, 20_000))
    X, Y = pd.DataFrame({"a": a, "twin": a, "b": b, "idle": idle}), pd.DataFrame({"y": 2 * a + b + error})
    return (X[::2], Y[::2]), (X[1::2], Y[1::2])


def test_nrmse_by_log():
    measured = pd.DataFrame({"p": [0.0, 10], "q": [1.0, 3]})
    assert nrmse_by_log(measured, measured.to_numpy() + 1).to_dict() == {"p": 0.1, "q": 0.5}


def test_dropping_sees_twins_only_as_a_group(rows):
    change = drop_importance(LinearRegression(), *rows, TWINS).groupby("case").change.mean()
    expected = {"a": 1, "twin": 1, "idle": 1, "b": 2, "twins": 5}  # residual variances
    assert_allclose(change[list(expected)], 100 * (np.sqrt(list(expected.values())) - 1), atol=3)


def test_shuffling_counts_each_twin(rows):
    table = permutation_importance(Ridge().fit(*rows[0]), rows[1], TWINS)
    expected = {"a": 3, "twin": 3, "idle": 1, "b": 3, "twins": 9}
    change = table.groupby("case").change.mean()
    assert_allclose(change[list(expected)], 100 * (np.sqrt(list(expected.values())) - 1), atol=4)
    assert table.groupby("case").change.std()["b"] > 0


def test_processes_give_the_same_table(rows):
    with parallel_config("loky"):
        remote = drop_importance(Ridge(), *rows, seeds=[0])
    pd.testing.assert_frame_equal(remote, drop_importance(Ridge(), *rows, seeds=[0]))
