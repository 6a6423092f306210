"""Each feature as users call it, in a fresh process on all cores."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
from wells import write_wells

import porolib as pl


def timed(title, *arguments, budget=None):
    """Wall time, and the peak memory of the process with its children."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )
        with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            process.wait(min(0.2, 0.005 + (time.perf_counter() - start) / 20))
    notes = [f"budget {budget} s"] * bool(budget) + ["FAILED"] * bool(process.returncode)
    print(
        f"  {title:<58} {time.perf_counter() - start:7.2f} s {peak / 1e6:6.0f} MB  {' '.join(notes)}",
        flush=True,
    )


def command(title, *arguments, **options):
    timed(title, "-m", "porolib", *arguments, **options)


def start_up(folder):
    well = pl.datasets.simulated()["A"].logs
    print("\nStart-up")
    timed("import porolib", "-c", "import porolib")
    timed("import, then pl.GRNN", "-c", "import porolib; porolib.GRNN")
    command("porolib --help", "--help")
    command("porolib inspect, one small well", "inspect", well)


def fields(folder):
    print("\nBuilt-in fields")
    for name in ("simulated", "volve", "costa"):
        if name == "simulated" or pl.datasets.available(name):
            budget = 15 if name == "volve" else None
            command(
                f"porolib study --dataset {name}",
                "study",
                "--dataset",
                name,
                "--out",
                folder / name,
                budget=budget,
            )
    well = pl.datasets.simulated()["A"].logs
    command(
        "porolib predict, one small well",
        "predict",
        folder / "simulated/model.npz",
        well,
        "--out",
        folder / "p",
    )
    if pl.datasets.available("spwla2020"):
        files = pl.datasets.spwla2020()
        arguments = (files.train, "--targets", "DTC,DTS", "--apply", files.test, "--out", folder / "contest")
        command("porolib synthesize, the sonic contest", "synthesize", *arguments, budget=60)
    code = (
        "import porolib as pl;"
        "logs = pl.read_logs(next(iter(pl.datasets.shale_play().values()))).logs.dropna();"
        "pl.StackedNetwork().fit(logs.iloc[:, :15], logs.iloc[:, 15:23])"
    )
    timed("StackedNetwork on the simulated shale well", "-c", code, budget=15)


def scale(folder):
    for wells in (5, 50):
        print(f"\n{wells} wells of 30,000 x 20 with {400 * wells:,} plugs")
        here = folder / f"{wells} wells"
        logs, core = write_wells(here, wells, 30_000, 400)
        command("porolib inspect", "inspect", *logs)
        command("porolib study", "study", *logs, "--core", core, "--out", here / "study")
        code = f"import porolib as pl; pl.run_study({[str(path) for path in logs]!r}, {str(core)!r}).scores"
        timed("pl.run_study, writing nothing", "-c", code)
        command("porolib predict", "predict", here / "study/model.npz", *logs, "--out", here / "more")
        (*train, new), _ = write_wells(here / "sonic", 5, 1_000 * wells, 0)
        arguments = (*train, "--targets", "DT,DTS", "--apply", new, "--out", here / "synthetic")
        command(f"porolib synthesize, {4_000 * wells:,} training rows", "synthesize", *arguments)


def book(folder):
    print("\nThe book")
    command("porolib book, from nothing", "book", folder / "book", budget=240)
    command("porolib book, again", "book", folder / "book")
