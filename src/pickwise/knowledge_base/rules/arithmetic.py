"""Arithmetic that is right to the digits that people write.

In binary floating point, 100 * 1.1 is 110.00000000000001, and a product with exactly 110 would fail that bound. So a
result carries its magnitude: the size of the numbers that went into it, of which its error is a tiny share.
"""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

_DIGITS = 14
_ERROR = 2.0**-48  # of the magnitude: enough for some thirty operations


class Estimate(NamedTuple):
    """A number or an array of them. NaN stands for a missing value or a failed calculation."""

    value: Any
    magnitude: Any

    @classmethod
    def of(cls, number: Any) -> "Estimate":
        value = float(number) if isinstance(number, int | float) else np.asarray(number, float)
        return cls(value, abs(value))

    def rounded(self) -> Any:
        """Return the value without the digits that may be wrong."""
        if isinstance(self.value, float) and self.value.is_integer() and self.magnitude < 10.0**_DIGITS:
            return float(self.value) + 0.0  # as a sum of points is; NumPy would take most of a turn to say so
        with np.errstate(all="ignore"):
            decimals = _DIGITS - 1 - np.floor(np.log10(self.magnitude))
            scale = 10.0**decimals
            is_exact_scale = (decimals >= 0) & (decimals <= 22)
            value = np.where(is_exact_scale, np.rint(self.value * scale) / scale + 0.0, self.value)
        return value if value.ndim else value.item()


def calculate(operator: str, parts: Sequence[Estimate]) -> Estimate:
    if operator == "abs":
        return Estimate(np.abs(parts[0].value), parts[0].magnitude)
    with np.errstate(all="ignore"):
        value, magnitude = reduce(_OPERATIONS[operator], parts)
        if isinstance(value, float):
            return Estimate(value if math.isfinite(value) else math.nan, magnitude)
        is_infinite = np.isinf(value)
        return Estimate(np.where(is_infinite, np.nan, value) if is_infinite.any() else value, magnitude)


def difference(left: Estimate, right: Estimate) -> Any:
    """Return left minus right, and exactly 0 where only rounding sets them apart."""
    with np.errstate(all="ignore"):
        gap = left.value - right.value
        return np.where(np.abs(gap) < _ERROR * (left.magnitude + right.magnitude), 0.0, gap)


def _divide(left: Estimate, right: Estimate) -> Estimate:
    size = np.abs(right.value)
    divisor = np.where(size > _ERROR * right.magnitude, right.value, np.nan)  # 0.1 + 0.2 - 0.3 is a zero too
    return Estimate(left.value / divisor, left.magnitude / size * (right.magnitude / size))


def _pick(left: Estimate, right: Estimate, value: Any) -> Estimate:
    return Estimate(value, np.where(value == left.value, left.magnitude, right.magnitude))


_OPERATIONS = {
    "+": lambda left, right: Estimate(left.value + right.value, left.magnitude + right.magnitude),
    "-": lambda left, right: Estimate(left.value - right.value, left.magnitude + right.magnitude),
    "*": lambda left, right: Estimate(left.value * right.value, left.magnitude * right.magnitude),
    "/": _divide,
    "min": lambda left, right: _pick(left, right, np.minimum(left.value, right.value)),
    "max": lambda left, right: _pick(left, right, np.maximum(left.value, right.value)),
}
