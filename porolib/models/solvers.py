"""Training rules. Each yields an improved `State` for as long as it can find one; the caller stops it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .network import Network
from .scaling import Array

TRIES = 30  # ever more cautious steps tried before a solver gives up
SETTLING = 5  # steps before the Bayesian penalty moves: judged at the random start it would crush the weights


@dataclass(frozen=True)
class State:
    """A network at one set of weights."""

    weights: Array
    signals: list[Array]
    errors: Array
    squared_error: float
    squared_weights: float

    def cost(self, alpha: float) -> float:
        return self.squared_error + alpha * self.squared_weights


class Problem:
    """Minimise Σ errors² + alpha Σ weights² on the given samples."""

    def __init__(self, network: Network, inputs: Array, targets: Array) -> None:
        self.network, self.inputs, self.targets = network, inputs, targets
        self.penalised = network.is_weight()

    def at(self, weights: Array) -> State:
        signals, errors = self.network.forward(weights, self.inputs)
        errors -= self.targets
        return State(weights, signals, errors, float(np.vdot(errors, errors)), self.penalised @ weights**2)

    def gradient(self, state: State, alpha: float) -> Array:
        """The gradient of half the cost."""
        data = self.network.gradient(state.weights, state.signals, state.errors)
        return data + alpha * self.penalised * state.weights


def gradient_descent(problem: Problem, state: State, alpha: float, rate: float) -> Iterator[State]:
    """w ← w - rate · (dE/dw) / N. A step that would raise the cost halves the rate; a good one adds 5%."""
    while True:
        slope = problem.gradient(state, alpha) / problem.targets.size
        for _ in range(TRIES):
            trial = problem.at(state.weights - rate * slope)
            if trial.cost(alpha) < state.cost(alpha):
                break
            rate /= 2
        else:
            return
        state, rate = trial, rate * 1.05
        yield state


def levenberg_marquardt(
    problem: Problem, state: State, alpha: float, bayesian: bool = False
) -> Iterator[State]:
    """Solve (JᵀJ + damping · I) step = -Jᵀe. The damping follows Nielsen's rule.

    With `bayesian`, alpha is re-estimated at every step from the evidence (MacKay; Foresee and Hagan).
    """
    damping, steps = 1e-3 * problem.targets.size, 0
    while True:
        matrix = problem.network.curvature(state.weights, state.signals)
        if bayesian and steps >= SETTLING:
            alpha = _evidence_penalty(problem, state, matrix, alpha)
        slope = problem.gradient(state, alpha)
        diagonal = matrix.diagonal() + alpha * problem.penalised
        for attempt in range(TRIES):
            np.fill_diagonal(matrix, diagonal + damping)
            try:
                step = np.linalg.solve(matrix, -slope)
            except np.linalg.LinAlgError:
                gain = 0.0
            else:
                trial = problem.at(state.weights + step)
                gain = state.cost(alpha) - trial.cost(alpha)
            if gain > 0:
                break
            damping *= 2.0 ** min(attempt + 1, 6)
        else:
            return
        promised = max(gain, float(step @ (damping * step - slope)))
        damping = max(damping * max(1 / 5, 1 - (2 * gain / promised - 1) ** 3), 1e-14)
        state, steps = trial, steps + 1
        yield state


def _evidence_penalty(problem: Problem, state: State, curvature: Array, alpha: float) -> float:
    """Noise variance over weight variance, each counted with the weights that the data really pin down."""
    prior = alpha * problem.penalised
    posterior = np.linalg.inv(curvature + np.diag(prior + 1e-10 * curvature.diagonal().max()))
    effective = max(float(problem.penalised.sum() - prior @ posterior.diagonal()), 1e-3)
    noise = state.squared_error / max(float(problem.targets.size - effective), 1.0)
    return float(np.clip(noise * effective / max(state.squared_weights, 1e-12), 1e-10, 1e6))
