"""The models that the default has to beat, each as a function from training plugs to predictions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from threadpoolctl import threadpool_limits

from ..evaluate import depth_blocks
from ..models import FFBP, GRNN, GRNNCV
from ..wells.sampling import model_inputs
from .committee import rows_with
from .inputs import patterns

DEFAULT = "Default"
RIVALS = ("GRNN", "FFBP", "Tuned GRNN", "Linear regression", "Density porosity", "Gradient boosting")
TUNING_ROWS = 2_000  # the search for sigma grows with the square of these


@dataclass(frozen=True)
class Rivals:
    """The paper's settings unless changed."""

    sigma: float = 0.02
    hidden: int | tuple[int, ...] = 10
    solver: str = "lm"

    def predict(
        self, name: str, train: pd.DataFrame, test: pd.DataFrame, features: Sequence[str]
    ) -> np.ndarray:
        """Each test row from a model of the logs that it has, so that all models score the same plugs."""
        predicted = np.full(len(test), np.nan)
        for logs, rows in patterns(test, ["RHOB"] if name == "Density porosity" else features):
            plugs = rows_with(train, logs)
            if logs and len(plugs) >= 2:
                predict = self._fit(
                    name, model_inputs(plugs, logs).to_numpy(), plugs["porosity"].to_numpy(), plugs
                )
                predicted[rows] = predict(model_inputs(test[rows], logs).to_numpy())
        return predicted.clip(0, 1)  # as the default is, so that the comparison is fair

    def _fit(
        self, name: str, X: np.ndarray, y: np.ndarray, plugs: pd.DataFrame
    ) -> Callable[[np.ndarray], np.ndarray]:
        match name:
            case "GRNN":
                model = GRNN(self.sigma)
            case "FFBP":
                model = FFBP(self.hidden, self.solver)
            case "Tuned GRNN":
                wells = plugs["well"].factorize()[0]
                groups = wells if wells.any() else depth_blocks(plugs["log_depth"], 5)
                few = slice(None, None, 1 + len(y) // TUNING_ROWS)
                search = GRNNCV().fit(X[few], y[few], groups[few] if np.ptp(groups[few]) else None)
                model = GRNN(search.sigma_)
            case "Gradient boosting":
                return lambda queries: _boost(X, y, queries)
            case _:  # on density alone, a straight line is density porosity with a fitted grain and fluid
                model = LinearRegression()
        return model.fit(X, y).predict


def _boost(X: np.ndarray, y: np.ndarray, queries: np.ndarray) -> np.ndarray:
    with threadpool_limits(1, "openmp"):  # the folds already fill the cores
        return np.asarray(HistGradientBoostingRegressor(random_state=0).fit(X, y).predict(queries))
