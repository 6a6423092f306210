import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from porolib.evaluate import correlate, effective_size


def red_noise(rng, shape, keep):
    return signal.lfilter([1], [1, -keep], rng.normal(size=shape), axis=0)


@pytest.mark.parametrize(("n", "level"), [(5, 0.95), (40, 0.8), (500, 0.99)])
def test_equals_scipy(n, level):
    rng = np.random.default_rng(n)
    x = rng.normal(size=n)
    y = rng.normal(size=n) - 0.5 * x
    expected = stats.pearsonr(x, y)
    row = correlate(pd.DataFrame({"x": x}), y, level=level).loc["x"]
    assert row[["r", "p"]].tolist() == pytest.approx([expected.statistic, expected.pvalue], rel=1e-8, abs=0)
    assert row[["low", "high"]].tolist() == pytest.approx(expected.confidence_interval(level))


def test_effective_size_of_red_noise_follows_the_closed_form():
    x, y = red_noise(np.random.default_rng(0), (20_000, 2), 0.8).T
    assert effective_size(x, y) == pytest.approx(20_000 * (1 - 0.64) / (1 + 0.64), rel=0.12)


def test_correction_restores_the_false_alarm_rate():
    rng = np.random.default_rng(1)
    result = pd.concat(
        correlate(pd.DataFrame(red_noise(rng, (300, 10), 0.9)), red_noise(rng, 300, 0.9)) for _ in range(30)
    )
    assert (result["p"] < 0.05).mean() > 0.4
    assert 0.01 < (result["p_eff"] < 0.05).mean() < 0.1
    assert (result["n_eff"] <= result["n"]).all()


def test_depth_restores_the_order_of_shuffled_rows():
    rng = np.random.default_rng(2)
    data, order = pd.DataFrame(red_noise(rng, (200, 2), 0.9)), rng.permutation(200)
    shuffled = data.iloc[order]
    pd.testing.assert_frame_equal(correlate(shuffled[[0]], shuffled[1], order), correlate(data[[0]], data[1]))


@pytest.mark.filterwarnings("error")
def test_constant_null_and_perfect_logs():
    y = np.random.default_rng(3).normal(size=30)
    result = correlate(pd.DataFrame({"flat": 1.0, "null": np.nan, "copy": -2 * y}), y)
    assert result.loc[["flat", "null"], ["r", "p", "p_eff"]].isna().all(axis=None)
    assert result.loc["copy", ["r", "low", "high", "p"]].tolist() == pytest.approx([-1, -1, -1, 0])
