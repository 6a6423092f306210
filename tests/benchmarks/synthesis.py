"""`synthesize` with its defaults against untuned gradient boosting on the same inputs, cleaned by QC."""

import numpy as np
import pandas as pd
from accuracy import COSTA_SONIC
from sklearn.ensemble import HistGradientBoostingRegressor

import porolib as pl
from porolib.wells.qc import clean_logs


def rmse(measured, predicted):
    return np.sqrt(np.nanmean((np.asarray(measured) - np.asarray(predicted)) ** 2))


def each_well_blind(paths, target):
    """Both models' RMSE in each well, as predicted from the others. Spoiled readings are not scored."""
    wells, rows = {path: pl.read_logs(path) for path in paths}, []
    for path, well in wells.items():
        others, logs = [other for other in paths if other != path], clean_logs(well.logs)
        result = pl.synthesize(others, target, path)
        train = pd.concat(clean_logs(wells[other].logs) for other in others).dropna(subset=target)
        boosted = HistGradientBoostingRegressor(random_state=0).fit(train[result.features], train[target])
        curves = result.curves[f"{target}_SYN"], boosted.predict(logs[result.features])
        scale = (result.measured[target] / well.logs[target]).median()  # the result is in the file's unit
        measured = logs[target].where(logs[result.features].notna().all(axis=1))
        rows.append([rmse(measured, curves[0] / scale), rmse(measured, curves[1])])
    return np.array(rows)


def run(folder):
    files = pl.datasets.spwla2020()
    curves = pl.synthesize(files.train, "DTC,DTS", files.test).curves[["DTC_SYN", "DTS_SYN"]]
    print(f"\nThe sonic contest: {rmse(pd.read_csv(files.answers), curves):.2f}")
    print("Mean RMSE over blind wells: default, gradient boosting, wells won")
    costa = pl.datasets.costa()
    fields = {"Volve": pl.datasets.volve().values(), "COSTA 5": [costa[name] for name in COSTA_SONIC]}
    for name, wells in fields.items():
        for target in ("DT", "RHOB", "NPHI"):
            own, boosted = each_well_blind([well.logs for well in wells], target).T
            won = f"{sum(own < boosted)} of {len(own)}"
            print(f"  {name:<8}{target:<5}{own.mean():8.3g}{boosted.mean():8.3g}  {won}")
