"""The feed-forward back-propagation network, as a scikit-learn estimator."""

from collections.abc import Iterator, Sequence
from itertools import islice
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from ..errors import InputError
from ..parallel import one_thread
from .network import Network, as_signal
from .scaling import Array, UnitScale
from .solvers import Problem, State, gradient_descent, levenberg_marquardt

# Levenberg-Marquardt solves a square system with a row for each weight: 4,000 make it 128 MB.
MOST_WEIGHTS = {"lm": 4_000, "bayes": 4_000, "gd": 1_000_000}
MOST_SIGNALS = 200_000_000  # neurons times training rows: 1.6 GB
PATIENCE = 10  # steps without a better validation error before early stopping ends training
ROWS_AT_ONCE = 4_096


class FFBP(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """Sigmoid hidden layers and linear outputs, on inputs and targets scaled to [0, 1].

    `hidden` is one layer's size or a tuple of sizes. `solver` is "lm" (Levenberg-Marquardt), "bayes" (the
    same, with the penalty set by the evidence) or "gd" (gradient descent from `learning_rate`). The cost is
    Σ errors² + `alpha` Σ weights². With `early_stopping`, a random `validation_fraction` of the rows is
    held back and the weights that did best on it are kept.

    After `fit`: `loss_curve_` (mean squared scaled error, at the start and after each step),
    `validation_curve_`, `n_iter_`, `stop_reason_`, `coefs_` and `intercepts_`.
    """

    def __init__(
        self,
        hidden: int | Sequence[int] = 10,
        solver: str = "lm",
        max_iter: int = 200,
        random_state: int | None = 0,
        alpha: float = 0.0,
        early_stopping: bool = False,
        validation_fraction: float = 0.15,
        learning_rate: float = 0.5,
        tol: float = 1e-9,
    ) -> None:
        self.hidden = hidden
        self.solver = solver
        self.max_iter = max_iter
        self.random_state = random_state
        self.alpha = alpha
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.learning_rate = learning_rate
        self.tol = tol

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        fewest = 2 if self.early_stopping else 1
        inputs, targets = validate_data(
            self, X, y, dtype=float, multi_output=True, y_numeric=True, ensure_min_samples=fewest
        )
        self.network_ = self._checked_network(len(inputs), inputs.shape[1], targets[0].size)
        self.x_scale_, self.y_scale_ = UnitScale.of(inputs), UnitScale.of(targets.astype(float))
        inputs, targets = (
            self.x_scale_.forward(inputs),
            self.y_scale_.forward(targets).reshape(len(inputs), -1),
        )

        def problem(rows: Array | slice) -> Problem:
            return Problem(self.network_, as_signal(inputs[rows]), targets[rows].T.copy())

        random = check_random_state(self.random_state)
        start = self.network_.random_weights(random)
        with one_thread():
            if self.early_stopping:
                held = np.clip(round(self.validation_fraction * len(inputs)), 1, len(inputs) - 1)
                order = random.permutation(len(inputs))
                self._train(start, problem(order[held:]), problem(order[:held]))
            else:
                self._train(start, problem(slice(None)), None)
        layers = self.network_.layers(self.weights_)
        self.coefs_ = [layer[:, :-1].T for layer in layers]
        self.intercepts_ = [layer[:, -1] for layer in layers]
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "weights_")
        inputs = validate_data(self, X, dtype=float, reset=False)
        blocks = (inputs[start : start + ROWS_AT_ONCE] for start in range(0, len(inputs), ROWS_AT_ONCE))
        outputs = [
            self.network_.forward(self.weights_, as_signal(self.x_scale_.forward(b)))[1] for b in blocks
        ]
        return self.y_scale_.inverse(np.hstack(outputs).T.reshape(len(inputs), *np.shape(self.y_scale_.low)))

    def _checked_network(self, rows: int, inputs: int, outputs: int) -> Network:
        if self.solver not in MOST_WEIGHTS:
            raise ValueError(f"solver must be 'lm', 'bayes' or 'gd', not {self.solver!r}")
        hidden = np.atleast_1d(self.hidden).tolist()
        if not hidden or not all(isinstance(size, int) and size >= 1 for size in hidden):
            raise ValueError(f"hidden must be one or more positive whole numbers, not {self.hidden!r}")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=0)
        if not (self.alpha >= 0 and self.learning_rate > 0 and 0 < self.validation_fraction < 1):
            raise ValueError(
                "alpha must be at least 0, learning_rate above 0 and validation_fraction in (0, 1)"
            )
        network = Network([inputs, *hidden, outputs])
        if network.size > MOST_WEIGHTS[self.solver]:
            raise InputError(
                f"This network is too large: it has {network.size:,} weights, and solver={self.solver!r} "
                f"takes at most {MOST_WEIGHTS[self.solver]:,}. Use fewer hidden neurons"
                + ("." if self.solver == "gd" else ", or solver='gd'.")
            )
        if rows * sum(hidden) > MOST_SIGNALS:
            raise InputError(
                f"{sum(hidden):,} neurons on {rows:,} rows are too large to train. Use fewer of either."
            )
        return network

    def _steps(self, problem: Problem, state: State) -> Iterator[State]:
        if self.solver == "gd":
            return gradient_descent(problem, state, self.alpha, self.learning_rate)
        if self.solver == "bayes":
            return levenberg_marquardt(problem, state, self.alpha or 1e-3, bayesian=True)
        return levenberg_marquardt(problem, state, self.alpha)

    def _train(self, weights: Array, training: Problem, validation: Problem | None) -> None:
        state = training.at(weights)
        loss = [state.squared_error / state.errors.size]
        held = [np.square(validation.at(weights).errors).mean()] if validation else []
        best, reason = 0, None
        for state in islice(self._steps(training, state), self.max_iter):  # noqa: B020
            loss.append(state.squared_error / state.errors.size)
            if validation:
                held.append(np.square(validation.at(state.weights).errors).mean())
            if not validation or held[-1] < held[best]:
                best, weights = len(loss) - 1, state.weights
            if len(loss) - 1 - best >= PATIENCE:
                reason = "early stopping"
            elif len(loss) > 3 and max(loss[-4:]) - min(loss[-4:]) <= self.tol * loss[-1] + 1e-30:
                reason = "converged"
            if reason:
                break
        self.weights_, self.n_iter_ = weights, len(loss) - 1
        self.loss_curve_, self.validation_curve_ = np.array(loss), np.array(held)
        self.stop_reason_ = reason or ("max_iter" if self.n_iter_ == self.max_iter else "no better step")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = self.solver == "gd"  # it needs thousands of steps, as the book shows
        return tags
