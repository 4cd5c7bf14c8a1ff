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
    # Where only the score and ownership decide, a few more than `top` are all that can lead.
    enough = top + len(learned.owned) if top and nearness is None and stock.groups is None else None
    if count <= _SCORE_ALL:
        rows = rows_of(bits)
    else:
        recalled = rows_at.take(learned.recall())
        rows = recalled[flags_at(bits, recalled) > 0]
    scores = learned.score(stock.positions.take(rows))
    if (
        enough
        and len(rows) > enough
        and (bar := np.partition(scores, -enough)[-enough] - 2 * _TIE_BREAK) > scores.min()
    ):
        kept = (scores >= bar).nonzero()[0]
        kept = kept[rows[kept].argsort()]
        rows, scores = rows[kept], scores[kept]
    elif count > _SCORE_ALL:
        leading = best_rows(stock, bits, count, Order(utility, nearness=nearness), top + len(learned.owned))
        rows = np.union1d(rows, leading)
        scores = learned.score(stock.positions.take(rows))
    is_new = None
    if len(learned.owned):
        is_new = Given(flags_at(stock.apart_from(bits, rows_at.take(learned.owned).tolist()), rows))
    scores = scores * (1 - _TIE_BREAK) + utility.at(rows) * _TIE_BREAK
    return best_among(stock, rows, Order(Given(scores), is_new, nearness), top)
