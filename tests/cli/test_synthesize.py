import shutil

import lasio
import numpy as np
import pytest
from typer.testing import CliRunner

from porolib.cli import app
from porolib.datasets import shale_play


@pytest.mark.parametrize("extra", [[], ["--stacked"]])
def test_las_in_las_and_report_out(tmp_path, extra):
    new, train = shale_play().values()
    apply = tmp_path / "my well.las"
    apply.write_text(new.read_text("ascii").replace("SHALE-1", "<b>new</b>"), "ascii")
    (tmp_path / "field").mkdir()
    shutil.copy(train, tmp_path / "field")
    arguments = [tmp_path / "field", "--targets", "PERM100,rhoz", "--apply", apply, "--out", tmp_path / "out"]
    run = CliRunner().invoke(app, ["synthesize", *map(str, arguments), *extra])
    assert run.exit_code == 0, run.exception
    assert "DPHZ: seems computed from rhoz" in run.output

    before, after = lasio.read(apply), lasio.read(tmp_path / "out" / "my well.las", mnemonic_case="preserve")
    assert after.keys() == [*before.keys(), "PERM100_SYN", "rhoz_SYN", "SYN_FLAG"]
    np.testing.assert_array_equal(after.data[:, :-3], before.data)
    assert after.curves["rhoz_SYN"].unit == "G/CM3"
    error = np.sqrt(np.mean((after["PERM100_SYN"] - after["PERM100"]) ** 2))
    assert error < 0.5 * after["PERM100"].std()
    assert f"RMSE {error:.3g}," in run.output

    report = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert all(words in report for words in ("NRMSE", "Gradient boosting", "weaker than a blind well"))
    assert "<b>new</b>" not in report


def test_the_report_calls_a_simulated_well_simulated(tmp_path):
    train, new = shale_play().values()
    arguments = [train, "--targets", "DTS", "--apply", new, "--out", tmp_path]
    assert CliRunner().invoke(app, ["synthesize", *map(str, arguments)]).exit_code == 0
    assert "These wells are simulated." in (tmp_path / "report.html").read_text(encoding="utf-8")
