"""The best few of a set, without scoring most of it."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import Bits, rows_in_words, rows_of, words_of
from pickwise.engine.stock import SCORE_ALL, Stock
from pickwise.engine.terms import Term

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


def best_rows(stock: Stock, bits: Bits, count: int, order: Order, top: int) -> list[int]:
    """Best first; ties go by the catalog's order. `count` is roughly the size of the set."""
    if not top:
        return []
    if count * (stock.groups.mean_size if stock.groups else 1) <= SCORE_ALL:
        return best_among(stock, rows_of(bits), order, top)
    best: list[int] = _best_by_bounds(stock, words_of(bits), order, top).tolist()
    return best


def best_among(stock: Stock, rows: Array, order: Order, top: int) -> list[int]:
    """`rows` ascend."""
    best: list[int] = rows[_leaders(stock, rows, order.at(rows), top)].tolist()
    return best


def _best_by_bounds(stock: Stock, words: Array, order: Order, top: int) -> Array:
    """Scores the most promising words, and then only those that could still beat the leaders."""
    waiting = (words != 0).nonzero()[0]
    ceilings = order.ceiling(waiting)
    rows, batch = waiting[:0], top + 26
    while len(waiting) > 2 * batch:
        chosen = (stock.lateness[waiting] - ceilings).argpartition(batch)[:batch]
        found = rows_in_words(words, waiting[chosen])
        rows = np.concatenate((rows, found)) if len(rows) else found
        keys = order.at(rows)
        leaders = _leaders(stock, rows, keys, top)
        rows, ceilings[chosen] = rows[leaders], -1
        bar = keys.item(leaders.item(-1)) if len(rows) == top else 0
        hopeful = (ceilings >= bar).nonzero()[0]
        if len(hopeful) > batch and len(rows) == top:
            # Keys are whole, so a word that can only tie must hold an earlier product than the last leader.
            is_early = stock.first_positions[waiting[hopeful]] < stock.positions[rows[-1]]
            hopeful = hopeful[is_early | (ceilings[hopeful] > bar)]
        if not len(hopeful):
            return rows
        waiting, ceilings, batch = waiting[hopeful], ceilings[hopeful], batch * 4
    rows = np.concatenate((rows, rows_in_words(words, waiting)))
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
