"""Which well a name in a core, tops or shifts table means, and which unit its bare depths are in."""

import re
from collections.abc import Mapping

import numpy as np

from ..errors import InputError
from .names import key, well_key
from .units import METRES
from .well import Well

FILE_WORDS = re.compile(
    r"(?i)(?<![a-z])(cores?|plugs?|rcal?|ccal?|data|analysis|porosity|por|logs?|tops|shifts)(?![a-z])"
)


def match_well(name: str, wells: Mapping[str, Well]) -> str | None:
    """The well whose name, or else whose file's stem or header, is `name`, ignoring case and punctuation."""
    if name in wells:
        return name
    tiers = (
        {own: [own, well.name] for own, well in wells.items()},
        {
            own: [path.stem for path in well.paths] + (well.source.well_names if well.source else [])
            for own, well in wells.items()
        },
        {own: [FILE_WORDS.sub("", path.stem) for path in well.paths] for own, well in wells.items()},
    )
    for simplify in (
        well_key,
        key,
        lambda text: well_key(re.sub(r"(?<!\d)0+(?=\d)", "", text)),
    ):  # Excel makes 42 of 0042
        for tier in tiers if key(name) else ():
            meant = [own for own, names in tier.items() if simplify(name) in map(simplify, names)]
            if len(meant) > 1:
                raise InputError(
                    f"{name} could be any of the wells {', '.join(meant)}. Use one of those names."
                )
            if meant:
                return meant[0]
    return None


def match_file(stem: str, wells: Mapping[str, Well]) -> str | None:
    """The well that a file or sheet is named after, as HW-5_core is after HW-5."""
    return match_well(stem, wells) or match_well(FILE_WORDS.sub("", stem), wells)


def unit_for(well: Well, depths: np.ndarray) -> str:
    """The well's own depth unit. Nobody lists core in tenths of an inch, so then whichever fits."""
    if well.depth_unit in ("m", "ft"):
        return well.depth_unit
    top, base = well.logs.index[[0, -1]]
    inside = {
        unit: ((depths * METRES[unit] >= top) & (depths * METRES[unit] <= base)).sum()
        for unit in ("m", "ft", well.depth_unit)
    }
    return max(inside, key=inside.__getitem__)
