"""JupyterLab on a copy of the book."""

import os
from pathlib import Path

from .chapters import LANDING


def open_lab(folder: Path, options: list[str]) -> None:
    """Serve `folder` until Ctrl-C, starting at the book's first page."""
    from jupyterlab.labapp import main

    arguments = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{LANDING}.ipynb",
        # Nothing here needs a network, so a classroom without one sees no errors.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        arguments.append("--allow-root")
    main(arguments + options)
