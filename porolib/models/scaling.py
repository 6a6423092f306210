"""Scaling to [0, 1], which every model does inside `fit`, from its training rows alone."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

# Beyond this many training ranges every model has long since levelled off, and squares could overflow.
FARTHEST = 1e8


@dataclass(frozen=True)
class UnitScale:
    """x' = (x - min) / (max - min), column by column. A constant column is only shifted."""

    low: Array
    span: Array

    @classmethod
    def of(cls, values: Array) -> Self:
        columns = np.ascontiguousarray(values.T)  # numpy reduces long rows ten times faster than thin columns
        low = columns.min(axis=-1)
        span = columns.max(axis=-1) - low
        return cls(low, np.where(span > 0, span, 1.0))

    def forward(self, values: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            return np.clip((np.asarray(values) - self.low) / self.span, -FARTHEST, FARTHEST)

    def inverse(self, scaled: ArrayLike) -> Array:
        return np.asarray(scaled) * self.span + self.low
