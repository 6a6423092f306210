import numpy as np
import pytest
from numpy.testing import assert_allclose

from porolib.synthesis.neighbours import with_neighbours
from porolib.synthesis.scales import CurveScale


def test_only_lopsided_positive_curves_get_a_logarithm():
    normal = np.random.default_rng(0).normal(size=5000)
    assert CurveScale.of(10 + normal).offset is None
    assert CurveScale.of(np.exp(normal) - 1).offset is None
    readings = 10**normal
    scale = CurveScale.of(readings)
    assert np.corrcoef(scale.forward(readings), normal)[0, 1] > 0.99
    inner = readings[np.abs(normal) < 2]
    assert_allclose(scale.inverse(scale.held(inner)), inner)


def test_gross_outliers_do_not_stretch_the_range():
    scale = CurveScale.of(np.r_[np.linspace(2, 3, 970), np.full(30, 9999)])
    assert (scale.low, scale.high) == pytest.approx((2, 3), abs=0.01)
    assert_allclose(scale.held(np.array([9999, 3.5, 2.5])), [np.nan, 3, 2.5], atol=0.01)


@pytest.mark.parametrize("step", [0.025, 0.1524])
def test_windows_have_one_width_in_metres_at_any_step(step):
    depth = np.arange(0, 60, step)
    means = with_neighbours(np.sin(depth)[:, None], depth)[len(depth) // 4 : -len(depth) // 4]
    # A Gaussian window of width w scales a sine of unit wavenumber by exp(-w² / 2).
    assert_allclose(means[:, 1:], means[:, :1] * np.exp(-(np.array([0.3, 1.2]) ** 2) / 2), atol=2e-3)


def test_windows_stop_at_gaps_and_fill_only_short_holes():
    depth = np.r_[np.arange(100), 500 + np.arange(100)] * 0.15
    values = np.repeat([1.0, 5.0], 100)
    holed = values.copy()
    holed[[10, *range(40, 70)]] = np.nan
    means = with_neighbours(holed[:, None], depth)
    assert np.isnan(means[43:67]).all()
    rows = np.r_[:40, 70:200]
    assert_allclose(means[rows], np.tile(values[rows, None], 3))
