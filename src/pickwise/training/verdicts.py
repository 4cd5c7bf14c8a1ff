"""Whether one order is surely better than another."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from pydantic import Field

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Group
from pickwise.models import Model
from pickwise.training.ratings import RatingError

MIN_SHOPPERS = 30
_RESAMPLES = 4000
_TAIL = 0.025 / 2  # of a 95% interval, corrected for two groups


class Comparison(Model):
    difference: float
    low: float
    high: float


class Verdict(Model):
    verdict: Literal["better", "not better", "too little evidence", "not evaluable"]
    shoppers: int = 0
    ndcg: dict[str, float] = Field(default={}, description="At 10, for the blend, utility and each scorer.")
    against_utility: Comparison | None = None
    against_popularity: Comparison | None = None
    blend: dict[str, float]
    served_by: Literal["utility", "history"] = "utility"  # from now on, given the hand-off's settings


class Training(Model):
    events: int
    conversations: int
    split: Literal["by time", "by shopper"]
    groups: dict[Group, Verdict]
    settings: dict[str, dict[str, Any]]  # each scorer's, as tuned
    notes: list[str]
    ratings: RatingError | None = None  # None without enough ratings to test on


def compared(shoppers: Sequence[str], ours: Array, theirs: Array) -> Comparison:
    """Paired, and resampled by shopper, since one shopper's cases are not independent."""
    numbers = np.unique(shoppers, return_inverse=True)[1]
    differences = np.bincount(numbers, np.subtract(ours, theirs)) / np.bincount(numbers)
    means = np.random.default_rng(0).choice(differences, (_RESAMPLES, len(differences))).mean(axis=1)
    low, high = np.quantile(means, [_TAIL, 1 - _TAIL])
    return Comparison(difference=differences.mean(), low=low, high=high)
