"""The default regressor for real logs: trees, a smooth kernel trend and small networks, averaged.

Trees follow sharp changes of rock type but cannot continue a trend; the other two continue trends but
can overshoot. Their errors differ, so their mean travels between wells better than any one of them.
"""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import ExtraTreeRegressor

from ..models.ffbp import FFBP
from ..parallel import run_jobs

ROWS = 4000  # drawn afresh for each round: neighbouring samples repeat each other, so more add little
WEIGHTS = (0.5, 0.25, 0.25)  # trees, kernel trend, network
ROWS_AT_ONCE = 20_000


class Blend(RegressorMixin, BaseEstimator):
    """One target from complete inputs: the mean of `rounds` trios, each trained on its own draw of rows."""

    def __init__(self, rounds: int = 6, random_state: int = 0) -> None:
        self.rounds = rounds
        self.random_state = random_state

    def fit(self, X: NDArray, y: NDArray) -> Self:
        seeds = np.random.default_rng(self.random_state).integers(2**31, size=self.rounds).tolist()
        self.trios_ = run_jobs(partial(_trio, np.asarray(X), np.asarray(y)), seeds, "Training")
        return self

    def predict_parts(self, X: NDArray) -> NDArray:
        """The trees', the kernel trend's and the networks' predictions, one column each."""
        blocks = np.array_split(np.asarray(X), len(X) // ROWS_AT_ONCE + 1)
        return np.vstack(run_jobs(partial(_parts, self.trios_), blocks))

    def predict(self, X: NDArray) -> NDArray:
        return self.predict_parts(X) @ WEIGHTS


def _trio(X: NDArray, y: NDArray, seed: int) -> tuple[Any, Any, Any]:
    rows = np.random.default_rng(seed).permutation(len(y))[:ROWS]
    X, y = X[rows], y[rows]
    trend, misfit = _robust_trend(X, y, seed)
    # Rows far off the trend are mostly bad readings, which least squares would chase.
    usual = misfit <= max(10 * np.median(misfit), y.std() / 2)
    X, y = X[usual], y[usual]
    # Not scikit-learn's forest: it resets the process's warning filters, which goes wrong on threads.
    trees = [
        ExtraTreeRegressor(min_samples_leaf=5, max_features=0.5, random_state=state).fit(X, y)
        for state in np.random.RandomState(seed).randint(2**31 - 1, size=25)
    ]
    network = FFBP(6, alpha=0.03, max_iter=25, random_state=seed).fit(X, y)
    return trees, trend, network


def _robust_trend(X: NDArray, y: NDArray, seed: int) -> tuple[Pipeline, NDArray]:
    """Ridge regression on wide Gaussian kernels, reweighted for Huber's loss; and each row's misfit."""
    kernels = Nystroem(gamma=0.1 / X.shape[1], n_components=min(150, len(X)), random_state=seed)
    basis = make_pipeline(StandardScaler(), kernels)
    design, ridge, weights = basis.fit_transform(X), Ridge(0.1), np.ones(len(y))
    for _ in range(4):
        misfit = np.abs(y - ridge.fit(design, y, weights).predict(design))
        limit = 1.5 * np.median(misfit) or 1.0
        weights = limit / np.maximum(misfit, limit)
    return make_pipeline(basis, ridge), misfit


def _parts(trios: list[tuple[Any, Any, Any]], X: NDArray) -> NDArray:
    single = X.astype(np.float32)  # as the trees want it
    parts = [
        (np.mean([tree.predict(single) for tree in trees], axis=0), trend.predict(X), network.predict(X))
        for trees, trend, network in trios
    ]
    return np.mean(parts, axis=0).T
