"""Ordering a set by scores that are handed in. They can only reorder it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import Bits, flags_at, rows_of
from pickwise.engine.ranking import Order, best_among, best_rows
from pickwise.engine.stock import Stock
from pickwise.engine.terms import Given, Term

_SCORE_ALL = 20_000  # matches up to which every one is scored
_TIE_BREAK = 1e-6  # products of which history says nothing keep their order by utility


class Learned(NamedTuple):
    """In terms of places in the catalog as it was read."""

    score: Callable[[Array], Array]
    recall: Callable[[], Array]
    owned: Array


def best_learned(
    stock: Stock, bits: Bits, count: int, learned: Learned, utility: Term, nearness: Term | None, top: int
) -> list[int]:
    """By nearness to what was dropped, then not owned, then the learned score."""
    rows_at = stock.catalog.rows_by_position
    if count <= _SCORE_ALL:
        rows = rows_of(bits)
    else:
        recalled = rows_at.take(learned.recall())
        leading = best_rows(stock, bits, count, Order(utility, nearness=nearness), top + len(learned.owned))
        rows = np.union1d(recalled[flags_at(bits, recalled) > 0], leading)
    scores = learned.score(stock.positions.take(rows)) * (1 - _TIE_BREAK) + utility.at(rows) * _TIE_BREAK
    is_new = None
    if len(learned.owned):
        is_new = Given(flags_at(stock.apart_from(bits, rows_at.take(learned.owned).tolist()), rows))
    return best_among(stock, rows, Order(Given(scores), is_new, nearness), top)
