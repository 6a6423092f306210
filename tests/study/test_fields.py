"""The study's promises on the built-in fields, from their raw files."""

import pandas as pd
import pytest

import porolib as pl
from porolib.paths import shipped


def test_simulated_default_is_as_good_as_any_rival(tmp_path):
    study = pl.run_study(pl.datasets.simulated())
    assert study.pooled["rmse_pu"].idxmin() == "Default" and not study.warnings
    assert 0.75 <= study.pooled.loc["Default", "coverage"] <= 0.88
    for name, prediction in study.predictions.items():
        facies = pl.datasets.simulated_truth(name).rock["facies"].to_numpy()
        nulled = prediction.curve["PHI_PRED"].isna().groupby(facies).mean()
        assert nulled["shale"] > 0.95 and nulled["coal"] > 0.95
    assert "These wells are simulated." in pl.save_study(study, tmp_path).read_text(encoding="utf-8")


def test_volve(real_data):
    study = pl.run_study(pl.datasets.volve(), compare=[])
    pooled = study.pooled.loc["Default"]
    assert pooled["n"] > 920 and pooled["rmse_pu"] <= 3.75 and 0.75 <= pooled["coverage"] <= 0.88
    assert not study.left_out
    # The operator's interpretation, which the model never sees, says what each rock is.
    rock = pd.concat(
        [well.well.logs.join(study.predictions[name].curve) for name, well in study.wells.items()]
    )
    nulled = rock["PHI_PRED"].isna()
    assert nulled[rock["VSH"] > 0.5].mean() >= 0.85 and nulled[rock["COAL_FLAG"] > 0].mean() >= 0.75
    assert nulled[rock["VSH"] < 0.2].mean() < 0.05


def test_costa_suspects_are_found_by_rule(real_data, tmp_path):
    files = pl.datasets.costa()
    study = pl.run_study(files, compare=[])
    assert set(study.left_out) == {"HW-3", "HW-24", "HW-27"}
    assert 0.75 <= study.pooled.loc["Default", "coverage"] <= 0.88
    text = pl.save_study(study, tmp_path).read_text(encoding="utf-8")
    assert text.index("HW-3 was left out") < text.index("Porosity for 11 wells") < text.index("Heriot-Watt")
    done = pl.predict(tmp_path / "model.npz", [paths.logs for paths in files.values()], tmp_path / "more")
    assert [warning.split(":")[0] for warning in done.warnings if "contradict" in warning] == ["HW-3"]


@pytest.mark.parametrize("name", ["volve", "costa"])
def test_the_landing_pages_recorded_scores_are_current(real_data, name):
    recorded = pd.read_csv(shipped("data") / "recorded-scores.csv", index_col=["field", "model"]).loc[name]
    found = pl.run_study(getattr(pl.datasets, name)()).pooled[recorded.columns]
    why = "run `make bench ARGS=record`"
    pd.testing.assert_frame_equal(found.drop("FFBP"), recorded.drop("FFBP"), atol=0.02, obj=why)
    # An unregularised network ends somewhere else on another processor.
    assert found.loc["FFBP", "rmse_pu"] == pytest.approx(recorded.loc["FFBP", "rmse_pu"], rel=0.3), why
