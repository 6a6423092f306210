"""Readings that say more about the hole or the tool than about the rock."""

import numpy as np
import pandas as pd
from scipy.ndimage import median_filter

# Wide enough for coal, salt, anhydrite, gas and ironstone.
POSSIBLE = {
    "RHOB": (1.0, 4.0),
    "NPHI": (-0.15, 1.0),
    "DT": (35.0, 250.0),
    "DTS": (55.0, 1000.0),
    "RT": (0.01, 1e6),
    "GR": (0.0, 3000.0),
    "CALI": (2.0, 50.0),
}
# A tool averages half a metre of rock, so no bed can lift one sample this far above both its neighbours.
SPIKE = {"RHOB": 0.3, "NPHI": 0.15, "DT": 30.0}
SPIKE_SPACING = 0.35  # m; on a coarser grid one sample can be a real bed
WASHOUT = 2.0  # inches over gauge, past which a pad loses a rough wall
CAVE = 4.0  # inches over gauge, past which it loses any wall
ROUGH, ROUGH_LENGTH = 1.0, 2.0  # a rough wall: this many inches of relief within this many metres
GAUGE_WINDOW = 100.0  # m of caliper from which the gauge is judged when no bit size is logged
BAD_CORRECTION = 0.2  # g/cm3 of DRHO
STUCK_LENGTH = 1.0  # m
PAD_LOGS = ["RHOB", "NPHI"]  # read the mud in a washout
MOVING_LOGS = ["RHOB", "NPHI", "DT", "GR", "RT"]


def _impossible(logs: pd.DataFrame) -> pd.DataFrame:
    found = {
        name: (logs[name] < low) | (logs[name] > high)
        for name, (low, high) in POSSIBLE.items()
        if name in logs
    }
    return pd.DataFrame(found, index=logs.index, dtype=bool)


def _spikes(logs: pd.DataFrame) -> pd.DataFrame:
    found = pd.DataFrame(index=logs.index)
    for name in logs.columns.intersection(list(SPIKE)):
        curve = logs[name].dropna()
        values, depth = curve.to_numpy(), curve.index.to_numpy(float)
        close = np.zeros(len(values), dtype=bool)
        close[1:-1] = depth[2:] - depth[:-2] < 2 * SPIKE_SPACING
        found[name] = logs.index.isin(
            depth[close & (np.abs(values - median_filter(values, 3)) > SPIKE[name])]
        )
    return found


def _washout(logs: pd.DataFrame) -> pd.Series:
    """Hole over gauge and rough, or far over gauge. A pad still rides a smooth, mild enlargement."""
    bad = logs["DRHO"].abs() > BAD_CORRECTION if "DRHO" in logs else pd.Series(False, logs.index)
    if "CALI" not in logs or logs["CALI"].count() < 2:
        return bad
    caliper = logs["CALI"].dropna()
    spacing = np.median(np.diff(caliper.index))
    rows = int(np.clip(GAUGE_WINDOW / spacing, 2, len(caliper)))
    # Holes narrow with depth, at each casing shoe, so the rock above is the safe guide to the gauge.
    gauge = caliper.rolling(rows, min_periods=rows // 2).quantile(0.2).bfill()
    if "BS" in logs:
        gauge = logs["BS"].reindex(caliper.index).where(lambda size: size > 2, gauge)
    excess = caliper - gauge
    nearby = caliper.rolling(int(np.clip(ROUGH_LENGTH / spacing, 3, 1000)), center=True, min_periods=1)
    severe = (excess > CAVE) | ((excess > WASHOUT) & (nearby.max() - nearby.min() > ROUGH))
    wide = excess > 0.75 * WASHOUT  # the shoulders of a washout belong to it
    washed = wide & severe.groupby((wide != wide.shift()).cumsum()).transform("any")
    # A caliper logged on a coarser grid than the pads speaks for the samples between its own.
    return bad | washed.reindex(logs.index, method="nearest", tolerance=spacing / 2, fill_value=False)


def _stuck(logs: pd.DataFrame) -> pd.DataFrame:
    """Flat stretches, too long to be the luck of a rounded curve in even rock."""
    found = pd.DataFrame(index=logs.index)
    luck = pd.DataFrame(index=logs.index)
    for name in logs.columns.intersection(MOVING_LOGS):
        curve = logs[name].dropna()
        if len(curve) < 2:
            continue
        depth, repeats = curve.index.to_numpy(float), np.diff(curve.to_numpy()) == 0
        starts = np.flatnonzero(np.r_[True, ~repeats])
        counts = np.diff(starts, append=len(depth))
        long = (depth[starts + counts - 1] - depth[starts] >= STUCK_LENGTH) & (counts >= 4)
        # Even rock repeats a rounded value far more often than the curve does on average: hence the root.
        chance = (
            np.clip(repeats[~np.repeat(long, counts)[1:]].sum() / max(counts[~long].sum(), 1), 1e-4, 1)
            ** 0.25
        )
        surprise = np.where(long, -(counts - 1) * np.log10(chance), 0.0)
        luck[name] = pd.Series(np.repeat(surprise, counts), curve.index)
    together = luck.sum(axis=1)
    for name in luck:
        # Resistivity tools saturate in tight rock, so a flat RT alone is no sign of sticking.
        found[name] = (luck[name] > 0) & (together > 6) & ((name != "RT") | (together > luck[name]))
    return found


def _faults(logs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each kind of fault, which readings of which curves it spoils."""
    impossible = _impossible(logs)
    possible = logs[logs.columns.intersection([*POSSIBLE, "BS", "DRHO"])].copy()
    possible[impossible.columns] = possible[impossible.columns].mask(impossible)
    washout = _washout(possible)
    return {
        "impossible": impossible,
        "spike": _spikes(possible),
        "washout": pd.DataFrame(
            dict.fromkeys(logs.columns.intersection(PAD_LOGS), washout), index=logs.index
        ),
        "stuck": _stuck(possible),
    }


def flag_logs(logs: pd.DataFrame) -> pd.DataFrame:
    """True where some curve has an `impossible` value, a `spike`, a `washout`, or a `stuck` tool."""
    return screen_logs(logs)[1]


def clean_logs(logs: pd.DataFrame) -> pd.DataFrame:
    """The logs with each spoiled reading nulled. Sound curves at the same depth are kept."""
    return screen_logs(logs)[0]


def screen_logs(logs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`clean_logs` and `flag_logs` in one pass."""
    clean, flags = logs.copy(deep=False), pd.DataFrame(index=logs.index)
    for kind, spoiled in _faults(logs).items():
        flags[kind] = (spoiled & logs[spoiled.columns].notna()).any(axis=1)
        for name in spoiled:
            clean[name] = clean[name].mask(spoiled[name])
    return clean, flags
