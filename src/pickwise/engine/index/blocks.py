"""A second grouping of the slots, by score alone, for catalogs whose variants are unlike each other.

The variants of a product must share a word. If their scores differ widely, every word has a high ceiling, and ranking
can skip none. Blocks of 64 slots with like scores have tight ceilings again.
"""

from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.index.bits import WORD, bits_at, by_word
from pickwise.engine.index.layout import Layout, morton_keys
from pickwise.engine.index.product_set import ProductSet

_FEWEST_SLOTS = 20_000  # in a smaller catalog, reading every word costs little
_LOOSE = 0.1  # blocks pay if the words' ceilings lie this far above theirs, on average


class Blocks(NamedTuple):
    """Each array has one row for each block."""

    slots: Array
    ceilings: Array  # a column for each score
    first_rows: Array

    def members(self, products: ProductSet, chosen: Array) -> Array:
        """Return the slots of the chosen blocks that are in the set."""
        slots = self.slots.take(chosen, 0).ravel()
        members: Array = slots.compress(bits_at(products.bits, slots))
        return members


def ceilings_of(scores: Array) -> Array:
    """Return a bound on each run of 64 scores."""
    ceilings: Array = by_word(np.maximum, scores) + 1e-14  # sums round variously
    return ceilings


def blocks_for(layout: Layout, scores: Array, word_ceilings: Array) -> Blocks | None:
    """Return None where the words bound the scores about as well. `scores` has a row for each slot."""
    if layout.groups is None or len(layout) < _FEWEST_SLOTS or not scores.size:
        return None
    slots = np.argsort(morton_keys(list(scores.T), len(layout)), kind="stable").astype(np.int32)
    ceilings = np.column_stack([ceilings_of(column.take(slots)) for column in scores.T])
    if word_ceilings.mean() - ceilings.mean() < _LOOSE:
        return None
    slots = slots.reshape(-1, WORD)
    return Blocks(slots, ceilings, layout.rows.take(slots).min(axis=1))
