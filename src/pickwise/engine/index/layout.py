"""The order in which the catalog's rows lie in the slots.

Products with like scores are put side by side. The best score in each word of 64 slots then says much about all of
them, and ranking can pass over most words unread.
"""

from functools import cache

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.table import in_runs
from pickwise.engine.index.bits import WORD, by_word
from pickwise.engine.index.groups import Groups
from pickwise.engine.index.static_scores import StaticScores

_KEY_BITS = 16  # NumPy sorts keys this short in linear time


class Layout:
    def __init__(self, size: int, scores: list[StaticScores], groups: Array | None) -> None:
        """`scores` each run from 0 to 1. `groups` numbers each row's product, where rows are variants."""
        keys = np.empty(size, np.uint16)

        def find_keys(run: slice) -> None:
            keys[run] = morton_keys([each.at(run) for each in scores[:_KEY_BITS]], len(keys[run]))

        in_runs(find_keys, size)
        self.groups = None if groups is None or groups.max() + 1 == size else Groups(groups, keys)
        self.slots = np.empty(size, np.int32)  # by row
        # By slot. An empty slot repeats the row before it, so that it changes no word's lowest or highest value.
        self.rows: Array
        if self.groups:
            self.is_filled = self.groups.rows >= 0
            filled = self.is_filled.nonzero()[0]
            order = self.groups.rows.take(filled)
            self.slots[order] = filled
            self.rows = order.astype(np.int32).take(self.is_filled.cumsum() - 1)
        else:
            order = np.argsort(keys, kind="stable")
            self.slots[order] = np.arange(size, dtype=np.int32)
            self.rows = np.pad(order.astype(np.int32), (0, -size % WORD), "edge")
            self.is_filled = np.pad(np.ones(size, bool), (0, -size % WORD))
        self.first_rows = by_word(np.minimum, self.rows)

    def rows_at(self, slots: Array) -> Array:
        rows: Array = self.rows.take(slots)
        return rows

    def __len__(self) -> int:
        return len(self.rows)


def morton_keys(scores: list[Array], size: int) -> Array:
    """Interleave the leading bits of the scores, so that rows with close keys are close in every score."""
    keys = np.zeros(size, np.uint16)
    scores = scores[:_KEY_BITS]
    for at, score in enumerate(scores):
        keys |= _spread(at, len(scores)).take((score * 255).astype(np.uint8))
    return keys


@cache
def _spread(at: int, scores: int) -> Array:
    """Return, for each of 256 levels of one score, its bits in their places among those of the other scores."""
    places, levels = range(_KEY_BITS - 1 - at, -1, -scores)[:8], np.arange(256)
    return np.asarray(sum(((levels >> (7 - bit)) & 1) << place for bit, place in enumerate(places)), np.uint16)
