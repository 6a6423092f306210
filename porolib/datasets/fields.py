"""Each field's files, paired by well."""

from pathlib import Path
from typing import NamedTuple

from ..paths import shipped


class WellFiles(NamedTuple):
    """One well's logs and core. The core file may hold other wells too, or be the log file itself."""

    logs: Path
    core: Path


def simulated() -> dict[str, WellFiles]:
    """The simulated sandstone field, wells A to D. One core table, with a `Well` column, serves all four."""
    folder = shipped("data") / "sandstone"
    return {name: WellFiles(folder / f"{name}.las", folder / "core.csv") for name in "ABCD"}


def simulated_tops() -> Path:
    """The table of zone tops of the simulated sandstone field."""
    return shipped("data") / "sandstone" / "tops.csv"
