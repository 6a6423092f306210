"""The accuracy figures of the manual. `record` rewrites the landing page's real-field scores."""

from unittest.mock import patch

import numpy as np
import pandas as pd

import porolib as pl
from porolib.datasets import sandstone
from porolib.paths import shipped
from porolib.wells.sampling import model_inputs

COSTA_SONIC = ("HW-5", "HW-28", "HW-30", "HW-31", "HW-32")


def compare(studies):
    table = pd.DataFrame({name: study.pooled["rmse_pu"] for name, study in studies.items()})
    for name, study in studies.items():
        plugs = study.scored.dropna(subset=list(study.model.features))
        X, y, wells = model_inputs(plugs).to_numpy(), plugs["porosity"].to_numpy(), plugs["well"].to_numpy()
        errors = [
            pl.PorosityModel().fit(X[~own], y[~own], wells[~own]).predict(X[own]) - y[own]
            for own in (wells == well for well in set(wells))
        ]
        if len(plugs) > 0.99 * len(study.scored):
            table.loc["PorosityModel() alone", name] = 100 * np.sqrt(np.mean(np.concatenate(errors) ** 2))
        table.loc["Plugs", name] = study.pooled.loc["Default", "n"]
        coverage = 100 * study.scores.set_index("well")["coverage"].dropna()
        print(
            f"{name}: coverage {coverage['all']:.0f}%, by well {coverage.min():.0f} to {coverage.max():.0f}%"
        )
    print(table.round(2).to_string())


def run(folder):
    volve, costa = pl.read_field(pl.datasets.volve()), pl.datasets.costa()
    operator = pd.concat(
        {name: pl.datasets.volve_operator(name).plugs for name in volve.wells}, names=["well"]
    )
    shifts = operator.dropna().assign(top=lambda t: t["depth"], base=lambda t: t["depth"], unit="m")
    shifts.reset_index()[["well", "top", "base", "shift", "unit"]].to_csv(
        folder / "operator.csv", index=False
    )
    sonic = {name: costa[name] for name in COSTA_SONIC}
    studies = {
        "Simulated": pl.run_study(pl.datasets.simulated()),
        "Volve": pl.run_study(volve),
        "Volve, operator": pl.run_study(volve, shifts=folder / "operator.csv"),
        "Volve, unshifted": pl.run_study(volve, shift=False),
        "COSTA": pl.run_study(costa),
        "COSTA 5": pl.run_study(sonic),
        "COSTA 5, unshifted": pl.run_study(sonic, shift=False),
    }
    print("\nBlind RMSE (p.u.)")
    compare(studies)
    study = studies["Volve"]
    found = (study.plugs["log_depth"] - study.plugs["depth"]).to_numpy()
    miss = (operator["shift"] - found).abs().dropna()
    print(f"Volve: {(miss <= 0.3).mean():.1%} of {len(miss)} plugs within 0.3 m of the operator's shift")
    rock = pd.concat(
        [well.well.logs.join(study.predictions[name].curve) for name, well in study.wells.items()]
    )
    for name, rows in {
        "VSH > 0.5": rock["VSH"] > 0.5,
        "coal": rock["COAL_FLAG"] > 0,
        "VSH < 0.2": rock["VSH"] < 0.2,
    }.items():
        print(f"Volve: null in {rock['PHI_PRED'][rows].isna().mean():.1%} of {rows.sum()} samples of {name}")


def fresh_fields(folder):
    """The simulator with seeds that played no part in choosing the default."""
    scores = []
    for number in range(1, 21):
        plans = {
            name: plan._replace(seed=plan.seed + 1000 * number) for name, plan in sandstone.PLANS.items()
        }
        with patch.dict(sandstone.PLANS, plans):
            sandstone.write_field(folder / "fresh")
        study = pl.run_study(sorted(folder.glob("fresh/*.las")), folder / "fresh/core.csv")
        scores.append(study.pooled[["rmse_pu", "coverage"]])
    print("\nTwenty fresh simulated fields")
    print(pd.concat(scores).groupby("model").agg(["mean", "min", "max"]).round(2).to_string())


def record(folder):
    tables = {name: pl.run_study(getattr(pl.datasets, name)()).pooled for name in ("volve", "costa")}
    columns = ["n", "rmse_pu", "coverage", "vs_default_low", "vs_default_high"]
    pd.concat(tables, names=["field"])[columns].round(3).to_csv(shipped("data") / "recorded-scores.csv")
