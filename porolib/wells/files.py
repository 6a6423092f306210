"""Which reader a file needs. Its first bytes decide, since extensions are often wrong."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from .cells import decode
from .limits import check_size
from .options import Options
from .source import Source

PathLike = str | Path
LIS_SUFFIXES = (".lis", ".lti", ".tif", ".tap")
SUFFIXES = (
    ".las",
    ".dlis",
    ".dls",
    ".lis",
    ".lti",
    ".csv",
    ".tsv",
    ".xlsx",
    ".xlsm",
    ".xlsb",
    ".xls",
    ".ods",
)


def read_sources(path: PathLike, options: Options, header_only: bool = False) -> list[Source]:
    """Every table in a file. With `header_only`, a LAS file's rows are not parsed."""
    path = Path(path).expanduser()
    options = options.for_file(path)
    try:
        if not path.is_file():
            raise InputError(
                f"{path} is a folder, not a file." if path.is_dir() else f"{path}: no such file."
            )
        check_size(path.name, size=path.stat().st_size)
        with path.open("rb") as file:
            start = file.read(512)
        if start.startswith(b"LASF"):
            raise InputError(f"{path.name} is a lidar point cloud, which shares the name LAS with well logs.")
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            from .workbooks import read_workbook

            return read_workbook(path, options)
        is_dlis = re.search(rb"V1\.\d\dRECORD", start) is not None or path.suffix.lower() == ".dlis"
        if start and (
            is_dlis or (b"\0" in start and (path.suffix.lower() in LIS_SUFFIXES or start[:8] == bytes(8)))
        ):
            from .tapes import read_tape

            return read_tape(path, "DLIS" if is_dlis else "LIS", options)
        text = decode(path.read_bytes(), options.encoding, path.name)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if not text or text.isspace():
        raise InputError(f"{path.name} is empty.")
    if re.search(r"(?im)^[ \t]*~(?:[VWC]|Log)", text[:100_000]):
        from .las import read_las

        return read_las(path, text, options, header_only)
    from .delimited import read_csv

    return read_csv(path, text, options)


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    """One path or several, in an order that does not depend on the order given, and each file once."""
    listed = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | Path) else paths)]
    return sorted(
        {path.resolve(): path for path in listed}.values(), key=lambda path: (path.name, path.resolve())
    )


def files_in(folder: Path) -> list[Path]:
    """The log files and tables in a folder and below it, without hidden files and Excel's lock files."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file())
    hidden = (".", "~$")
    return sorted(
        path for path in found if not any(part.startswith(hidden) for part in path.relative_to(folder).parts)
    )
