"""What the samples above and below a row say: running means that never reach across a gap."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

WIDTHS = (0.3, 1.2)  # m: standard deviations of the Gaussian windows, about one tool and one bed
ROW_STEP = 0.1524  # m from row to row in a table with no depths: the usual half foot
GAP = 1.0  # m without a sample that ends a logged run
SMOOTH = 0.5  # logs in depth order correlate with the next row far better than this


def in_depth_order(logs: pd.DataFrame) -> bool:
    """Whether each row resembles the next, as in a log. Shuffled rows have no neighbours to learn from."""
    ranks = logs.rank()
    ranks -= ranks.mean()
    likeness = (ranks * ranks.shift()).mean() / (ranks**2).mean()
    return bool(likeness.median() > SMOOTH)


def with_neighbours(values: NDArray, depth: NDArray) -> NDArray:
    """The columns of `values`, then their running means at each width. Short holes are filled in."""
    runs = np.split(np.arange(len(depth)), np.flatnonzero(np.diff(depth) > GAP) + 1)
    means = [np.vstack([_mean(values[run], depth[run], width) for run in runs]) for width in WIDTHS]
    filled = np.where(np.isnan(values), means[0], values)
    return np.hstack([filled, *(np.where(np.isnan(filled), np.nan, mean) for mean in means)])


def _mean(values: NDArray, depth: NDArray, width: float) -> NDArray:
    if len(depth) < 2:
        return values
    known = np.isfinite(values)
    rows = width / max(np.median(np.diff(depth)), 0.002)
    total, weight = (
        gaussian_filter1d(part, rows, axis=0, mode="nearest")
        for part in (np.where(known, values, 0), known * 1.0)
    )
    return total / np.where(known | (weight > 0.3), weight, np.nan)
