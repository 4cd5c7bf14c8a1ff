"""What `train` reports."""

from typing import Any, Literal

from pydantic import Field

from pickwise.cf_fallback.serving import Group
from pickwise.models import Model

MIN_SHOPPERS = 30  # for a verdict


class Comparison(Model):
    """The blend's lead in nDCG over another order, with its confidence interval."""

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


class RatingError(Model):
    """The error on each person's latest ratings, which neither fitting nor tuning saw."""

    ratings: int
    rmse: float
    rmse_of_mean: float


class Training(Model):
    events: int
    conversations: int
    split: Literal["by time", "by shopper"]
    groups: dict[Group, Verdict]
    settings: dict[str, dict[str, Any]]  # each scorer's, as tuned
    notes: list[str]
    ratings: RatingError | None = None  # None without enough ratings to test on
