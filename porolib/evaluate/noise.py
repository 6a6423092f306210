"""What noise in the inputs or the targets does to a synthesis."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from ..models.stacked import reseeded
from ..parallel import run_jobs
from .importance import Rows, against_baseline, nrmse_by_log

DISTRIBUTIONS: dict[str, Callable[[], Any]] = {
    "gaussian": stats.norm,
    "uniform": stats.uniform,
    "exponential": stats.expon,
    "rayleigh": stats.rayleigh,
}
COLOURS = {"brown": -2, "pink": -1, "white": 0, "blue": 1, "violet": 2}  # power goes as frequency ** this


@dataclass(frozen=True)
class Noise:
    """Noise on some logs: each reading is multiplied by 1 + level x n, with n of mean 0 and variance 1.

    A colour runs along depth (brown noise drifts, violet noise jitters), unless `frequencies` gives each
    log's measuring frequency. Then it runs across the logs: brown noise falls mostly on the low
    frequencies, violet on the high, and the mean power stays the same. Colouring along depth sums many
    draws, so it makes any distribution more nearly Gaussian.
    """

    logs: Sequence[str]
    level: float = 0.2
    distribution: str = "gaussian"
    colour: str = "white"
    frequencies: Sequence[float] | None = None

    def __post_init__(self) -> None:
        for value, known in ((self.distribution, DISTRIBUTIONS), (self.colour, COLOURS)):
            if value not in known:
                raise ValueError(f"{value!r} is not one of {', '.join(known)}")

    def sample(self, n: int, seed: int | Sequence[int] = 0) -> NDArray:
        """Relative errors for `n` evenly spaced depths, one column a log."""
        law, exponent = DISTRIBUTIONS[self.distribution](), COLOURS[self.colour]
        draws = (law.rvs((n, len(self.logs)), np.random.default_rng(seed)) - law.mean()) / law.std()
        if self.frequencies is not None:
            power = np.asarray(self.frequencies, dtype=float) ** exponent
            draws *= np.sqrt(power / power.mean())
        elif exponent:
            gain = np.r_[0, np.fft.rfftfreq(n)[1:] ** (exponent / 2)]
            draws = np.fft.irfft(np.fft.rfft(draws, axis=0) * gain[:, None], n, axis=0)
            draws /= draws.std(axis=0)
        return self.level * draws

    def add_to(self, frame: pd.DataFrame, seed: int | Sequence[int] = 0) -> pd.DataFrame:
        """A copy of `frame` with noise on those of the logs that it has. No reading changes its sign."""
        factors = np.maximum(1 + self.sample(len(frame), seed), 0.05).T
        noisy = {
            log: frame[log] * factor for log, factor in zip(self.logs, factors, strict=True) if log in frame
        }
        return frame.assign(**noisy)


def noise_study(
    model: Any,
    train: Rows,
    test: Rows,
    cases: Mapping[str, Noise],
    seeds: Sequence[int] = (0, 1, 2),
    in_training: bool = True,
) -> pd.DataFrame:
    """Score a model under each named case of noise, always against the clean test targets.

    `train` and `test` are (inputs, targets) in depth order. Noisy inputs are noisy in both; with
    `in_training=False` the model learns from clean logs and meets the noise only in the test rows.
    Returns `case, seed, nrmse, change`, with NRMSE averaged over the targets and its change in percent.
    """
    unknown = {log for case in cases.values() for log in case.logs} - {*train[0], *train[1]}
    if unknown:
        raise ValueError(f"no such logs: {', '.join(sorted(unknown))}")
    noises = [Noise([]), *cases.values()]
    # One training serves every case that leaves the training rows clean.
    plans = [(noise, [noise]) for noise in noises] if in_training else [(noises[0], noises)]
    jobs = [(*plan, seed) for plan in plans for seed in seeds]
    errors = np.array(run_jobs(partial(_noisy, model, train, test), jobs, "Adding noise"))
    return against_baseline(list(cases), seeds, list(errors if in_training else errors.T))


def _noisy(model: Any, train: Rows, test: Rows, job: tuple[Noise, list[Noise], int]) -> list[float]:
    learnt, met, seed = job
    fitted = reseeded(model, seed).fit(*(learnt.add_to(frame, [seed, 0]) for frame in train))
    return [nrmse_by_log(test[1], fitted.predict(noise.add_to(test[0], [seed, 1]))).mean() for noise in met]
