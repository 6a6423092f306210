"""Specht's generalised regression neural network, and the search for its sigma."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from ..parallel import run_jobs
from .kernel import kernel_averages, sweep_averages
from .scaling import Array, UnitScale

SIGMAS = np.geomspace(0.005, 0.5, 41)
SMALLEST_SIGMA = 1e-9  # already the nearest neighbour and nothing else; smaller would only lose digits
QUERIES_PER_JOB = 131_072
PAIRS_PER_JOB = 8_000_000
STARTING_ROWS = 200


def _positive(sigmas: ArrayLike) -> Array:
    sigmas = np.atleast_1d(np.asarray(sigmas, dtype=float))
    if sigmas.ndim > 1 or not sigmas.size or not (np.isfinite(sigmas) & (sigmas > 0)).all():
        raise ValueError(f"sigma must be positive and finite, not {sigmas}")
    return np.maximum(sigmas, SMALLEST_SIGMA)


def in_sigmas(scaled: Array, sigma: ArrayLike) -> Array:
    """Rows scaled to [0, 1] as the kernel wants them: centred, in units of sigma, one column a row."""
    return np.ascontiguousarray(((scaled - 0.5) / _positive(sigma)).T)


def group_labels(groups: ArrayLike | None, y: Array) -> Array:
    """Groups as small integers. Without groups, each row is its own."""
    if groups is None:
        return np.arange(len(y), dtype=np.int32)
    check_consistent_length(groups, y)
    return np.unique(np.asarray(groups), return_inverse=True)[1].astype(np.int32)


def _ready(values: Any, dimensions: int) -> bool:
    """A finite float array needs none of scikit-learn's checks, which take as long as a small GRNN does."""
    plain = type(values) is np.ndarray and values.dtype == float and values.ndim == dimensions
    return plain and values.size > 0 and bool(np.isfinite(values).all())


class _PatternLayer(RegressorMixin, BaseEstimator):
    """Training is remembering the rows; prediction is Eq. 8."""

    sigma_: float | Array

    def _remember(self, X: Any, y: Any, fewest: int = 1) -> None:
        if _ready(X, 2) and _ready(y, 1) and len(X) == len(y) >= fewest and not hasattr(self, "sigma_"):
            inputs, target, self.n_features_in_ = X, y, X.shape[1]
        else:
            inputs, target = validate_data(self, X, y, dtype=float, y_numeric=True, ensure_min_samples=fewest)
        self.x_scale_ = UnitScale.of(inputs)
        self.patterns_ = self.x_scale_.forward(inputs)
        # A weighted mean is the same whether or not the target is scaled, so it keeps its own units.
        self.targets_ = target.astype(float)

    def predict(self, X: ArrayLike) -> Array:
        """The kernel-weighted mean of the training targets, which always lies within their range."""
        inputs: Any = X
        by_position = hasattr(self, "sigma_") and not hasattr(self, "feature_names_in_")
        if not (by_position and _ready(X, 2) and inputs.shape[1] == self.n_features_in_):
            check_is_fitted(self, "sigma_")
            inputs = validate_data(self, X, dtype=float, reset=False)
        parts = [inputs[start : start + QUERIES_PER_JOB] for start in range(0, len(inputs), QUERIES_PER_JOB)]
        return np.concatenate(run_jobs(self._average, parts)).clip(self.targets_.min(), self.targets_.max())

    def _average(self, inputs: Array) -> Array:
        queries = in_sigmas(self.x_scale_.forward(inputs), self.sigma_)
        return kernel_averages(queries, in_sigmas(self.patterns_, self.sigma_), self.targets_[:, None])[:, 0]


class GRNN(_PatternLayer):
    """Generalised regression neural network with a given width.

    `sigma` is Specht's, on inputs scaled to [0, 1]: one number, or one for each input. MATLAB's `spread`
    is sigma / 0.8493.
    """

    def __init__(self, sigma: float | Array = 0.02) -> None:
        self.sigma = sigma

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._remember(X, y)
        if _positive(self.sigma).size not in (1, self.n_features_in_):
            raise ValueError(f"give one sigma, or one for each of the {self.n_features_in_} inputs")
        self.sigma_ = self.sigma
        return self


class GRNNCV(_PatternLayer):
    """A GRNN that chooses sigma by leaving out each row, or each group, in turn.

    `sigmas` are the widths to try (by default 41 from 0.005 to 0.5). With `per_feature`, the best is then
    refined to one width for each input. After `fit`: `sigma_`, the widths tried `sigmas_`, and their
    left-out mean squared errors `cv_mse_`, good to about five digits (with `per_feature`, on a sample).
    """

    def __init__(self, sigmas: ArrayLike | None = None, per_feature: bool = False) -> None:
        self.sigmas = sigmas
        self.per_feature = per_feature

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Pass wells or depth blocks as `groups`: neighbouring samples otherwise vouch for a tiny sigma."""
        self._remember(X, y, fewest=2)
        labels = group_labels(groups, self.targets_)
        if not labels.any():
            raise ValueError("leaving a group out needs at least two groups")
        self.sigmas_ = _positive(SIGMAS if self.sigmas is None else self.sigmas)
        centred, unit = self.targets_ - self.targets_.mean(), self.sigmas_.min()
        sweep = partial(sweep_averages, in_sigmas(self.patterns_, unit), centred, self.sigmas_ / unit, labels)
        rows = np.arange(len(labels))
        if self.per_feature:  # the sweep then only says where to start, for which a sample of rows is enough
            rows = centred.argsort(kind="stable")[:: max(1, len(rows) // STARTING_ROWS)]
        parts = np.array_split(rows, 1 + len(rows) * len(labels) // PAIRS_PER_JOB)
        self.cv_mse_ = np.square(np.vstack(run_jobs(sweep, parts)) - centred[rows, None]).mean(axis=0)
        self.sigma_ = float(self.sigmas_[self.cv_mse_.argmin()])
        if self.per_feature:
            self.sigma_ = self._refine(centred, labels)
        return self

    def _refine(self, y: Array, labels: Array) -> Array:
        start = np.full(self.n_features_in_, np.log(self.sigma_))
        if self.cv_mse_.min() == 0:
            return np.exp(start)
        # The search needs few digits, so it runs in single precision, on an error scaled to start at 1.
        arguments = (self.patterns_, (y / np.sqrt(self.cv_mse_.min())).astype(np.float32), labels)
        bounds = [(np.log(self.sigmas_.min() / 2), np.log(max(10.0, self.sigmas_.max())))] * len(start)
        options = {"maxfun": 60, "ftol": 1e-4}
        return np.exp(minimize(left_out_error, start, arguments, jac=True, bounds=bounds, options=options).x)


def left_out_error(log_sigmas: Array, scaled: Array, y: Array, labels: Array) -> tuple[float, Array]:
    """Left-out mean squared error and its gradient in the log sigmas, from one pass over the pairs.

    dŷ/d log σ is the weighted covariance of y with the squared distance along that input, (x - q)².
    """
    points = in_sigmas(scaled, np.exp(log_sigmas)).astype(y.dtype)
    powers = np.vstack([points, points * points]).T
    averages = kernel_averages(points, points, np.column_stack([y, powers, powers * y[:, None]]), labels)
    predicted, (mean, mean_with_y) = averages[:, :1], np.hsplit(averages[:, 1:], 2)
    with_x, with_x2 = np.hsplit(mean_with_y - predicted * mean, 2)
    error = (predicted[:, 0] - y).astype(float)
    return float(error @ error / len(y)), 2 * error @ (with_x2 - 2 * points.T * with_x) / len(y)
