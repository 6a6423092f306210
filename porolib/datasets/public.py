"""The public data sets: their files, their credits, and fetching them for a classroom."""

import shutil
import zipfile
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from . import download
from .fields import WellFiles

CREDITS = {
    "volve": "Volve field data: Equinor and the Volve licence partners, under the Equinor Open Data Licence "
    "(share and adapt with credit, not for sale). See the publisher's terms.",
    "costa": "COSTA model: Heriot-Watt University, doi:10.17861/6e36e28d-50d9-4e31-9790-18db4bce6e5d, "
    "under CC BY. The wells are anonymised. See the publisher's terms.",
    "spwla2020": "SPWLA PDDA 2020 sonic log synthesis contest, on Equinor's Volve data, under CC BY-NC-SA. "
    "See the publisher's terms.",
}
VOLVE = {
    "15/9-19 A": ("15-9-19-A.las", "L898CPI.LTI"),
    "15/9-19 BT2": ("15-9-19-BT2.las", "L916CPI.LTI"),
    "15/9-19 SR": ("15-9-19_SR_COMP.LAS", "L749CPI.LTI"),
}


class ContestFiles(NamedTuple):
    """The contest's training table, its test inputs, and the measured answers to the test."""

    train: Path
    test: Path
    answers: Path


def _files(dataset: str) -> list[str]:
    if dataset not in CREDITS:
        raise InputError(f"There is no public data set {dataset!r}; choose from {', '.join(CREDITS)}.")
    return [file for file in download.registry() if file.startswith(f"{dataset}/")]


def volve() -> dict[str, WellFiles]:
    """Three cored wellbores in a North Sea sandstone, with core at driller's depths."""
    return {name: WellFiles(*(download.fetch(f"volve/{f}") for f in files)) for name, files in VOLVE.items()}


def costa() -> dict[str, WellFiles]:
    """Eleven wells in a Middle East carbonate. Core is a curve in each log file."""
    return {path.stem: WellFiles(path, path) for path in map(download.fetch, _files("costa"))}


def spwla2020() -> ContestFiles:
    """The tables of the SPWLA's 2020 sonic log synthesis contest, unzipped into the user's cache."""
    folder = download.cache() / "spwla2020"
    tables = folder / "train.csv", folder / "test.csv"
    with zipfile.ZipFile(download.fetch("spwla2020/Data3_1_2020.zip")) as archive:
        for path in tables:
            if not path.is_file() or path.read_bytes() != archive.read(path.name):
                archive.extract(path.name, folder)
    return ContestFiles(*tables, download.fetch("spwla2020/real_test_result.csv"))


def available(dataset: str) -> bool:
    """Whether a data set's files are here or can be downloaded, which this then does.

    A damaged file under POROLIB_DATA raises `InputError`: that is a fault to mend, not an absence.
    """
    try:
        for file in [] if dataset == "simulated" else _files(dataset):
            download.fetch(file)
    except download.DataUnavailable:
        return False
    return True


def fetch_all(folder: str | Path) -> list[Path]:
    """Put every public file, and the credits, in a folder that POROLIB_DATA can then name.

    Sound files already there are kept. If POROLIB_DATA names another folder, files are copied from it.
    """
    target = Path(folder).expanduser().resolve()
    target.mkdir(parents=True, exist_ok=True)
    for file in download.registry():
        if download.mirror() in (None, target):
            download.download(file, target)
        else:
            (target / file).parent.mkdir(exist_ok=True)
            shutil.copyfile(download.fetch(file), target / file)
    (target / "CREDITS.txt").write_text("\n\n".join(CREDITS.values()) + "\n", encoding="utf-8")
    return [target / file for file in download.registry()]
