"""The best few of a set, without scoring most of it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import Bits, mask_of, rows_in_words, rows_of, words_of
from pickwise.engine.stock import SCORE_ALL, Stock
from pickwise.engine.terms import Static, Term

_SPARSE = 50  # in a set with fewer than one row in so many, most blocks would be searched in vain
_STEPS = 1e9  # scores closer than one step are ties, whatever rounding did to them
_NEARNESS_STEPS = 2.0**21  # with the steps above, a key stays an exact float


class Order:
    """By nearness, then by a flag, then by score: three levels in one number."""

    def __init__(
        self, score: Term, flag: Term | None = None, nearness: Term | None = None, steps: float = _STEPS
    ) -> None:
        self._score, self._steps = score, steps
        self._above = [] if flag is None else [(flag, 1.0, 2 * _STEPS)]
        if nearness is not None:
            self._above.append((nearness, _NEARNESS_STEPS, 4 * _STEPS))

    def at(self, rows: Array) -> Array:
        keys: Array = np.rint(self._score.at(rows) * self._steps)
        for term, steps, size in self._above:
            keys += np.rint(term.at(rows) * steps) * size
        return keys

    def ceiling(self, words: Array) -> Array:
        keys: Array = np.rint(self._score.ceiling(words) * self._steps)
        for term, steps, size in self._above:
            keys += np.rint(term.ceiling(words) * steps) * size
        return keys

    def of_static(self, scores: Array) -> Array | None:
        """The keys for rows of static scores; None if more than those decides."""
        if self._above or not isinstance(self._score, Static):
            return None
        keys: Array = np.rint(self._score.weighted(scores) * self._steps)
        return keys


class _Bounded(NamedTuple):
    """A set in numbered parts, with the best key that each may hold."""

    parts: Array
    ceilings: Array
    first_positions: Array  # by number
    rows_in: Callable[[Array], Array]


def best_rows(stock: Stock, bits: Bits, count: int, order: Order, top: int) -> list[int]:
    """Best first; ties go by the catalog's order. `count` is roughly the size of the set."""
    if not top:
        return []
    if count * (stock.groups.mean_size if stock.groups else 1) <= SCORE_ALL:
        return best_among(stock, rows_of(bits), order, top)
    best: list[int] = _best_by_bounds(stock, _bounded(stock, bits, count, order), order, top).tolist()
    return best


def best_among(stock: Stock, rows: Array, order: Order, top: int) -> list[int]:
    """`rows` ascend."""
    best: list[int] = rows[_leaders(stock, rows, order.at(rows), top)].tolist()
    return best


def _bounded(stock: Stock, bits: Bits, count: int, order: Order) -> _Bounded:
    blocks = stock.blocks if count * _SPARSE > len(stock) else None
    if blocks and (ceilings := order.of_static(blocks.ceilings)) is not None:
        rows_in = partial(_members, mask_of(bits), blocks.rows)
        return _Bounded(np.arange(len(ceilings)), ceilings, blocks.first_positions, rows_in)
    words = words_of(bits)
    live = (words != 0).nonzero()[0]
    return _Bounded(live, order.ceiling(live), stock.first_positions, partial(rows_in_words, words))


def _members(mask: Array, blocks: Array, chosen: Array) -> Array:
    rows = blocks.take(chosen, 0).ravel()
    return rows.compress(mask.take(rows))


def _best_by_bounds(stock: Stock, bounded: _Bounded, order: Order, top: int) -> Array:
    """Scores the most promising parts, and then only those that could still beat the leaders."""
    waiting, ceilings, first_positions, rows_in = bounded
    lateness = 0.5 / len(stock)  # for each position: in all, below any step of a key
    rows, batch = waiting[:0], top + 26
    while len(waiting) > 2 * batch:
        chosen = (first_positions.take(waiting) * lateness - ceilings).argpartition(batch)[:batch]
        found = rows_in(waiting[chosen])
        rows = np.concatenate((rows, found)) if len(rows) else found
        keys = order.at(rows)
        leaders = _leaders(stock, rows, keys, top)
        rows, ceilings[chosen] = rows[leaders], -1
        bar = keys.item(leaders.item(-1)) if len(rows) == top else 0
        hopeful = (ceilings >= bar).nonzero()[0]
        if len(hopeful) > batch and len(rows) == top:
            # Keys are whole, so a part that can only tie must hold an earlier product than the last leader.
            is_early = first_positions[waiting[hopeful]] < stock.positions[rows[-1]]
            hopeful = hopeful[is_early | (ceilings[hopeful] > bar)]
        if not len(hopeful):
            return rows
        waiting, ceilings, batch = waiting[hopeful], ceilings[hopeful], batch * 4
    rows = np.concatenate((rows, rows_in(waiting)))
    return rows[_leaders(stock, rows, order.at(rows), top)]


def _leaders(stock: Stock, rows: Array, keys: Array, top: int) -> Array:
    """Places among `rows`: the best variant of each of the best products."""
    if stock.groups is None:
        return _best_places(stock, rows, keys, top)
    wanted = 8 * top
    while True:
        places = _best_places(stock, rows, keys, wanted)
        firsts = np.unique(stock.groups.of_row[rows[places]], return_index=True)[1]
        if len(firsts) >= top or len(places) == len(rows):
            return places.take(np.sort(firsts)[:top])
        wanted *= 8


def _best_places(stock: Stock, rows: Array, keys: Array, top: int) -> Array:
    order: Array
    if len(rows) <= 150 + top:
        order = (-keys).argsort(kind="stable") if stock.is_in_order else np.lexsort((stock.positions[rows], -keys))
        return order[:top]
    ordered = keys.copy()
    ordered.partition(-top)
    ahead = (keys >= ordered[-top]).nonzero()[0]
    best: Array = ahead.take(np.lexsort((stock.positions[rows[ahead]], -keys[ahead]))[:top])
    return best
