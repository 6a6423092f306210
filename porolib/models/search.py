"""The search over hidden size and seed."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..parallel import run_jobs
from .ffbp import FFBP


def search_ffbp(
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    hidden: Iterable[int | Sequence[int]] = (2, 4, 6, 10, 15, 20),
    seeds: Iterable[int] = range(5),
    **options: Any,
) -> pd.DataFrame:
    """Train an `FFBP(**options)` for each size and seed; one row each, with errors in the target's units.

    The validation rows choose the network, so they cannot also test it.
    """
    seeds = list(seeds)
    networks = [FFBP(hidden=size, random_state=seed, **options) for size in hidden for seed in seeds]
    return pd.DataFrame(run_jobs(partial(_trial, X, y, X_val, y_val), networks, "Training networks"))


def _trial(X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike, network: FFBP) -> dict[str, Any]:
    network.fit(X, y)
    return {
        "hidden": network.hidden,
        "seed": network.random_state,
        "train_mse": np.square(network.predict(X) - np.asarray(y)).mean(),
        "validation_mse": np.square(network.predict(X_val) - np.asarray(y_val)).mean(),
        "n_iter": network.n_iter_,
    }
