"""A simulated shale play: two wells with 15 conventional logs and 8 dielectric dispersion logs.

The parameters are textbook values, set before any model was trained on the result.
`python -m porolib.datasets.shale` rewrites the LAS files in data/shale.
"""

from pathlib import Path

import lasio
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import gaussian_filter1d

from ..paths import shipped
from .dielectric import brine, complex_permittivity, crim, maxwell_garnett, split_permittivity

MEGAHERTZ = (20, 100, 350, 1000)
RESISTIVITIES = [f"RLA{i}" for i in range(6)]
INPUTS = ["GR", "DPHZ", "NPOR", "RHOZ", "VCL", "PEFZ", "DTC", "DTS", "LITH", *RESISTIVITIES]
CONDUCTIVITIES = [f"COND{f}" for f in MEGAHERTZ]
PERMITTIVITIES = [f"PERM{f}" for f in MEGAHERTZ]
TARGETS = CONDUCTIVITIES + PERMITTIVITIES

STEP = 0.1524  # m
# name: seed, samples, top (m), typical salinity (ppm), gain of the gamma-ray tool
WELLS = {"SHALE-1": (1, 4000, 2286.0, 45_000, 1.0), "SHALE-2": (2, 1500, 2590.8, 52_000, 1.05)}

SOLIDS = pd.DataFrame(
    {
        "quartz": (2.65, -0.02, 55.5, 88, 1.81, 20, 4.5, 0),
        "calcite": (2.71, 0.00, 47.5, 88, 5.08, 10, 7.5, 0),
        "dolomite": (2.87, 0.02, 43.5, 78, 3.14, 10, 6.8, 0),
        "clay": (2.70, 0.28, 85.0, 175, 3.30, 190, 12.0, 0.1),
        "kerogen": (1.30, 0.60, 150.0, 270, 0.20, 800, 3.2, 0),
    },
    index=["density", "neutron", "dtc", "dts", "pef", "gr", "permittivity", "conductivity"],
).T
# Shares of the solids above, then porosity and water saturation. LITH is the row's number, from 1.
LITHOLOGIES = {
    "clay-rich shale": (0.32, 0.07, 0.03, 0.55, 0.03, 0.10, 0.85),
    "siliceous shale": (0.55, 0.08, 0.04, 0.28, 0.05, 0.08, 0.55),
    "organic shale": (0.40, 0.11, 0.04, 0.32, 0.13, 0.09, 0.35),
    "marl": (0.22, 0.45, 0.07, 0.22, 0.04, 0.06, 0.60),
    "limestone": (0.08, 0.80, 0.06, 0.05, 0.01, 0.035, 0.55),
    "dolomitic siltstone": (0.42, 0.08, 0.38, 0.11, 0.01, 0.06, 0.50),
}
UNITS = {
    "GR": ("API", "Gamma ray"),
    "DPHZ": ("V/V", "Density porosity, limestone"),
    "NPOR": ("V/V", "Neutron porosity, limestone"),
    "RHOZ": ("G/CM3", "Bulk density"),
    "VCL": ("V/V", "Clay volume"),
    "PEFZ": ("B/E", "Photoelectric factor"),
    "DTC": ("US/FT", "Compressional slowness"),
    "DTS": ("US/FT", "Shear slowness"),
    "LITH": ("", "Lithology class, 1 to 6"),
    **{name: ("OHM.M", f"Laterolog, mode {i}") for i, name in enumerate(RESISTIVITIES)},
    **{f"COND{f}": ("S/M", f"Conductivity at {f} MHz") for f in MEGAHERTZ},
    **{f"PERM{f}": ("", f"Relative permittivity at {f} MHz") for f in MEGAHERTZ},
}


def shale_play() -> dict[str, Path]:
    """The LAS files of the two simulated shale wells, by name."""
    return {name: shipped("data") / "shale" / f"{name}.las" for name in WELLS}


def shale_rock(name: str) -> pd.DataFrame:
    """The truth behind one well: volumes, fluids and texture by depth, before any tool blurs them."""
    seed, n, top, salinity, _ = WELLS[name]
    rng = np.random.default_rng([seed, 0])
    depth = top + STEP * np.arange(n)
    bed = np.repeat(np.arange(n), np.ceil(rng.lognormal(np.log(2.5 / STEP), 0.7, n)).astype(int))[:n]
    lithology = rng.choice(6, n, p=[0.22, 0.22, 0.2, 0.14, 0.12, 0.1])[bed]

    def wander(metres: float = 0.5) -> NDArray:
        smooth = gaussian_filter1d(rng.normal(size=n), metres / STEP)
        return smooth / smooth.std()

    def vary(spread: float) -> NDArray:
        """A factor near 1, differing half between beds and half within them."""
        return np.exp(spread * (rng.normal(size=n)[bed] + wander()) / np.sqrt(2))

    *shares, porosity, saturation = np.array(list(LITHOLOGIES.values()))[lithology].T
    porosity = porosity * vary(0.2)
    solids = np.column_stack([share * vary(0.25) for share in shares])
    solids *= ((1 - porosity) / solids.sum(axis=1))[:, None]
    rock = pd.DataFrame(solids, pd.Index(depth, name="depth"), SOLIDS.index)
    return rock.assign(
        lithology=lithology + 1,
        porosity=porosity,
        saturation=np.minimum(saturation * vary(0.2), 1),
        # No conventional log measures these three, so they set a floor under any synthesis.
        ppm=salinity * np.exp(0.15 * wander(8)),
        platy=(0.01 + 0.1 * rock.clay) * vary(0.2),
        aspect=0.03 * vary(0.25),
        celsius=15 + 0.025 * depth,
        invasion=0.06 * vary(0.4) * np.where(lithology >= 4, 2.5, 1),  # m; shale is barely invaded
    )


def rock_response(rock: pd.DataFrame, hertz: ArrayLike) -> tuple[NDArray, NDArray]:
    """Permittivity and conductivity (S/m) of the rock: platy grains in a CRIM background."""
    water = rock.porosity * rock.saturation
    solids = [
        (rock[name], complex_permittivity(solid.permittivity, solid.conductivity, hertz))
        for name, solid in SOLIDS.iterrows()
    ]
    fluids: list[tuple[ArrayLike, ArrayLike]] = [
        (water, complex_permittivity(*brine(rock.ppm, rock.celsius), hertz)),
        (rock.porosity - water, 2.2),
    ]
    return split_permittivity(maxwell_garnett(crim([*solids, *fluids]), 5.0, rock.platy, rock.aspect), hertz)


def simulate_shale(name: str) -> pd.DataFrame:
    """The 15 inputs and 8 targets of one well, as the tools would record them."""
    seed, n, _, _, gain = WELLS[name]
    rng = np.random.default_rng([seed, 1])
    rock = shale_rock(name)
    volumes, water = rock[SOLIDS.index], rock.porosity * rock.saturation
    solid, oil = volumes @ SOLIDS, rock.porosity - water
    density = solid.density + 1.03 * water + 0.8 * oil

    def tool(true: ArrayLike, resolution: float, noise: float = 0, relative: float = 0) -> NDArray:
        """Blur to a vertical resolution (m, full width at half height), then add noise."""
        seen = gaussian_filter1d(np.asarray(true, dtype=float), resolution / 2.355 / STEP)
        return seen * np.exp(relative * rng.normal(size=n)) + noise * rng.normal(size=n)

    logs = {
        "GR": tool(gain * solid.gr, 0.45, relative=0.04),
        "NPOR": tool(solid.neutron + water + 0.95 * oil, 0.45, 0.01),
        "RHOZ": tool(density, 0.4, 0.012),
        "VCL": tool(rock.clay, 0.45, 0.03).clip(0, 1),
        "PEFZ": tool((volumes @ (SOLIDS.pef * SOLIDS.density) + 0.6 * water) / density, 0.3, 0.08),
        "DTC": tool(solid.dtc + 189 * water + 230 * oil, 0.6, 1.0),
        "DTS": tool(solid.dts / (1 - rock.porosity) ** 2.5, 0.6, 2.5),
        "LITH": rock.lithology,
    }
    logs["DPHZ"] = (2.71 - logs["RHOZ"]) / 1.71

    # Mud filtrate replaces some of the pore fluid next to the hole.
    flushed = rock.assign(saturation=rock.saturation**0.7, ppm=0.7 * rock.ppm + 0.3 * 30_000)

    def seen_to(reach: float) -> NDArray:
        """The flushed zone's share of a reading that reaches this far (m) into the rock."""
        return 1 - np.exp(-rock.invasion.to_numpy() / reach)

    near, far = (1 / rock_response(zone, 1e3)[1] for zone in (flushed, rock))
    mud = 1 / brine(30_000, rock.celsius)[1]
    logs["RLA0"] = tool(mud * (near / mud) ** 0.1, 0.3, relative=0.03)  # mode 0 reads mostly the mud
    for curve, reach in zip(RESISTIVITIES[1:], (0.1, 0.2, 0.35, 0.6, 1.0), strict=True):
        logs[curve] = np.exp(tool(np.log(far + seen_to(reach) * (near - far)), 0.35, 0.03))
    for f in MEGAHERTZ:
        near_pair, far_pair = (np.array(rock_response(zone, f * 1e6)) for zone in (flushed, rock))
        permittivity, conductivity = far_pair + seen_to(0.08) * (near_pair - far_pair)
        logs[f"COND{f}"] = tool(conductivity, 0.15, 0.002, 0.03).clip(1e-4)
        logs[f"PERM{f}"] = tool(permittivity, 0.15, relative=0.02)
    return pd.DataFrame(logs, rock.index)[INPUTS + TARGETS]


def write_shale(folder: Path) -> None:
    """Write both wells as LAS 2.0 files."""
    for name in WELLS:
        logs, las = simulate_shale(name), lasio.LASFile()
        las.well["WELL"].value, las.well["FLD"].value = name, "SIMULATED SHALE PLAY"
        las.other = "Simulated by porolib. These are not measurements of any real well."
        las.append_curve("DEPT", logs.index.to_numpy(), "M", "Measured depth")
        for curve in logs:
            las.append_curve(curve, logs[curve].to_numpy(), *UNITS[str(curve)])
        with (folder / f"{name}.las").open("w", encoding="ascii", newline="\n") as stream:
            las.write(stream, version=2, fmt="%.4g", column_fmt={0: "%.4f"}, len_numeric_field=-1)


if __name__ == "__main__":
    write_shale(shipped("data") / "shale")
