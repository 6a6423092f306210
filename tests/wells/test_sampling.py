import numpy as np
import pandas as pd
import pytest

from porolib import InputError
from porolib.wells.sampling import model_inputs, plug_table, sample_logs


def ramp(depth):
    return pd.DataFrame({"RHOB": 2 + 0.01 * np.asarray(depth)}, index=depth)


def test_linear_between_samples_and_null_off_the_ends():
    found = sample_logs(ramp(np.arange(0, 10.1, 0.5)), [-0.1, 0, 3.3, 10, 10.1, np.nan])["RHOB"]
    np.testing.assert_allclose(found, [np.nan, 2, 2.033, 2.1, np.nan, np.nan])


@pytest.mark.parametrize("missing_rows", [False, True])
def test_one_lost_sample_is_not_bridged(missing_rows):
    logs = ramp(np.arange(0, 10.1, 0.5))
    logs.loc[5.0] = np.nan
    found = sample_logs(logs.dropna() if missing_rows else logs, [4.5, 4.6, 5.0, 5.4, 5.5])["RHOB"]
    np.testing.assert_allclose(found, [2.045, np.nan, np.nan, np.nan, 2.055])


def test_curves_on_different_grids_keep_their_own_spacing():
    fine, coarse = ramp(np.arange(0, 20, 0.1)), ramp(np.arange(0.03, 20, 0.5)).rename(columns={"RHOB": "X"})
    np.testing.assert_allclose(sample_logs(fine.join(coarse, how="outer"), [7.27]), [[2.0727, 2.0727]])


def test_a_shift_is_added_to_core_depth():
    core = pd.DataFrame({"depth": [2.0, 4.0], "porosity": [0.1, 0.2]}, index=[7, 3])
    plugs = plug_table(ramp(np.arange(0, 10.1, 0.5)), core, [1.0, -0.5])
    np.testing.assert_allclose(plugs, [[2, 0.1, 3, 2.03], [4, 0.2, 3.5, 2.035]])


def test_inputs_take_aliases_and_the_logarithm_of_resistivity():
    frame = pd.DataFrame({"RHOB": [2.3, 2.4], "RT": [100.0, 0.0]})
    np.testing.assert_allclose(model_inputs(frame, ["ild", "DEN"]), [[2, 2.3], [np.nan, 2.4]])
    with pytest.raises(InputError, match="No curve DT"):
        model_inputs(frame, ["AC"])
