"""How each product fares with shoppers at large. The blend weighs these features into one prior."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset

_HALF_LIVES = (0.2, 0.05, 0.015)  # as shares of the history's time
_SHRINKAGE = 3.0  # in events: a product with few is taken to be like the rest
_FLOOR = 0.3  # in recent events, so that one stray event makes no trend


def prior_features(data: Dataset) -> Array:
    """Return a row for each feature: a product's events, the share that were liked, and its recent trend."""

    def total(weights: Array | None) -> Array:
        return np.bincount(data.products, weights, data.index.size)

    def lift(weights: Array) -> Array:
        usual = weights.mean()
        prior = _SHRINKAGE * usual + _FLOOR
        return np.asarray(np.log((total(weights) + prior) / (counts * usual + prior)))

    counts, fresh = total(None), [data.freshness(half_life) for half_life in _HALF_LIVES]
    recent = [total(data.strengths**2 * weights) for weights in fresh]
    measures = [np.log1p(counts), lift(data.strengths == 1), *map(lift, fresh[:2])]
    return np.array([*measures, *(np.sqrt(each / (each.max() or 1)) for each in recent)], np.float32)
