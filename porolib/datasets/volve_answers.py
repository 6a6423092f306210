"""The operator's own answers for Volve: references to compare with, never inputs to a model."""

from typing import NamedTuple

import pandas as pd
from dlisio import lis

from ..errors import InputError
from .download import fetch
from .public import VOLVE


class Operator(NamedTuple):
    """`plugs` has `depth` (driller's), `porosity` and `shift` to log depth, NaN where none was given.

    `phif` is the operator's porosity curve, a fraction, by log depth. Depths are in metres.
    """

    plugs: pd.DataFrame
    phif: pd.Series


def volve_operator(name: str) -> Operator:
    """The operator's core shifts and porosity curve for one of the wellbores of `volve()`."""
    if name not in VOLVE:
        raise InputError(f"Volve has no wellbore {name!r}; choose from {', '.join(VOLVE)}.")
    curves = {}
    with lis.load(str(fetch(f"volve/{VOLVE[name][1]}"))) as files:
        for file, spec in [(part, layout) for part in files for layout in part.data_format_specs()]:
            if {channel.mnemonic.strip() for channel in spec.specs} & {"PORC", "PHIF"}:
                frame = pd.DataFrame(lis.curves(file, spec), dtype=float).rename(columns=str.strip)
                frame = frame.mask(frame == -999.25).set_index("DEPT").rename_axis("depth").sort_index()
                curves.update(dict(frame.items()) if len(frame) else {})
    plugs = pd.DataFrame({"porosity": curves["PORC"], "shift": curves["CSH"]})
    return Operator(plugs.dropna(subset="porosity").reset_index(), curves["PHIF"])
