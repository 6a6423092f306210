"""Where the book and the data that ship with porolib are."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["book", "data"]) -> Path:
    """The folder, which is inside the package in a wheel and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
