"""porolib from its wheel, outside the checkout, in paths with spaces and with no public data."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def python(wheel, tmp_path_factory):
    """CI's clean environment if there is one. Otherwise one that borrows our packages, offline."""
    home = os.environ.get("POROLIB_INSTALLED") or str(tmp_path_factory.mktemp("an environment"))
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    program = Path(paths["scripts"], "python")
    if "POROLIB_INSTALLED" not in os.environ:
        venv.create(home, symlinks=os.name != "nt")
        zipfile.ZipFile(wheel).extractall(paths["purelib"])
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return program


@pytest.fixture
def porolib(python, tmp_path):
    def run(*arguments):
        # An empty data folder stands for having no network; the locale knows only ASCII.
        plain = {"POROLIB_DATA": str(tmp_path), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        done = subprocess.run([python, *arguments], cwd=tmp_path, env=os.environ | plain, capture_output=True)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode()

    assert str(python.parents[1]) in run("-c", "import porolib; print(porolib.__file__)")
    return lambda *arguments: run("-m", "porolib", *arguments)


def test_the_wheel_holds_the_book_and_the_data_and_nothing_built(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    for name in ("book/05-grnn.ipynb", "book/toc.toml", "data/registry.tsv", "views/assets/plots.js"):
        assert f"porolib/{name}" in names
    assert [
        name for name in names if "_build" in name or "checkpoints" in name or "__pycache__" in name
    ] == []
    assert wheel.stat().st_size < 5e6


def test_study_writes_its_report(porolib, tmp_path):
    porolib("study", "--dataset", "simulated", "--out", "my study")
    assert "pl-figure" in (tmp_path / "my study" / "report.html").read_text(encoding="utf-8")


def test_book_builds_a_site_for_students(porolib, tmp_path):
    said = porolib("book", "my book", "--student")
    site = tmp_path / "my book" / "_build" / "html"
    assert str(site / "index.html") in said
    chapter = (site / "05-grnn.html").read_text(encoding="utf-8")
    assert "pl-figure" in chapter and "Exercise 1" in chapter and "tag_solution" not in chapter
    assert "Recorded results" in (site / "10-volve.html").read_text(encoding="utf-8")


def test_lab_serves_the_book(python, serve_lab):
    with serve_lab(python) as server:
        notebook = server.ask("api/contents/05-grnn.ipynb")["content"]
    assert notebook["cells"][0]["source"].startswith("# ")
