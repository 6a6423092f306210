"""Models side by side on the same plugs, and whether their differences could be luck."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .metrics import scores

POOLED = "all"
BLOCK = 5.0  # m; errors of plugs nearer than this are not independent
DRAWS = 2_000


def block_labels(plugs: pd.DataFrame, length: float = BLOCK) -> np.ndarray:
    """A label for each `length` metres of each well."""
    below_top = plugs["depth"] - plugs.groupby("well")["depth"].transform("min")
    return np.asarray(plugs.groupby(["well", (below_top / length + 1e-6).astype(int)]).ngroup())


def rmse_differences(
    errors: pd.DataFrame, reference: str, blocks: np.ndarray, level: float = 0.95, seed: int = 0
) -> pd.DataFrame:
    """Each column's RMSE minus that of `reference` (`difference`), with a block-bootstrap `low` and `high`.

    Whole `blocks` are redrawn, the same ones for every model. With fewer than three there is no interval.
    """
    squares = (errors**2).groupby(np.asarray(blocks))
    sums, counts = squares.sum().to_numpy(), squares.size().to_numpy()
    n = len(counts)
    draws = np.random.default_rng(seed).multinomial(n, np.full(n, 1 / n), DRAWS)
    times = np.vstack([np.ones(n), draws])
    rmse = np.sqrt(times @ sums / (times @ counts)[:, None])
    gaps = rmse - rmse[:, [errors.columns.get_loc(reference)]]
    low, high = np.quantile(gaps[1:], [(1 - level) / 2, (1 + level) / 2], axis=0) * (1 if n >= 3 else np.nan)
    return pd.DataFrame({"difference": gaps[0], "low": low, "high": high}, index=errors.columns)


def score_table(plugs: pd.DataFrame, models: Sequence[str]) -> pd.DataFrame:
    """A row for each model and well, then for `well` = "all", on the plugs that every model predicted.

    `plugs` has `well`, `depth`, `porosity`, a column for each of `models`, and the first model's `low` and
    `high`. Differences in RMSE are from that first model, with 95% intervals.
    """
    plugs = plugs.dropna(subset=list(models))
    rows = []
    for well, part in [*plugs.groupby("well"), *([(POOLED, plugs)] if len(plugs) else [])]:
        errors = 100 * part[list(models)].sub(part["porosity"], axis=0)
        gaps = rmse_differences(errors, models[0], block_labels(part))
        coverage = part["porosity"].between(part["low"], part["high"]).mean()
        for model in models:
            score = scores(100 * part["porosity"], 100 * part[model])
            covered = coverage if model == models[0] else np.nan
            rows.append(
                (
                    model,
                    well,
                    len(part),
                    *score[["rmse", "bias", "r", "r2_paper", "nse"]],
                    covered,
                    *gaps.loc[model],
                )
            )
    columns = (
        "model well n rmse_pu bias_pu r r2_paper nse coverage vs_default_pu vs_default_low vs_default_high"
    )
    return pd.DataFrame(rows, columns=columns.split())
