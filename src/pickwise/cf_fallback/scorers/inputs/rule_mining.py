"""From events to transactions, and from frequent itemsets to association rules."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable, renumbered
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix

ROUNDING = 1e-9  # so that 7 of 100 reaches 0.07


class RuleBatch(NamedTuple):
    """Rules of one shape, a row each. The sides hold columns of the transactions."""

    left: Array
    right: Array
    together: Array  # how many transactions hold both sides
    confidence: Array
    right_count: Array


def transactions(events: EventTable) -> tuple[list[str], Matrix]:
    """Return the product ids, and a row for each basket, or for each person's events outside baskets."""
    taken = events if events.is_view.all() else events[~events.is_view]  # views count only where they are all
    baskets, rows = renumbered(taken.baskets_or(taken.shoppers.codes))
    ids, columns = taken.products.in_use()
    rated = np.flatnonzero(~np.isnan(taken.ratings) & (taken.baskets.codes < 0))
    ratings, raters = taken.ratings[rated], rows[rated]
    kept = np.ones(len(taken), bool)
    # A rated product counts as taken only above the rater's own mean.
    kept[rated] = ratings > np.bincount(raters, ratings)[raters] / np.bincount(raters)[raters] + ROUNDING
    cells = np.ones(np.count_nonzero(kept), np.int32), (rows[kept], columns[kept])
    matrix = sparse.csr_array(cells, (len(baskets), len(ids)))
    matrix.data[:] = 1
    return ids, matrix[np.diff(matrix.indptr) > 0]


def rules_among(itemsets: Itemsets, confidence: float, longest_right: int | None = None) -> Iterator[RuleBatch]:
    def count(items: Array) -> Array:
        return np.asarray(itemsets.levels[items.shape[1] - 1].counts[itemsets.find(items)])

    for items, counts, _ in itemsets.levels[1:]:
        length = items.shape[1]
        for width in range(1, min(length - 1, longest_right or length) + 1):
            has_rule = np.zeros(len(items), bool)
            for places in combinations(range(length), width):
                left = np.delete(items, places, axis=1)
                confidences = counts / count(left)
                kept = np.flatnonzero(confidences >= confidence * (1 - ROUNDING))
                has_rule[kept] = True
                right = items[kept][:, places]
                sides = itemsets.columns[left[kept]], itemsets.columns[right]
                yield RuleBatch(*sides, counts[kept], confidences[kept], count(right))
            # Moving a product to the right side never raises the confidence.
            items, counts = items[has_rule], counts[has_rule]
            if not len(items):
                break
