"""The order in which the catalog's rows lie in the slots.

Products with like scores are put side by side. The best score in each word of 64 slots then says much about all of
them, and ranking can pass over most words unread.
"""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.index.bits import WORD
from pickwise.engine.index.groups import Groups

_KEY_BITS = 16  # NumPy sorts keys this short in linear time


class Layout:
    def __init__(self, size: int, scores: list[Array], groups: Array | None) -> None:
        """`scores` each run from 0 to 1 by row. `groups` numbers each row's product, where rows are variants."""
        keys = morton_keys(scores, size)
        self.groups = None if groups is None or groups.max() + 1 == size else Groups(groups, keys)
        if self.groups:
            rows = self.groups.rows
        else:
            rows = np.append(np.argsort(keys, kind="stable"), np.full(-size % WORD, -1))
        self.is_filled = rows >= 0
        filled = self.is_filled.nonzero()[0]
        self.slots = np.empty(size, np.int32)  # by row
        self.slots[rows[filled]] = filled
        # By slot. An empty slot repeats the row before it, so that it changes no word's lowest or highest value.
        self.rows = rows[filled].take(self.is_filled.cumsum() - 1).astype(np.int32)
        self.first_rows = self.rows.reshape(-1, WORD).min(axis=1)  # by word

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
        places = range(_KEY_BITS - 1 - at, -1, -len(scores))[:8]
        levels = np.arange(256)
        spread = sum(((levels >> (7 - bit)) & 1) << place for bit, place in enumerate(places))
        keys |= np.asarray(spread, np.uint16).take((score * 255).astype(np.uint8))
    return keys
