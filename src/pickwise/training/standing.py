"""How each product stands with shoppers at large. The blend weighs these measures into one prior."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.blend import Blend
from pickwise.training.log import Log

_HALF_LIVES = (0.2, 0.05, 0.015)  # as shares of the history's time
_SHRINKAGE = 3.0  # in events: a product with few is taken to be like the rest
_FLOOR = 0.3  # in recent events, so that one stray event makes no trend


def standing(log: Log) -> Array:
    """Measures by products of the space: events, the share of them that were liked, and how they have gone of late."""

    def total(weights: Array | None) -> Array:
        return np.bincount(log.products, weights, log.space.size)

    def lift(weights: Array) -> Array:
        usual = weights.mean()
        prior = _SHRINKAGE * usual + _FLOOR
        logarithms: Array = np.log((total(weights) + prior) / (counts * usual + prior))
        return logarithms

    counts, fresh = total(None), [log.freshness(half_life) for half_life in _HALF_LIVES]
    recent = [total(log.strengths**2 * weights) for weights in fresh]
    measures = [np.log1p(counts), lift(log.strengths == 1), *map(lift, fresh[:2])]
    return np.array([*measures, *(np.sqrt(each / (each.max() or 1)) for each in recent)], np.float32)


def prior_of(blend: Blend, log: Log) -> Array:
    """For each trained product. One without events has 0 in every measure."""
    if not blend.standing:
        return np.zeros(log.size, np.float32)
    prior: Array = np.array(blend.standing, np.float32) @ standing(log)[:, : log.size]
    return prior
