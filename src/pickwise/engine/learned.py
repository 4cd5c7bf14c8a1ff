"""Ordering a set by scores that are handed in. They can only reorder it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.index import Index, Order, ProductSet, Score

_SCORE_ALL = 20_000  # matches up to which every one is scored
_TIE_BREAK = 1e-6  # products of which history says nothing keep their order by utility


class Learned(NamedTuple):
    score: Callable[[Array], Array]  # of some rows
    recall: Callable[[], Array]  # the rows that score best in the whole catalog
    owned: Array


def best_learned(
    index: Index, products: ProductSet, learned: Learned, utility: Score, nearness: Score | None, top: int
) -> list[int]:
    """Order by nearness to what was dropped, then not owned, then the learned score."""
    if products.count() <= _SCORE_ALL:
        rows = products.rows()
    else:
        recalled = learned.recall()
        leading = index.best(products, Order(utility, nearness=nearness), top + len(learned.owned))
        rows = np.union1d(recalled[products.holds(recalled)], leading)
    scores = learned.score(rows) * (1 - _TIE_BREAK) + index.scores_of(utility, rows) * _TIE_BREAK
    return index.best_among(rows, scores, products.without(learned.owned).holds(rows), nearness, top)
