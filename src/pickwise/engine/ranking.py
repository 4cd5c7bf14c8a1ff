"""The best few of a set, without scoring most of it."""

from functools import reduce

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import Bits, rows_in_words, rows_of, words_of
from pickwise.engine.stock import Stock
from pickwise.engine.terms import Term

_SCORE_ALL = 1500  # matches up to which bounds cost more than they save
_STEPS = 1e9  # scores closer than one step are ties, whatever rounding did to them
_NEARNESS_STEPS = 2.0**21  # with the steps above, a key stays an exact float


class Order:
    """By nearness, then by a flag, then by score: three levels in one number."""

    def __init__(
        self, score: Term, flag: Term | None = None, nearness: Term | None = None, steps: float = _STEPS
    ) -> None:
        self._levels = [(score, steps, 1.0)]
        if flag is not None:
            self._levels.append((flag, 1.0, 2 * _STEPS))
        if nearness is not None:
            self._levels.append((nearness, _NEARNESS_STEPS, 4 * _STEPS))

    def at(self, rows: Array) -> Array:
        return reduce(np.add, [np.rint(term.at(rows) * steps) * size for term, steps, size in self._levels])

    def ceiling(self) -> Array | float:
        return reduce(np.add, [np.rint(term.ceiling() * steps) * size for term, steps, size in self._levels])


def best_rows(stock: Stock, bits: Bits, count: int, order: Order, top: int) -> Array:
    """Best first; ties go by the catalog's order. `count` is roughly the size of the set."""
    if count <= _SCORE_ALL or not top:
        rows = rows_of(bits) if top else np.empty(0, int)
        return _leaders(stock, rows, order.at(rows), top)[0]
    words = words_of(bits)
    waiting = (words != 0).nonzero()[0]
    ceiling = order.ceiling()
    ceilings = ceiling.take(waiting) if isinstance(ceiling, np.ndarray) else np.full(len(waiting), ceiling)
    rows, keys, batch = waiting[:0], ceilings[:0], top + 14
    while len(waiting):
        firsts = stock.first_positions.take(waiting)
        chosen = np.arange(len(waiting))
        if len(waiting) > 2 * batch:
            chosen = (firsts * (0.5 / len(stock)) - ceilings).argpartition(batch)[:batch]
        found = rows_in_words(words, waiting.take(chosen))
        rows, keys = _leaders(stock, np.concatenate((rows, found)), np.concatenate((keys, order.at(found))), top)
        if len(chosen) == len(waiting):
            break
        ceilings[chosen] = -1
        # Keys are whole, so a word that can only tie must hold an earlier product than the last leader.
        bar = keys[-1] + (firsts > stock.positions[rows[-1]]) if len(rows) == top else 0
        hopeful = (ceilings >= bar).nonzero()[0]
        waiting, ceilings, batch = waiting.take(hopeful), ceilings.take(hopeful), batch * 4
    return rows


def _leaders(stock: Stock, rows: Array, keys: Array, top: int) -> tuple[Array, Array]:
    if len(rows) > 4 * top + 32:
        ahead = (keys >= np.partition(keys, -top)[-top]).nonzero()[0]
        rows, keys = rows.take(ahead), keys.take(ahead)
    chosen = np.lexsort((stock.positions.take(rows), -keys))[:top]
    return rows.take(chosen), keys.take(chosen)
