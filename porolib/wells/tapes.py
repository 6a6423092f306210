"""DLIS and LIS, through dlisio: one Source for each frame that has rows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from dlisio import common, dlis, lis

from ..errors import InputError
from .limits import check_size
from .names import unused
from .options import Options
from .source import Source


def read_tape(path: Path, is_dlis: bool, options: Options) -> list[Source]:
    """Every frame of every logical file."""
    encodings = common.get_encodings()
    common.set_encodings([options.encoding or "latin1"])
    try:
        with (dlis if is_dlis else lis).load(str(path)) as files:
            frames = _dlis_frames if is_dlis else _lis_frames
            sources = [source for file in files for source in frames(file, path, options) if len(source.data)]
    except InputError:
        raise
    except Exception as error:  # dlisio reports damage with many kinds of exception
        cause = " ".join(str(error).split())[:200]
        raise InputError(
            f"{path.name} is damaged, cut short, or not {'DLIS' if is_dlis else 'LIS'}: {cause}"
        ) from error
    finally:
        common.set_encodings(encodings)
    if not sources:
        raise InputError(f"{path.name} holds no curves.")
    for number, source in enumerate(sources, 1):
        source.part = f"frame {number}" if len(sources) > 1 else ""
    return sources


def _source(
    path: Path, options: Options, items: dict[str, Any], channels: list[tuple[str, str, np.ndarray]]
) -> Source:
    """A frame from its channels' (name, unit, values)."""
    check_size(path.name, rows=len(channels[0][2]), curves=len(channels))
    source = Source(path, "tape", pd.DataFrame(), options)
    source.items = {name: str(value).strip() for name, value in items.items() if value}
    columns: dict[str, np.ndarray] = {}
    for name, unit, values in channels:
        if values.ndim == 1 and values.dtype.kind in "fiu":
            column = unused(name.strip(), columns)
            with np.errstate(invalid="ignore"):
                columns[column], source.units[column] = values.astype(float), (unit or "").strip()
        else:
            source.note(f"{name.strip()} is not one number at each depth and was left out.")
    source.data = pd.DataFrame(columns) if len(columns) > 1 else pd.DataFrame()
    return source


def _dlis_frames(file: Any, path: Path, options: Options) -> Iterator[Source]:
    items = {}
    for origin in file.origins[:1]:
        items = {
            "WELL": origin.well_name,
            "UWI": origin.well_id,
            "FLD": origin.field_name,
            "COMP": origin.company,
        }
    for frame in file.frames:
        rows = frame.curves(strict=False)
        fields = zip(frame.channels, rows.dtype.names[1:], strict=True)  # the first is the frame number
        if channels := [(channel.name, channel.units, rows[name]) for channel, name in fields]:
            yield _source(path, options, items, channels)


def _lis_frames(file: Any, path: Path, options: Options) -> Iterator[Source]:
    names = {"WN": "WELL", "FN": "FLD", "CN": "COMP"}
    items = {
        names[block.mnemonic.strip()]: block.component
        for record in file.wellsite_data()
        for block in record.components()
        if block.mnemonic.strip() in names
    }
    for spec in file.data_format_specs():
        units = {block.mnemonic.strip(): block.units for block in spec.specs}
        units[spec.index_mnem.strip()] = spec.index_units
        for rate in sorted(spec.sample_rates()):
            rows = lis.curves(file, spec, sample_rate=rate, strict=False)
            channels = [
                (name, units.get(name.partition("(")[0].strip(), ""), rows[name]) for name in rows.dtype.names
            ]
            source = _source(path, options, items, channels)
            source.null = spec.absent_value
            yield source
