"""Simulated inputs of any size. Nothing in porolib was tuned on them."""

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d


def readings(porosity, clay, rng):
    def noise(size):
        return rng.normal(0, size, len(porosity))

    return {
        "RHOB": 2.65 - 1.65 * porosity + noise(0.025),
        "NPHI": porosity + 0.3 * clay + noise(0.015),
        "DT": 55 + 134 * porosity + 30 * clay + noise(3),
        "RT": 10 ** (-2 * np.log10(porosity + 0.03) - clay - 1 + noise(0.2)),
        "GR": 20 + 120 * clay + noise(4).clip(-15),
        "DTS": 88 + 330 * porosity**1.2 + 90 * clay + noise(4),
        "CALI": 8.5 + noise(0.05),
    }


def plugs(rows, seed=0):
    """The four logs (resistivity as its logarithm) and core porosity."""
    rng = np.random.default_rng(seed)
    porosity = 0.3 * rng.beta(4, 4, rows)
    logs = readings(porosity, 0.4 * rng.beta(2, 5, rows), rng)
    X = np.column_stack([logs["RHOB"], logs["NPHI"], logs["DT"], np.log10(logs["RT"])])
    return X, porosity + rng.normal(0, 0.015, rows)


def write_wells(folder, wells, samples, plugs_each):
    """LAS files of 20 curves, and one core table."""
    folder.mkdir(parents=True)
    paths, cores = [], []
    for number in range(wells):
        rng, depth = np.random.default_rng(number), 500 + 0.1524 * np.arange(samples)
        beds, dirt = (line / line.std() for line in gaussian_filter1d(rng.normal(size=(2, samples)), 5))
        porosity = (0.17 + 0.055 * beds).clip(0.01)
        logs = pd.DataFrame({"DEPT": depth} | readings(porosity, (0.12 + 0.08 * dirt).clip(0), rng))
        logs[[f"X{n}" for n in range(12)]] = 100 * rng.random((samples, 12))
        units = {
            "DEPT": "M",
            "RHOB": "G/CC",
            "NPHI": "V/V",
            "DT": "US/F",
            "DTS": "US/F",
            "RT": "OHMM",
            "CALI": "IN",
        }
        header = [
            "~Version",
            "VERS. 2.0 :",
            "WRAP. NO :",
            "~Well",
            "NULL. -999.25 :",
            f"WELL. W{number} :",
            "~Curve",
        ]
        header += [f"{name}.{units.get(name, '')} :" for name in logs] + ["~A"]
        paths.append(folder / f"W{number}.las")
        np.savetxt(paths[-1], logs, "%10.4f", header="\n".join(header), comments="")
        at = 520 + 0.3 * np.arange(plugs_each)
        measured = np.interp(at + rng.uniform(-3, 3), depth, porosity) + rng.normal(0, 0.02, plugs_each)
        cores.append(pd.DataFrame({"well": f"W{number}", "depth": at, "porosity": measured.clip(0.002)}))
    pd.concat(cores).round(4).to_csv(folder / "core.csv", index=False)
    return paths, folder / "core.csv"
