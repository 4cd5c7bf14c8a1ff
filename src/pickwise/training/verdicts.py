"""Whether one order is surely better than another."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from pickwise.models import Model

MIN_SHOPPERS = 30
_RESAMPLES = 4000
_TAIL = 0.025 / 2  # of a 95% interval, corrected for two groups


class Comparison(Model):
    difference: float
    low: float
    high: float


class Verdict(Model):
    verdict: Literal["better", "not better", "too little evidence", "not evaluable"]
    shoppers: int
    ndcg: dict[str, float]  # at 10, for the blend, utility and each scorer
    against_utility: Comparison | None
    against_popularity: Comparison | None
    blend: dict[str, float]


def compared(shoppers: Sequence[str], ours: Sequence[float], theirs: Sequence[float]) -> Comparison:
    """Paired, and resampled by shopper, since one shopper's cases are not independent."""
    numbers = np.unique(shoppers, return_inverse=True)[1]
    differences = np.bincount(numbers, np.subtract(ours, theirs)) / np.bincount(numbers)
    means = np.random.default_rng(0).choice(differences, (_RESAMPLES, len(differences))).mean(axis=1)
    low, high = np.quantile(means, [_TAIL, 1 - _TAIL])
    return Comparison(difference=differences.mean(), low=low, high=high)
