"""Which wells and rows are fit to learn from."""

import numpy as np
import pandas as pd

from ..errors import InputError
from ..wells.well import Well
from .reading import frame_of, unit_clash
from .scales import CurveScale
from .synthesiser import FEWEST_ROWS


def wells_with(wells: dict[str, Well], targets: list[str]) -> tuple[dict[str, Well], list[str]]:
    """The wells that have some target, and a note for each that has none."""
    meant: dict[tuple[str | None, ...], str] = {}
    for name in targets:
        columns = tuple(well.find(name) for well in wells.values())
        if not any(columns):
            curves = dict.fromkeys(
                well.original_names.get(c, c) for well in wells.values() for c in well.logs
            )
            raise InputError(f"No training file has a curve {name}. They have: {', '.join(curves)}.")
        if meant.setdefault(columns, name) != name:
            raise InputError(f"--targets {meant[columns]} and {name} are one curve. Name it once.")
        if units := unit_clash(wells.values(), name):
            raise InputError(f"The training files give {name} in both {units}. Convert it to one unit first.")
    kept = {name: well for name, well in wells.items() if frame_of(well, [], targets).notna().any(axis=None)}
    if not kept:
        raise InputError(f"The training files hold no usable reading of {' or '.join(targets)}.")
    return kept, [f"{name} has none of the targets and was not used." for name in wells if name not in kept]


def training_frames(
    wells: dict[str, Well], features: list[str], targets: list[str]
) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """Each distinct well's inputs and targets, without gross outliers among the targets; and notes."""
    frames, notes = dict[str, pd.DataFrame](), []
    for name, well in wells.items():
        frame = frame_of(well, features, targets)
        # A copy would be scored against itself when one of the two is held out.
        copies = (other for other, seen in frames.items() if np.array_equal(seen, frame, equal_nan=True))
        if original := next(copies, None):
            notes.append(f"{name} repeats {original} and was not used.")
            continue
        frames[name] = frame
        frame.loc[frame[features].isna().all(axis=1), targets] = np.nan
    for target in targets:
        readings = np.concatenate([frame[target].dropna() for frame in frames.values()])
        if len(readings) < FEWEST_ROWS:
            raise InputError(
                f"Only {len(readings)} training rows have both {target} and one of {', '.join(features)}. "
                f"At least {FEWEST_ROWS} are needed, and thousands are usual."
            )
        scale = CurveScale.of(readings)
        if scale.low == scale.high:
            raise InputError(f"{target} is constant in the training files, so there is nothing to learn.")
        for frame in frames.values():
            frame[target] = frame[target].where(np.isfinite(scale.held(frame[target].to_numpy())))
        logged = sum(wells[name].logs[c].count() for name in frames if (c := wells[name].find(target)))
        if lost := logged - sum(frame[target].count() for frame in frames.values()):
            notes.append(
                f"{lost:,} of {logged:,} training readings of {target} were left out: impossible, gross "
                "outliers, or with no input beside them."
            )
    return frames, notes
