"""Pearson's r with its p-value and confidence interval, as given and corrected for autocorrelation."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from .metrics import complete_pairs, pearson_r

COLUMNS = ["n", "r", "low", "high", "p", "n_eff", "low_eff", "high_eff", "p_eff"]


def effective_size(x: ArrayLike, y: ArrayLike) -> float:
    """How many independent pairs two series in depth order are worth, for judging their correlation.

    Bartlett's formula, n / (1 + 2 Σ ρx(k) ρy(k)), over lags up to n / 5, and never more than n.
    """
    from statsmodels.tsa.stattools import acf  # slow to import, and only needed here

    a, b = complete_pairs(x, y)
    n = len(a)
    if np.isnan(pearson_r(a, b)):
        return np.nan
    shared = acf(a, nlags=n // 5)[1:] @ acf(b, nlags=n // 5)[1:]
    return float(n / max(1.0, 1 + 2 * shared))


def _significance(r: float, n: float, level: float) -> tuple[float, float, float]:
    """Fisher's interval and the two-sided p of Student's t, for a sample size that need not be whole."""
    if np.isnan(r) or n <= 2:
        return np.nan, np.nan, np.nan
    p = float(special.betainc((n - 2) / 2, 0.5, 1 - r**2))  # the t test's tail, with no division by 1 - r²
    if n <= 3:
        return -1.0, 1.0, p
    half = np.tanh(special.ndtri(0.5 + level / 2) / np.sqrt(n - 3))
    return (r - half) / (1 - r * half), (r + half) / (1 + r * half), p  # tanh(artanh r ± z), finite at r = ±1


def correlate(
    logs: pd.DataFrame, target: ArrayLike, depth: ArrayLike | None = None, level: float = 0.95
) -> pd.DataFrame:
    """Correlate each column of `logs` with `target`, in one well. One row per column.

    `n`, `r`, `low`, `high` and `p` treat the rows as independent. Neighbouring samples are not, so
    `low_eff`, `high_eff` and `p_eff` repeat the sums with the effective sample size `n_eff`.
    Rows are taken to be in depth order unless `depth` is given.
    """
    order = np.arange(len(logs)) if depth is None else np.argsort(np.asarray(depth), kind="stable")
    values = np.asarray(target, dtype=float)
    if not len(values) == len(order) == len(logs):
        raise ValueError("logs, target and depth must have the same number of rows.")
    rows = []
    for _, column in logs.items():
        x, y = complete_pairs(column.iloc[order], values[order])
        r, n_eff = pearson_r(x, y), effective_size(x, y)
        rows.append((len(x), r, *_significance(r, len(x), level), n_eff, *_significance(r, n_eff, level)))
    return pd.DataFrame(rows, index=pd.Index(logs.columns, name="log"), columns=COLUMNS)
