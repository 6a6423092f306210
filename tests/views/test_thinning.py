import numpy as np
import pandas as pd
import pytest

from porolib.views.thinning import band_outline, intervals, thin_curve

DEPTH = 1000 + 0.1 * np.arange(100_000)


def segments(values, depth):
    drawn = np.isfinite(values[:-1]) & np.isfinite(values[1:])
    return depth[:-1][drawn], depth[1:][drawn]


@pytest.mark.parametrize("nulls", [3, 5000])
def test_peaks_survive_and_no_gap_is_bridged(nulls):
    rng = np.random.default_rng(0)
    curve = pd.Series(rng.normal(size=len(DEPTH)), DEPTH)
    curve.iloc[rng.choice(len(curve), nulls, replace=False)] = np.nan
    curve.iloc[[123, 54_321]] = [40, -30]
    values, depth = thin_curve(curve, 2000)
    assert len(values) <= 4010
    assert (np.nanmax(values), depth[np.nanargmax(values)], np.nanmin(values)) == (40, DEPTH[123], -30)
    top, base = segments(values, depth)
    missing = DEPTH[curve.isna()]
    assert len(top)
    assert np.array_equal(np.searchsorted(missing, top), np.searchsorted(missing, base))


def test_missing_rows_are_a_gap_but_coarser_sampling_is_not():
    curve = pd.Series(1.0, np.r_[DEPTH[:50], DEPTH[500:550]])
    assert np.isnan(thin_curve(curve, None)[0]).sum() == 1
    coarse = pd.Series(np.tile([1.0, np.nan], 50), DEPTH[:100])
    assert thin_curve(coarse, None)[0].tolist() == [1.0] * 50


@pytest.mark.parametrize("values", [[], [np.nan], [1.0], [1.0, 2.0]])
def test_tiny_curves(values):
    curve = pd.Series(values, DEPTH[: len(values)], dtype=float)
    assert thin_curve(curve, 100)[0].tolist() == curve.dropna().tolist()
    assert len(band_outline(curve, curve + 1, 100)[0]) == 2 * curve.count()


def test_a_band_has_one_closed_outline_each_side_of_a_gap():
    low = pd.Series(0.0, DEPTH).mask((DEPTH > 3000) & (DEPTH < 4000))
    x, y = band_outline(low, low + 2, 500)
    (gap,) = np.flatnonzero(np.isnan(x))
    for part, length in ((slice(gap), 2000), (slice(gap + 1, None), 7000)):
        area = abs(x[part] @ np.roll(y[part], 1) - y[part] @ np.roll(x[part], 1)) / 2
        assert area == pytest.approx(2 * length, abs=1)


def test_intervals():
    flag = pd.Series([1, 0, 1, 1, 0, 0, 0, 1], np.arange(8.0), dtype=bool)
    assert intervals(flag).tolist() == [[0, 0.5], [1.5, 3.5], [6.5, 7]]
    assert intervals(flag, most=2).tolist() == [[0, 3.5], [6.5, 7]]
