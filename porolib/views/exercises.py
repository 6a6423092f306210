"""Instant feedback on an exercise, without showing its answer."""

import base64
import json
import zlib
from collections.abc import Callable, Set
from typing import Any

import numpy as np

from .display import block

_FOOT = 0.3048

# Each slip: what undoes it, and what to tell the student.
_SLIPS: list[tuple[Callable[[np.ndarray], np.ndarray], str]] = [
    (lambda a: a / 100, "It is 100 times too large: a percentage (p.u.) where a fraction is wanted?"),
    (lambda a: a * 100, "It is 100 times too small: a fraction where a percentage (p.u.) is wanted?"),
    (lambda a: -a, "The sign is wrong: check the order of a subtraction."),
    (np.sqrt, "It is the square of what is wanted: a missing square root?"),
    (lambda a: a**2, "It is the square root of what is wanted: one root too many?"),
    (lambda a: 1 - a, "It is one minus what is wanted: the rest of the whole?"),
    (lambda a: 1 / a, "It is the reciprocal of what is wanted: a ratio upside down?"),
    (lambda a: a * _FOOT, "It is off by the ratio of metres to feet: check the unit."),
    (lambda a: a / _FOOT, "It is off by the ratio of feet to metres: check the unit."),
    (lambda a: a / 1000, "It is 1,000 times too large: check the unit."),
    (np.flip, "The values are right, but in the reverse order."),
]


def _as_array(value: Any) -> np.ndarray:
    """Numbers as floats and words in lower case, so that only the substance of an answer counts."""
    array = np.asarray(list(value) if isinstance(value, Set) else value)
    try:
        return array.astype(float).squeeze()
    except (TypeError, ValueError):
        return np.char.lower(np.char.strip(array.astype(str))).squeeze()


def seal(value: Any, tolerance: float = 1e-9) -> str:
    """The key that lets `check` accept `value`: a number, a word, or a list or set of either.

    `tolerance` is absolute. A key cannot be read by eye, but it is no secret from a determined student.
    """
    unordered = [True] if isinstance(value, Set) else []
    array = np.sort(_as_array(value), axis=None) if unordered else _as_array(value)
    packed = json.dumps([array.squeeze().tolist(), tolerance, *unordered]).encode()
    return base64.urlsafe_b64encode(zlib.compress(packed, 9)).decode()


def _fault(answer: Any, key: str) -> str | None:
    """What is wrong with the answer: None if nothing, and "" if it is none of the usual slips."""
    value, tolerance, *unordered = json.loads(zlib.decompress(base64.urlsafe_b64decode(key)))
    wanted = np.asarray(value)
    try:
        given = _as_array(answer)
    except (TypeError, ValueError):
        return "Give a number, a word, or a list of them."
    if unordered or isinstance(answer, Set):
        given, wanted = np.sort(given, axis=None), np.sort(wanted, axis=None)
    words = wanted.dtype.kind == "U"
    if words != (given.dtype.kind == "U"):
        return "The answer is in words." if words else "The answer is in numbers."
    if given.size != wanted.size:
        return f"The answer has {wanted.size} value{'s' * (wanted.size != 1)}, and yours has {given.size}."
    if given.shape != wanted.shape:
        return f"The answer has the shape {wanted.shape}, and yours has {given.shape}."
    if words:
        return None if np.array_equal(given, wanted) else ""

    def near(candidate: np.ndarray, slack: float = 1) -> bool:
        return bool(np.allclose(candidate, wanted, rtol=0, atol=slack * tolerance, equal_nan=True))

    if near(given):
        return None
    if np.isnan(given).any() and not np.isnan(wanted).any():
        return "It holds NaN: a missing reading has got into the calculation."
    with np.errstate(all="ignore"):
        slip = next((advice for undo, advice in _SLIPS if near(undo(given))), "")
    return slip or ("It is close: check your rounding and the details." if near(given, 3) else "")


def check(answer: Any, key: str, hint: str = "") -> None:
    """Say whether `answer` is the one sealed in `key`, and name the slip if it is a common one."""
    if answer is ... or answer is None:
        block("pl-check pl-open", "Not answered yet: replace the `...` and run the cell.")
    elif (fault := _fault(answer, key)) is None:
        block("pl-check pl-right", "**✓ Correct.**")
    else:
        advice = " ".join(filter(None, ["**✗ Not yet.**", fault, hint and f"*Hint:* {hint}"]))
        block("pl-check pl-wrong", advice)
