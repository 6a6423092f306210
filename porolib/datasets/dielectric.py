"""Dielectric dispersion of rock: the mixing laws behind the simulated shale play.

A complex relative permittivity is e* = e' - j s / (w e0), with the conductivity s in S/m.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.constants import epsilon_0


def complex_permittivity(permittivity: ArrayLike, conductivity: ArrayLike, hertz: ArrayLike) -> NDArray:
    """Join a relative permittivity and a conductivity (S/m) into e*."""
    return np.asarray(permittivity) - 1j * np.asarray(conductivity) / _admittance(hertz)


def split_permittivity(mixture: NDArray, hertz: ArrayLike) -> tuple[NDArray, NDArray]:
    """The relative permittivity and the conductivity (S/m) that a tool reports for e*."""
    return mixture.real, -mixture.imag * _admittance(hertz)


def _admittance(hertz: ArrayLike) -> NDArray:
    return 2 * np.pi * np.asarray(hertz) * epsilon_0


def brine(ppm: ArrayLike, celsius: ArrayLike) -> tuple[NDArray, NDArray]:
    """Relative permittivity and conductivity (S/m) of NaCl brine.

    Conductivity is the usual fit to the logging charts with Arps' temperature rule, which holds in
    reservoirs, as formulas fitted to sea water do not. Permittivity is that of pure water, lowered by
    the salt. Water's own relaxation, above 15 GHz, is left out.
    """
    ppm, t = np.asarray(ppm, dtype=float), np.asarray(celsius, dtype=float)
    resistivity = (0.0123 + 3647.5 / ppm**0.955) * (23.9 + 21.5) / (t + 21.5)
    pure = 87.74 - 0.40008 * t + 9.398e-4 * t**2 - 1.41e-6 * t**3
    return pure / (1 + 2.4 * ppm / (1e6 - ppm)), 1 / resistivity


def crim(parts: Iterable[tuple[ArrayLike, ArrayLike]]) -> NDArray:
    """The complex refractive index model: sqrt(e*) mixes by volume. `parts` are (volume, e*) pairs."""
    root = sum(np.asarray(volume) * np.sqrt(np.asarray(e, dtype=complex)) for volume, e in parts)
    return np.asarray(root) ** 2


def depolarisation(aspect: ArrayLike) -> NDArray:
    """Depolarising factor across a flattened spheroid whose thickness is `aspect` (< 1) of its width."""
    e = np.sqrt(1 / np.asarray(aspect, dtype=float) ** 2 - 1)
    return (1 + e**2) * (e - np.arctan(e)) / e**3


def maxwell_garnett(host: NDArray, grain: ArrayLike, volume: ArrayLike, aspect: ArrayLike) -> NDArray:
    """e* of randomly oriented platy grains in a host. Charge piles up on their faces at low frequency."""
    across = depolarisation(aspect)
    along = (1 - across) / 2
    contrast, volume = np.asarray(grain) - host, np.asarray(volume)
    # The mean field inside a grain, relative to the field in the host.
    field = (host / (host + across * contrast) + 2 * host / (host + along * contrast)) / 3
    return host + volume * contrast * field / (1 - volume + volume * field)
