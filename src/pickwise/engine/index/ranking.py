"""The best few of a set, without scoring most of it.

This is branch and bound. No product's key exceeds its word's ceiling, so once `top` products are known, a word whose
ceiling is below the last one's key cannot hold a better product and need not be read.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.index.bits import slots_in_words, slots_of, words_in_use, words_of
from pickwise.engine.index.layout import Layout
from pickwise.engine.index.product_set import ProductSet
from pickwise.engine.index.scores import Score, Static

_SCORE_ALL = 1500  # rows up to which bounds cost more than they save
_FIRST_BATCH, _LARGEST_BATCH = 34, 2048  # parts; the scores of a larger batch would need fresh memory
_SPARSE = 50  # in a set with fewer than one row in so many, most blocks would be searched in vain
_STEPS = 1e9  # scores closer than one step are ties, whatever rounding did to them
NEARNESS_STEPS = 2.0**21  # with the steps above, a key stays an exact float


class Order(NamedTuple):
    """By nearness, then by a flag, then by score, then by row. The first three make one whole number, the key."""

    score: Score
    flag: Score | None = None
    nearness: Score | None = None
    steps: float = _STEPS

    def at(self, slots: Array) -> Array:
        score, flag, nearness, steps = self
        return keys_of(score.at(slots), flag and flag.at(slots), nearness and nearness.at(slots), steps)

    def ceiling(self, words: Array) -> Array:
        score, flag, nearness, steps = self
        return keys_of(score.ceiling(words), flag and flag.ceiling(words), nearness and nearness.ceiling(words), steps)

    def near_enough(self, slots: Array, key: float) -> Array:
        """Return the slots whose nearness does not leave them below a key. The others need no score."""
        if self.nearness is None or len(slots) < _SCORE_ALL:
            return slots
        return slots.compress(self.nearness.at(slots) >= (key // (4 * _STEPS) - 1) / NEARNESS_STEPS)


def keys_of(score: Any, flag: Any, nearness: Any, steps: float = _STEPS) -> Array:
    keys: Array = np.rint(score * steps)
    if flag is not None:
        keys += flag * (2 * _STEPS)
    if nearness is not None:
        keys += np.rint(nearness * NEARNESS_STEPS) * (4 * _STEPS)
    return keys


def best_slots(products: ProductSet, order: Order, top: int) -> Array:
    """Return the best variant of each of the best products, best first."""
    layout = products.layout
    if products.count() * (layout.groups.mean_size if layout.groups else 1) > _SCORE_ALL:
        return _best_by_bounds(layout, _parts(products, order), order, top)
    slots = slots_of(products.bits)
    return slots.take(leaders(layout, slots, order.at(slots), top))


class _Parts(NamedTuple):
    """A set of products in numbered parts, with the best key that each may hold."""

    numbers: Array
    ceilings: Array
    first_rows: Array  # by number
    slots_in: Callable[[Array], Array]


def _parts(products: ProductSet, order: Order) -> _Parts:
    """The parts are the set's words, or the catalog's blocks where it has them and they bound all of the key."""
    score, layout = order.score, products.layout
    is_all_score = order.flag is None and order.nearness is None
    if is_all_score and isinstance(score, Static) and score.blocks and products.count() * _SPARSE > len(layout):
        blocks, ceilings = score.blocks, keys_of(score.weighted(score.blocks.ceilings), None, None, order.steps)
        return _Parts(np.arange(len(ceilings)), ceilings, blocks.first_rows, partial(blocks.members, products))
    words = words_of(products.bits)
    in_use = words_in_use(words)
    return _Parts(in_use, order.ceiling(in_use), layout.first_rows, partial(slots_in_words, words))


def _best_by_bounds(layout: Layout, parts: _Parts, order: Order, top: int) -> Array:
    """Score the most promising parts, and then in ever larger batches those that could still beat the leaders."""
    waiting, ceilings, first_rows, slots_in = parts
    slots, bar, batch = None, 0.0, _FIRST_BATCH + top // 4
    while True:
        is_last = len(waiting) <= 2 * batch
        chosen = slice(None) if is_last else _highest(ceilings, batch)[: 2 * batch]  # there may be many ties
        fresh = slots_in(waiting[chosen])
        slots = fresh if slots is None else np.concatenate((slots, order.near_enough(fresh, bar)))
        keys = order.at(slots)
        slots = slots.take(best := leaders(layout, slots, keys, top))
        if is_last:
            return slots
        ceilings[chosen] = -1
        bar = keys.item(best.item(-1)) if len(slots) == top else 0
        hopeful = (ceilings >= bar).nonzero()[0]
        if len(hopeful) > batch and len(slots) == top:
            # A part that can only tie must hold an earlier row than the last leader's.
            is_early = first_rows[waiting[hopeful]] < layout.rows[slots[-1]]
            hopeful = hopeful[is_early | (ceilings[hopeful] > bar)]
        if not len(hopeful):
            return slots
        waiting, ceilings, batch = waiting.take(hopeful), ceilings.take(hopeful), min(4 * batch, _LARGEST_BATCH)


def leaders(layout: Layout, slots: Array, keys: Array, top: int) -> Array:
    """Return indices into `slots`, best first, keeping one variant per product."""
    if layout.groups is None:
        return _best_first(layout, slots, keys, top)
    wanted = 8 * top
    while True:
        places = _best_first(layout, slots, keys, wanted)
        firsts = np.unique(layout.groups.of_slot[slots[places]], return_index=True)[1]
        if len(firsts) >= top or len(places) == len(slots):
            return places.take(np.sort(firsts)[:top])
        wanted *= 8


def _best_first(layout: Layout, slots: Array, keys: Array, top: int) -> Array:
    if len(slots) <= 150 + top:
        return np.lexsort((layout.rows.take(slots), -keys))[:top]
    ahead = _highest(keys, top)
    best: Array = ahead.take(np.lexsort((layout.rows.take(slots.take(ahead)), -keys.take(ahead)))[:top])
    return best


def _highest(keys: Array, count: int) -> Array:
    """Return the places of the highest keys in ascending order, with all that tie for the last of them."""
    ordered = keys.copy()
    ordered.partition(-count)
    places: Array = (keys >= ordered[-count]).nonzero()[0]
    return places
