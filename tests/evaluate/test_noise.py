import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import signal, stats
from sklearn.linear_model import LinearRegression

from porolib.evaluate.noise import Noise, noise_study

SLOPES = [("brown", -2), ("pink", -1), ("white", 0), ("blue", 1), ("violet", 2)]


@pytest.mark.parametrize(
    ("name", "skew", "kurtosis"),
    [("gaussian", 0, 0), ("uniform", 0, -1.2), ("exponential", 2, 6), ("rayleigh", 0.631, 0.245)],
)
def test_distributions_share_a_level_and_keep_their_shape(name, skew, kurtosis):
    draws = Noise(["A"], 0.2, name).sample(200_000)[:, 0]
    assert_allclose([draws.mean(), draws.std()], [0, 0.2], atol=0.002)
    assert_allclose([stats.skew(draws), stats.kurtosis(draws)], [skew, kurtosis], rtol=0.06, atol=0.05)


@pytest.mark.parametrize(("colour", "slope"), SLOPES)
def test_spectrum_along_depth(colour, slope):
    draws = Noise(["A"], 0.1, colour=colour).sample(2**15)[:, 0]
    f, power = signal.welch(draws, nperseg=512)
    assert np.polyfit(np.log(f[4:-1]), np.log(power[4:-1]), 1)[0] == pytest.approx(slope, abs=0.05)
    assert draws.std() == pytest.approx(0.1, rel=0.02)


@pytest.mark.parametrize(("colour", "slope"), SLOPES)
def test_spectrum_across_frequency(colour, slope):
    f = [20, 100, 350, 1000]
    power = Noise(list("ABCD"), 0.1, colour=colour, frequencies=f).sample(50_000).var(axis=0)
    assert np.polyfit(np.log(f), np.log(power), 1)[0] == pytest.approx(slope, abs=0.02)
    assert power.mean() == pytest.approx(0.01, rel=0.03)


def test_only_named_logs_change_and_stay_positive():
    frame = pd.DataFrame({"A": np.ones(999), "B": 2.0})
    noisy = Noise(["A"], 1.0).add_to(frame)
    assert noisy.A.min() > 0
    assert noisy.A.std() > 0.5
    assert noisy.B.equals(frame.B)
    assert (frame.A == 1).all()


def test_study_matches_the_errors_in_variables_formula():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(10, 1, (40_000, 2)), columns=["used", "idle"])
    Y = pd.DataFrame({"y": X.used + rng.normal(size=len(X))})
    rows = LinearRegression(), (X[::2], Y[::2]), (X[1::2], Y[1::2])
    cases = {name: Noise([name], 0.1) for name in ("used", "idle", "y")}
    # Noise as large as the signal: a retrained line halves its slope, a clean one passes the noise on.
    learnt = noise_study(*rows, cases).groupby("case").change.mean()
    assert_allclose(learnt[list(cases)], [100 * (1.5**0.5 - 1), 0, 0], atol=1.5)
    met = noise_study(*rows, cases, in_training=False).groupby("case").change.mean()
    assert_allclose(met[list(cases)], [100 * (2**0.5 - 1), 0, 0], atol=1.5)
    with pytest.raises(ValueError, match="no such logs: GR"):
        noise_study(*rows, {"typo": Noise(["GR"])})


def test_unknown_colour_is_refused():
    with pytest.raises(ValueError, match="violet"):
        Noise(["A"], colour="green")
