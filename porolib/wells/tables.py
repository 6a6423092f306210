"""CSV and Excel tables as people keep them: title rows, a row of units, blank rows, footers, several sheets."""

import csv
import io
import re
import warnings
import zipfile
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd

from ..errors import InputError
from .cells import as_text, parse_columns
from .headings import Headings, find_headings, known_names, split_unit
from .limits import check_size
from .names import key, unused
from .options import Options
from .source import Source

TOP_ROWS = 200  # the headings are looked for in these
TEXT_ROLES = ("well", "zone", "unit")
FOOTER = re.compile(
    r"(?i)\W*((arith\w*|geom\w*|harm\w*|grand|core|well)\W+)?"
    r"(averages?|avg|mean|median|min(imum)?|max(imum)?|(sub)?totals?|sum|count|st(d|andard)?\W*dev\w*|std)\W*"
)


def read_csv(path: Path, text: str, options: Options) -> list[Source]:
    """A delimited text table. The delimiter is the one under which the headings make most sense."""
    lines = list(islice(io.StringIO(text[:1_000_000]), TOP_ROWS))
    trials = []
    for delimiter in "\t;,| ":
        check_size(path.name, curves=max(line.count(delimiter) for line in lines) * (delimiter != " "))
        try:
            reader = csv.reader(
                map(str.strip, lines) if delimiter == " " else lines,
                delimiter=delimiter,
                skipinitialspace=True,
            )
            rows = [(row, reader.line_num) for row in reader]
        except csv.Error:
            continue
        if headings := find_headings([row for row, _ in rows], options):
            body = [len(row) for row, _ in rows[headings.first_row :] if row]
            width = len(headings.labels)
            fits = width > 1 and 2 * sum(1 < count <= width + 1 for count in body) >= len(body)
            skipped = rows[headings.first_row - 1][1]
            trials.append(
                (
                    (fits, delimiter != " " and width > 1, headings.known),
                    delimiter,
                    headings,
                    skipped,
                    max(body, default=0),
                )
            )
    if not trials:
        raise InputError(f"{path.name} is not a log file or a table: no row of column names was found.")
    _, delimiter, headings, skipped, widest = max(trials, key=lambda trial: trial[0])
    source = _describe(path, headings, options, max(widest, len(headings.labels)))
    check_size(path.name, rows=text.count("\n"), curves=len(source.labels))
    names = _name_columns(source)
    body_bytes = text.encode("utf-8", "replace")
    source.data = _parse(source, body_bytes, delimiter, skipped, dict.fromkeys(names, object))
    words = source.data.drop(columns=names).select_dtypes(exclude="number")
    if options.decimal == "," or any(
        words[column].astype(str).str.contains(r"\d,\d").any() for column in words
    ):
        # Beside decimal commas, 1.410 is not what pandas took it for.
        source.data = _parse(source, body_bytes, delimiter, skipped, object)
    _check_rows(source, text, delimiter, len(headings.labels))
    return [_tidy(source, headings)]


def _parse(source: Source, text: bytes, delimiter: str, skipped: int, dtype: object) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            data = pd.read_csv(
                io.BytesIO(text.split(b"\n", skipped)[-1] if text.count(b"\n") >= skipped else b""),
                sep=r"\s+" if delimiter == " " else delimiter,
                names=list(source.labels),
                index_col=False,
                dtype=dtype,
                keep_default_na=False,
                na_values=[""],
                skip_blank_lines=False,
                skipinitialspace=True,
                float_precision="round_trip",
                low_memory=False,
            )
    except (ValueError, OverflowError, pd.errors.ParserWarning) as error:
        cause = re.sub(
            r"(?<=line )\d+", lambda found: str(int(found[0]) + skipped), str(error).split("error: ")[-1]
        )
        raise InputError(f"{source.where} is not a regular table: {cause.strip()}.") from error
    return data.set_axis(data.index + skipped + 1)


def _check_rows(source: Source, text: str, delimiter: str, width: int) -> None:
    """Refuse rows whose values may have slipped into the wrong columns."""
    data = source.data
    spilled = data.iloc[:, width:].apply(pd.to_numeric, errors="coerce").notna().any(axis=1)
    if spilled.any():
        raise InputError(
            f"{source.where}, line {spilled.idxmax()}: more values than the {width} headings. "
            "If commas are both the decimal mark and the separator, save the table with semicolons."
        )
    if delimiter == " ":  # with spaces between values, a blank cell leaves no trace
        count = data.notna().sum(axis=1)
        short = (count < width) & pd.to_numeric(data.iloc[:, 0], errors="coerce").notna()
        if short.any():
            raise InputError(
                f"{source.where}, line {short.idxmax()}: fewer values than the {width} headings."
            )
    elif len(data) > 2 and not text.endswith("\n"):
        before, last = (
            (line.count(delimiter) for line in text[-100_000:].split("\n")[-2:])
            if "\n" in text[-100_000:]
            else (0, 0)
        )
        if last < before and text[text.rfind("\n") + 1].isdigit():
            source.note(
                f"line {data.index[-1]} is unfinished and was left out. The file may have been cut short."
            )
            source.data = data.iloc[:-1]


def read_workbook(path: Path, options: Options) -> list[Source]:
    """Each sheet that holds a table, or the one that `sheet` names (by name, or by number from 1)."""
    from python_calamine import load_workbook

    try:
        _check_packed_size(path)
        with path.open("rb") as file:
            book = load_workbook(file)
            names = _chosen(book.sheet_names, options.sheet, path)
            grids = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise InputError(f"{path.name} is damaged, cut short, or not a workbook: {error}") from error
    sources = []
    for name, grid in grids.items():
        check_size(path.name, rows=len(grid), curves=len(grid[0]) if grid else 0)
        if headings := find_headings(grid[:TOP_ROWS], options):
            source = _describe(path, headings, options, len(grid[0]))
            source.part, source.items["SHEET"] = f"sheet {name}" * (sum(map(bool, grids.values())) > 1), name
            lines = range(headings.first_row + 1, len(grid) + 1)
            data = pd.DataFrame(grid[headings.first_row :], lines, list(source.labels), dtype=object)
            source.data = data.where(data != "")
            sources.append(_tidy(source, headings))
    if not sources:
        raise InputError(f"{path.name}: no sheet has a row of column names above numbers.")
    return sources


def _check_packed_size(path: Path) -> None:
    """A small workbook can unpack to a huge one, and one stray far cell makes a sheet of billions."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        check_size(path.name, size=sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            with archive.open(member) as file:
                extent = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4000))
            if extent:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(extent[1][::-1]))
                check_size(path.name, rows=int(extent[2]), curves=columns)


def _chosen(names: list[str], sheet: str | int | None, path: Path) -> list[str]:
    if sheet is None:
        return names
    chosen = [name for name in names if key(name) == key(sheet)]
    chosen = chosen or [name for number, name in enumerate(names, 1) if str(number) == str(sheet)]
    if not chosen:
        raise InputError(f"--sheet {sheet}: the sheets of {path.name} are {', '.join(names)}.")
    return chosen[:1]


def _describe(path: Path, headings: Headings, options: Options, width: int) -> Source:
    """A table's columns, before its rows are read."""
    check_size(path.name, curves=width)
    source = Source(path, "table", pd.DataFrame(), options, items={"WELL": headings.well})
    known = known_names(options)
    for number, label in enumerate([*headings.labels, *[""] * width][:width], 1):
        name, unit = split_unit(label, known)
        column = unused(name or f"column {number}", source.labels)
        source.labels[column], source.units[column] = label, unit
    source.data = pd.DataFrame(columns=list(source.labels))
    return source


def _name_columns(source: Source) -> list[str]:
    """The columns that stay text, so that well 0042 is not well 42."""
    return list(dict.fromkeys(column for role in TEXT_ROLES for column in source.find(role)))


def _tidy(source: Source, headings: Headings) -> Source:
    """Drop what is not data (blank rows, footers, repeated headings) and read the numbers."""
    data = source.data
    data = data.drop(columns=[name for name in data if not source.labels[name] and data[name].isna().all()])
    aside = pd.Series(False, data.index)
    for column in data.select_dtypes(exclude="number"):
        words = [cell for cell in data[column].unique() if isinstance(cell, str) and not cell[-1:].isdigit()]
        again = (column, source.labels[column])
        aside |= data[column].isin(
            [cell for cell in words if FOOTER.fullmatch(cell) or as_text(cell) in again]
        )
    if aside.any():
        source.note(
            f"{aside.sum()} rows of summaries or repeated headings were left out (line {aside.idxmax()} is the first)."
        )
    source.data = data[~aside]
    parse_columns(source, keep_text=_name_columns(source))
    for column in source.find("well")[:1]:  # often written only on a block's first row
        source.data[column] = source.data[column].where(source.data[column] != "").ffill().fillna("")
    return replace(source, data=source.data[data[~aside].notna().any(axis=1)])
