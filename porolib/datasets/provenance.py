"""What a report must say about built-in data."""

from collections.abc import Iterable
from pathlib import Path

from ..paths import shipped
from .download import registry
from .public import CREDITS


def provenance(paths: Iterable[Path]) -> str:
    """The credit for each public set among the files, and a label for simulated ones; else ""."""
    paths = list(paths)
    public = {path.parent.name for path in paths if f"{path.parent.name}/{path.name}" in registry()}
    simulated = any(path.resolve().is_relative_to(shipped("data")) for path in paths)
    return " ".join(
        [*["These wells are simulated."] * simulated, *(CREDITS[name] for name in sorted(public))]
    )
