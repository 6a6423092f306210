"""From whole wells to synthetic curves: scales, neighbours and holes, around any regressor."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import clone
from sklearn.impute import KNNImputer
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from ..models.stacked import StackedNetwork
from ..parallel import one_thread
from .neighbours import with_neighbours
from .scales import CurveScale

MOST_ROWS = 24_000  # training rows kept for each target, so that a larger field costs little more
DONORS = 1500  # training rows that lend values to a missing log, and that define familiar rock
FEWEST_ROWS = 20
EXTRAPOLATED, INPUT_MISSING, NO_INPUT = 1, 2, 4
FLAGS = {
    0: "all inputs present and like the training rows",
    EXTRAPOLATED: "extrapolated: inputs unlike any in training",
    INPUT_MISSING: "an input was missing or spoiled, and was estimated",
    EXTRAPOLATED | INPUT_MISSING: "extrapolated, and an input was estimated",
    NO_INPUT: "no inputs, so no value",
}


class Synthesiser:
    """Learns `targets` from `features`. A well is a DataFrame of both, indexed by ascending depth in m.

    `model` is a regressor, copied for each target, or a `StackedNetwork`, which takes them all at once.
    """

    def __init__(self, model: Any, features: list[str], targets: list[str], neighbours: bool = True) -> None:
        self.model, self.features, self.targets, self.neighbours = model, features, targets, neighbours

    @one_thread()
    def fit(self, wells: Sequence[pd.DataFrame]) -> Self:
        logs = pd.concat(wells, ignore_index=True)
        present = logs[self.features].notna().mean(axis=1)
        usable = logs.assign(**{name: _best_logged(logs[name], present) for name in self.targets})
        labelled = usable.dropna(subset=self.targets, how="all")
        self.scales = {
            name: CurveScale.of((labelled if labelled[name].count() else logs)[name].to_numpy(float))
            for name in self.features + self.targets
        }
        X, Y = np.vstack([self._inputs(well) for well in wells]), self._held(usable, self.targets)

        # Sorted by content, the rows give one result whatever the order of files and rows.
        rows = labelled.index.to_numpy()
        rows = rows[np.lexsort(np.hstack([Y[rows], X[rows, : len(self.features)]]).T)]
        rows = np.random.default_rng(0).permutation(rows)
        rows = rows[(np.isfinite(Y[rows]) & (np.isfinite(Y[rows]).cumsum(axis=0) <= MOST_ROWS)).any(axis=1)]

        self.standard = StandardScaler().fit(X[rows])
        X, Y = self.standard.transform(X[rows]), Y[rows]
        complete = X[np.isfinite(X).all(axis=1)]
        donors = (complete if len(complete) >= max(FEWEST_ROWS, len(X) / 10) else X)[:DONORS]
        self.imputer = KNNImputer(n_neighbors=10, keep_empty_features=True).fit(donors)
        X = self._complete(X)
        self.familiar = X[: 3 * DONORS, : len(self.features)]
        if isinstance(self.model, StackedNetwork):
            self.fitted = [clone(self.model).fit(X, Y)]
        else:
            self.fitted = [clone(self.model).fit(X[np.isfinite(y)], y[np.isfinite(y)]) for y in Y.T]
        return self

    @one_thread()
    def predict(self, well: pd.DataFrame, rows: NDArray | slice = slice(None)) -> pd.DataFrame:
        """The targets at every one of `rows` that has any input. Only the well's features are read."""
        X = self.standard.transform(self._inputs(well)[rows])
        some = np.isfinite(self._held(well, self.features)[rows]).any(axis=1)
        Y = np.full((len(X), len(self.targets)), np.nan)
        if some.any():
            X = self._complete(X[some])
            Y[some] = np.column_stack([model.predict(X) for model in self.fitted])
        curves = {name: self.scales[name].inverse(y) for name, y in zip(self.targets, Y.T, strict=True)}
        return pd.DataFrame(curves, well.index[rows])

    def flag(self, well: pd.DataFrame) -> pd.Series:
        """One of `FLAGS` for each row."""
        held = self._held(well, self.features)
        strange = np.any([self.scales[name].outside(well[name].to_numpy()) for name in self.features], axis=0)
        # Each log can be in its range while their combination is new, as coal's is among sands and shales.
        n = len(self.features)
        X, complete = (
            (held - self.standard.mean_[:n]) / self.standard.scale_[:n],
            np.isfinite(held).all(axis=1),
        )
        if complete.any():
            search = NearestNeighbors(n_neighbors=5).fit(self.familiar)
            limit = np.quantile(search.kneighbors()[0][:, -1], 0.995)
            strange[complete] |= search.kneighbors(X[complete])[0][:, -1] > limit + 1e-9
        flags = EXTRAPOLATED * strange + INPUT_MISSING * ~complete
        return pd.Series(np.where(np.isnan(held).all(axis=1), NO_INPUT, flags), well.index)

    def _held(self, logs: pd.DataFrame, names: list[str]) -> NDArray:
        return np.column_stack([self.scales[name].held(logs[name].to_numpy(float)) for name in names])

    def _inputs(self, well: pd.DataFrame) -> NDArray:
        held = self._held(well, self.features)
        return with_neighbours(held, well.index.to_numpy(float)) if self.neighbours else held

    def _complete(self, X: NDArray) -> NDArray:
        """Fill each hole with the mean of the training rows most alike in the logs that are there."""
        with config_context(working_memory=16):
            return self.imputer.transform(X)


def _best_logged(target: pd.Series, present: pd.Series) -> pd.Series:
    """The target in the rows that have all their inputs, or half, unless that would lose many rows.

    Logs drop out in casing and bad hole, where those that remain are often wrong too.
    """
    for share, most_lost in ((1, 0.25), (0.5, 0.5)):
        kept = target.where(present >= share)
        if kept.count() >= max(FEWEST_ROWS, (1 - most_lost) * target.count()):
            return kept
    return target.where(present > 0)
