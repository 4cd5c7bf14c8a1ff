"""What is bought with what. It orders nothing, and serves reasons and `similar`."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.item_item import SHRINKAGE, neighbour_table, pair_sums


def fit_companions(data: Dataset) -> Fitted:
    """Fit the table behind "often bought with": pairs that several shoppers share, more often than by chance."""
    products = data.commonest()
    liked = (data.matrix[:, products] == 1).astype(np.float32)
    totals, pairs = liked.sum(axis=0), pair_sums(liked, liked)

    def cosines(rows: slice) -> Array:
        together, expected = pairs(rows), np.outer(totals[rows], totals)
        is_real = (together >= 2) & (together * liked.shape[0] > 1.2 * expected)
        return np.asarray(is_real * together / (np.sqrt(expected) + SHRINKAGE))

    return neighbour_table(data.size, products, cosines, 40)
