import numpy as np
import pandas as pd
import pytest

import porolib as pl
from porolib.wells.qc import clean_logs, flag_logs


@pytest.fixture
def logs():
    depth, noise = 1000 + 0.15 * np.arange(2000), np.random.default_rng(0).normal(size=(4, 2000))
    beds = np.sin(depth / 3)
    curves = {
        "RHOB": 2.35 + 0.1 * beds,
        "NPHI": 0.2 - 0.05 * beds,
        "DT": 80 - 8 * beds,
        "CALI": 8.5 + 0 * beds,
    }
    return pd.DataFrame(curves, index=depth) + 0.01 * noise.T


def flagged(logs):
    return {kind: np.flatnonzero(rows).tolist() for kind, rows in flag_logs(logs).items() if rows.any()}


def test_sound_logs_have_no_flags_however_they_are_rounded(logs):
    assert flagged(logs) == flagged(logs.round(2)) == flagged(logs.iloc[:1]) == flagged(logs * np.nan) == {}


def test_a_bad_reading_costs_only_its_own_curve(logs):
    logs.iloc[10, 0], logs.iloc[20, 1] = -0.6, 0.7
    assert flagged(logs) == {"impossible": [10], "spike": [20]}
    assert clean_logs(logs).isna().sum().tolist() == [1, 1, 0, 0]


def test_a_thin_coal_is_no_spike(logs):
    logs.iloc[100:104, 0] = [1.9, 1.4, 1.35, 1.8]
    assert flagged(logs) == {}


@pytest.mark.parametrize("bit_size", [False, True])
def test_a_washout_is_flagged_but_not_a_wider_section_or_a_smooth_swell(logs, bit_size):
    gauge = np.where(np.arange(2000) < 700, 12.25, 8.5)
    logs["CALI"] += gauge - 8.5 + 3 * np.exp(-(((np.arange(2000) - 1700) / 80) ** 2))
    logs.iloc[1200:1230, 3] += 3
    assert flagged(logs.assign(BS=gauge) if bit_size else logs) == {"washout": list(range(1200, 1230))}


@pytest.mark.parametrize("curves", [[0], [0, 1, 2]])
def test_a_stuck_tool(logs, curves):
    logs.iloc[500:520, curves] = logs.iloc[500, curves].to_numpy()
    assert flagged(logs) == {"stuck": list(range(500, 520))}


@pytest.mark.parametrize("name", "ABCD")
def test_the_simulated_faults_are_found(name):
    flags = flag_logs(pl.read_logs(pl.datasets.simulated()[name].logs).logs).reset_index(drop=True)
    truth = pl.datasets.simulated_truth(name).rock.reset_index(drop=True)
    for kind in ("washout", "stuck"):
        assert (flags[kind] & truth[kind]).sum() >= 0.8 * truth[kind].sum()
        assert (flags[kind] & ~truth[kind]).mean() < 0.005
