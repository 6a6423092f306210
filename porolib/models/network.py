"""A feed-forward network as a function of its weights: outputs, gradient and Jacobian.

All weights live in one flat vector. A layer's matrix has a row for each neuron, and its last column is the
bias. Signals have a row for each neuron and a column for each sample, plus a row of ones for that bias.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .scaling import Array

JACOBIAN_BLOCK = 400_000  # entries of the Jacobian held at once


class Network:
    """Sigmoid hidden layers and a linear output layer, of the given `sizes` (inputs first)."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.shapes = [(after, before + 1) for before, after in pairwise(sizes)]
        self.ends = [0]
        for rows, columns in self.shapes:
            self.ends.append(self.ends[-1] + rows * columns)
        self.size = self.ends[-1]

    def layers(self, weights: Array) -> list[Array]:
        """Each layer's matrix, as a view of the flat vector."""
        return [
            weights[a:b].reshape(shape)
            for (a, b), shape in zip(pairwise(self.ends), self.shapes, strict=True)
        ]

    def random_weights(self, random: np.random.RandomState) -> Array:
        """Weights that put the steep part of each sigmoid, and the outputs, among data scaled to [0, 1]."""
        weights = random.uniform(-1, 1, self.size)
        layers = self.layers(weights)
        for layer in layers:
            layer[:, :-1] *= (0.5 if layer is layers[-1] else 6.0) / np.sqrt(layer.shape[1] - 1)
            layer[:, -1] = (0.5 if layer is layers[-1] else layer[:, -1]) - 0.5 * layer[:, :-1].sum(axis=1)
        return weights

    def is_weight(self) -> Array:
        """1 for a connection and 0 for a bias, which a weight penalty leaves free."""
        mask = np.ones(self.size)
        for layer in self.layers(mask):
            layer[:, -1] = 0
        return mask

    def forward(self, weights: Array, inputs: Array) -> tuple[list[Array], Array]:
        """The signal that enters each layer, and the outputs."""
        *hidden, last = self.layers(weights)
        signals = [inputs]
        for layer in hidden:
            signal = np.empty((len(layer) + 1, inputs.shape[1]))
            signal[-1] = 1
            z = np.matmul(-layer, signals[-1], out=signal[:-1])
            np.exp(z.clip(-60, 60, out=z), out=z)
            z += 1
            np.reciprocal(z, out=z)
            signals.append(signal)
        return signals, last @ signals[-1]

    def _deltas(self, layers: list[Array], signals: list[Array], arriving: Array) -> list[Array]:
        """Back-propagation: carry what arrives at the last hidden layer to each hidden neuron's input."""
        deltas: list[Array] = []
        for depth in range(len(layers) - 1, 0, -1):
            if deltas:
                arriving = layers[depth][:, :-1].T @ deltas[0]
            active = signals[depth][:-1]
            deltas.insert(0, active * (1 - active) * arriving)
        return deltas

    def gradient(self, weights: Array, signals: list[Array], errors: Array) -> Array:
        """dE/dw for E = ½ Σ errors² (Eq. 4), where errors are outputs minus targets. It equals Jᵀe."""
        layers = self.layers(weights)
        deltas = [*self._deltas(layers, signals, np.dot(layers[-1][:, :-1].T, errors)), errors]
        return np.concatenate(
            [(delta @ signal.T).ravel() for delta, signal in zip(deltas, signals, strict=True)]
        )

    def jacobian(self, weights: Array, signals: list[Array], outgoing: Array) -> Array:
        """Jᵀ of the output with the weights `outgoing`: a row for each hidden weight, then for its own."""
        deltas = self._deltas(self.layers(weights), signals, outgoing[:, None])
        rows = np.empty((self.ends[-2] + len(signals[-1]), signals[0].shape[1]))
        for (a, b), delta, signal in zip(pairwise(self.ends), deltas, signals, strict=False):
            np.einsum("hn,in->hin", delta, signal, out=rows[a:b].reshape(len(delta), len(signal), -1))
        rows[self.ends[-2] :] = signals[-1]
        return rows

    def _gram(self, weights: Array, signals: list[Array], outgoing: Array) -> Array:
        step = max(512, JACOBIAN_BLOCK // self.size)
        blocks = (
            self.jacobian(weights, [signal[:, start : start + step] for signal in signals], outgoing)
            for start in range(0, signals[0].shape[1], step)
        )
        return np.asarray(sum(block @ block.T for block in blocks))

    def curvature(self, weights: Array, signals: list[Array]) -> Array:
        """JᵀJ over all samples and outputs, without ever holding the whole Jacobian."""
        outgoing = self.layers(weights)[-1][:, :-1]
        if len(outgoing) == 1:
            return self._gram(weights, signals, outgoing[0])
        shared, own = self.ends[-2], self.shapes[-1][1]
        # With one hidden layer the outputs' Jacobians differ only by a factor a neuron: one Gram serves all.
        common = self._gram(weights, signals, np.ones(own - 1)) if len(self.shapes) == 2 else None
        total = np.zeros((self.size, self.size))
        for output, row in enumerate(outgoing):
            if common is None:
                gram = self._gram(weights, signals, row)
            else:
                factor = np.concatenate([row.repeat(self.shapes[0][1]), np.ones(own)])
                gram = common * factor * factor[:, None]
            place = slice(shared + output * own, shared + (output + 1) * own)
            total[:shared, :shared] += gram[:shared, :shared]
            total[:shared, place] = gram[:shared, shared:]
            total[place, :shared] = gram[shared:, :shared]
            total[place, place] = gram[shared:, shared:]
        return total


def as_signal(scaled: Array) -> Array:
    """Rows of inputs as the signal that enters the first layer."""
    return np.vstack([scaled.T, np.ones(len(scaled))]).copy(order="C")
