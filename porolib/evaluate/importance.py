"""Which logs a synthesis depends on: by dropping them and retraining, or by shuffling them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..models.stacked import reseeded
from ..parallel import run_jobs
from .metrics import nrmse

Rows = tuple[pd.DataFrame, pd.DataFrame]  # inputs and targets
Groups = Mapping[str, Sequence[str]]


def nrmse_by_log(measured: pd.DataFrame, predicted: Any) -> pd.Series:
    """NRMSE of each column of `measured` against the same column, by position, of `predicted`."""
    columns = np.asarray(predicted).reshape(measured.shape).T
    return pd.Series(
        [nrmse(measured[name], p) for name, p in zip(measured, columns, strict=True)], measured.columns
    )


def against_baseline(cases: Sequence[str], seeds: Sequence[int], errors: Sequence[Any]) -> pd.DataFrame:
    """Rows of `case, seed, nrmse, change`, from errors listed case by case, the baseline's first.

    `change` is the rise in NRMSE over the baseline with the same seed, in percent.
    """
    table = np.reshape(errors, (len(cases) + 1, len(seeds)))
    index = pd.MultiIndex.from_product([cases, seeds], names=["case", "seed"])
    change = 100 * (table[1:] / table[0] - 1)
    return pd.DataFrame({"nrmse": table[1:].ravel(), "change": change.ravel()}, index).reset_index()


def drop_importance(
    model: Any,
    train: Rows,
    test: Rows,
    groups: Groups | None = None,
    seeds: Sequence[int] = (0, 1, 2),
    singly: bool = True,
) -> pd.DataFrame:
    """Retrain without each log, and without each of `groups`: can the other logs make up for it?

    `train` and `test` are (inputs, targets). Returns `case, seed, nrmse, change`, with NRMSE averaged
    over the targets and its change in percent. With `singly=False` only the groups are dropped.
    """
    cases = _cases(train[0], groups) if singly else groups or {}
    jobs = [(list(logs), seed) for logs in [(), *cases.values()] for seed in seeds]
    errors = run_jobs(partial(_without, model, train, test), jobs, "Dropping logs")
    return against_baseline(list(cases), seeds, errors)


def permutation_importance(
    fitted: Any, test: Rows, groups: Groups | None = None, seeds: Sequence[int] = (0, 1, 2)
) -> pd.DataFrame:
    """Shuffle each log, and each of `groups` as one, under a fitted model: how much does it lean on it?

    Quick, as nothing is retrained, but it counts a log that others could replace as important.
    Returns the same columns as `drop_importance`.
    """
    cases = _cases(test[0], groups)
    jobs = [(list(logs), seed) for logs in [(), *cases.values()] for seed in seeds]
    errors = run_jobs(partial(_shuffled, fitted, test), jobs, "Shuffling logs")
    return against_baseline(list(cases), seeds, errors)


def _cases(X: pd.DataFrame, groups: Groups | None) -> Groups:
    return {**{str(name): [name] for name in X.columns}, **(groups or {})}


def _without(model: Any, train: Rows, test: Rows, job: tuple[list[str], int]) -> float:
    logs, seed = job
    fitted = reseeded(model, seed).fit(train[0].drop(columns=logs), train[1])
    return nrmse_by_log(test[1], fitted.predict(test[0].drop(columns=logs))).mean()


def _shuffled(fitted: Any, test: Rows, job: tuple[list[str], int]) -> float:
    logs, seed = job
    X, Y = test
    order = np.random.default_rng(seed).permutation(len(X))
    shuffled = X.assign(**{name: X[name].to_numpy()[order] for name in logs})
    return nrmse_by_log(Y, fitted.predict(shuffled)).mean()
