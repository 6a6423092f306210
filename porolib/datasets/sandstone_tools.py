"""What logging tools read in the simulated sandstone field: physics, blur, noise, and a bad hole."""

import numpy as np
import pandas as pd
from numpy.random import RandomState
from scipy.ndimage import gaussian_filter1d

from ..wells.physics import MATRIX, WATER, Material, indonesia_resistivity, mix, raymer_slowness
from .sandstone_rock import CELL, wander

CELLS_PER_SAMPLE = 6  # logs are sampled every half foot
BIT_SIZE = 8.5  # in
SHALE = Material(2.48, 0.33, 96.0)
COAL = Material(1.4, 0.55, 125.0)
OIL = Material(0.8, 1.0, 230.0)
GAS = Material(0.2, 0.35, 500.0)

# Per tool: vertical resolution (m, full width at half height), noise, and calibration spread between wells.
# Resistivity's noise and calibration are in natural logarithms.
TOOLS = {
    "GR": (0.5, 2.5, 3.0),
    "RHOB": (0.4, 0.012, 0.012),
    "NPHI": (0.6, 0.010, 0.008),
    "DT": (0.6, 0.8, 1.2),
    "RT": (1.5, 0.02, 0.05),
}


def _ideal_logs(rng: RandomState, rock: pd.DataFrame) -> pd.DataFrame:
    """What perfect tools would read in each cell."""
    n = len(rock)
    pores, shale, calcite, sw = (rock[name].to_numpy() for name in ("effective", "shale", "calcite", "sw"))
    quartz = np.maximum(1 - pores - shale - calcite, 1e-9)

    # The porosity tools read near the wall, where mud filtrate has flushed out much of the hydrocarbon.
    gas = (rock["zone"] == "Gas Sand").to_numpy()
    left = np.where(gas, 0.7 * (1 - sw), 1 - sw**0.2)
    fluid = mix((1 - left, WATER), (left * gas, GAS), (left * ~gas, OIL))
    cement = calcite / (quartz + calcite)
    grains = mix((1 - cement, MATRIX["sandstone"]), (cement, MATRIX["limestone"]))
    bulk = mix((quartz + calcite, grains), (shale, SHALE), (pores, fluid))
    sand = raymer_slowness(pores / np.maximum(1 - shale, 1e-9), grains.slowness, fluid.slowness)

    # No rock follows its law exactly: heavy minerals, clay type, grain contacts and brine all vary.
    logs = pd.DataFrame(
        {
            "GR": 18 + 110 * shale + 5 * wander(rng, n, 3.0),
            "RHOB": bulk.density + 0.022 * wander(rng, n, 4.0),
            "NPHI": bulk.neutron + (0.02 + 0.02 * shale) * wander(rng, n, 4.0),
            "DT": ((1 - shale) * sand + shale * SHALE.slowness) * (1 + 0.055 * wander(rng, n, 5.0)),
            "RT": indonesia_resistivity(np.maximum(pores, 0.005), shale, sw, rw=0.05, rsh=2.5)
            * np.exp(0.15 * wander(rng, n, 5.0)),
        },
        index=rock.index,
    )
    logs.loc[rock["facies"] == "coal"] = [35.0, *COAL, 150.0]
    return logs


def _measure(rng: RandomState, ideal: pd.DataFrame) -> pd.DataFrame:
    """Blur each log to its tool's resolution, sample it, and add noise and this well's calibration error."""
    logs = pd.DataFrame(index=ideal.index[::CELLS_PER_SAMPLE])
    for name, (resolution, noise, calibration) in TOOLS.items():
        induction = name == "RT"  # an induction tool averages conductivity, and its errors are relative
        values = 1 / ideal[name] if induction else ideal[name]
        seen = gaussian_filter1d(values.to_numpy(), resolution / 2.355 / CELL)[::CELLS_PER_SAMPLE]
        error = noise * rng.standard_normal(len(logs)) + calibration * rng.randn()
        logs[name] = np.exp(error) / seen if induction else seen + error
    return logs


def simulate_logs(
    rng: RandomState,
    rock: pd.DataFrame,
    washouts: tuple[tuple[float, float], ...],
    stuck: tuple[tuple[float, float], ...],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The logs, and which of their rows are spoiled by a washout, a stuck tool or a spike.

    `washouts` and `stuck` are (top, base) intervals in metres.
    """
    logs = _measure(rng, _ideal_logs(rng, rock))
    depth, n = logs.index.to_numpy(), len(logs)

    # In a cave the density pad lifts off the wall, and all three porosity tools read partly mud.
    cave = np.zeros(n)
    for top, base in washouts:
        inside = (depth > top) & (depth < base)
        shape = np.sin(np.pi * (depth[inside] - top) / (base - top)) ** 0.5
        cave[inside] = rng.uniform(3, 5) * shape * (1 + 0.1 * rng.standard_normal(inside.sum()))
    shale = gaussian_filter1d(rock["shale"].to_numpy(), 0.3 / CELL)[::CELLS_PER_SAMPLE]
    logs["CALI"] = BIT_SIZE - 0.15 + 0.5 * shale + 0.04 * rng.standard_normal(n) + cave  # mudcake on sands
    logs["BS"] = BIT_SIZE
    logs["RHOB"] += 0.07 * cave * (1.2 - logs["RHOB"])
    logs["NPHI"] += 0.025 * cave
    logs["DT"] += 2.0 * cave

    # A sonic tool that misses the first arrival skips a cycle and reads far too slow.
    spike = np.isin(np.arange(n), rng.choice(n, 4, replace=False))
    logs.loc[spike, "DT"] += rng.uniform(50, 80, 4)

    # A stuck tool repeats one reading while the cable stretches and the depth wheel turns on.
    held = np.zeros(n, dtype=bool)
    for top, base in stuck:
        inside = (depth > top) & (depth < base)
        logs.loc[inside] = logs.loc[inside].iloc[-1].to_numpy()
        held |= inside
    faults = {"washout": (cave > 0) & ~held, "stuck": held, "spike": spike & ~held}
    return logs, pd.DataFrame(faults, index=logs.index)
