"""How well a synthesis does on training rows that it has not seen: whole wells, or else depth blocks."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..evaluate.metrics import nrmse, scores
from ..evaluate.splits import depth_blocks
from ..models.stacked import StackedNetwork
from ..parallel import run_jobs
from .blend import Blend
from .synthesiser import FEWEST_ROWS, Synthesiser

FOLDS = 5
BLOCK_ROWS = 300  # about 45 m, long against the windows that join neighbouring samples
MOST_BLOCKS = 20
SCORED_ROWS = 5000  # in each fold, evenly spaced


def by_well(wells: Mapping[str, pd.DataFrame], targets: list[str]) -> bool:
    """Whether every target is in two wells or more, so that whole wells can be held out."""
    counts = pd.DataFrame([well[targets].count() for well in wells.values()])
    return bool(((counts >= FEWEST_ROWS).sum() >= 2).all())


def held_out(wells: Mapping[str, pd.DataFrame], models: Mapping[str, Synthesiser]) -> pd.DataFrame:
    """Rows of `model, target, well, measured, predicted`, each predicted with its fold's targets hidden."""
    targets = next(iter(models.values())).targets
    whole, folds = by_well(wells, targets), {}
    for number, (name, well) in enumerate(wells.items()):
        labelled = np.flatnonzero(well[targets].notna().any(axis=1))
        blocks = 1 if whole else int(np.clip(len(labelled) // BLOCK_ROWS, FOLDS, MOST_BLOCKS))
        folds[name] = np.full(len(well), -1)
        folds[name][labelled] = (number + depth_blocks(labelled, blocks)) % FOLDS
    parts: list[list[pd.DataFrame]] = []
    for name, plan in models.items():
        job, numbers = partial(_fold, wells, folds, name, plan), range(FOLDS)
        if isinstance(plan.model, Blend | StackedNetwork):
            parts += run_jobs(job, numbers, "Validating")
        else:  # scikit-learn's ensembles juggle the warning filters, so two must not train on threads at once
            parts += map(job, numbers)
    columns = ["model", "target", "well", "measured", "predicted"]
    frames = [frame for part in parts for frame in part]
    return pd.concat(frames, ignore_index=True)[columns].dropna() if frames else pd.DataFrame(columns=columns)


def score_table(pairs: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """`n`, `rmse`, `nrmse`, `bias` and `r` of `predicted` against `measured`, for each value of `by`."""
    rows = []
    for labels, group in pairs.groupby(by, sort=False):
        score = scores(group.measured, group.predicted)
        errors = score.rmse, nrmse(group.measured, group.predicted), score.bias, score.r
        rows.append((*labels, len(group), *errors))
    return pd.DataFrame(rows, columns=[*by, "n", "rmse", "nrmse", "bias", "r"])


def _fold(
    wells: Mapping[str, pd.DataFrame],
    folds: Mapping[str, NDArray],
    label: str,
    plan: Synthesiser,
    fold: int,
) -> list[pd.DataFrame]:
    training = []
    for name, well in wells.items():
        if ((folds[name] >= 0) & (folds[name] != fold)).any():
            training.append(well.assign(**{t: well[t].mask(folds[name] == fold) for t in plan.targets}))
    if not training or not any((labels == fold).any() for labels in folds.values()):
        return []
    # A fold can take away all of a short curve.
    rest = pd.concat(training, ignore_index=True).dropna(subset=plan.features, how="all")
    targets = [name for name in plan.targets if rest[name].count() >= FEWEST_ROWS]
    if not targets:
        return []
    features = [name for name in plan.features if rest.dropna(subset=targets, how="all")[name].count()]
    fitted = Synthesiser(plan.model, features, targets, plan.neighbours).fit(training)
    step, frames = sum(int((labels == fold).sum()) for labels in folds.values()) // SCORED_ROWS + 1, []
    for name, well in wells.items():
        if len(rows := np.flatnonzero(folds[name] == fold)[::step]):
            for target, predicted in fitted.predict(well, rows).items():
                pair = {"measured": well[target].to_numpy()[rows], "predicted": predicted.to_numpy()}
                frames.append(pd.DataFrame({"model": label, "target": target, "well": name, **pair}))
    return frames
