"""Predicting every plug from models that never saw its well."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from ..evaluate import depth_blocks
from ..parallel import one_thread, run_jobs
from ..wells.sampling import model_inputs
from .committee import Committee, rows_with
from .inputs import patterns
from .rivals import Rivals

MOST_FOLDS = 10  # with more wells than this, several are left out together
BLOCKS = 5
NOT_TESTED = -1


def assign_folds(plugs: pd.DataFrame, training: np.ndarray, tested: Collection[str] = ()) -> np.ndarray:
    """The fold in which each plug is predicted. Plugs that are not `training` make up one last fold.

    Folds are wells, or depth blocks if there is only one. If wells are named in `tested`, they are the test
    and the training wells are not scored.
    """
    folds = np.full(len(plugs), MOST_FOLDS)
    wells = plugs["well"][training].factorize(sort=True)[0]
    if tested:
        folds[training] = NOT_TESTED
    else:
        folds[training] = (
            wells % MOST_FOLDS if wells.any() else depth_blocks(plugs["depth"][training], BLOCKS)
        )
    return folds


def blind_predictions(
    plugs: pd.DataFrame,
    training: np.ndarray,
    folds: np.ndarray,
    features: Sequence[str],
    models: Sequence[str],
    rivals: Rivals,
) -> pd.DataFrame:
    """`predicted`, `low` and `high` from the default model, and a column for each rival in `models`."""
    jobs = [
        (plugs[training & (folds != fold)], plugs[folds == fold])
        for fold in np.unique(folds[folds != NOT_TESTED])
    ]
    parts = run_jobs(partial(_one_fold, features, models, rivals), jobs, "Testing blind")
    return pd.concat(parts).reindex(plugs.index)


def _one_fold(
    features: Sequence[str], models: Sequence[str], rivals: Rivals, job: tuple[pd.DataFrame, pd.DataFrame]
) -> pd.DataFrame:
    train, test = job
    test = test.drop(columns="porosity")
    result = Committee.fit(train, features, [logs for logs, _ in patterns(test, features)]).predict(test)
    served = result["predicted"].notna()
    for name in models:
        result[name] = pd.Series(rivals.predict(name, train, test[served], features), test.index[served])
    return result.drop(columns="fewer")


class Rematch:
    """Pairs of training plugs and test rows, cut into arrays once, so that a slider costs only the fits."""

    def __init__(
        self, name: str, pairs: Iterable[tuple[pd.DataFrame, pd.DataFrame]], features: Sequence[str]
    ) -> None:
        self.name, self._cases, labels = name, [], []
        for train, test in pairs:
            for logs, rows in patterns(test, ["RHOB"] if name == "Density porosity" else features):
                if logs and len(plugs := rows_with(train, logs)) >= 2:
                    X, queries = (model_inputs(table, logs).to_numpy() for table in (plugs, test[rows]))
                    self._cases.append((X, plugs["porosity"].to_numpy(), plugs, queries))
                    labels.append(test.index[rows].to_numpy())
        self._index = pd.Index(np.concatenate(labels or [[]]))

    def predict(self, rivals: Rivals, between: Callable[[], object] = lambda: None) -> pd.Series:
        """What `rivals.predict` gives for the rows it can serve. `between` fits, a caller may give up."""
        parts = [np.empty(0)]
        with one_thread():
            for X, y, plugs, queries in self._cases:
                between()
                parts.append(rivals._fit(self.name, X, y, plugs)(queries))
        return pd.Series(np.concatenate(parts).clip(0, 1), self._index)
