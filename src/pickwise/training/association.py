"""Association rules: who took these products also took those."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.store.records import Event
from pickwise.errors import InputError
from pickwise.training.itemsets import Itemsets
from pickwise.training.log import shopper_of

MAX_RULES = 1_000_000
_ROUNDING = 1e-9  # so that 7 of 100 reaches 0.07


class Rule(NamedTuple):
    left: list[str]  # product ids
    right: list[str]
    support: float  # the share of transactions that hold both sides
    confidence: float  # the share of those with the left side that hold the right
    lift: float  # the confidence over the right side's own support

    def as_json(self) -> dict[str, Any]:
        return dict(zip(("if", "then", *self._fields[2:]), self, strict=True))


class Batch(NamedTuple):
    """Rules of one shape, a row each. The sides hold columns of the transactions."""

    left: Array
    right: Array
    together: Array
    confidence: Array
    right_count: Array


def find_rules(events: Sequence[Event], support: float, confidence: float) -> list[Rule]:
    """Every rule that reaches both shares. The strongest come first: by confidence, support and then brevity."""
    if not 0 < support <= 1:
        raise InputError(f"The support is a share of the transactions, above 0 and at most 1, not {support}.")
    if not 0 <= confidence <= 1:
        raise InputError(f"The confidence is a share, from 0 to 1, not {confidence}.")
    products, matrix = transactions(events)
    ids, size = np.array(products, object), matrix.shape[0]
    itemsets = Itemsets(matrix, max(1, math.ceil(support * size - _ROUNDING)))
    batches, count = [], 0
    for batch in rules_among(itemsets, confidence):
        batches.append(batch)
        if (count := count + len(batch.left)) > MAX_RULES:
            raise InputError(f"That passes the limit of {MAX_RULES:,} rules. Raise the support or the confidence.")
    rules: list[Rule] = []
    for left, right, together, sure, right_count in batches:
        columns = np.sort(ids[left]), np.sort(ids[right]), together / size, sure, sure * size / right_count
        rules += map(Rule, *(column.tolist() for column in columns))
    for field in ("support", "confidence"):
        rules.sort(key=attrgetter(field), reverse=True)
    return rules


def transactions(events: Sequence[Event]) -> tuple[list[str], Matrix]:
    """The products, and a row for each basket, or for each person's events outside baskets."""
    taken = [event for event in events if event.event != "view"] or events  # views count only where they are all
    row_of: dict[Hashable, int] = {}
    column_of: dict[str, int] = {}
    keys = (event.basket or (shopper_of(event, at),) for at, event in enumerate(taken))
    rows = np.array([row_of.setdefault(key, len(row_of)) for key in keys], np.int32)
    columns = np.array([column_of.setdefault(event.product, len(column_of)) for event in taken], np.int32)
    rated = np.array([at for at, event in enumerate(taken) if event.rating is not None and not event.basket], int)
    ratings, raters = np.array([taken[at].rating for at in rated.tolist()], float), rows[rated]
    kept = np.ones(len(taken), bool)
    kept[rated] = ratings > np.bincount(raters, ratings)[raters] / np.bincount(raters)[raters] + _ROUNDING
    cells = np.ones(np.count_nonzero(kept), np.int32), (rows[kept], columns[kept])
    matrix = sparse.csr_array(cells, (len(row_of), len(column_of)))
    matrix.data[:] = 1
    return list(column_of), matrix[np.diff(matrix.indptr) > 0]


def rules_among(itemsets: Itemsets, confidence: float, longest_right: int | None = None) -> Iterator[Batch]:
    def count(items: Array) -> Array:
        counts: Array = itemsets.levels[items.shape[1] - 1].counts[itemsets.find(items)]
        return counts

    for items, counts, _ in itemsets.levels[1:]:
        length = items.shape[1]
        for width in range(1, min(length - 1, longest_right or length) + 1):
            is_fruitful = np.zeros(len(items), bool)
            for places in combinations(range(length), width):
                left = np.delete(items, places, axis=1)
                sure = counts / count(left)
                kept = np.flatnonzero(sure >= confidence * (1 - _ROUNDING))
                is_fruitful[kept] = True
                right = items[kept][:, places]
                yield Batch(
                    itemsets.columns[left[kept]], itemsets.columns[right], counts[kept], sure[kept], count(right)
                )
            # Moving a product to the right side never raises the confidence.
            items, counts = items[is_fruitful], counts[is_fruitful]
            if not len(items):
                break
