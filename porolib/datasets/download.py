"""Public files: from the folder that POROLIB_DATA names, or downloaded once into the user's cache."""

import csv
import os
from pathlib import Path

import pooch

from ..errors import InputError
from ..paths import shipped

TIMEOUT = (2, 15)  # seconds to connect, and to wait for more bytes: offline must fail promptly
HOW_TO_GET = (
    "On a machine with a network, run `porolib fetch FOLDER`; copy that folder here and set the "
    "environment variable POROLIB_DATA to it."
)


class DataUnavailable(InputError):
    """A public file that is not on this machine and could not be downloaded."""


def registry() -> dict[str, tuple[str, str]]:
    """The SHA-256 and URL of each public file, by its path in a data folder."""
    with (shipped("data") / "registry.tsv").open(encoding="utf-8", newline="") as file:
        return {row["file"]: (row["sha256"], row["url"]) for row in csv.DictReader(file, delimiter="\t")}


def cache() -> Path:
    """Where downloads are kept."""
    return Path(pooch.os_cache("porolib"))


def mirror() -> Path | None:
    """The folder that POROLIB_DATA names, if it is set."""
    folder = os.environ.get("POROLIB_DATA")
    return Path(folder).expanduser().resolve() if folder else None


def download(file: str, folder: Path) -> Path:
    """Download `file` into `folder`, unless a sound copy is there. A failure leaves nothing behind."""
    sha256, url = registry()[file]
    path = folder / file
    try:
        pooch.retrieve(url, sha256, path.name, path.parent, downloader=pooch.HTTPDownloader(timeout=TIMEOUT))
    except ValueError as error:  # how pooch reports a wrong hash
        raise DataUnavailable(
            f"The download of {file} from {url} has the wrong checksum and was discarded. {HOW_TO_GET}"
        ) from error
    except OSError as error:  # which includes every error of requests
        cause = f"{error.strerror}: {error.filename}" if error.filename else type(error).__name__
        raise DataUnavailable(f"Could not download {file} from {url} ({cause}). {HOW_TO_GET}") from error
    return path


def fetch(file: str) -> Path:
    """The path of a checked copy of `file`. With POROLIB_DATA set, nothing is downloaded or written."""
    folder = mirror()
    if folder is None:
        return download(file, cache())
    path = folder / file
    if not path.is_file():
        raise DataUnavailable(f"POROLIB_DATA names {folder}, which has no {file}. {HOW_TO_GET}")
    if pooch.file_hash(str(path)) != registry()[file][0]:
        raise InputError(f"{path} has the wrong checksum: it was changed or damaged. {HOW_TO_GET}")
    return path
