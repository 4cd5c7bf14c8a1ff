"""From events to transactions, and from frequent itemsets to association rules."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.dataset import numbered, shopper_of
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix
from pickwise.cf_fallback.store.records import Event

ROUNDING = 1e-9  # so that 7 of 100 reaches 0.07


class RuleBatch(NamedTuple):
    """Rules of one shape, a row each. The sides hold columns of the transactions."""

    left: Array
    right: Array
    together: Array  # how many transactions hold both sides
    confidence: Array
    right_count: Array


def transactions(events: Sequence[Event]) -> tuple[list[str], Matrix]:
    """Return the product ids, and a row for each basket, or for each person's events outside baskets."""
    taken = [event for event in events if event.event != "view"] or events  # views count only where they are all
    baskets, rows = numbered([event.basket or (shopper_of(event, at),) for at, event in enumerate(taken)])
    ids, columns = numbered([event.product for event in taken])
    rated = np.array([at for at, event in enumerate(taken) if event.rating is not None and not event.basket], int)
    ratings, raters = np.array([taken[at].rating for at in rated.tolist()], float), rows[rated]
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
