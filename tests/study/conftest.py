"""A small made-up field with a known truth, as a user's files. It shares no code with the simulator."""

import subprocess
import sys

import lasio
import numpy as np
import pandas as pd
import pytest
from scipy.ndimage import gaussian_filter1d

UNITS = {"GR": "GAPI", "CALI": "IN", "RHOB": "G/CC", "NPHI": "V/V", "DT": "US/F", "RT": "OHMM", "PHIE": "V/V"}


class Field:
    """Wells W1 to W4, 1000 to 1150 m; the first three are cored from 1040 to 1076 m, 1.5 m off depth."""

    def __init__(self, folder):
        self.folder, self.logs, self.truth, cores = folder, {}, {}, []
        for number in range(1, 5):
            rng, depth = np.random.default_rng(number), 1000 + 0.125 * np.arange(1200)
            beds, noise = gaussian_filter1d(rng.normal(size=1200), 4), rng.normal(size=(5, 1200))
            phi = (0.19 + 0.05 * beds / beds.std()).clip(0.02)
            curves = {
                "GR": 35 + 6 * noise[0],
                "CALI": 8.5 + 0.05 * noise[1],
                "RHOB": 2.65 - 1.65 * phi + 0.015 * noise[2],
                "NPHI": phi + 0.012 * noise[3],
                "DT": 55 + 134 * phi + 2 * noise[4],
                "RT": 10 ** (1 + 0.3 * noise[1]),
            }
            name, at = f"W{number}", 1040 + 0.3 * np.arange(120)
            self.logs[name], self.truth[name] = (
                pd.DataFrame(curves, index=depth).round(4),
                pd.Series(phi, depth),
            )
            porosity = (np.interp(at + 1.5, depth, phi) + rng.normal(0, 0.015, 120)).clip(0.005).round(3)
            cores += [pd.DataFrame({"well": name, "depth": at.round(2), "porosity": porosity})] * (number < 4)
        self.core = pd.concat(cores, ignore_index=True)

    def write(self, feet=False, names=None):
        """The log files and the core file."""
        self.folder.mkdir(exist_ok=True)
        metres, names = 0.3048 if feet else 1, names or {}
        for name, logs in self.logs.items():
            las = lasio.LASFile()
            las.well["WELL"].value = names.get(name, name)
            las.append_curve("DEPT", logs.index / metres, unit="FT" if feet else "M")
            for curve in logs:
                las.append_curve(curve, logs[curve].to_numpy(), unit=UNITS[curve])
            with (self.folder / f"{name}.las").open("w", encoding="utf-8") as file:
                las.write(file, fmt="%.8f")
        core = self.core.assign(depth=self.core["depth"] / metres).replace({"well": names})
        core.to_csv(self.folder / "core.csv", index=False)
        return [self.folder / f"{name}.las" for name in self.logs], self.folder / "core.csv"


@pytest.fixture
def field(tmp_path):
    return Field(tmp_path / "my wells")


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `porolib` in this process; gives its exit status and all that it printed."""
    from porolib.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["porolib", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())

    return run
