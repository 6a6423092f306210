import numpy as np
import pandas as pd
import pytest
from scipy.ndimage import gaussian_filter1d


@pytest.fixture
def rock():
    """Makes a well whose slowness is a known function of its porosity and clay."""

    def make(seed, n=600):
        rng = np.random.default_rng(seed)
        porosity, clay = 0.5 + 0.5 * np.sin(gaussian_filter1d(rng.normal(0, 8, (2, n)), 4))
        porosity = 0.03 + 0.25 * porosity
        logs = {
            "DEPTH (m)": 2000 + 0.1524 * np.arange(n),
            "GR": 20 + 100 * clay + rng.normal(0, 1, n),
            "RHOB": 2.65 - 1.65 * porosity + rng.normal(0, 0.004, n),
            "NPHI": porosity + 0.2 * clay + rng.normal(0, 0.003, n),
            "RT": 0.05 / porosity**2,
            "RMED": 0.06 / porosity**2 * rng.lognormal(0, 0.03, n),
            "DTC": 55 + 134 * porosity + 25 * clay,
        }
        return pd.DataFrame(logs).round(4)

    return make


@pytest.fixture
def save(tmp_path):
    def write(frame, name):
        frame.to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return write
