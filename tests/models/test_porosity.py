import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

import porolib as pl
from porolib.wells.sampling import model_inputs, plug_table


def rmse(a, b):
    return np.sqrt(np.mean((a - b) ** 2))


def field(wells, seed, bend=0.0, drift=0.0):
    """Two logs that follow porosity; the second reads differently in each well."""
    rng, groups = np.random.default_rng(seed), np.arange(wells).repeat(150)
    x = rng.uniform(-1, 1, len(groups))
    second = x + rng.normal(0, 0.05, len(x)) + rng.normal(0, drift, wells)[groups]
    y = 0.2 + 0.08 * x + bend * np.cos(4 * x) + rng.normal(0, 0.01, len(x))
    return np.column_stack([x + rng.normal(0, 0.08, len(x)), second]), y, groups


@parametrize_with_checks([pl.PorosityModel(), pl.PorosityModel(drift=0.1)])
def test_estimator_protocol(estimator, check):
    check(estimator)


def test_an_exact_line_is_recovered_despite_wild_plugs():
    X = np.random.default_rng(0).random((200, 3))
    y = 0.1 + X @ [0.2, -0.05, 0.0]
    np.testing.assert_allclose(pl.PorosityModel().fit(X, y).coef_, [0.2, -0.05, 0], atol=1e-6)
    y[::25] = 0.9
    np.testing.assert_allclose(pl.PorosityModel(drift=0).fit(X, y).coef_, [0.2, -0.05, 0], atol=2e-3)


def test_the_grnn_is_used_only_where_the_trend_misses_something():
    assert pl.PorosityModel().fit(*field(4, 0)).sigma_ == 0
    model, (X, y, _) = pl.PorosityModel().fit(*field(4, 0, bend=0.04)), field(4, 1, bend=0.04)
    assert rmse(model.predict(X), y) < 0.6 * rmse(LinearRegression().fit(X, y).predict(X), y)
    far = np.array([[-2.0, 2.5]])
    assert model.predict(far) == pytest.approx(far @ model.coef_ + model.intercept_)


def test_known_drift_protects_a_model_of_one_well():
    train, (X, y, _) = field(1, 0, drift=0.5), field(20, 1, drift=0.5)
    told = pl.PorosityModel(drift=[0, 0.5]).fit(*train)
    assert rmse(told.predict(X), y) < 0.6 * rmse(LinearRegression().fit(*train[:2]).predict(X), y)


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
def test_the_interval_covers_its_level_in_new_wells(level):
    model, (X, y, _) = pl.PorosityModel().fit(*field(12, 0)), field(30, 1)
    low, high = model.predict_interval(X, level)
    assert np.mean((low <= y) & (y <= high)) == pytest.approx(level, abs=0.05)


def test_units_row_order_and_limits():
    X, y, groups = field(4, 0, bend=0.04)
    expected, order = (
        pl.PorosityModel().fit(X, y, groups).predict(X),
        np.random.default_rng(0).permutation(len(y)),
    )
    model = pl.PorosityModel().fit(X[order] * [1000, 0.01] + 5, y[order], groups[order])
    np.testing.assert_allclose(model.predict(X * [1000, 0.01] + 5), expected, atol=1e-9)
    assert model.predict([[-1e300, -1e300], [1e300, 1e300]]).tolist() == [0, 1]


def real_plugs(name):
    if name == "volve":
        wells, operator = pl.read_field(pl.datasets.volve()).wells, pl.datasets.volve_operator
        cores = {well: operator(well).plugs.fillna(0) for well in wells}
    else:
        sound = pl.read_field(
            {well: pl.datasets.costa()[well] for well in ("HW-5", "HW-28", "HW-30", "HW-31", "HW-32")}
        )
        wells, cores = sound.wells, sound.core
    tables = [
        plug_table(wells[w].logs, core, core.get("shift", 0)).assign(well=w) for w, core in cores.items()
    ]
    return pd.concat(tables).dropna(subset=["RHOB", "NPHI", "DT", "RT"])


@pytest.mark.parametrize(("name", "most"), [("volve", 0.0350), ("costa", 0.0210)])
def test_blind_error_and_coverage_on_real_fields(real_data, name, most):
    plugs = real_plugs(name)
    X, y, wells = model_inputs(plugs).to_numpy(), plugs["porosity"].to_numpy(), plugs["well"].to_numpy()
    predicted, low, high = np.empty((3, len(y)))
    for test in (wells == well for well in set(wells)):
        model = pl.PorosityModel().fit(X[~test], y[~test], wells[~test])
        predicted[test], (low[test], high[test]) = model.predict(X[test]), model.predict_interval(X[test])
    assert rmse(predicted, y) <= most
    assert 0.75 <= np.mean((low <= y) & (y <= high)) <= 0.88
